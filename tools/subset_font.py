"""Makes the fonts of the pictures from Noto Sans and Serif CJK Bold (Debian: fonts-noto-cjk).

python -m tools.subset_font [FOLDER]
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from bot.pictures.lettering import FONT
from bot.pictures.long_cards.pen import SERIF
from games.scripts import to_traditional
from tools.catalogues import translations

SOURCES = "/usr/share/fonts/opentype/noto"
SIMPLIFIED_CHINESE = 2  # its place in the collection
ROOT = Path(__file__).parent.parent

SIGNS = "‖♠♥♣♦★☆◆◇●○▲△■□…·×−–—‘’“”→←✓、。，：；！？（）「」"
CARD_NAMES = "一二三四五六七八九条饼万千字红白花福禄寿喜财百搭"
PRINTED_ON_CARDS = "一二三四五六七八九萬千老福禄寿喜财祿壽財"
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


def write_subset(source: Path, characters: str, target: Path) -> None:
    font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.options.notdef_outline = True  # how `lettering` recognises a missing character
    subsetter.options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]
    subsetter.populate(text=characters)
    subsetter.subset(font)
    font.save(target)
    print(
        f"{target.name}: {len(font.getBestCmap())} characters, {target.stat().st_size // 1024} KB"
    )


def main(folder: str = SOURCES) -> None:
    letters = "".join(chr(code) for first, last in ALPHABETS for code in range(first, last + 1))
    words = letters + SIGNS + CARD_NAMES + NAMES + everyday_chinese() + catalogue_text()
    write_subset(Path(folder, "NotoSansCJK-Bold.ttc"), words + to_traditional(words), FONT)
    write_subset(Path(folder, "NotoSerifCJK-Bold.ttc"), PRINTED_ON_CARDS, SERIF)


if __name__ == "__main__":
    main(*sys.argv[1:])
