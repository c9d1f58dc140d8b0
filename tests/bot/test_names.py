"""Nicknames stay in their servers, and right-to-left names in their places."""

import asyncio
import io
import json
import re
import sys
import unicodedata

import pytest
from rich.console import Console

from adapters.discord.markup import markdown
from adapters.terminal.frames import Room, frame
from bot.messages.draft import Draft, DraftButton
from bot.pictures.lettering import drawable
from bot.store import export
from bot.strings import _
from bot.tables.profiles import Chat, Preferences
from games.text import Span, join, plain, render
from tests.support.bidi import ARABIC, HEBREW, reordered_lines
from tests.support.chat import scores_of


async def across_servers(world, platform=None):
    """Mei sits down in the club, and Jon in the office. Each is known in both."""
    club, office = world.group(platform, server="club"), world.group(platform, server="office")
    mei, jon = await world.user("Mei", platform), await world.user("Jon", platform)
    mei.nicknames = {"club": "Shark", "office": "Ms Lin"}
    jon.nicknames = {"club": "Fish", "office": "Boss"}
    await mei.say(office, "/help")
    await jon.say(club, "/help")
    await mei.say(club, "/play shuiyu turn=10m hands=2")
    code = re.search(r"/join \w+", await mei.say(club, "/invite"))[0]
    await jon.say(office, code)
    await mei.say(club, "/deal")
    return club, office, mei, jon


def names_in(text):
    return set(re.findall("Shark|Fish|Ms Lin|Boss|Mei|Jon", text))


@pytest.mark.slow
async def test_each_server_and_its_players_see_only_its_nicknames(lite):
    club, office, mei, jon = await across_servers(lite)
    await lite.play([mei, jon], lambda: lite.stored().closed)
    for room, user in ((club, mei), (office, jon)):
        for line in ("/scores", "/replay"):
            await user.say(room, line)
    await mei.say(mei, "/replay")
    assert names_in(club.all_said) == names_in(mei.all_said) == {"Shark", "Fish"}
    assert names_in(office.all_said) == names_in(jon.all_said) == {"Ms Lin", "Boss"}


@pytest.mark.slow
async def test_pictures_have_the_nicknames_of_their_server(lite):
    waiting = set()

    async def read_outbox(_place):
        waiting.update(await asyncio.to_thread(lite.sql, "SELECT content FROM outbox"))

    club, office, mei, jon = await across_servers(lite, lite.open)
    lite.open.before_call = read_outbox
    await lite.play([mei, jon], lambda: lite.stored().closed)
    await scores_of("Shui Yu", mei, club)
    await scores_of("Shui Yu", jon, office)
    specs = [json.loads(content).get("picture", {}) for (content,) in waiting if content]
    for kind in ("standings", "chart"):
        pictured = [names_in(str(spec)) for spec in specs if spec.get("kind") == kind]
        assert set(map(frozenset, pictured)) == {
            frozenset({"Boss", "Ms Lin"}),
            frozenset({"Fish", "Shark"}),
        }


async def test_elsewhere_people_have_their_global_names(lite):
    club, _office, mei, jon = await across_servers(lite)
    code = re.search(r"/join \w+", await mei.say(club, "/invite"))[0]
    abroad, ada = lite.group(lite.open), await lite.user("Ada", lite.open)
    await ada.say(abroad, code)
    assert names_in(abroad.all_said) == {"Mei", "Jon"}
    del jon.nicknames["club"]
    await jon.say(club, "/help")
    assert names_in(await mei.say(club, "/kick nobody")) == {"Shark", "Jon"}


async def test_a_nickname_holds_in_every_channel_and_is_told_from_a_namesake(lite):
    cards, other = lite.group(server="club"), lite.group(server="club")
    mei, jon = await lite.user("Mei"), await lite.user("Jon")
    await mei.say(cards, "/play wind")
    await jon.say(cards, "/join")
    jon.nicknames["club"] = "mei"
    await jon.say(other, "/help")
    assert "1. Mei · 2. mei (2)" in await mei.say(cards, "/kick nobody")
    await mei.say(cards, "/kick mei (2)")
    assert len(lite.stored().present) == 1 and "mei (2)" in cards.text


async def test_forget_erases_nicknames(lite):
    club, _office, mei, _jon = await across_servers(lite)
    told = len(club.ever)
    await mei.say(mei, "/forget yes")
    assert not names_in(str(lite.sql("SELECT * FROM chats"))) & {"Mei", "Shark", "Ms Lin"}
    news = "\n".join(shown.text for shown in club.ever[told:])
    assert "Player" in news and "Shark" not in news


@pytest.mark.slow
@pytest.mark.parametrize(("game", "locale"), [("wind", "en"), ("shuiyu", "zh-CN")])
async def test_right_to_left_names_move_nothing_else(lite, game, locale):
    group = lite.group(title="שישי")
    users = [await lite.user(name, locale=locale) for name in (HEBREW, ARABIC)]
    await users[0].say(group, "/settings pictures=off")
    await users[0].say(group, f"/play {game} turn=10m hands=2")
    await users[1].say(group, "/join")
    await users[0].say(group, "/deal")
    await users[0].say(group, f"/end {HEBREW}")
    await lite.play(users, lambda: lite.stored().closed)
    for line in ("/scores", "/scores me", "/replay"):
        await users[0].say(group, line)
    said = "\n".join(room.all_said for room in (group, *users))
    assert reordered_lines(said, HEBREW, ARABIC, "שישי") == []
    assert reordered_lines(re.sub("[\u2068\u2069]", "", said), HEBREW, ARABIC, "שישי")
    with lite.database.engine.connect() as connection:
        lines = export.ledger_lines(connection, export.Selection())
        assert {line.player for line in lines} == {HEBREW, ARABIC}


@pytest.mark.parametrize("typed", [HEBREW, f"\u2068{HEBREW}\u2069"], ids=["typed", "copied"])
async def test_a_right_to_left_name_can_be_kicked(lite, typed):
    group, mei, _dana = await lite.table("wind", ("Mei", HEBREW), deal=False)
    await mei.say(group, f"/kick {typed}")
    assert len(lite.stored().present) == 1


def test_buttons_mentions_and_the_terminal_keep_their_order_too():
    line = join([HEBREW, -20, _("**{text}**", text=ARABIC), 5])
    reader = Chat(1, "discord", "7", True, "Mei", True, Preferences())
    [[button]] = Draft([], [[DraftButton(line)]]).for_reader(reader).buttons
    console = Console(file=io.StringIO(), width=60)
    console.print(frame(render(join([line, "Mei"], "\n"), "en"), Room(60)))
    screen = console.file.getvalue()
    for shown in (button.label, screen):
        assert "-20" in shown and reordered_lines(shown, HEBREW, ARABIC) == []
    assert {len(re.sub("[\u2068\u2069]", "", row)) for row in screen.splitlines()} == {60}
    called = join([Span(HEBREW, "mention", "discord:7"), -20])
    assert markdown(render(called, "en")) == "\u2068<@7>\u2069 -20"
    assert drawable(plain(join(["1.", f"Dana {HEBREW}"]))) == "1. Dana …"


def test_every_right_to_left_character_is_isolated():
    everything = map(chr, range(sys.maxunicode))
    leftwards = [c for c in everything if unicodedata.bidirectional(c) in ("R", "AL", "AN")]
    assert [c for c in leftwards if plain(join([c])) == c] == []
