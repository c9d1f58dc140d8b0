"""Plays seeded hands on the real host, and takes screenshots of the table page in Chromium.

    python -m tools.page_pictures                           the README's, in both languages
    python -m tools.page_pictures FOLDER en|zh SIZE [GAME…]   a sheet of each game's phases

SIZE is upright, sideways or desktop. A GAME is a number of seats and what follows `/play`.
"""

import asyncio
import sys
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.support.browser import (
    DESKTOP,
    SIDEWAYS,
    UPRIGHT,
    Phones,
    Sitting,
    chromium,
    served_world,
)

DOCS = Path(__file__).parent.parent / "docs"
SIZES = {"upright": UPRIGHT, "sideways": SIDEWAYS, "desktop": DESKTOP}
NAMES = {
    "en": ["Mei", "Jon", "Ada", "Grandma Li", "Sam", "Wen", "Olu", "Bartholomew", "Ivy", "Kai"],
    "zh": ["小梅", "阿强", "大伟", "李奶奶", "老王", "文文", "二叔", "隔壁的小张", "小艾", "阿凯"],
}
GAMES = ("3 doudizhu", "3 changpai", "4 shuiyu", "8 shuiyu", "4 wind", "10 wind", "8 dice bar")
# The README shows these, each with its seed and the turn that is shown.
README = (("3 doudizhu", 4, 2), ("3 changpai", 2, 8), ("4 shuiyu", 1, 2))
GAP, CORNER, SHEET_WIDTH, MOST_TURNS = 24, 28, 2000, 4


@asynccontextmanager
async def sitting_at(browser, game, language, seed=1, **settings):
    seats, line = game.split(" ", 1)
    with TemporaryDirectory() as folder:
        async with served_world(folder, seed) as world, Phones(browser) as phones:
            names = NAMES[language][: int(seats)]
            yield await Sitting.at(
                world, phones, line, names, deal=False, language=language, **settings
            )


async def shot(sitting):
    page = sitting.phone.page
    await page.clock.set_fixed_time(sitting.world.time.wall())
    await page.wait_for_timeout(300)  # for the clocks' next tick
    return Image.open(BytesIO(await page.screenshot()))


async def deal(sitting):
    page = sitting.phone.page
    await page.clock.set_fixed_time(sitting.world.time.wall())
    await page.reload()
    await page.locator("#table").wait_for()
    await sitting.users[0].say(sitting.group, "/deal")


async def shots_of_turns(sitting):
    """Each with the cards of its move picked."""
    phone = sitting.phone
    await deal(sitting)
    async for move in sitting.turns():
        cards = await phone.pick(move)
        yield await shot(sitting)
        if cards:
            await phone.page.locator(".put-back").tap()
        await phone.move(move)


async def phases(browser, game, language, size):
    async with sitting_at(browser, game, language, size=size) as sitting:
        lobby, turns = await shot(sitting), [each async for each in shots_of_turns(sitting)]
        chosen = {n * (len(turns) - 1) // (MOST_TURNS - 1) for n in range(MOST_TURNS) if turns}
        shots = [lobby, *(turns[n] for n in sorted(chosen)), await shot(sitting)]
        await sitting.phone.page.locator("#flip button").tap()
        shots.append(await shot(sitting))
        for user in sitting.users:
            if not sitting.table.closed:
                await user.say(sitting.group, "/end")
        await sitting.phone.until(lambda: sitting.phone.screen["phase"] == "closed")
        return [*shots, await shot(sitting)]


async def for_the_readme(browser, game, seed, turn, language):
    async with sitting_at(browser, game, language, seed, device_scale_factor=2) as sitting:
        await deal(sitting)
        for _ in range(turn - 1):
            await sitting.phone.move(await sitting.next_turn())
        await sitting.phone.pick(await sitting.next_turn())
        return await shot(sitting)


def side_by_side(shots, across):
    width, height = shots[0].size
    down = -(-len(shots) // across)
    sheet = Image.new("RGBA", (across * (width + GAP) - GAP, down * (height + GAP) - GAP))
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, height - 1), CORNER, 255)
    for place, each in enumerate(shots):
        row, column = divmod(place, across)
        sheet.paste(each.convert("RGBA"), (column * (width + GAP), row * (height + GAP)), mask)
    return sheet


async def main(folder=None, language="en", size="upright", *games):
    async with chromium() as browser:
        if folder is None:
            for language, name in (("en", "page.png"), ("zh", "page.zh.png")):
                shots = [await for_the_readme(browser, *scene, language) for scene in README]
                side_by_side(shots, len(shots)).save(DOCS / name, optimize=True)
            return
        for game in games or GAMES:
            shots = await phases(browser, game, language, SIZES[size])
            sheet = side_by_side(shots, min(4, max(2, SHEET_WIDTH // SIZES[size][0])))
            sheet.save(Path(folder, f"{game} {language} {size}.png".replace(" ", "-")))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
