"""Draws messages, their pictures and their buttons as a phone's chat would show them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.chat import Button, Message
from games.text import Span

WIDTH, HEIGHT = 760, 1560
_MARGIN, _PADDING, _GAP = 20, 20, 8
_BUBBLE = WIDTH - 2 * _MARGIN
_SIZE, _LINE, _BUTTON, _HEADER = 29, 40, 62, 120
_WALL, _BAR, _PAPER, _KEY = "#101a24", "#1e2c3a", "#22313f", "#33485c"
_INK, _FAINT, _ACCENT = "#f4f7fa", "#9db0c2", "#86c5ff"
# Debian: fonts-noto-cjk, fonts-noto-color-emoji and fonts-dejavu-core.
_FONTS = {"": "NotoSansCJK-Regular.ttc", "bold": "NotoSansCJK-Bold.ttc"}
_SIMPLIFIED_CHINESE, _EMOJI_SIZE = 2, 109
_EMOJI = "[\u23e9-\u23fa\u2b50\u2705\u2b1c\U0001f300-\U0001faff]"
_NARROW = "·“”"  # a Chinese font gives these a full width
_WORD = re.compile(
    rf"(?s)[\u3000-\u9fff][，。：、！？）]?|[^\s{_NARROW}\u3000-\U0001faff]{{1,32}}|."
)


def phone(title: str, subtitle: str, messages: Sequence[Message]) -> Image.Image:
    """Scrolled to the end, or to the top of the newest message if that is too tall."""
    image = Image.new("RGB", (WIDTH, HEIGHT), _WALL)
    bubbles = [_bubble(message) for message in reversed(messages)]
    bottom = max(HEIGHT - _MARGIN, _HEADER + _MARGIN + bubbles[0].height)
    for drawn in bubbles:
        image.paste(drawn, (_MARGIN, bottom - drawn.height))
        bottom -= drawn.height + _MARGIN
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH, _HEADER), _BAR)
    pen.text((2 * _MARGIN, 56), title, _INK, _font("bold", 34), anchor="ls")
    pen.text((2 * _MARGIN, 96), subtitle, _FAINT, _font("", 27), anchor="ls")
    return _rounded(image, 36)


def _bubble(message: Message) -> Image.Image:
    picture = Image.new("RGB", (_BUBBLE, 0))
    if message.attachment:
        picture = Image.open(BytesIO(message.attachment.content))
    lines = list(_wrap(message.spans, _BUBBLE - 2 * _PADDING))
    heights = [_LINE if line else _LINE // 2 for line in lines]
    body = Image.new("RGB", (_BUBBLE, picture.height + sum(heights) + 2 * _PADDING), _PAPER)
    body.paste(picture)
    for number, line in enumerate(lines):
        _write(body, line, _PADDING, picture.height + _PADDING + sum(heights[:number]))
    rows = len(message.buttons)
    image = Image.new("RGB", (_BUBBLE, body.height + rows * (_BUTTON + _GAP)), _WALL)
    body = _rounded(body, 24)
    image.paste(body, mask=body)
    for number, row in enumerate(message.buttons):
        _draw_buttons(image, row, body.height + _GAP + number * (_BUTTON + _GAP))
    return image


def _rounded(image: Image.Image, radius: int) -> Image.Image:
    mask = Image.new("L", (image.width * 2, image.height * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * 2, 255)
    cut = image.convert("RGBA")
    cut.putalpha(mask.reduce(2))
    return cut


def _draw_buttons(image: Image.Image, row: Sequence[Button], top: int) -> None:
    step = (_BUBBLE + _GAP) / len(row)
    for place, button in enumerate(row):
        key = _rounded(Image.new("RGB", (round(step - _GAP), _BUTTON), _KEY), 14)
        words = [Span(word, "bold") for word in _WORD.findall(button.label)]
        _write(key, words, (key.width - sum(map(_width, words))) / 2, (_BUTTON - _LINE) // 2)
        image.paste(key, (round(place * step), top), key)


def _wrap(spans: Sequence[Span], room: int) -> Iterator[list[Span]]:
    line: list[Span] = []
    for word in (span._replace(text=text) for span in spans for text in _WORD.findall(span.text)):
        if word.text == "\n" or sum(map(_width, [*line, word])) > room:
            yield line
            line = [] if word.text.isspace() else [word]
        else:
            line.append(word)
    yield line


def _write(image: Image.Image, words: Sequence[Span], left: float, top: int) -> None:
    for word in words:
        if re.fullmatch(_EMOJI, word.text):
            emoji = _emoji(word.text)
            image.paste(emoji.convert("RGB"), (round(left), top + 3), emoji)
        else:
            ink = _ACCENT if word.style in ("code", "mention") else _INK
            font = _font_for(word)
            ImageDraw.Draw(image).text((left, top + 30), word.text, ink, font, anchor="ls")
        left += _width(word)


def _width(word: Span) -> float:
    if re.fullmatch(_EMOJI, word.text):
        return _emoji(word.text).width
    return _font_for(word).getlength(word.text)


@cache
def _font_for(word: Span) -> ImageFont.FreeTypeFont:
    if word.text in _NARROW:
        return ImageFont.truetype("DejaVuSans.ttf", _SIZE)
    return _font(word.style, _SIZE)


@cache
def _font(style: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS.get(style, _FONTS[""]), size, _SIMPLIFIED_CHINESE)


@cache
def _emoji(character: str) -> Image.Image:
    large = Image.new("RGBA", (136, 128))
    font = ImageFont.truetype("NotoColorEmoji.ttf", _EMOJI_SIZE)
    ImageDraw.Draw(large).text((0, 0), character, font=font, embedded_color=True)
    return large.resize((36, 34), Image.Resampling.LANCZOS)
