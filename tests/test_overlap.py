"""The suites that measure new wording share no template with the written training text."""

import re
from random import Random

import pytest

from sayso.evals.suites.catalogue import WRITTEN
from sayso.files import read_yaml
from sayso.learning.text.examples import tidy
from sayso.learning.text.grammar import Grammar, rules
from sayso.learning.text.written import read_written
from sayso.planning.vocabulary import COLORS, COMMON_NOUNS

DRAWS_OF_A_LINE = 10
NOUNS = (*COMMON_NOUNS, "cube", "box", "pear", "marble", "crumb")
PLACES = ("left", "right", "top", "bottom", "front", "back", "upper", "lower", "middle", "centre", "center")
NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "fifteen", "twenty")
MASKS = {
    **{noun + ending: "THING" for noun in NOUNS for ending in ("", "s", "es")},
    **dict.fromkeys((*COLORS, "grey"), "THING"),
    **dict.fromkeys(PLACES, "PLACE"),
    **dict.fromkeys(NUMBERS, "NUMBER"),
    "an": "a",
}


def template(sentence):
    """Without case or punctuation. A run of words under one mask, such as "red block", counts once."""
    words = re.findall(r"[a-z]+|\d+", sentence.lower().replace("'", ""))
    masked = " ".join("NUMBER" if word.isdigit() else MASKS.get(word, word) for word in words)
    return re.sub(r"([A-Z]+)(?: \1)+", r"\1", masked)


def written_templates(draws):
    """Each line has its own seed, so that adding one does not change what is drawn from the others."""
    templates = set()
    for written in read_written():
        grammar = Grammar(rules(), Random(written.sentence).random)
        templates |= {template(tidy(text)) for text in {grammar.fill(written.line, {})[0] for _ in range(draws)}}
    return templates


def last_sentence(task):
    """The earlier turns of a conversation only lead up to the wording that it tests."""
    turn = task.get("turns", [task])[-1]
    return turn if isinstance(turn, str) else turn["instruction"]


@pytest.fixture(scope="module")
def trained():
    return written_templates(DRAWS_OF_A_LINE)


def test_a_template_ignores_colours_nouns_places_and_numbers(trained):
    assert template("Move the red cube 5cm to the top left!") == template("move the apple ten cm to the right")
    assert template("put the apple in the bowl") != template("put the apple by the bowl")
    assert template("Get rid of the purple mug.") in trained


@pytest.mark.parametrize("suite", ["phrasing", "discovery"])
def test_no_case_has_the_template_of_a_written_line(suite, trained):
    tasks = read_yaml(WRITTEN[suite])["tasks"]
    assert [task["name"] for task in tasks if template(last_sentence(task)) in trained] == []
