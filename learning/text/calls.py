"""The calls of the program language, grouped by how a sentence that means them may be dressed."""

import ast

# These mean the same whatever is said before or after them.
SELF_CONTAINED = frozenset(
    {"the", "a", "every", "closest", "farthest", "biggest", "smallest", "tallest", "shortest", "highest", "lowest"}
    | {"nth", "middle", "ends", "by_size", "outside", "colored_like", "inches", "toward", "away_from"}
    | {"inside", "on", "near", "under", "left_of", "right_of", "behind", "in_front_of", "between", "at"}
    | {"corners", "sides", "table", "put", "move", "push", "turn", "stack", "unstack", "swap", "gather", "arrange"}
    | {"heaviest", "lightest", "by_weight", "do"}
)
REPLIES = frozenset(
    {"again", "resume", "instead", "more", "less", "undo", "choose", "confirm", "cancel", "ask", "decline"}
)
KNOWN = (
    SELF_CONTAINED
    | REPLIES
    | {"it", "others", "held", "there", "pick", "move_gripper", "leave", "say", "reshape"}
    | {"answer", "exists", "count", "is_at", "where", "color", "size", "distance", "history", "why", "abilities"}
    | {"reset", "origin", "handled", "was_moved", "is_among", "is_so", "weight"}
    | {"range", "len", "list", "zip", "enumerate", "reversed", "sorted", "min", "max", "sum", "any", "all", "abs"}
)


def calls(program: ast.Module) -> frozenset[str]:
    """The names that a program calls."""
    return frozenset(ast.unparse(node.func) for node in ast.walk(program) if isinstance(node, ast.Call))
