"""Makes the font of the pictures from Noto Sans CJK Bold (Debian: fonts-noto-cjk).

python -m tools.subset_font [NotoSansCJK-Bold.ttc]
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from bot.pictures.lettering import FONT
from tools.catalogues import translations

SOURCE = "/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc"
SIMPLIFIED_CHINESE = 2  # its place in the collection
ROOT = Path(__file__).parent.parent

SIGNS = "♠♥♣♦★☆◆◇●○▲△■□…·×−–—‘’“”→←✓、。，：；！？（）「」"
CARD_NAMES = "一二三四五六七八九条饼万千字红白花福禄寿喜财百搭"
# Latin, Greek, Cyrillic, Vietnamese and kana, for players' names.
ALPHABETS = ((0x20, 0x7E), (0xA1, 0x17F), (0x1A0, 0x1B0), (0x391, 0x3C9), (0x401, 0x451))
ALPHABETS += ((0x1EA0, 0x1EF9), (0x3041, 0x30FC))
# Frequent in given names, and missing from the everyday characters.
NAMES = (
    "婷鑫琪萱璐怡妍倩雯瑾瑜璇琦琛昊晟晖曦睿梓楠桦泓淼滢炜"
    "烨煜熙钰铮霖靓馨芸茜菁薇蓓媛婧婕娅嘉涵皓轩骁麟闫邱覃喵"
)


def everyday_chinese() -> str:
    """The 3,755 characters of the first level of GB 2312."""
    codes = (bytes((row, cell)) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
    return "".join(code.decode("gb2312", "ignore") for code in codes)


def catalogue_text() -> str:
    """All the Chinese that the games can put into a caption."""
    folders = [path.parent for path in (ROOT / "games").rglob("strings.py")]
    return "".join(text for folder in folders for text in translations(folder).values())


def main(source: str = SOURCE) -> None:
    font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.options.notdef_outline = True  # how `lettering` recognises a missing character
    subsetter.options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]
    subsetter.populate(
        text=SIGNS + CARD_NAMES + NAMES + everyday_chinese() + catalogue_text(),
        unicodes=[code for first, last in ALPHABETS for code in range(first, last + 1)],
    )
    subsetter.subset(font)
    font.save(FONT)
    print(f"{len(font.getBestCmap())} characters, {FONT.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main(*sys.argv[1:])
