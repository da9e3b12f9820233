"""Grasp candidates for a box, a round thing or a vessel: across a solid, or across the wall at the rim.

Lengths are in metres, and angles in degrees.
"""

from itertools import product

import numpy as np

from ...robot.description import Gripper
from ...world.objects import Object
from ...world.relations import outside, turned
from ..free_space.height_map import WALL
from ..shape import is_irregular
from .grasp import FRICTION, TIP_CLEARANCE, Candidates, wrist_yaw

SLACKS = (0.018, 0.008, 0.004)  # how much wider than a solid the fingers come down; the last only in clutter
RIM_SLACKS = (0.026, 0.014)  # the same for a vessel's wall
RIM_DEPTH, KNOB_DEPTH, SHALLOW_DEPTH = 0.014, 0.013, 0.007  # of the tool point below a thing's top
PALM_CLEARANCE = 0.007  # above the thing
MOST_TIP_CLEARANCE = 0.004  # above the table, which the tips keep beside a thing that is tall enough
SHOULDER = 0.017  # how far above a sloping shoulder a neck is gripped: on it, the fingers would press the thing down
NECK = 0.4  # a top whose radius is under this share of the thing's diameter is a neck
LEAST_KNOB_RADIUS = 0.012
UPPER_PART = 0.04  # how far below the top the points are that give a solid's width
LONG, ALONG_LONG = 0.075, 0.02  # a thing this long is also gripped so far to each side of its middle
OFF_CENTRE = 0.009  # how far along a thing a grasp may be shifted in clutter
CHORD_SLACK = 0.004  # between the open fingers and a cylinder that is gripped off its centre
SOLID_STEP, RIM_STEP = 15, 20  # between the closing directions that are tried
HANDLE_SECTORS = {1: (360, 45), 2: (180, 35)}  # by the number of handles: their spacing, and the angle kept from each
RIM_TOLERANCE, ODD_RIM = 0.008, 0.3  # a rim is irregular if over this share of it is so far from its outline
LEVER_COST, SHALLOW_COST = 0.1, 0.3  # for each metre off centre or less open, and for each less deep
OBLIQUE_COST = 1e-4  # for each degree

Line = tuple[float, float, float, float]
"""Where the fingers would close: (x, y, yaw), and the thing's width there."""


def is_primitive(thing: Object) -> bool:
    """False for an irregular thing, and for a vessel whose rim strays from its outline, as at a handle or a spout."""
    rim = thing.points[thing.points[:, 2] > thing.top - min(0.01, thing.size[2] / 3), :2]
    odd_rim = thing.hollow and len(rim) and (np.abs(outside(thing, rim) + WALL / 2) > RIM_TOLERANCE).mean() > ODD_RIM
    return not is_irregular(thing) and not odd_rim


def primitive_candidates(gripper: Gripper, thing: Object, cramped: bool = False) -> Candidates:
    """Every combination of a closing line, a depth and an opening. For `cramped`, see `Candidates`."""
    by_rim = thing.hollow and min(thing.size[:2]) > gripper.opening - SLACKS[0]
    lines = _across_rim(thing) if by_rim else _across_solid(thing, gripper, cramped)
    tip_clearance = float(np.clip(thing.size[2] / 4, TIP_CLEARANCE, MOST_TIP_CLEARANCE))
    lowest = max(thing.bottom, 0) + gripper.finger[2] + tip_clearance
    deepest = max(thing.top - gripper.palm[2] + PALM_CLEARANCE, lowest)
    if by_rim:
        heights, slacks = [max(thing.top - RIM_DEPTH, deepest + 0.002)], RIM_SLACKS
    else:
        deep = max(deepest, thing.top - _grip_depth(thing))
        shallow = deep + 0.005 if thing.form.rolls else thing.top - SHALLOW_DEPTH
        heights, slacks = [deep, max(shallow, deep + 0.002)], SLACKS if cramped else SLACKS[:2]
    rows = np.array(
        [
            (x, y, z, wrist_yaw(yaw), width, min(width + slack, gripper.opening))
            for (x, y, yaw, width), z, slack in product(lines, heights, slacks)
        ]
    )
    _, _, z, yaw, width, opening = rows.T
    levers = np.linalg.norm(rows[:, :2] - thing.xy, axis=1)
    costs = LEVER_COST * (levers - levers.min() + slacks[0] - opening + width) + SHALLOW_COST * (z - z.min())
    if cramped and not thing.form.round:  # a box swings round as the fingers close on it obliquely
        costs += OBLIQUE_COST * np.abs((yaw - thing.yaw + 45) % 90 - 45)
    return Candidates(rows, costs, thing.top - z, levers, cramped)


def _grip_depth(thing: Object) -> float:
    """How far below its top a solid is best held: by its knob or its neck if it has one, or else at its middle."""
    if thing.form.lid:
        return KNOB_DEPTH
    depths, radii = thing.top - thing.points[:, 2], np.linalg.norm(thing.points[:, :2] - thing.xy, axis=1)
    neck = radii[depths < KNOB_DEPTH].max(initial=0)
    if thing.form.round and not thing.form.rolls and neck < NECK * thing.size[0]:
        shoulder = depths[radii > neck + 0.003].min(initial=1)
        return float(np.clip(shoulder - SHOULDER, KNOB_DEPTH, thing.size[2] / 2))
    return thing.size[2] / 2


def _across_solid(thing: Object, gripper: Gripper, cramped: bool) -> list[Line]:
    """For each closing direction, the line between the two opposite sides that the pads would meet."""
    yaws = np.arange(0, 180, SOLID_STEP) if thing.form.round else thing.yaw + np.array([90, 0])
    if thing.form.lid:
        knob = np.linalg.norm(thing.points[thing.points[:, 2] > thing.top - KNOB_DEPTH, :2] - thing.xy, axis=1)
        return [(*thing.position[:2], yaw, 2 * knob.max(initial=LEAST_KNOB_RADIUS)) for yaw in yaws.tolist()]
    if chords := _chords(thing, gripper, yaws):
        return chords
    lengthwise = [] if thing.form.round or thing.size[0] < LONG else [-ALONG_LONG, ALONG_LONG]
    off_centre = []
    if cramped:
        oblique = [] if thing.form.round else [turn for turn in range(SOLID_STEP, 180, SOLID_STEP) if turn != 90]
        yaws = np.r_[yaws, thing.yaw + np.array(oblique)]
        off_centre = np.array([-1, 1]) * OFF_CENTRE * (0.5 if thing.form.round else 1)
    upper, lines = thing.points[thing.points[:, 2] > thing.top - UPPER_PART, :2], []
    for yaw in yaws.tolist():
        local = turned(upper - thing.xy, -yaw)
        for shift in (0.0, *(lengthwise if yaw == yaws[0] else ()), *off_centre):
            between = local[np.abs(local[:, 1] - shift) < gripper.finger[0] / 2, 0]
            if len(between) > 3:
                x, y = thing.xy + turned(np.array([(between.max() + between.min()) / 2, shift]), yaw)
                lines.append((x, y, yaw, np.ptp(between)))
    return lines or [(*thing.position[:2], thing.yaw + 90, thing.size[1])]


def _chords(thing: Object, gripper: Gripper, yaws: np.ndarray) -> list[Line]:
    """For a cylinder that is a little too wide: lines off its centre, as far as friction lets the pads' edges hold."""
    radius, half = thing.size[0] / 2, (gripper.opening - CHORD_SLACK) / 2
    if not (thing.form.round and thing.form.flat_top and half < radius <= half * np.hypot(1, FRICTION)):
        return []
    shift = np.sqrt(radius**2 - half**2) + gripper.finger[0] / 2
    return [
        (*(thing.xy + turned(np.array([0, side * shift]), yaw)), yaw, 2 * half)
        for yaw, side in product(yaws.tolist(), (-1, 1))
    ]


def _across_rim(thing: Object) -> list[Line]:
    """Lines across a vessel's wall all round, except near its handles."""
    spacing, kept_clear = HANDLE_SECTORS.get(thing.form.handles, (360, 0))
    lines = []
    for yaw in range(0, 360, RIM_STEP if thing.form.round else 90):
        if min(yaw % spacing, spacing - yaw % spacing) >= kept_clear:
            radius = thing.size[int(yaw % 180 == 90)] / 2 - WALL / 2
            lines.append((*(thing.xy + turned(np.array([radius, 0]), thing.yaw + yaw)), thing.yaw + yaw, WALL))
    return lines
