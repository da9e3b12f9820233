"""Sets a scene's objects down where the file says, or in free places drawn from the seed."""

import numpy as np

from ..errors import BadInput
from ..planning.vocabulary import HOLLOW, WORK_AREA
from .bodies import Body
from .engine import Client, bullet
from .scene import Item, Scene

TALL = 0.055  # higher than this, a thing is in the way of a hand that grips something on the table
TRIES = 150


def set_down(client: Client, body: Body, xy: np.ndarray, floor: float, yaw: float) -> None:
    upright = bullet.getQuaternionFromEuler((0, 0, np.radians(yaw)))
    client.resetBasePositionAndOrientation(body.id, (*xy, floor + body.stand + 2e-4), upright)
    client.resetBaseVelocity(body.id, (0, 0, 0), (0, 0, 0))


def lay_out(client: Client, scene: Scene, bodies: dict[str, Body], robot: int, rng: np.random.Generator) -> None:
    items, placed = scene.named(), dict[str, Body]()

    def rank(name: str) -> tuple[int, bool, float]:
        base = items[name].base
        depth = rank(scene.find(base))[0] + 1 if base else 0
        return depth, items[name].at is None, -bodies[name].extent[:2].prod()

    for name in sorted(items, key=rank):
        item, body = items[name], bodies[name]
        where = f"{scene.source}: objects[{list(items).index(name)}] ({name})"
        if item.base:
            _on_base(client, item, body, bodies[scene.find(item.base)], placed, rng, where)
        elif item.at:
            set_down(client, body, np.array(item.at), 0, item.yaw or 0)
            others = {other: each.id for other, each in placed.items()} | {"robot": robot}
            for other, other_id in others.items():
                if client.getClosestPoints(body.id, other_id, -0.002) or _encloses(client, placed.get(other), body):
                    advice = "Move one of them, leave out `at`, or use `on_top_of` or `inside`"
                    raise BadInput(f"{where} overlaps the {other} at {list(item.at)}. {advice}.")
        else:
            _anywhere(client, item, body, placed, rng, where, len(items))
        placed[name] = body


def carry(client: Client, bodies: dict[str, Body], name: str, to: np.ndarray) -> None:
    """As a person would: take the thing, with all that is on or in it, to the nearest free place to `to`."""
    party = [bodies[name]]
    for base in party:
        low, high = np.array(client.getAABB(base.id))
        for other in bodies.values():
            centre = _centre(client, other)
            above = np.all((low < centre)[:2] & (centre < high)[:2]) and client.getAABB(other.id)[0][2] > low[2] + 0.002
            if above and all(other is not one for one in party) and client.getClosestPoints(base.id, other.id, 0.003):
                party.append(other)
    poses = [client.getBasePositionAndOrientation(body.id) for body in party]
    rest = [body for body in bodies.values() if all(body is not one for one in party)]
    drop = client.getAABB(party[0].id)[0][2] if poses[0][0][2] > party[0].stand + 0.003 else 0.0
    for turn in np.arange(0, 150, 0.5):
        xy = to + 0.002 * turn * np.array([np.cos(turn), np.sin(turn)])
        for body, (position, orientation) in zip(party, poses, strict=True):
            shift = [*(xy - poses[0][0][:2]), -max(drop, 0)]
            client.resetBasePositionAndOrientation(body.id, np.add(position, shift), orientation)
            client.changeDynamics(body.id, -1, activationState=bullet.ACTIVATION_STATE_WAKE_UP)
        if not any(client.getClosestPoints(party[0].id, other.id, 0.015) for other in rest):
            return


def _encloses(client: Client, other: Body | None, body: Body) -> bool:
    """Whether one centre lies in the other body, which a contact query misses when they coincide."""
    return other is not None and bool(np.linalg.norm(_centre(client, other) - _centre(client, body)) < 0.005)


def _centre(client: Client, body: Body) -> np.ndarray:
    return np.array(client.getBasePositionAndOrientation(body.id)[0])


def _yaw(item: Item, body: Body, rng: np.random.Generator) -> float:
    if item.yaw is not None:
        return item.yaw
    return rng.uniform(-15, 15) if body.kind in ("tray", "bin") else rng.uniform(-180, 180)


def _anywhere(
    client: Client, item: Item, body: Body, placed: dict[str, Body], rng: np.random.Generator, where: str, crowd: int
) -> None:
    """As much room as the table allows, more beside tall things."""
    inset = min(body.extent[:2].min() / 2, 0.02 if crowd > 7 else 0.05)
    low, high = np.array(WORK_AREA).T + [[inset], [-inset]]
    for room in (1.0, 0.75, 0.55, 0.35, 0.15):
        for _ in range(TRIES):
            set_down(client, body, rng.uniform(low, high), 0, _yaw(item, body, rng))
            if not any(_too_close(client, body, other, room) for other in placed.values()):
                return
    raise BadInput(f"{where}: there is no free place left for it in the work area. Remove an object or give `at`.")


def _too_close(client: Client, a: Body, b: Body, room: float) -> bool:
    short, tall = sorted((a.extent[2], b.extent[2]))
    gap = 0.025 if a.kind in HOLLOW and b.kind in HOLLOW else 0.08 if tall > TALL and tall > short + 0.02 else 0.04
    return bool(client.getClosestPoints(a.id, b.id, gap * room))


def _on_base(
    client: Client, item: Item, body: Body, base: Body, placed: dict[str, Body], rng: np.random.Generator, where: str
) -> None:
    """The lowest free place in a vessel, or the middle of anything else."""
    centre, orientation = client.getBasePositionAndOrientation(base.id)
    floor, base_yaw = centre[2] - base.stand, np.degrees(bullet.getEulerFromQuaternion(orientation)[2])
    yaw = base_yaw if item.yaw is None else item.yaw
    if base.kind not in HOLLOW or (item.on_top_of and body.extent[:2].max() > base.extent[:2].min()):
        set_down(client, body, np.array(centre[:2]), floor + base.extent[2], yaw)
        for name, other in placed.items():
            if client.getClosestPoints(body.id, other.id, -0.002) or _encloses(client, other, body):
                raise BadInput(f"{where} overlaps the {name}. Stack it with `on_top_of: {name}`, or move it.")
        return
    spread = max(base.extent[:2].min() - body.extent[:2].min(), 0) / 2
    for lift in np.arange(0.0065, base.extent[2] - 0.003, 0.005):
        for attempt in range(TRIES):
            angle, radius = rng.uniform(0, 2 * np.pi), spread * rng.uniform(0.55 if attempt < TRIES / 2 else 0, 1)
            set_down(client, body, centre[:2] + radius * np.array([np.cos(angle), np.sin(angle)]), floor + lift, yaw)
            if not any(client.getClosestPoints(body.id, other.id, 0) for other in placed.values()):
                return
    raise BadInput(f"{where} does not fit in the {item.base}. Use a larger vessel, or put fewer things in it.")
