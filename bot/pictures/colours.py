"""Every picture has its own opaque background, so it looks the same on light and dark themes."""

from PIL import Image, ImageColor

BACKGROUND = "#145040"
GRID = "#3c7060"
WHITE = "#fcfcf4"
PALE = "#d0e8e0"
GOLD = "#fcd45c"
LINES = (GOLD, WHITE, "#80d4fc", "#fc9c88", "#b8f08c", "#dcb4fc")

PAPER = WHITE
CREAM = "#f8ecc8"
BLACK = "#18181c"
RED = "#c4181c"
GREEN = "#0c6834"
BLUE = "#18449c"
WOOD = "#a86c34"

_SHADES = 15
_INKS_ON_GROUNDS = (
    *((ink, BACKGROUND) for ink in LINES),
    *((ink, PAPER) for ink in (BLACK, RED, BLUE, GOLD)),
    *((ink, CREAM) for ink in (BLACK, RED, GREEN, BLUE)),
    (BLACK, GOLD),
    (WOOD, BACKGROUND),
    (PALE, GRID),
)

# Each ink fading into its ground. The first colour is the background.
_PALETTE = bytes(
    low + (high - low) * shade // (_SHADES - 1)
    for ink, ground in _INKS_ON_GROUNDS
    for shade in range(_SHADES)
    for low, high in zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True)
)


def blank(size: tuple[int, int]) -> Image.Image:
    """The background, in the palette that all pictures share: a byte a pixel is quick to save."""
    image = Image.new("P", size)
    image.putpalette(_PALETTE)
    return image


def in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=blank((1, 1)), dither=Image.Dither.NONE)
