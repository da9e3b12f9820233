"""For constrained decoding: which texts can still grow into a program.

Grammar libraries give a mask of tokens from a context-free grammar. This one depends on context, since a name must be
bound before it is used, and `search` also asks it which word of the prompt is being copied.
"""

import ast
import keyword
import re
from collections.abc import Iterable

from ..protocol import Vocabulary

PYTHON_NAMES = (*keyword.kwlist, "len", "range", "zip", "list", "min", "max", "abs", "sum", "sorted", "enumerate")
FREE_TEXT_CALLS = ("say", "ask", "decline", "answer", "do")
"""Calls whose own strings are free text."""

_LEXEME = re.compile(r'"[^"\n]*"?|[A-Za-z_]\w*|\d+\.?\d*|[=!<>]=|\s+|.', re.ASCII)
_WORD = re.compile(r"[^\W\d_]+")
_LAST_WORD = re.compile(rf"{_WORD.pattern}\Z")
_FIELD = re.compile(r"\{[^}]*\}?")
_CLOSES = {")": "(", "]": "["}


class Grammar:
    """Known calls with their own keywords, balanced brackets, and strings of known words or the prompt's.

    The prompt's words let a program name a thing that the robot has never heard of, rather than another in its place.
    """

    def __init__(self, vocabulary: Vocabulary, prompt: str) -> None:
        self._keywords = dict(vocabulary.calls)
        self._names = {*self._keywords, *PYTHON_NAMES}
        known = set(_WORD.findall(" ".join(vocabulary.words)))
        said = {form for word in _WORD.findall(prompt.lower()) for form in (word, *singulars(word))}
        self._words, self._new_words = known | said, said - known

    def allows(self, text: str, finished: bool = False) -> bool:
        """Whether `text` begins a program or, if `finished`, is one."""
        lexemes = [lexeme for lexeme in _LEXEME.findall(text + "\n" * finished) if lexeme.strip(" ")]
        if text.endswith(" "):
            lexemes.append(" ")
        opened: list[tuple[str, str]] = []  # each open bracket, with the lexeme before it
        variables: set[str] = set()
        binding = False  # between `for` and `in`
        for previous, lexeme, following in zip(["\n", *lexemes], lexemes, [*lexemes[1:], ""], strict=False):
            call = next((name for bracket, name in reversed(opened) if bracket == "("), "")
            if lexeme in ("(", "["):
                opened.append((lexeme, previous))
            elif lexeme in _CLOSES:
                if not opened or opened.pop()[0] != _CLOSES[lexeme]:
                    return False
            elif lexeme.startswith('"'):
                if call not in FREE_TEXT_CALLS and not self._allows_string(lexeme):
                    return False
            elif lexeme in ("for", "in"):
                binding = lexeme == "for"
            elif lexeme.isidentifier() and previous != ".":
                if binding or (previous[0] == "\n" and not opened and following in ("=", " ", "")):
                    variables.add(lexeme)
                elif not self._allows_name(lexeme, following, call, variables):
                    return False
        return not finished or _parses(text)

    def copies(self, text: str) -> bool:
        """Whether `text` ends inside a string, on all or the start of a word that only the prompt has."""
        last = _LAST_WORD.search(text.lower())
        return last is not None and in_string(text) and _among(last[0], self._new_words, growing=True)

    def rest_of_word(self, text: str) -> str:
        """The fewest letters that finish the word that `text` is copying. Empty if it is copying none."""
        last = _LAST_WORD.search(text.lower())
        begun = last[0] if last and self.copies(text) else None
        rests = (word.removeprefix(begun) for word in sorted(self._new_words) if begun and word.startswith(begun))
        return min(rests, key=len, default="")

    def _allows_name(self, name: str, following: str, call: str, variables: set[str]) -> bool:
        keywords = self._keywords.get(call, ())
        if following == "=":
            return name in keywords
        if following == "(":
            return name in self._names
        # A comprehension uses its one-letter variable before it binds it.
        return len(name) == 1 or _among(name, (*self._names, *variables, *keywords), growing=not following)

    def _allows_string(self, lexeme: str) -> bool:
        text = _FIELD.sub("{}", lexeme.lower())
        return all(_among(word[0], self._words, growing=word.end() == len(text)) for word in _WORD.finditer(text))


def in_string(text: str) -> bool:
    return text.count('"') % 2 == 1


def _among(word: str, known: Iterable[str], growing: bool) -> bool:
    """Whether the word is known or, if it is still `growing`, begins a known one."""
    return any(whole.startswith(word) for whole in known) if growing else word in known


def singulars(word: str) -> list[str]:
    """What the word may be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
    return [word.removesuffix(plural) + singular for plural, singular in endings if word.endswith(plural)]


def _parses(text: str) -> bool:
    try:
        return bool(ast.parse(text).body)
    except (SyntaxError, ValueError):
        return False
