"""Text for a console of any encoding. What it lacks is written with signs that it has."""

import codecs
import io
import sys
import unicodedata

_HANDLER = "paizhuo"
_SIGNS = {
    "♠♤": "S",
    "♥♡❤": "H",
    "♣♧": "C",
    "♦♢": "D",
    "×❌🚫": "x",
    "·•–—−─": "-",
    "‘’": "'",
    "“”「」": '"',
    "‖│": "|",
    "▶→›»👉⏭": ">",
    "◀←‹«⏮⏪": "<",
    "↑": "^",
    "✓✅☆": "+",
    "±": "+/-",
    "⚠": "!",
    "❔": "?",
    "⬜": "_",
    "、": ",",
    "。": ".",
} | {face: str(pips) for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
_PLAIN = {sign: plain for signs, plain in _SIGNS.items() for sign in signs}
# After a digit these are Changpai's suits, and become the letters that one types.
_SUITS = {"‖": "t", "●": "b", "万": "w", "条": "t", "饼": "b"}


def prepare_streams() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def legible(text: str) -> str:
    """As standard output would write it, for whatever must measure it or bypasses that stream."""
    return text.encode(_encoding(), _HANDLER).decode(_encoding(), "replace")


def legible_language(language: str) -> str:
    """English, if the console has no characters for that script of Chinese."""
    sample = {"zh": "这张", "zh-Hant": "這張"}.get(language, "")
    return language if legible(sample) == sample else "en"


def decoded(line: bytes) -> str:
    """Piped input is in UTF-8 or in the console's own encoding."""
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode(sys.stdin.encoding, "replace")


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "utf-8"


def _substitute(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign, before = error.object[error.start], error.object[error.start - 1 : error.start]
    if "\udc80" <= sign <= "\udcff":  # a byte of a file's name, which goes out as it came in
        return bytes([ord(sign) & 0xFF]), error.start + 1
    is_card = before.isdigit() and sign in _SUITS
    return _SUITS[sign] if is_card else _plain(sign), error.start + 1


def _plain(sign: str) -> str:
    base = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    by_kind = {"So": "*", "Mn": "", "Cf": ""}.get(unicodedata.category(sign), "?")
    return _PLAIN.get(sign) or base or by_kind


codecs.register_error(_HANDLER, _substitute)
