import json
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.pictures import colours
from bot.pictures.drawing import draw
from bot.pictures.long_cards.face import long_face
from bot.pictures.specs import cards_spec
from games.changpai import GAME
from games.changpai.cards import NATURALS
from games.changpai.names import face
from games.presentation import Face
from games.screen import TALLEST_PICTURE
from tests.support.picture_reader import cards_in

NATURAL_FACES = [face(kind, ()) for kind in NATURALS]
WILD_FACES = [Face("long", "*", name, "wild") for name in "福禄寿喜财"]
END, INDEX, PICTURE = (0, 26), (26, 57), (57, 172)


def part(shown, heights):
    return long_face(shown, 48).crop((0, heights[0], 48, heights[1]))


@pytest.mark.parametrize(
    ("shown", "heights", "least"),
    [
        (NATURAL_FACES, END, 2),
        (NATURAL_FACES, INDEX, 10),
        ([shown._replace(corner="") for shown in NATURAL_FACES], INDEX, 8),
        (NATURAL_FACES + WILD_FACES, PICTURE, 20),
    ],
    ids=["end", "index", "Chinese index", "picture"],
)
def test_each_part_tells_the_cards_apart_on_a_phone_without_colour(shown, heights, least):
    seen = {each.name: part(each, heights).convert("L").reduce(2) for each in shown}
    for one, other in combinations(seen, 2):
        differing = sum(ImageChops.difference(seen[one], seen[other]).histogram()[64:])
        assert differing >= least, (one, other)


def test_a_card_has_the_same_mark_at_either_end():
    for shown in NATURAL_FACES + WILD_FACES:
        assert part(shown, (172, 198)).rotate(180) == part(shown, END)


def test_the_old_generals_are_stamped_in_red():
    red = ImageColor.getrgb(colours.RED)
    below_the_flowers = [(shown, part(shown, (102, 172))) for shown in NATURAL_FACES]
    stamped = [
        shown.corner
        for shown, image in below_the_flowers
        if red in [colour for _count, colour in image.getcolors(1 << 16)]
    ]
    assert stamped == ["9t", "Q", "R", "H"]


def test_a_spec_stored_by_the_first_release_still_draws():
    stored = """{"kind":"cards","rows":[{"label":"将","groups":[{"caption":"","faces":[
        ["long","5w","五万","general",true],["long","Q","千字","",false],
        ["long","*","百搭","wild",false]]}]}]}"""
    assert sorted(cards_in(draw(json.loads(stored)))) == ["5w", "Q"]


def test_a_card_with_no_picture_shows_its_name():
    one, other = (part(Face("long", "", name), PICTURE) for name in ("百搭", "天牌"))
    assert one != other


def test_five_laid_sets_with_bonus_cards_are_no_taller_than_other_pictures():
    sets = " ".join(f"({number * 4}t)" for number in "12345")
    sheet = GAME.count_typed_hand(f"{sets} 123b 456w 77w ***** flips 9w win 7w rugao")
    assert Image.open(BytesIO(draw(cards_spec(sheet.picture, "en")))).height <= TALLEST_PICTURE


def test_the_largest_hand_fits_a_phone():
    kongs = " ".join(f"({number * 4}t)" for number in "1234567")
    sheet = GAME.count_typed_hand(f"{kongs} 77w ***** flips 9w win 7w rugao")
    png = draw(cards_spec(sheet.picture, "en"))
    assert len(cards_in(png)) == 36
    assert Image.open(BytesIO(png)).height <= 550
