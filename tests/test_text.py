import ast
import builtins
import re
from itertools import islice
from random import Random

import pytest

from sayso.errors import BadInput
from sayso.learning.text import written
from sayso.learning.text.calls import KNOWN, calls
from sayso.learning.text.examples import Speaker, examples, leave_first, tidy
from sayso.learning.text.grammar import Grammar, parse
from sayso.learning.text.noise import misspell
from sayso.learning.text.own import own_lines, widen
from sayso.models.embedded.grammar import Grammar as Decoding
from sayso.tools.library import all_tools, vocabulary
from sayso.tools.sandbox.checks import check, undefined


@pytest.fixture(scope="module")
def sample():
    return list(islice(examples(0), 30_000))


def test_the_seed_decides_the_stream(sample):
    assert list(islice(examples(0), 200)) == sample[:200]
    assert list(islice(examples(1), 200)) != sample[:200]


def test_every_program_is_python_over_known_calls(sample):
    assert [program for _, program in sample if not calls(ast.parse(program)) <= KNOWN] == []


def test_no_markup_reaches_an_instruction(sample):
    assert [text for text, _ in sample if re.search(r"[][{}|~]|<\w*/", text) or not text.strip()] == []


def test_every_call_of_the_language_is_taught(sample):
    taught = set().union(*(calls(ast.parse(program)) for _, program in sample))
    assert KNOWN - taught <= set(dir(builtins))


def test_instructions_seldom_repeat(sample):
    assert len({text for text, _ in sample}) > 0.9 * len(sample)


def test_few_written_lines_are_held_back():
    lines = written.read_written()
    assert 0.03 < sum(line.split == "held" for line in lines) / len(lines) < 0.07


def test_held_lines_never_reach_training(monkeypatch):
    lines = [written.parse(f'zork {"z" * n} => do("job {n}")') for n in range(1, 101)]
    monkeypatch.setattr("sayso.learning.text.examples.read_written", lambda: lines)
    train, held = ({p for _, p in islice(examples(0, split), 4000) if '"job ' in p} for split in ("train", "held"))
    assert held
    assert not train & held
    assert len(train | held) == 100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("no arrow", "then its program"),
        ("lift it => pick(it()", "not Python"),
        ("lift it => hoist(it())", "calls hoist"),
        ('lift [it|the {o1}] => pick("{o1}")', "which the sentence lacks"),
        ("{x1} => undo()", "no slot {x1}"),
        ("[lift it => pick(it())", "brackets"),
        ("lift] it => pick(it())", "brackets"),
    ],
)
def test_a_faulty_line_is_reported_with_its_place(text, message):
    with pytest.raises(BadInput, match=f"(?s)a.txt:1: .*{message}.*b.txt:7"):
        own_lines([("a.txt:1", text), ("a.txt:2", "back => undo()"), ("b.txt:7", text + " ")], [])


@pytest.mark.parametrize(
    ("text", "wide"),
    [
        ('tap the red block on the cup => tap("red block", "cup")', 'tap the {K1} on the {V2} => tap("{K1}", "{V2}")'),
        ('tap the blocks 3 times => tap(every("block"), 3)', 'tap the {k1s} {cm2} times => tap(every("{k1}"), {cm2})'),
        ('2* tap the green one => tap("green one")', '2* tap the {c1} one => tap("{c1} one")'),
        ('tap the cube => tap("block")', 'tap the cube => tap("block")'),
        ('tap the {O1} 3 times => tap("{O1}", 3)', 'tap the {O1} 3 times => tap("{O1}", 3)'),
        ('a block, not the big block => a("block", but="big block")', None),
    ],
)
def test_what_both_sides_of_an_example_name_becomes_a_slot(text, wide):
    assert widen(text) == (wide or text)


def test_a_lesson_in_sayso_s_own_lines_leaves_out_those_held_back():
    texts = written.numbered_lines(written.WRITTEN / "hidden.txt")
    held = {line.sentence for line in written.parse_all(texts) if line.split == "held"}
    assert held
    assert len(own_lines(texts, [])) == len(texts) - len(held)


def test_slots_agree_on_both_sides_and_numbered_ones_differ():
    rules = {"k": parse("box~ => block") + parse("ball~"), "s": parse("{k1s} by a {k2} => {k1} {k2}")}
    grammar = Grammar(rules, Random(0).random)
    drawn = {(tidy(text), program) for text, program, _ in (grammar.draw("s") for _ in range(30))}
    assert drawn == {("boxes by a ball", "block ball"), ("balls by a box", "ball block")}


def test_articles_suit_the_word_drawn():
    assert tidy("put a  orange ball by an red one , a apple") == "put an orange ball by a red one, an apple"


def test_leave_comes_first():
    assert leave_first('stack(every("block"))\nleave("red block")') == 'leave("red block")\nstack(every("block"))'


def test_slips_spare_numbers_and_words_to_copy():
    text, rng = "move the stapler 15 cm to the left", Random(0)
    slipped = {misspell(text, 'move("stapler", "left", 15)', rng) for _ in range(200)}
    assert len(slipped) > 50
    assert all("stapler" in text and "15" in text for text in slipped)


def test_the_decoder_and_the_sandbox_admit_the_programs_of_the_text():
    words, speaker = vocabulary(all_tools().values()), Speaker(Random(0))
    signatures = {name: tool.signature for name, tool in all_tools().items()}
    files = ("hidden", "weight", "tools", "mended", "constraints", "crowded", "household", "nouns", "plain")
    lines = [line for name in files for line in read(name)]
    barred = []
    for instruction, program in map(speaker.say, lines):
        assert not undefined(check(program, signatures), signatures)
        if not Decoding(words, instruction).allows(program, finished=True):
            barred.append((instruction, program))
    assert barred == []


def test_a_distance_to_keep_is_never_dropped():
    speaker = Speaker(Random(0))
    said = [speaker.say(line) for line in read("constraints") for _ in range(100)]
    kept = [(found[1], program) for text, program in said if (found := re.search(r"within (\d+) cm of", text))]
    assert len(kept) > 10
    assert [program for cm, program in kept if not re.search(rf"do\(.*, {cm}\)", program)] == []


def read(name):
    return written.parse_all(written.numbered_lines(written.WRITTEN / f"{name}.txt"))
