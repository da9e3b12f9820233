"""Utterances paired with programs that do or do not account for them, for the check to train on."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

from ...models.embedded.verdict import ACCOUNTED, FRAME, KINDS, LEFT_OVER, Kind
from .examples import Speaker, Split, leave_first, tidy
from .grammar import Grammar, Line, Phrase, Slot, rules
from .inflection import inflections
from .mistakes import CONFUSED, mistaken, swapped
from .noise import QUOTED, roughen
from .written import WRITTEN, numbered_lines, parse_all

CHECK = Path(__file__).parent / "check"
UNKNOWN = -100
"""The label of a word on which no loss is taken."""
MARKS = {"⟦": LEFT_OVER, "⟧": ACCOUNTED, "‹": FRAME, "›": ACCOUNTED}
"""Each gives its label to the text that follows."""
TIMED = "wait or keep time"
WRITTEN_SHARE = 0.8
SIGHTED_SHARE = 0.12
STRAY_SHARE = 0.2
CONFUSED_WORDS = {word for group in CONFUSED for word in group}
MOST_REWORDED = 0.05
"""The largest share of the reworded pairs that one word may have, so that the rare words are met too."""


@dataclass(frozen=True)
class Pair:
    text: str
    program: str
    kinds: tuple[Kind, ...]
    """The kinds that it may be."""
    fits: bool | None
    """None if it is not known."""
    labels: tuple[int, ...]
    """For each character of the text."""
    sighted: bool = False


class _Grammar(Grammar):
    """Keeps what it draws, and draws the slots that only a line's program has."""

    phrases: list[tuple[str, Phrase]]

    def draw(self, rule: str, **given: Phrase) -> Phrase:
        phrase = super().draw(rule, **given)
        self.phrases.append((rule, phrase))
        return phrase

    def fill(self, line: Line, drawn: dict[str, Phrase]) -> Phrase:
        text, _, plural = super().fill(Line(line.sentence, []), drawn)
        for part in line.program:
            if isinstance(part, Slot) and part.key not in drawn:
                self._bind(part, drawn)
        return text, super().fill(Line([], line.program), drawn)[1], plural


class Pairs:
    """An endless, seeded stream. The `held` split has the written lines that are held back, in the same frames."""

    def __init__(self, seed: int, split: Split = "train") -> None:
        self._rng, self._split = Random(seed), split
        self._grammar = _Grammar(rules() | rules(CHECK), self._rng.random)
        self._speaker = Speaker(self._rng, split, self._grammar)
        self._twins = [line for line in parse_all(numbered_lines(WRITTEN / "varied.txt")) if line.split == split]
        self._reworded_counts: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Pair]:
        shares = {
            self._plain: 20,
            self._reworded: 6,
            self._ordered: 11,
            self._added_to: 12,
            self._mistaken: 11,
            self._whole: 14,
            self._varied: 14,
            self._framed: 13,
            self._short: 8,
        }
        while True:
            (make,) = self._rng.choices(list(shares), list(shares.values()))
            self._grammar.phrases = []
            while not (pair := make()) or TIMED in pair.program:
                self._grammar.phrases = []
            yield replace(pair, sighted=pair.sighted or self._rng.random() < SIGHTED_SHARE)

    def _plain(self, written_share: float = WRITTEN_SHARE) -> Pair:
        """As the reader is trained on it."""
        written = self._split == "held" or self._rng.random() < written_share
        text, program = self._speaker.say(self._rng.choice(self._speaker.written) if written else None)
        kinds = _kinds(program)
        return Pair(text, program, kinds, True if "order" in kinds else None, (ACCOUNTED,) * len(text))

    def _reworded(self) -> Pair | None:
        """A right program that says a word of the sentence in another way, as `put` and `on` say "stack".

        Without these, a word that wrong programs often lose is taken as left over wherever the program lacks it.
        """
        pair = self._plain(written_share=0.5)
        said, written = (set(re.findall("[a-z]+", each)) for each in (pair.text.lower(), pair.program))
        lacking = CONFUSED_WORDS & (said - written)
        counts = self._reworded_counts
        rare = sorted(word for word in lacking if counts[word] <= MOST_REWORDED * counts.total())
        if not rare or pair.kinds != ("order",):
            return None
        counts[rare[0]] += 1
        return pair

    def _ordered(self) -> Pair:
        """Among politeness, reasons and chatter."""
        text, program = self._imperative()
        if self._rng.random() < 0.3 and (found := self._noun(text, program)):
            before, after = text[: found.start(2)], text[found.end(2) :]
            if self._rng.random() < 0.4:
                text = f"{before}{self._say('idle_word')} {found[2]}{after}"
            else:
                text = f"{before}{found[2]} {self._say('idle_phrase')}{after}"
        return self._pair(self._frame("ordered", text), program, "order")

    def _added_to(self) -> Pair | None:
        """With words that change the action. Some of those about a noun are copied into the program too."""
        text, program = self._order()
        chance = self._rng.random()
        if chance < 0.47:
            words = self._say("after")
            text += f"{words[0]} ⟦{words[1:].strip()}⟧" if words[0] in ",.;" else f" ⟦{words}⟧"
        elif chance < 0.6:
            text = f"⟦{self._say('before')}⟧ {text}"
        elif found := self._noun(text, program):
            rule = self._rng.choice(("portion_of", "picking_word", "picking_phrase"))
            (words, meant, _), name = self._grammar.draw(rule), found[2]
            if set(tidy(words).lower().split()) & set(re.findall(r"\w+", program)) - {"the", "a", "on", "of"}:
                return None
            copied = self._rng.random() < 0.3 and "(" not in meant and '"' not in meant
            added, plain = words if copied else f"⟦{words}⟧", re.sub(r"\b(the|an?) ", "", tidy(words).lower())
            phrase, described = {
                "portion_of": (f"{added} {found[0]}", f"{plain} {name}"),
                "picking_word": (f"{found[1]}{added} {name}", f"{plain} {name}"),
                "picking_phrase": (f"{found[0]} {added}", f"{name} {plain}"),
            }[rule]
            text = text[: found.start()] + phrase + text[found.end() :]
            program = program.replace(f'"{name}"', f'"{described}"') if copied else program
        else:
            return None
        if "⟦" in text:
            program = self._explained_away(program)
        if self._rng.random() < 0.15:
            kind = self._rng.choice(("plan", "wait"))
            return self._pair(f"‹{self._frame(kind, text, framed=True)}", program, kind)
        return self._pair(self._frame("ordered", text) if self._rng.random() < 0.4 else text, program, "order")

    def _mistaken(self) -> Pair | None:
        """With a program that has lost a part, gained one or got one wrong."""
        pair = self._plain() if self._rng.random() < 0.7 else self._ordered()
        if pair.kinds != ("order",) and pair.kinds != ("question",):
            return None
        phrases, other = list(self._grammar.phrases), self._grammar.draw("easy_order")[1]
        if pair.kinds == ("question",):
            things = QUOTED.findall(pair.program)
            other = other.replace(QUOTED.findall(other)[0], things[0]) if things and '"' in other else other
            return replace(pair, program=other, fits=None, labels=(UNKNOWN,) * len(pair.text))
        if self._rng.random() < 0.3:
            wrong = swapped(pair.text, pair.program, phrases, self._grammar, self._rng)
        else:
            wrong = mistaken(pair.text, pair.program, other, self._rng)
        if wrong is None:
            return None
        program, spans = wrong
        labels = [UNKNOWN] * len(pair.text)
        for start, end in spans:
            labels[start:end] = [LEFT_OVER] * (end - start)
        # The words that the program still has are accounted for; of the rest, only those in the spans are known.
        kept = set(re.findall(r"[a-z]+", program))
        for word in re.finditer(r"[a-z]+", pair.text.lower()):
            if labels[word.start()] == UNKNOWN and word[0] in kept and spans:
                labels[word.start() : word.end()] = [ACCOUNTED] * len(word[0])
        return replace(pair, program=program, fits=False, labels=tuple(labels))

    def _whole(self) -> Pair:
        """From a line that has its own program."""
        rule = self._rng.choices(("misread", "read_well", "seen"), (5, 6.5, 1.5))[0]
        text, program, _ = self._grammar.draw(rule)
        text = self._frame("ordered", text) if self._rng.random() < 0.25 and rule != "seen" else text
        return replace(self._pair(text, program, "order"), sighted=rule == "seen")

    def _varied(self) -> Pair:
        """From a line in free wording. Most have a twin that differs only in whether the extra words matter."""
        if self._rng.random() < 0.5:
            text, program, _ = self._grammar.fill(self._rng.choice(self._twins).line, {})
            return self._pair(text, program, "order")
        text, program, _ = self._grammar.draw("varied_misread")
        return self._pair(text, self._explained_away(program), "order")

    def _explained_away(self, program: str) -> str:
        """Sometimes with a line that a reader might write for words that it does not understand."""
        if self._rng.random() >= STRAY_SHARE:
            return program
        line, things = self._grammar.draw("stray_line")[1], QUOTED.findall(program)
        if (
            things
            and "pass by" not in line
            and (named := re.search(r'"([^"]*)"(?:\)|, table)', line))
            and named[1] != "slowly"
        ):
            line = line.replace(named[1], self._rng.choice(things))
        return f"{program}\n{line}"

    def _framed(self) -> Pair:
        """An action that is spoken of, but not ordered now. A reader may write anything for it."""
        frames: dict[str, Kind] = {"plan": "plan", "wait": "wait", "remark_on": "remark", "forbid": "forbid"}
        rule = self._rng.choices(list(frames), (5, 4, 9, 3.5))[0]
        text, program = self._order() if rule == "wait" else self._imperative()
        pair = self._pair(f"‹{self._frame(rule, text, framed=True)}", program, frames[rule])
        if rule in ("remark_on", "forbid"):
            pair = replace(pair, fits=None, labels=(UNKNOWN,) * len(pair.text))
        if self._rng.random() < 0.2:
            things = QUOTED.findall(program)[:1] or ["block"]
            others = ("decline()", "ask()", "answer(why())", "cancel()", f'leave("{things[0]}")', "answer(history())")
            pair = replace(pair, program=self._rng.choice(others), fits=False)
        return pair

    def _short(self) -> Pair:
        """Talk with no order in it, and answers to "shall I?"."""
        kinds: dict[str, Kind] = {"remark_of_things": "remark", "asked": "question", "assent": "assent"}
        kinds |= {"refusal": "forbid", "not_yet": "wait", "greeting": "greeting", "thanks": "thanks"}
        kinds |= {"beyond": "order", "trivia": "question", "forbidden": "forbid"}
        rule = self._rng.choices(list(kinds), (10, 2, 6, 2, 2, 3.5, 2, 2, 0.5, 2.5))[0]
        text, program, _ = self._grammar.draw(rule)
        if "(" not in program or program == "decline()" or self._rng.random() < 0.3:
            others = ("confirm(True)", "cancel()", "again()", "more()", "ask()", "undo()", 'choose("one")')
            others += (f'{self._rng.choice(("pick", "move_gripper", "choose"))}("{tidy(text).split()[-1]}")',) * 2
            program = self._rng.choice((*others, *["decline()"] * 6, self._grammar.draw("easy_order")[1]))
        pair = self._pair(text, program, kinds[rule])
        fits = False if rule == "beyond" and program != "decline()" else None
        return replace(pair, fits=fits, labels=(UNKNOWN,) * len(pair.text))

    def _order(self) -> tuple[str, str]:
        """An imperative, or else a wish or a phrase with no verb."""
        if self._rng.random() < 0.7:
            return self._imperative()
        while True:
            text, program, _ = self._grammar.fill(self._rng.choice(self._speaker.written).line, {})
            if program.startswith(("put(", "stack(", "do(")) and _kinds(program) == ("order",):
                return tidy(text).rstrip(".?!"), leave_first(program)

    def _imperative(self) -> tuple[str, str]:
        while True:
            if self._split == "held" or self._rng.random() < 0.3:
                text, program, _ = self._grammar.fill(self._rng.choice(self._speaker.written).line, {})
            else:
                text, program, _ = self._grammar.draw(self._rng.choice(("easy_order", "errand", "command")))
            text = tidy(text)
            if inflections(text) and _kinds(program) == ("order",) and not re.search(r"[.?!;:]", text):
                return text[0].lower() + text[1:], leave_first(program)

    def _frame(self, rule: str, action: str, framed: bool = False) -> str:
        past = inflections(self._imperative()[0])["acted"] if rule == "ordered" else ""
        forms = inflections(action)
        while True:
            given = {slot: (f"›{form}‹" if framed else form, "", False) for slot, form in forms.items()}
            blank = dict.fromkeys(("acting", "acted", "done", "acts"), ("\0", "", False))
            given = blank | {"act": (f"›{action}‹" if framed else action, "", False), "past": (past, "", False)} | given
            if "\0" not in (text := self._grammar.draw(rule, **given)[0]):
                return text

    def _noun(self, text: str, program: str) -> re.Match[str] | None:
        """One of the program's descriptions where the text has it word for word: its determiner, then itself."""
        names = "|".join(re.escape(name) for name in QUOTED.findall(program) if name and "one" not in name.split())
        found = list(re.finditer(rf"\b(the )({names})\b(?! (?:corner|side|of|edge))", text)) if names else []
        return self._rng.choice(found) if found else None

    def _say(self, rule: str) -> str:
        return tidy(self._grammar.draw(rule)[0])

    def _pair(self, marked: str, program: str, kind: Kind) -> Pair:
        """With the marks turned into labels, which follow the characters through the slips of typing."""
        clean, labels, label = "", [], ACCOUNTED
        for character in tidy(marked):
            label = MARKS.get(character, label)
            if character not in MARKS:
                clean += character
                labels.append(label)
        typed = roughen(clean, program, self._rng)
        followed = [UNKNOWN] * len(typed)
        for old, new, size in SequenceMatcher(None, clean.lower(), typed.lower(), False).get_matching_blocks():
            followed[new : new + size] = labels[old : old + size]
        return Pair(typed, program, (kind,), LEFT_OVER not in labels, tuple(followed))


def _kinds(program: str) -> tuple[Kind, ...]:
    """What the sentence of a right program may be."""
    calls = {line.partition("(")[0] for line in program.splitlines()}
    if program == "decline()":
        return tuple(kind for kind in KINDS if kind not in ("plan", "wait", "assent"))
    if program == "confirm(True)":
        return ("assent",)
    if calls <= {"cancel", "confirm"}:
        return ("forbid", "wait")
    if calls == {"leave"}:
        return ("forbid", "order")
    if calls == {"answer"}:
        return ("question",)
    return ("order", "question") if "answer(" in program or re.search('"weigh"|"look into"', program) else ("order",)
