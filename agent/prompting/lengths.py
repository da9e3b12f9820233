"""Metres as centimetres. The embedded model copies a number well, but drops noughts when it has to multiply one."""

import re

ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
WHOLES = {"a": 1} | {word: n for n, word in enumerate(ONES, 1)}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_WHOLE = "|".join(WHOLES)
_METRES = re.compile(
    rf"""(?<![\w.,/-])(?<!of\ )(?<!point\ )
    (?: (?P<digits>\d{{0,4}}\.\d{{1,4}}|\d{{1,4}})\ ?(?:met(?:re|er)s?|m)
      | (?:(?:(?P<many>{_WHOLE})\ )?(?P<part>{"|".join(PARTS)})s?(?:\ of)?(?:\ a)? | (?P<whole>{_WHOLE})(?:\ whole)?)
        (?P<before>\ and\ a\ half)?\ met(?:re|er)s?
    )(?![\w/])(?P<after>\ and\ a\ half\b)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def in_centimetres(instruction: str) -> str:
    return _METRES.sub(_converted, instruction)


def _converted(match: re.Match[str]) -> str:
    if match["part"]:
        metres = WHOLES[(match["many"] or "a").lower()] / PARTS[match["part"].lower()]
    else:
        metres = float(match["digits"] or WHOLES[match["whole"].lower()])
    return f"{round(100 * metres + 50 * bool(match['before'] or match['after']), 1):g} cm"
