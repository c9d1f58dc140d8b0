"""One card or die as a picture of its own, for the table page, which rounds and overlaps them."""

from io import BytesIO

from PIL import Image

from bot.pictures import colours
from bot.pictures.dice import die
from bot.pictures.long_cards.face import long_face
from bot.pictures.marks import add_mark
from bot.pictures.playing_cards import playing_back, playing_face
from games.presentation import Face

# Between two and three times what a phone shows. The page's style sheet has the same proportions.
_PLAYING = (140, 196)
_STRIP = 58
_LONG_WIDTH = 84
_LONG_MARK = (1, 98, _LONG_WIDTH - 1, 126)  # under the index, as the page may show no more
_DIE = 128


def draw_face(face: Face) -> bytes:
    """As WebP, which is a third smaller than PNG. For one thread at a time, as the font is."""
    image, file = colours.in_palette(_drawn(face._replace(raised=False))), BytesIO()
    image.save(file, "WEBP", lossless=True)
    return file.getvalue()


def _drawn(face: Face) -> Image.Image:
    if face.shape == "die":
        return die(face.corner, _DIE, raised=False)
    if face.shape == "playing":
        return playing_face(face, *_PLAYING, _STRIP)
    if face.shape == "back":
        return playing_back(*_PLAYING)
    image = long_face(face, _LONG_WIDTH)
    if face.mark:
        add_mark(image, face.mark, _LONG_MARK)
    return image
