"""Plays seeded hands on the real host, and draws three of its chats for the README.

    python -m tools.readme_picture [en|zh] [FILE]

The words, buttons and cards are the host's own. Only the phones around them are drawn here.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.chat import World
from tools.phone import HEIGHT, WIDTH, phone

SEED = 1
GAP = 40
DOCS = Path(__file__).parent.parent / "docs"
WORDS = {
    "en": ("Mei Jon Ada", "Friday Night", "the group", "Paizhuo", "in private"),
    "zh": ("小梅 阿强 大伟", "周五牌局", "群聊", "牌桌", "私聊"),
}


async def sit_down(world, game, language):
    names, title = WORDS[language][:2]
    group = world.group(world.open, title)
    users = [await world.user(name, world.open, language, pictures=True) for name in names.split()]
    await users[0].say(group, f"/play {game}")
    for user in users[1:]:
        await user.say(group, "/join")
    await users[0].say(group, "/deal")
    return group, users


async def play_until(world, users, is_reached):
    """Everybody takes the hint, so that the hands look like real play."""
    while not is_reached():
        user = next((user for user in users if user.prompts), None)
        if user is None:
            await world.wait(2)
            continue
        await world.wait(1)  # within the limit on presses a minute
        prompt = user.prompts[-1]
        hint = (await user.press(prompt, prompt.buttons[len(prompt.moves)])).partition("\n")[0]
        advised = [m for m in prompt.moves if hint.startswith(f"💡 {m.label}")]
        await user.press(prompt, max(advised, key=lambda move: len(move.label)))


async def showdown(world, language):
    group, users = await sit_down(world, "shuiyu", language)

    def somebody_doubted():
        return any("doubt" in move for record in world.records() for move in record["moves"])

    await play_until(world, users, somebody_doubted)
    return group.messages


async def turn_to_answer(world, language):
    _group, users = await sit_down(world, "wind", language)

    def with_a_choice():
        return [user for user in users[1:] if user.prompts and len(user.prompts[-1].moves) > 3]

    await play_until(world, users, with_a_choice)
    return with_a_choice()[0].messages[-1:]


async def winning_hand(world, language):
    group, users = await sit_down(world, "changpai", language)
    await play_until(world, users, lambda: any(any(r["result"]) for r in world.records()))
    return group.messages


async def shown_by(scene, language):
    with TemporaryDirectory() as folder:
        async with World(f"sqlite:///{folder}/picture.db", SEED) as world:
            return [shown.message for shown in await scene(world, language)]


def main(language="en", file=None):
    _names, title, in_group, bot, in_private = WORDS[language]
    chats = (
        (title, in_group, showdown),
        (bot, in_private, turn_to_answer),
        (title, in_group, winning_hand),
    )
    image = Image.new("RGBA", (len(chats) * (WIDTH + GAP) - GAP, HEIGHT))
    for place, (name, kind, scene) in enumerate(chats):
        messages = asyncio.run(shown_by(scene, language))
        image.paste(phone(name, kind, messages), (place * (WIDTH + GAP), 0))
    image.save(file or DOCS / ("picture.png" if language == "en" else f"picture.{language}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
