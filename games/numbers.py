"""Reads a number as people type it: `1,000`, `1.5`, `2k`, `twelve`, `两百五`."""

import re
from fractions import Fraction

from games.text import trim

_LONGEST = 60
_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: number for number, word in enumerate(_TO_NINETEEN.split())}
_WORDS |= {
    f"{tens} {unit}".removesuffix(" zero"): 10 * place + number
    for place, tens in enumerate(_TENS.split(), 2)
    for number, unit in enumerate(_TO_NINETEEN.split()[:10])
}
_WORDS |= {digit: number for number, digit in enumerate("零一二三四五六七八九")}
_WORDS |= {"两": 2, "〇": 0}
_SCALES = {"million": 10**6, "万": 10**4, "thousand": 1000, "千": 1000}
_SCALES |= {"hundred": 100, "百": 100, "十": 10}

_DIGITS = re.compile(r"(\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(\.\d+)?|\.\d+")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_number(typed: str) -> Fraction | None:
    """None if any of it is not the number, or if it could mean two, as `1.000` does."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", trim(typed))
    return _read(re.sub(r"(?<=\d) ?k$", " thousand", text)) if len(text) <= _LONGEST else None


def read_whole_number(typed: str) -> int | None:
    number = read_number(typed)
    return int(number) if number is not None and number.denominator == 1 else None


def _read(text: str) -> Fraction | None:
    if text in _WORDS:
        return Fraction(_WORDS[text])
    if _DIGITS.fullmatch(text) and not _THOUSANDS_OR_DECIMALS.fullmatch(text):
        return Fraction(re.sub("[, ]", "", text))
    return next((_read_around(text, scale) for scale in _SCALES if scale in text), None)


def _read_around(text: str, scale: str) -> Fraction | None:
    """Read the count before a word such as `thousand`, and add the smaller number after it."""
    size = _SCALES[scale]
    before, after = (part.strip() for part in text.split(scale, 1))
    count = Fraction(1) if before in ("", "a") else _read(before)
    rest = _read(re.sub("^(零|and )", "", after)) if after else Fraction(0)
    if not count or rest is None or (len(scale) == 1 and count >= (size if size > 1000 else 10)):
        return None
    if len(scale) == len(after) == 1 and rest < 10:
        rest *= size // 10  # 两百五 is 250
    return count * size + rest if rest < size else None
