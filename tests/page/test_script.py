"""The page's script agrees with the host, and knows no game."""

import re

from adapters.web.server import STYLES
from bot.page.words import WORDS
from games.registry import all_games
from tests.support.shared import ROOT
from tools.page_types import DECLARATIONS, declarations

STATIC = ROOT / "adapters" / "web" / "static"
FILES = {path.name: path.read_text(encoding="utf-8") for path in STATIC.iterdir()}
SCRIPT = "\n".join(text for name, text in FILES.items() if name.endswith(".js"))


def test_its_types_are_the_protocols():
    assert DECLARATIONS.read_text() == declarations(), "run: python -m tools.page_types"


def test_it_uses_each_of_its_words_and_no_other():
    assert set(re.findall(r'word\("(\w+)"', SCRIPT)) <= WORDS.keys()
    assert [name for name in WORDS if f'"{name}"' not in SCRIPT] == []


def test_the_page_names_every_file_so_that_all_load_at_once():
    named = re.findall(r'"static/([\w.]+)"', FILES["index.html"])
    assert sorted([*named, *STYLES, "index.html"]) == sorted([*FILES, "styles.css"])


def test_it_names_no_game_and_writes_no_markup():
    titles = [game.title.template.lower() for game in all_games()]
    banned = [*titles, "doudizhu", "changpai", "shuiyu", "innerhtml", "insertadjacenthtml"]
    assert [word for word in banned for text in FILES.values() if word in text.lower()] == []
