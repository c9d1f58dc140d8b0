"""Plays seeded hands on the real host, and draws three of its chats for the README.

    python -m tools.readme_picture [en|zh] [FILE]

The words, buttons and cards are the host's own. Only the phones around them are drawn here.
"""

import asyncio
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from games.text import Span
from tests.support.chat import World
from tools.phone import HEIGHT, WIDTH, phone

SEED = 1
GAP = 40
DOCS = Path(__file__).parent.parent / "docs"
WORDS = {
    "en": ("Mei Jon Ada", "Friday Night", "Only you can see this"),
    "zh": ("小梅 阿强 大伟", "周五牌局", "只有你能看到"),
}


async def sit_down(world, game, language):
    names, title = WORDS[language][:2]
    group = world.group(world.hidden, title)
    users = [
        await world.user(name, world.hidden, language, pictures=True) for name in names.split()
    ]
    await users[0].say(group, f"/play {game}")
    for user in users[1:]:
        await user.say(group, "/join")
    await users[0].say(group, "/deal")
    return group, users


async def play_until(world, users, is_reached):
    """Everybody presses the strong player's move, so that the hands look like real play."""
    dice = Random(SEED)
    while not is_reached():
        await world.wait(1)  # within the limit on presses a minute
        table = world.stored()
        for user, seat in zip(users, table.people, strict=True):
            if user.prompts and (legal := table.legal(seat.player)):
                move = table.game.players["strong"](table.view(seat.player), legal, dice)
                prompt, code = user.prompts[-1], table.move_code(move)
                await user.press(prompt, next(b for b in prompt.moves if code in b.data))
                break


async def turn_in_the_group(world, language):
    world.hidden.hides = True
    group, users = await sit_down(world, "wind gale match", language)

    def with_a_choice():
        return [user for user in users[1:] if user.prompts and len(user.prompts[-1].moves) > 3]

    await play_until(world, users, with_a_choice)
    user, board = with_a_choice()[0], group.messages[-1]
    await user.press(board, next(b for b in board.buttons if b.data.startswith("do|hand|")))
    hand = next(shown for shown in reversed(user.messages) if shown.ephemeral).message
    note = Span(f"{WORDS[language][2]}\n", "mention")  # as the platform's own app would put it
    return [board.message, hand._replace(spans=(note, *hand.spans))]


async def winning_hand(world, language):
    group, users = await sit_down(world, "changpai", language)
    await play_until(world, users, lambda: any(any(r["result"]) for r in world.records()))
    return [shown.message for shown in group.messages]


async def close_of_a_match(world, language):
    group, users = await sit_down(world, "shuiyu match", language)
    await play_until(world, users, lambda: world.stored().closed)
    return [shown.message for shown in group.messages]


async def shown_by(scene, language):
    with TemporaryDirectory() as folder:
        async with World(f"sqlite:///{folder}/picture.db", SEED) as world:
            world.hidden.traits = replace(world.hidden.traits, description_limit=1024)  # as Discord
            return await scene(world, language)


def main(language="en", file=None):
    names, title, _note = WORDS[language]
    scenes = (turn_in_the_group, winning_hand, close_of_a_match)
    image = Image.new("RGBA", (len(scenes) * (WIDTH + GAP) - GAP, HEIGHT))
    for place, scene in enumerate(scenes):
        messages = asyncio.run(shown_by(scene, language))
        image.paste(phone(title, names.replace(" ", ", "), messages), (place * (WIDTH + GAP), 0))
    image.save(file or DOCS / ("picture.png" if language == "en" else f"picture.{language}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
