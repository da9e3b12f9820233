"""The marked picture: the grid, the candidate points, and the motion that was chosen."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from ..tags import DOT, Color, Layout, Point, Sheet, Tag, draw_tags, font
from .choice import Choice
from .points import TILES, Marks

RED, BLUE, GREEN, GRAY, YELLOW = (205, 20, 30), (20, 80, 225), (0, 130, 50), (60, 60, 60), (255, 225, 25)
GOAL = "G"
_LINE = 28  # pixels for each line of the caption


def draw(marks: Marks, choice: Choice | None = None) -> Image.Image:
    """P marks are red, Q marks blue and the goal green. What is chosen is yellow, and is spelled out underneath."""
    sheet = Sheet(marks.image)
    tags = arrange(sheet, marks, choice)
    for mask, color in ((marks.target, (150, 190, 255)), (marks.grasped, (255, 160, 160))):
        if mask is not None:
            sheet.outline(sheet.shape(mask), color)
    picture = Image.fromarray(sheet.pixels)
    pen, (width, height) = ImageDraw.Draw(picture, "RGBA"), sheet.size.tolist()
    for share in np.arange(1, 5) / 5:
        for line in ((share * width, 0, share * width, height), (0, share * height, width, share * height)):
            pen.line(line, (255, 255, 255, 110), 3)
            pen.line(line, (0, 0, 0, 200), 1)
    chosen = () if choice is None else (choice.grasp, choice.function, choice.target, choice.before, choice.after)
    if choice:
        _motion(pen, [*map(sheet.at, choice.path(marks))])
    for tag in tags:
        if tag.text in chosen and tag.text not in TILES:
            pen.circle(tag.anchor, 2 * DOT + 2, YELLOW, "black")
    colors: dict[str, Color] = {"P": RED, "Q": BLUE, GOAL: GREEN}
    draw_tags(picture, [(tag, YELLOW if tag.text in chosen else colors.get(tag.text[0], GRAY)) for tag in tags])
    return picture if choice is None else captioned(picture, spelled(choice))


def arrange(sheet: Sheet, marks: Marks, choice: Choice | None = None) -> list[Tag]:
    """Where each label goes on the sheet."""
    anchors = {mark.label: sheet.at(mark.pixel) for mark in (*marks.p, *marks.q)}
    anchors |= {} if marks.goal is None else {GOAL: sheet.at(marks.goal)}
    points = [*anchors.values(), *(map(sheet.at, choice.path(marks)) if choice else ())]
    layout = Layout(sheet, points, [sheet.shape(mask) for mask in (marks.grasped, marks.target) if mask is not None])
    # Centres come last: their lines may leave in any direction, and an outline point's should go outwards.
    tags = [layout.place(label, anchors[label]) for label in sorted(anchors, key=lambda label: label[1:] == "0")]
    for tile in TILES:
        tags.append(layout.place_within(tile, *map(sheet.at, marks.tile_box(tile))))
    return tags


def spelled(choice: Choice) -> str:
    parts = {
        f"grasp {choice.grasp}": choice.grasp,
        f"function {choice.function}": choice.function,
        f"from {choice.before} ({choice.before_height})": choice.before,
        f"target {choice.target}": choice.target,
        f"to {choice.after} ({choice.after_height})": choice.after,
        f"pointing {choice.direction}": choice.direction != "any",
    }
    return ", ".join(words for words, present in parts.items() if present)


def captioned(picture: Image.Image, text: str) -> Image.Image:
    """The picture with the text in a strip below it, wrapped at spaces."""
    lines: list[str] = []
    for word in text.split():
        if lines and font().getlength(f"{lines[-1]} {word}") < picture.width - 16:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    page = stacked([picture, Image.new("RGB", (picture.width, _LINE * len(lines) + 4))])
    for index, line in enumerate(lines):
        ImageDraw.Draw(page).text((8, picture.height + _LINE * index + 4), line, YELLOW, font())
    return page


def stacked(pictures: Sequence[Image.Image]) -> Image.Image:
    """Pictures of one width, one below another."""
    return Image.fromarray(np.vstack([np.asarray(picture) for picture in pictures]))


def _motion(pen: ImageDraw.ImageDraw, path: list[Point]) -> None:
    for start, end in pairwise(np.array(path)):
        if (length := np.linalg.norm(end - start)) < 6 * DOT:
            continue
        ahead = (end - start) / length
        tip, aside = end - 2 * DOT * ahead, ahead[::-1] * (9, -9)
        neck = tip - 18 * ahead
        pen.line([*start, *neck], "black", 7)
        pen.line([*start, *neck], YELLOW, 5)
        pen.polygon([*tip, *(neck + aside), *(neck - aside)], YELLOW, "black")
    for point in path:
        pen.circle(point, DOT + 2, YELLOW, "black")
