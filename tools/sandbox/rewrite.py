"""Rewrites the Python that the sandbox would run differently from CPython, in terms of the prelude.

The sandbox evaluates generator expressions at once, and cannot call a tool from inside a built-in function.
"""

import ast

# Built-ins and methods that read an iterable to its end.
CONSUMERS = frozenset({"list", "tuple", "set", "frozenset", "dict", "sum", "reversed"})
CONSUMING_METHODS = frozenset({"join", "extend", "update", "union", "fsum", "prod", "dist"})


def rewrite(tree: ast.Module) -> str:
    return ast.unparse(ast.fix_missing_locations(_Rewriter().visit(tree)))


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(arguments), [])


class _Rewriter(ast.NodeTransformer):
    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.expr:
        """`(e for x in xs if c)` becomes `__Lazy(xs, lambda item: [[e] for x in [item] if c])`."""
        self.generic_visit(node)
        inner: ast.expr = ast.List([node.elt])
        for clause in reversed(node.generators):
            once = ast.comprehension(clause.target, ast.List([ast.Name("__item")]), clause.ifs, 0)
            parameters = ast.arguments([], [ast.arg("__item")], None, [], [], None, [])
            inner = _call("__Lazy", clause.iter, ast.Lambda(parameters, ast.ListComp(inner, [once])))
        return inner

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(value=items, attr="sort"):
                return ast.Call(ast.Name("__sort"), [items, *node.args], node.keywords)
            case ast.Name(id=name) if name in CONSUMERS:
                node.args = [_drained(argument) for argument in node.args]
            case ast.Attribute(attr=name) if name in CONSUMING_METHODS:
                node.args = [_drained(argument) for argument in node.args]
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _drained(node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        if isinstance(node.targets[0], ast.Tuple | ast.List):
            node.value = _drained(node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        match node.ops:
            case [ast.In()]:
                return _call("__contains", node.left, node.comparators[0])
            case [ast.NotIn()]:
                return ast.UnaryOp(ast.Not(), _call("__contains", node.left, node.comparators[0]))
        return node


def _drained(node: ast.expr) -> ast.expr:
    return node if isinstance(node, ast.Starred) else _call("__drain", node)
