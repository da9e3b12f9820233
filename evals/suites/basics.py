"""Everyday commands among 3 to 10 objects. Every fifth seed has a disturbance."""

from collections.abc import Sequence

from ..drafts import Draft, Redraw, command, generated, into
from ..tasks import Suite, Turn

ROOMY = ("bowl", "bowl", "plate", "tray", "bin")
CLUTTER = ("block", "block", "block", "ball", "ball", "cup", "cup", "bowl", "plate", "tray", "bin")


def one_object(draft: Draft) -> Turn:
    pairs = [(thing, vessel) for thing in ("block", "block", "ball") for vessel in ROOMY]
    kind, vessel_kind = draft.rng.choice([*pairs, ("ball", "cup"), ("cup", "tray"), ("cup", "plate")])
    vessel, thing = draft.add(vessel_kind), draft.add(kind)
    moving = _finish(draft, [thing], vessel)
    words = draft.say(
        f"put the {thing} {into(vessel)}",
        f"Place the {thing} {into(vessel)}.",
        f"pick up the {thing} and put it {into(vessel)}",
        f"could you move the {thing} to the {vessel}?",
    )
    return command(words, f'put("{thing}", inside("{vessel}"))', f'inside("{thing}", "{vessel}")', moving)


def several(draft: Draft) -> Turn:
    vessel = draft.add(draft.rng.choice(ROOMY))
    things = [draft.add(draft.rng.choice(("block", "ball"))) for _ in range(draft.rng.randint(2, 3))]
    if len(things) == 2 and draft.rng.random() < 0.5:
        other = draft.add(draft.rng.choice(ROOMY))
        first, second = f"the {things[0]} {into(vessel)}", f"the {things[1]} {into(other)}"
        pairs = list(zip(things, (vessel, other), strict=True))
        return command(
            draft.say(f"put {first} and {second}", f"Put {first}, then put {second}."),
            "\n".join(f'put("{thing}", inside("{place}"))' for thing, place in pairs),
            " and ".join(f'inside("{thing}", "{place}")' for thing, place in pairs),
            _finish(draft, things, vessel),
        )
    listed = f"the {', the '.join(things[:-1])} and the {things[-1]}"
    words = draft.say(f"put {listed} {into(vessel)}", f"Move {listed} to the {vessel}.", f"{listed} go {into(vessel)}")
    return _deliver(draft, words, str(things), things, vessel)


def everything(draft: Draft) -> Turn:
    vessel, kind = draft.add(draft.rng.choice(ROOMY)), draft.rng.choice(("block", "ball"))
    color = draft.rng.choice([None, None, "red", "green", "blue", "yellow"])
    things = [draft.add(kind, color) for _ in range(draft.rng.randint(2, 4))]
    noun = f"{color} {kind}" if color else kind
    words = draft.say(
        f"put all the {noun}s {into(vessel)}",
        f"Put every {noun} {into(vessel)}.",
        f"move all of the {noun}s to the {vessel}",
    )
    return _deliver(draft, words, f'every("{noun}")', things, vessel, None if color else kind)


def all_except(draft: Draft) -> Turn:
    vessel, kind = draft.add(draft.rng.choice(ROOMY)), draft.rng.choice(("block", "ball"))
    spared, *things = [draft.add(kind) for _ in range(draft.rng.randint(3, 5))]
    words = draft.say(
        f"put every {kind} except the {spared.split()[0]} one {into(vessel)}",
        f"Put all the {kind}s {into(vessel)}, except the {spared}.",
        f"move all the {kind}s but the {spared.split()[0]} one to the {vessel}",
    )
    return _deliver(draft, words, f'every("{kind}", but="{spared}")', things, vessel, kind)


def stacking(draft: Draft) -> Turn:
    if draft.rng.random() < 0.4:
        blocks = [draft.add("block") for _ in range(draft.rng.randint(2, 4))]
        words = draft.say("stack all the blocks", "Stack the blocks.", "build a tower out of all the blocks")
        return command(words, 'stack(every("block"))', f"stacked({blocks})", _finish(draft, blocks, None, "block"))
    base, *upper = blocks = [draft.add("block") for _ in range(draft.rng.randint(2, 3))]
    words = draft.say(f"stack the {upper[0]} on the {base}", f"put the {upper[0]} on top of the {base}")
    words += f", then put the {upper[1]} on the {upper[0]}" if upper[1:] else ""
    return command(words, f"stack({blocks})", f"stacked({blocks}, ordered=True)", _finish(draft, upper, base))


def _deliver(draft: Draft, words: str, chosen: str, things: list[str], vessel: str, closed: str | None = None) -> Turn:
    moving = _finish(draft, things, vessel, closed)
    return command(words, f'put({chosen}, inside("{vessel}"))', f'inside({things}, "{vessel}")', moving)


def _finish(draft: Draft, things: Sequence[str], destination: str | None, closed: str | None = None) -> list[str]:
    """Add the disturbance, and bystanders of any kind but `closed`. Returns what may end up displaced."""
    moving = list(things)
    if draft.seed % 5 == 4:
        slips = ["slip"] if all("block" in thing for thing in things) else []
        match draft.rng.choice([*slips, "destination", "thing"] if destination else slips):
            case "slip":
                draft.events.append({"after_step": 1, "slip": True})
            case "destination" if destination:
                draft.move_later(destination, after_step=1)
                moving.append(destination)
            case _:
                draft.move_later(things[0], after_step=2)
    total = draft.rng.randint(max(3, len(draft.objects)), 10)
    for _ in range(30):
        kind = draft.rng.choice([kind for kind in CLUTTER if kind != closed])
        try:
            if len(draft.objects) < total:
                draft.add(kind)
        except Redraw:
            continue
    if len(draft.objects) < 3:
        raise Redraw
    return moving


_TASKS = {
    "one-object": one_object,
    "several": several,
    "all": everything,
    "all-except": all_except,
    "stacking": stacking,
}
SUITE = Suite("basics", {name: generated(name, generator) for name, generator in _TASKS.items()}, episodes=40)
