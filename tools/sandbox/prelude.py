"""Runs inside the sandbox before each program, and is never imported. Programs cannot name what begins with `__`.

It wraps things, places and points as objects, and replaces the built-ins that must be lazy or able to call a tool.
"""

# ruff: noqa: ANN001, ANN002, ANN003, ANN201, ANN202, ANN204
import math

_len, _next, _iter, _sorted, _list, _tuple, _set, _dict = len, next, iter, sorted, list, tuple, set, dict
_NOTHING = [None]
_GROUPS = []


class _Vector:
    def __init__(self, x, y, z=0):
        self.x, self.y, self.z = x, y, z

    def __iter__(self):
        return _iter([self.x, self.y, self.z])

    def __getitem__(self, index):
        return [self.x, self.y, self.z][index]

    def __add__(self, other):
        other = _Vector(*other)
        return _Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __radd__(self, other):
        return self if other == 0 else self + other

    def __sub__(self, other):
        return self + -_Vector(*other)

    def __rsub__(self, other):
        return -self + other

    def __mul__(self, factor):
        return _Vector(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor):
        return self * factor

    def __truediv__(self, divisor):
        return _Vector(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self):
        return self * -1

    def __abs__(self):
        return math.hypot(self.x, self.y, self.z)

    def __eq__(self, other):
        return isinstance(other, _Vector) and _list(self) == _list(other)

    def __hash__(self):
        return hash(_tuple(self))

    def __repr__(self):
        return repr(_tuple(self))


class _Object:
    """A thing or a place. Each key of its wire form is an attribute, and it serves as a list of one."""

    def __init__(self, wire):
        self._wire = wire
        self._key = wire["id"] if "id" in wire else (wire["type"], wire["ref"])
        for key, value in wire.items():
            setattr(self, key, _decode(value, False))

    def __iter__(self):
        return _iter([self])

    def __getitem__(self, index):
        return [self][index]

    def __eq__(self, other):
        return isinstance(other, _Object) and self._key == other._key

    def __hash__(self):
        return hash(self._key)

    def __repr__(self):
        return self._wire["name"]


class _Lazy:
    """For each item in turn, all the values of each iterable in `expand(item)`."""

    def __init__(self, items, expand):
        self.items, self.expand, self.values = _iter(items), expand, _iter([])

    def __iter__(self):
        return self

    def __next__(self):
        while True:
            for value in self.values:
                return value
            for values in self.expand(_step(self.items)):
                self.values = _iter(values)


def _step(iterator):
    return iterator.__next__() if isinstance(iterator, _Lazy) else _next(iterator)


def _decode(value, several):
    """A group is a true list, unless it is a single thing from a tool that does not give `several`."""
    if isinstance(value, _list):
        return [_decode(item, False) for item in value]
    if not isinstance(value, _dict):
        return value
    kind = value.get("type")
    if kind == "point":
        return _Vector(value["x"], value["y"], value["z"])
    if kind == "group" and (several or "id" not in value):
        things = _decode(value["things"], False)
        _GROUPS.append((things, things[:], value["ref"]))
        return things
    if kind in ("thing", "group", "place"):
        return _Object(value)
    return {key: _decode(item, False) for key, item in value.items()}


def _encode(value):
    if isinstance(value, _Vector):
        return {"type": "point", "x": value.x, "y": value.y, "z": value.z}
    if isinstance(value, _Object):
        return value._wire
    if isinstance(value, _dict):
        return {key: _encode(item) for key, item in value.items()}
    if not isinstance(value, (_list, _tuple, _set, range, _Lazy)):  # noqa: UP038
        return value
    for things, unchanged, ref in _GROUPS:
        if value is things and value == unchanged:
            return {"type": "group", "ref": ref}
    return [_encode(item) for item in value]


def __tool(name, several):
    return lambda *args, **kwargs: _decode(__host(name, _encode(args), _encode(kwargs)), several)  # noqa: F821 # pyright: ignore


def __Lazy(items, expand):
    return _Lazy(items, expand)


def __drain(items):
    return [item for item in items] if isinstance(items, (_Lazy, _Vector, _Object)) else items  # noqa: C416


def __contains(value, items):
    return any(_Lazy(items, lambda item: [[item == value]])) if isinstance(items, (_Lazy, _Object)) else value in items


def __sort(items, *, key=None, reverse=False):
    ordered = sorted(items, key=key, reverse=reverse)
    items.clear()
    items.extend(ordered)


def len(value):
    return _len(_list(value) if isinstance(value, (_Vector, _Object)) else value)


def next(iterator, default=_NOTHING):
    try:
        return _step(iterator)
    except StopIteration:
        if default is _NOTHING:
            raise
        return default


def any(items):
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all(items):
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _map(function, first, *others):
    others = [_iter(items) for items in others]
    return _Lazy(first, lambda item: [[function(item, *[_step(items) for items in others])]])


map = _map


def zip(*iterables, strict=False):
    if strict:
        iterables = [__drain(items) for items in iterables]
        if _len({_len(_list(items)) for items in iterables}) > 1:
            raise ValueError("zip() arguments differ in length")
    return _map(lambda *values: values, *iterables) if iterables else _iter([])


def enumerate(items, start=0):
    return _map(lambda index, item: (index, item), range(start, 2**62), items)


def filter(function, items):
    return _Lazy(items, lambda item: [[item]] if (item if function is None else function(item)) else [])


def sorted(items, *, key=None, reverse=False):
    items = _list(__drain(items))
    keys = items if key is None else [key(item) for item in items]
    return [items[i] for i in _sorted(range(_len(items)), key=lambda i: keys[i], reverse=reverse)]


def _extreme(name, better, arguments, key, default):
    best, best_key = _NOTHING, None
    for item in arguments[0] if _len(arguments) == 1 else arguments:
        item_key = item if key is None else key(item)
        if best is _NOTHING or better(item_key, best_key):
            best, best_key = item, item_key
    if best is _NOTHING and default is _NOTHING:
        raise ValueError(f"{name}() iterable argument is empty")
    return default if best is _NOTHING else best


def min(*arguments, key=None, default=_NOTHING):
    return _extreme("min", lambda a, b: a < b, arguments, key, default)


def max(*arguments, key=None, default=_NOTHING):
    return _extreme("max", lambda a, b: a > b, arguments, key, default)
