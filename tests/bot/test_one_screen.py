"""A turn fits one screen of a phone, and what is left out of it is one tap away."""

from dataclasses import replace
from itertools import cycle, product

import pytest

from bot.messages.draft import Draft, tagged
from bot.pictures.renderer import Renderer
from games.contract.messages import fits_one_screen
from games.contract.moments import Moment
from games.presentation import Sheet, detail, tip
from games.registry import all_games, load_game
from games.screen import ONE_SCREEN, height
from games.text import LANGUAGES, plain
from tests.faults.secrecy import cards_named_in
from tests.support.playouts import Setup, playout
from tests.support.screens import PLATFORMS, scenes_of_a_hand, seated, shown

DISCORD, TELEGRAM = PLATFORMS
PAGE_URL = "https://cards.example.org"
TABLES = [
    pytest.param(game, people, preset.options, id=f"{game.id}-{preset.name}-{people}")
    for game in all_games()
    for preset in game.presets
    for people in {game.seats[0], game.seats[-1]}
]


@pytest.fixture
async def renderer():
    yield (renderer := Renderer())
    await renderer.close()


def height_of(message):
    picture = message.attachment.content[20:24] if message.attachment else b""
    return height(message.text.split("\n"), len(message.buttons), int.from_bytes(picture, "big"))


def first_prompt(game_id, people):
    return next(scenes_of_a_hand(seated(load_game(game_id), people))).draft


@pytest.mark.parametrize(("game", "people", "rules"), TABLES)
async def test_every_prompt_board_and_settlement_fits(renderer, game, people, rules):
    """With a page, whose button only ever adds to a message."""
    readers = cycle(product(LANGUAGES, PLATFORMS))
    bench = seated(game, people, rules, page_url=PAGE_URL)
    for kind, draft in scenes_of_a_hand(bench, seed=1, share=0.15):
        for _reader in range(3):
            language, platform = next(readers)
            [message] = await shown(draft, platform, renderer, language)
            assert height_of(message) <= ONE_SCREEN, message.text
            assert len(message.buttons) <= platform.traits.button_rows
            assert all(len(row) <= platform.traits.buttons_per_row for row in message.buttons)
            if kind == "prompt":
                assert bool(message.attachment) == bool(draft.picture), message.text
                assert "👉" in "".join(message.text.split("\n")[-2:])


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
async def test_a_full_table_of_the_longest_names_fits(renderer, game):
    names = [f"Alexandria Wojciechows {letter}" for letter in "ABCDEFGHIJ"]
    bench = seated(game, game.seats[-1], (), names, page_url=PAGE_URL)
    for _kind, draft in scenes_of_a_hand(bench, 1, share=0.1):
        [message] = await shown(draft, TELEGRAM, renderer)
        assert height_of(message) <= ONE_SCREEN, message.text


@pytest.mark.parametrize("game", [game.id for game in all_games()])
@pytest.mark.parametrize("language", ["en", "zh"])
async def test_every_step_of_a_lesson_fits(lite, game, language):
    user = await lite.user("Mei", lite.open, language, pictures=True)
    await user.say(user, f"/learn {game}")
    while True:
        step = user.messages[-1]
        assert height_of(step.message) <= ONE_SCREEN and step.message.attachment, step.text
        if not any("👉" in button.label for button in step.buttons):
            break
        await user.press(step, "👉")
    assert step.buttons[0].data.startswith("menu|")


@pytest.mark.parametrize("game", ["wind", "doudizhu", "changpai", "dice"])
async def test_the_cards_are_said_once_to_every_reader(renderer, game):
    draft = first_prompt(game, 3)
    cards = [plain(line) for line in draft.lines if getattr(line, "tag", "") == "pictured"]
    [described] = await shown(draft, DISCORD, renderer)
    assert cards and described.attachment.description == "\n".join(cards)
    assert not any(line in described.text for line in cards)
    for platform, pictures in ((DISCORD, False), (TELEGRAM, True), (TELEGRAM, False)):
        [message] = await shown(draft, platform, renderer, pictures=pictures)
        assert all(line in message.text for line in cards)


@pytest.mark.parametrize("game", ["wind", "changpai"])
async def test_no_card_is_left_on_the_picture_alone(renderer, game):
    for _kind, draft in scenes_of_a_hand(seated(load_game(game), 3), seed=1, share=0.4):
        faces = [face for row in draft.picture for group in row.groups for face in group.faces]
        drawn = cards_named_in(
            " ".join(f"{face.corner} {face.corner}{face.name}" for face in faces)
        )
        for platform in PLATFORMS if faces else ():
            [message] = await shown(draft, platform, renderer)
            assert drawn <= cards_named_in(f"{message.text} {message.attachment.description}")


async def test_a_chat_that_refuses_the_picture_gets_the_cards_in_words(lite):
    lite.hidden.traits = replace(lite.hidden.traits, description_limit=1024)
    mei, jon = [await lite.user(name, pictures=True) for name in ("Mei", "Jon")]
    lite.hidden.closed.add((jon.place, "png"))
    group = lite.group()
    for user, line in ((mei, "/play wind"), (jon, "/join"), (mei, "/deal")):
        await user.say(group, line)
    assert "Your cards" in mei.messages[-1].message.attachment.description
    assert "Your cards:" not in mei.messages[-1].text and "Your cards:" in jon.messages[-1].text


async def test_old_news_gives_way_first_and_the_question_never(renderer):
    news = tagged([f"news {n}" for n in range(40)], "news")
    draft = Draft(["title", *news, "", tip("tip"), *[detail("detail")] * 5, "", "question"])
    [message] = await shown(draft, TELEGRAM, renderer)
    kept = [f"news {n}" for n in range(14, 40)]
    assert message.text.split("\n") == ["title", *kept, "", "tip", "", "question"]


async def test_a_line_that_a_game_breaks_costs_no_other_line(renderer):
    draft = Draft(["title", "one\ntwo", *[detail("detail")] * 40, "question"])
    [message] = await shown(draft, TELEGRAM, renderer)
    assert message.text.startswith("title\none\ntwo\n") and message.text.endswith("question")


def test_tips_end_with_a_players_first_hands():
    bench = seated(load_game("changpai"), 3)
    told = []
    for hand in range(4):
        drafts = [scene.draft for scene in scenes_of_a_hand(bench, seed=2 * hand + 1)]
        told.append(any("Nobody is told" in plain(x) for draft in drafts for x in draft.lines))
    assert told == [True, True, True, False]


async def test_details_has_what_a_prompt_and_a_settlement_left_out(lite):
    users = [await lite.user(name, pictures=True) for name in ("Mei", "Jon", "Ada")]
    group = lite.group()
    for user, line in zip(users, ("/play changpai washout=count", "/join", "/join"), strict=True):
        await user.say(group, line)
    await users[0].say(group, "/deal")
    user = next(user for user in users if user.prompts)
    assert "Stock" in await user.press(user.prompts[-1], "Details")
    assert "Strings" not in group.all_said
    for user in users:
        await user.say(user, "/settings pictures=off")
    await lite.play(users, lite.records)
    onlooker = await lite.user("Bo")
    count = await onlooker.press(group.with_button("Details"), "Details")
    assert "hand 1" in count and "Bottom hu" in count and "This hand:" in count


@pytest.mark.parametrize("platform", ["hidden", "open"])
async def test_a_hint_is_played_with_one_tap_and_once(lite, platform):
    _group, *users = await lite.table("wind", platform=getattr(lite, platform))
    user, other = sorted(users, key=lambda user: not user.prompts)
    await user.press(user.prompts[-1], "Hint")
    hint = user.last("💡")
    advice, button = hint.text, hint.button("Play this hint")
    await other.press(hint, button)
    assert not lite.stored().hand.moves
    await user.press(hint, button)
    [move] = lite.stored().hand.moves
    assert all(card[:-1].replace("T", "10") in advice for card in move.split()[2:])
    await user.press(hint, button)
    assert lite.stored().hand.moves == [move] and user.answer.refused


@pytest.mark.parametrize(("wrap", "notes"), [(str, 1), (tip, 0), (detail, 0)])
def test_check_notes_a_hand_that_is_too_tall(monkeypatch, wrap, notes):
    record = playout(Setup("wind", 2), 0)._replace(moves=())
    sheet = Sheet(["Your cards", *[wrap("A rule.")] * 30])
    monkeypatch.setattr(record.game.presenter, "hand", lambda *_arguments: sheet)
    assert len(list(fits_one_screen(Moment(record)))) == notes
