"""`sayso teach`."""

import shlex
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...errors import BadInput

if TYPE_CHECKING:
    from ...perception.recognition.concepts import Concept

FORMS = "--yes and --no for a predicate, or either --images or --mesh for an object"


def teach(arguments: Namespace) -> int:
    of_predicate = any((arguments.yes, arguments.no, arguments.scene, arguments.view, arguments.kinds))
    if [of_predicate, bool(arguments.images), bool(arguments.mesh or _mesh_keys(arguments))].count(True) != 1:
        raise BadInput(f"Give {FORMS}.")
    from ...learning.teaching.teach import check_adjective, check_noun, free_path, write_concept

    name = (check_adjective if of_predicate else check_noun)(arguments.name)
    path = free_path(arguments.out, name)
    concept = (_predicate if of_predicate else _word)(name, arguments)
    write_concept(concept, path)
    _report(concept, path)
    return 0


def _predicate(name: str, arguments: Namespace) -> "Concept":
    from ...learning.teaching.examples import from_photograph, from_scene
    from ...learning.teaching.teach import check_count, teach_predicate

    check_count(arguments.yes, "examples after --yes")
    check_count(arguments.no, "examples after --no")
    given, view = [*arguments.yes, *arguments.no], arguments.view or "any"
    if twice := next((each for each in given if given.count(each) > 1), None):
        raise BadInput(f"{twice} is given twice. Each example counts once, as a yes or a no.")
    if arguments.scene:
        examples = from_scene(arguments.scene, given, view, arguments.seed)
    else:
        examples = [from_photograph(Path(each)) for each in given]
    yes, no = examples[: len(arguments.yes)], examples[len(arguments.yes) :]
    return teach_predicate(name, yes, no, view, arguments.kinds, arguments.seed)


def _word(name: str, arguments: Namespace) -> "Concept":
    from ...learning.teaching.examples import from_mesh, from_photograph
    from ...learning.teaching.teach import check_count, teach_word

    if arguments.images:
        check_count(arguments.images, "photographs after --images")
        return teach_word(name, [from_photograph(path) for path in arguments.images], "photographs")
    if not arguments.mesh:
        raise BadInput(f"--{next(iter(_mesh_keys(arguments)))} describes a --mesh; give that too.")
    return teach_word(name, from_mesh(arguments.mesh, _mesh_keys(arguments), arguments.seed), "mesh")


def _mesh_keys(arguments: Namespace) -> dict[str, Any]:
    return {key: value for key in ("size", "scale", "up", "color") if (value := getattr(arguments, key))}


def _report(concept: "Concept", path: Path) -> None:
    name, scores = concept.card["name"], concept.card["scores"]
    kind = concept.card["teaches"] == "kind"
    if kind:
        print(f"With each example left out in turn, {scores['yes']} are like the rest.")
    else:
        print(f"With each example left out in turn, it got {scores['yes']} --yes and {scores['no']} --no right.")
    if scores["wrong"]:
        print(f"{'Unlike the rest' if kind else 'It was wrong about'}: {', '.join(dict.fromkeys(scores['wrong']))}.")
    if not kind and scores["confidence"] < 0.9:
        print("The examples do not separate well, so it will often be unable to tell. Give more, and more varied ones.")
    print(f"Saved {path}, with its card {path.with_suffix('.json').name}. To use it:")
    instruction = f"put the {name} in the bowl" if kind else f"which things are {name}?"
    print(f'  sayso run "{instruction}" --scene YOUR_SCENE --plugin {shlex.quote(str(path))}')
