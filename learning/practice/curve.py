"""The learning curve, as a picture."""

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.stats import beta

from ...skills.tuning.practice import Subject, Try
from .competence import competence, posterior

WIDTH, HEIGHT, MARGIN, COLUMNS = 320, 170, 56, 3  # of a panel in pixels, and panels in a row
SCALE = 2  # it is drawn larger and reduced, to smooth the lines
INK, GRID, LINE, BAND, GOOD, BAD = "#222222", "#c4c9cf", "#1f5fa8", "#dbe7f5", "#2b8a3e", "#c92a2a"
LEGEND = (
    "Line: the estimated chance of success in the best way known. Band: its 80% interval.\n"
    "Dots: a success above, a failure below; filled for the best way known, hollow when exploring."
)
Axes = Callable[[float, float], tuple[float, float]]
"""From a try's number and a chance to a pixel."""


def draw_curve(tries: Sequence[Try]) -> Image.Image:
    """One panel for each subject, the most practised first."""
    subjects = list(dict.fromkeys(each.subject for each in tries))
    subjects.sort(key=lambda subject: -sum(each.subject == subject for each in tries))
    rows = -(-len(subjects) // COLUMNS)
    columns = min(max(len(subjects), 2), COLUMNS)  # the legend takes two
    size = (columns * (WIDTH + MARGIN) + MARGIN // 2, rows * (HEIGHT + 2 * MARGIN) + MARGIN)
    image = Image.new("RGB", (size[0] * SCALE, size[1] * SCALE), "white")
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.load_default(13 * SCALE)
    pen.text((MARGIN * SCALE, 10 * SCALE), LEGEND, INK)
    for index, subject in enumerate(subjects):
        row, column = divmod(index, COLUMNS)
        corner = (MARGIN + column * (WIDTH + MARGIN), 2 * MARGIN + row * (HEIGHT + 2 * MARGIN))
        _panel(pen, _axes(*corner, len(tries)), subject, tries)
    return image.reduce(SCALE)


def _axes(left: int, top: int, tries: int) -> Axes:
    """Room is left after the last try, to show the estimate that it led to."""
    return lambda number, chance: ((left + WIDTH * number / (tries + 1)) * SCALE, (top + HEIGHT * (1 - chance)) * SCALE)


def _panel(pen: ImageDraw.ImageDraw, at: Axes, subject: Subject, tries: Sequence[Try]) -> None:
    numbers = [number for number, each in enumerate(tries, 1) if each.subject == subject]
    own = [tries[number - 1] for number in numbers]
    edges = np.repeat([0, *numbers, len(tries) + 1], 2)[1:-1].tolist()
    a, b = np.repeat([posterior(own[:count]) for count in range(len(own) + 1)], 2, axis=0).T
    low, high = (list(map(at, edges, beta.ppf(share, a, b).tolist())) for share in (0.1, 0.9))
    pen.polygon([*low, *high[::-1]], BAND)
    for chance in (0, 0.5, 1):
        pen.line([at(0, chance), at(len(tries) + 1, chance)], GRID, SCALE)
        pen.text(at(0, chance), f"{chance:.0%} ", INK, anchor="rm")
    for number in {0, len(tries) // 2, len(tries)}:
        pen.text(at(number, -0.09), str(number), INK, anchor="mt")
    pen.text(at((len(tries) + 1) / 2, -0.19), "tries, of all subjects", INK, anchor="mt")
    pen.line(list(map(at, edges, (a / (a + b)).tolist())), LINE, 2 * SCALE)
    for number, each in zip(numbers, own, strict=True):
        color, height = (GOOD, 1.04) if each.score > 0 else (BAD, -0.04)
        pen.circle(at(number, height), 3 * SCALE, None if each.exploring else color, color, SCALE)
    pen.text(at(0, 1.1), f"{subject}: {competence(own):.0%}", INK, anchor="ld")
