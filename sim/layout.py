"""Sets a scene's objects down where the file says, or in free places drawn from the seed."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from ..errors import BadInput
from ..planning.vocabulary import WORK_AREA
from .bodies import Body
from .catalogue import LOOSE
from .engine import Client, bullet, rotation_matrix
from .mechanisms import TRAY_FLOOR
from .scene import Item, Scene

TALL = 0.055  # higher than this, a thing is in the way of a hand that grips something on the table
TRIES = 150  # random places, before asking for less room or going higher
LOWERING = 0.001  # metres at a time, when one shape is let down on to another
FACING_USER = -90.0  # a drawer's yaw

Place = tuple[np.ndarray, float, float]
"""Where a body might stand: x and y, the height of its foot, and the gap that it is to keep from others."""


def set_down(client: Client, body: Body, xy: np.ndarray, floor: float, yaw: float) -> None:
    """Put the body there at once, upright and at rest, with its foot at the height `floor`."""
    upright = bullet.getQuaternionFromEuler((0, 0, np.radians(yaw)))
    for part in (part for part in body.parts if part.link < 0):
        position = rotation_matrix(upright) @ part.offset + (*xy, floor + body.stand + 2e-4)
        client.resetBasePositionAndOrientation(part.id, position, upright)
        client.resetBaseVelocity(part.id, (0, 0, 0), (0, 0, 0))


def within(client: Client, a: Body, b: Body | int, distance: float) -> bool:
    """Whether any two of their pieces are that close."""
    pairs = product(a.ids, b.ids if isinstance(b, Body) else [b])
    return any(client.getClosestPoints(one, other, distance) for one, other in pairs)


def wake(client: Client, body: Body) -> None:
    for each in body.ids:
        client.changeDynamics(each, -1, activationState=bullet.ACTIVATION_STATE_WAKE_UP)


def lay_out(client: Client, scene: Scene, bodies: dict[str, Body], robot: int, rng: np.random.Generator) -> None:
    """Each thing goes down after what it stands on; of equals, first those with an `at`, and then the largest."""
    items, placed = scene.named(), dict[str, Body]()

    def rank(name: str) -> tuple[int, bool, float]:
        base = items[name].base
        depth = rank(scene.find(base))[0] + 1 if base else 0
        return depth, items[name].at is None, -bodies[name].extent[:2].prod()

    def where(name: str) -> str:
        return f"{scene.source}: objects[{list(items).index(name)}] ({name})"

    drawers = {name: body for name, body in bodies.items() if body.kind == "drawer" and body.travel}
    openings = {name: _opening(items[name], body, where(name)) for name, body in drawers.items()}

    def slide(out: bool) -> None:
        for name, drawer in drawers.items():
            client.resetJointState(drawer.id, 0, drawer.travel if out else openings[name])

    for name in sorted(items, key=rank):
        item, body = items[name], bodies[name]
        slide(out=not (item.base or item.at))  # what may go anywhere leaves the drawers room to open
        if item.base:
            _on_base(client, item, body, bodies[scene.find(item.base)], placed, rng, where(name))
        elif item.at:
            set_down(client, body, np.array(item.at), 0, item.yaw or FACING_USER * (name in drawers and item.yaw != 0))
            for other, each in (placed | {"robot": robot}).items():
                if within(client, body, each, -0.002) or _encloses(client, placed.get(other), body):
                    advice = "Move one of them, leave out `at`, or use `on_top_of` or `inside`"
                    raise BadInput(f"{where(name)} overlaps the {other} at {list(item.at)}. {advice}.")
        elif not _anywhere(client, item, body, placed.values(), robot, rng, len(items)):
            advice = "Remove an object or give `at`"
            raise BadInput(f"{where(name)}: there is no free place left for it in the work area. {advice}.")
        placed[name] = body
    slide(out=False)


def carry(client: Client, bodies: dict[str, Body], name: str, to: np.ndarray) -> None:
    """As a person would: take the thing, with all that is on or in it, to the nearest free place to `to`."""
    carried = [bodies[name]]
    for base in carried:
        low, high = _bounds(client, base)
        for other in bodies.values():
            centre = _centre(client, other)
            above = np.all((low < centre)[:2] & (centre < high)[:2]) and _bounds(client, other)[0, 2] > low[2] + 0.002
            if above and other not in carried and within(client, base, other, 0.003):
                carried.append(other)
    poses = {each: client.getBasePositionAndOrientation(each) for body in carried for each in body.ids}
    rest, start = [body for body in bodies.values() if body not in carried], _centre(client, carried[0])
    drop = _bounds(client, carried[0])[0, 2] if start[2] > carried[0].stand + 0.003 and not carried[0].travel else 0.0
    for turn in np.arange(0, 150, 0.5):
        xy = to + 0.002 * turn * np.array([np.cos(turn), np.sin(turn)])
        shift = [*(xy - start[:2]), -max(drop, 0)]
        for each, (position, orientation) in poses.items():
            client.resetBasePositionAndOrientation(each, np.add(position, shift), orientation)
        if not any(within(client, carried[0], other, 0.015) for other in rest):
            break
    for body in carried:
        wake(client, body)


def put_inside(
    client: Client, body: Body, vessel: Body, others: Collection[Body], rng: np.random.Generator, yaw: float | None
) -> bool:
    """In the lowest free place. False if there is none."""
    centre, floor, vessel_yaw = _stance(client, vessel)
    yaw = vessel_yaw + 90 * (0 < vessel.travel < body.extent[0] + 0.03) if yaw is None else yaw
    if vessel.travel:
        centre = vessel.parts[1].pose(client)[0][:2]
        if body.kind not in LOOSE:
            places = _across_drawer(client, body, vessel, centre, floor + TRAY_FLOOR, rng)
            return _take_first_free(client, body, vessel, places, yaw, others)
    mouth = vessel.travel or vessel.extent[:2].min() - 0.035 * (vessel.kind == "pot")  # room for fingers by its wall
    pieces, spread, others = [body], max(mouth - body.extent[:2].min(), 0) / 2, [*others]
    if cavity := vessel.cavity:
        position, rotation = vessel.parts[0].pose(client)
        middle = position + rotation @ (cavity.floor - vessel.parts[0].offset)
        centre, floor, mouth = middle[:2], middle[2] - 0.005, 2 * cavity.radius
        spread = max(mouth - body.extent[:2].max(), 0) / 2
    if body.kind in LOOSE:
        pieces = [replace(body, parts=(replace(part, offset=np.zeros(3)),)) for part in body.parts]
        centre = centre + rng.uniform(-0.5, 0.5, 2) * max(spread - 0.025, 0)
        spread = (min(body.extent[:2].max() * 1.5, mouth - 0.016) - body.extent[2]) / 2
    for piece in pieces:
        if not _take_first_free(client, piece, vessel, _up_from_floor(vessel, centre, spread, floor, rng), yaw, others):
            return False
        others.append(piece)
    return True


def _opening(item: Item, drawer: Body, where: str) -> float:
    if not isinstance(item.open, float):
        return drawer.travel * bool(item.open)
    if item.open > drawer.travel + 0.01:
        raise BadInput(f"{where} opens only {drawer.travel:.2f} m. Give less for `open`, or true.")
    return min(item.open, drawer.travel)


def _encloses(client: Client, other: Body | None, body: Body) -> bool:
    """Whether one centre lies in the other body, which a contact query misses when they coincide."""
    return other is not None and bool(np.linalg.norm(_centre(client, other) - _centre(client, body)) < 0.005)


def _centre(client: Client, body: Body) -> np.ndarray:
    return np.mean([client.getBasePositionAndOrientation(each)[0] for each in body.ids], axis=0)


def _bounds(client: Client, body: Body) -> np.ndarray:
    corners = np.concatenate([client.getAABB(part.id, part.link) for part in body.parts])
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _stance(client: Client, body: Body) -> tuple[np.ndarray, float, float]:
    """Where an upright body is: its centre, the height of its foot, and its yaw."""
    centre, orientation = client.getBasePositionAndOrientation(body.id)
    floor = centre[2] - body.parts[0].offset[2] - body.stand
    return np.array(centre[:2]), floor, np.degrees(bullet.getEulerFromQuaternion(orientation)[2])


def _yaw(item: Item, body: Body, rng: np.random.Generator) -> float:
    if item.yaw is not None:
        return item.yaw
    if body.kind in ("tray", "bin", "drawer"):
        return rng.uniform(-15, 15) + FACING_USER * (body.kind == "drawer")
    return rng.uniform(-180, 180)


def _anywhere(
    client: Client, item: Item, body: Body, placed: Collection[Body], robot: int, rng: np.random.Generator, crowd: int
) -> bool:
    """As much room as the table allows, more beside tall things. A drawer keeps to the back and to one side."""
    inset = min(body.extent[:2].min() / 2, 0.02 if crowd > 7 else 0.05)
    low, high = np.array(WORK_AREA).T + [[inset], [-inset]]
    for room in (1.0, 0.75, 0.55, 0.35, 0.15):
        for _ in range(TRIES):
            xy, yaw = rng.uniform(low, high), _yaw(item, body, rng)
            if body.kind == "drawer":
                way = np.array([np.cos(np.radians(yaw)), np.sin(np.radians(yaw))])
                middle = (rng.choice([-1, 1]) * rng.uniform(0.15, 0.22), rng.uniform(0.07, 0.12))
                xy = (middle if room > 0.6 else xy) - way * body.travel / 2
            set_down(client, body, xy, 0, yaw)
            by_robot = body.kind == "drawer" and within(client, body, robot, 0.1)
            if not by_robot and not any(_too_close(client, body, other, room) for other in placed):
                return True
    return False


def _too_close(client: Client, a: Body, b: Body, room: float) -> bool:
    short, tall = sorted((a.extent[2], b.extent[2]))
    gap = 0.025 if a.hollow and b.hollow else 0.08 if tall > TALL and tall > short + 0.02 else 0.04
    return within(client, a, b, gap * room)


def _on_base(
    client: Client, item: Item, body: Body, base: Body, placed: dict[str, Body], rng: np.random.Generator, where: str
) -> None:
    """The lowest free place in a vessel, or the middle of anything else."""
    centre, floor, base_yaw = _stance(client, base)
    yaw, top = base_yaw if item.yaw is None else item.yaw, floor + base.extent[2]
    if base.kind == "drawer" and item.on_top_of:
        places = _across_drawer(client, body, base, centre, top, rng)
        if not _take_first_free(client, body, base, places, yaw, placed.values()):
            raise BadInput(f"{where} does not fit on the {item.base}. Put fewer things on it.")
    elif item.inside and not base.hollow:
        raise BadInput(f"{where}: the {item.base} has no hollow that is open at the top. Check its `up`.")
    elif not base.hollow or (item.on_top_of and body.extent[:2].max() > base.extent[:2].min()):
        set_down(client, body, centre, top, yaw)
        if body.asset or base.asset:
            balance(client, body, base, yaw)
        for name, other in placed.items():
            if within(client, body, other, -0.002) or _encloses(client, other, body):
                raise BadInput(f"{where} overlaps the {name}. Stack it with `on_top_of: {name}`, or move it.")
    elif not put_inside(client, body, base, placed.values(), rng, item.yaw):
        raise BadInput(f"{where} does not fit in the {item.base}. Use a larger vessel, or put fewer things in it.")


def balance(client: Client, body: Body, base: Body, yaw: float) -> None:
    """Set the body down with its centre of mass over the base's, as low as it goes without meeting it."""
    turn = rotation_matrix(bullet.getQuaternionFromEuler((0, 0, np.radians(yaw))))
    xy = _centre(client, base)[:2] - (turn @ body.parts[0].offset)[:2] * (len(body.ids) == 1)
    low, high = _bounds(client, base)[:, 2]
    for floor in np.arange(high + LOWERING, low, -LOWERING):
        set_down(client, body, xy, floor, yaw)
        if within(client, body, base, LOWERING):
            return


def _take_first_free(
    client: Client, body: Body, base: Body, places: Iterator[Place], yaw: float, others: Collection[Body]
) -> bool:
    """Set the body down at the first of the places where it meets nothing. False if there is none."""
    for xy, floor, gap in places:
        set_down(client, body, xy, floor, yaw)
        if not any(within(client, body, other, gap * (other is not base)) for other in others):
            return True
    return False


def _up_from_floor(
    vessel: Body, centre: np.ndarray, spread: float, floor: float, rng: np.random.Generator
) -> Iterator[Place]:
    """Random places within `spread` of the centre, layer by layer. In each, those near the wall come first."""
    for lift, attempt in product(np.arange(0.0065, vessel.extent[2] - 0.003, 0.005), range(TRIES)):
        angle, radius = rng.uniform(0, 2 * np.pi), spread * rng.uniform(0.55 if attempt < TRIES / 2 else 0, 1)
        yield centre + radius * np.array([np.cos(angle), np.sin(angle)]), floor + lift, 0.0


def _across_drawer(
    client: Client, body: Body, drawer: Body, centre: np.ndarray, floor: float, rng: np.random.Generator
) -> Iterator[Place]:
    """Three places in a row across a drawer's tray or top, where the hand has room; then anywhere there."""
    axes = drawer.parts[0].pose(client)[1][:2, :2]
    half = np.maximum([drawer.travel, drawer.extent[1] - 0.022] - body.extent[:2].min(), 0) / 2
    for slot in rng.permutation([-0.29, 0, 0.29]):
        place = (0, slot * drawer.extent[1]) + rng.uniform(-1, 1, 2) * (0.005, 0.002)
        yield centre + axes @ place, floor + 0.001, 0.004
    for _ in range(2 * TRIES):
        yield centre + axes @ rng.uniform(-half, half), floor + 0.001, 0.0
