import json
from io import BytesIO
from itertools import combinations, groupby
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageColor

from bot.pictures import colours
from bot.pictures.drawing import draw
from bot.pictures.lettering import drawable
from bot.pictures.long_cards.honours import EMBLEMS
from bot.pictures.specs import Placing, Standings, cards_spec, chart_spec, rows_of, standings_spec
from games.cards import DECK, faces
from games.changpai.arranging import arrange
from games.changpai.cards import NATURALS, WILD, pack
from games.changpai.names import face as long_card
from games.presentation import Face, Group, Row
from games.registry import all_games
from games.screen import TALLEST_PICTURE
from games.scripts import to_traditional
from games.text import LANGUAGES
from tests.support.picture_reader import cards_in, faces_in
from tests.support.pictures import pictures_of

JOKERS = (Face("playing", "B", "☆"), Face("playing", "R", "★"))
GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)


def picture(spec):
    return Image.open(BytesIO(draw(json.loads(json.dumps(spec))))).convert("RGB")


def of_faces(*shown):
    return picture(cards_spec([Row((Group(shown),))], "en"))


def inked(image):
    background = Image.new("RGB", image.size, ImageColor.getrgb(colours.BACKGROUND))
    return ImageChops.difference(image, background).getbbox()


def assert_nothing_is_cut_off(image):
    left, top, right, bottom = inked(image) or (1, 1, 1, 1)
    assert min(left, top, image.width - right, image.height - bottom) > 0


def as_a_phone_without_colour(image):
    return image.convert("L").reduce(2).point(lambda grey: 255 * (grey > 150))


def as_it_looks(face):
    """A myriad has the same index in both languages, and a low rack hides which wild is which."""
    if face.name in {*EMBLEMS, *map(to_traditional, EMBLEMS)}:
        face = face._replace(name="wild")
    return face._replace(raised=False, corner="" if face.name.endswith("万") else face.corner)


def assert_all_differ(images, least_pixels):
    for one, other in combinations(map(as_a_phone_without_colour, images), 2):
        assert ImageChops.difference(one, other).histogram()[255] >= least_pixels


def test_every_playing_card_differs_from_the_others_without_colour():
    """By its strip alone, as the first of twenty."""
    rest = faces(DECK[:19])
    fans = [of_faces(face, *rest) for face in (*faces(DECK), *JOKERS, Face("back"))]
    assert_all_differ([fan.crop((0, 0, 60, fan.height)) for fan in fans], 10)


def test_twenty_cards_lie_in_one_low_fan_and_each_can_be_read():
    hand = (*faces(DECK[:18]), *JOKERS)
    png = draw(cards_spec([Row((Group(hand),))], "en"))
    assert Image.open(BytesIO(png)).height <= 170
    assert sorted(faces_in(png)) == sorted(hand)


def lengths_of_racks(image):
    """By line of long cards, the length in pixels of the rail under each group."""
    wood, lines = ImageColor.getrgb(colours.WOOD), []
    for y in range(0, image.height, 7):  # once through each rail
        pixels = image.crop((0, y, image.width, y + 1)).get_flattened_data()
        runs = [len(list(run)) for colour, run in groupby(pixels) if colour == wood]
        lines.append([run for run in runs if run > 30])
    return [line for line in lines if line]


@pytest.mark.parametrize("seed", range(20))
def test_23_long_cards_lie_in_two_lines_with_no_group_split(seed):
    bunches = arrange(pack(Random(seed).sample([*NATURALS] * 4 + [WILD] * 5, 23)))
    groups = tuple(Group(tuple(long_card(kind, ()) for kind in bunch)) for bunch in bunches)
    first, second = lengths_of_racks(picture(cards_spec([Row(groups)], "en")))
    width = first[0] // len(bunches[0])
    assert [*first, *second] == [width * len(bunch) for bunch in bunches]
    assert width >= 38


def test_a_hand_of_dou_dizhu_stored_by_the_second_release_still_draws():
    stored = """{"kind":"cards","rows":[{"label":"Your cards","groups":[{"caption":"","faces":[
        ["playing","10","♥","",false],["playing","B","☆","",false],
        ["playing","R","★","",false]]}]}]}"""
    assert sorted(cards_in(draw(json.loads(stored)))) == ["10♥", "B☆", "R★"]


@pytest.mark.parametrize("players", [1, 5, 6, 12])
def test_standings_fit_a_phone(players):
    placings = [Placing(n + 1, "王小明" * n, -(10**n), n == 0) for n in range(players)]
    image = picture(standings_spec(Standings("Final standings", placings), "en"))
    assert image.height <= TALLEST_PICTURE
    assert_nothing_is_cut_off(image)


def test_marks_differ_without_colour():
    marks = ("", "general", "family", "wild")
    assert_all_differ([of_faces(Face("long", "5w", "五万", mark)) for mark in marks], 12)


def test_a_raised_card_stands_above_its_neighbour():
    ace, king = faces(["AS", "KS"])
    image = of_faces(ace, king._replace(raised=True))
    halves = [image.crop((x, 0, x + 320, image.height)) for x in (0, 400)]
    assert inked(halves[1])[1] < inked(halves[0])[1] - 10


@pytest.mark.slow
@GAMES
@pytest.mark.parametrize("language", LANGUAGES)
def test_real_pictures_fit_a_phone_and_lose_no_character(game, language):
    specs = [
        spec
        for seated in (game.seats[0], game.seats[-1])
        for seed in range(3)
        for _kind, spec in list(pictures_of(game, seated, seed, language))[-2:]
    ]
    assert specs
    for spec in specs:
        image = picture(spec)
        assert image.width == 720
        assert image.height <= TALLEST_PICTURE
        assert_nothing_is_cut_off(image)
        groups = [group for row in rows_of(spec) for group in row.groups]
        shown = [face for group in groups for face in group.faces if face.shape != "back"]
        assert sorted(map(as_it_looks, faces_in(draw(spec)))) == sorted(map(as_it_looks, shown))
        for row in rows_of(spec):
            words = [row.label, *(group.caption for group in row.groups)]
            words += [face.corner + face.name for group in row.groups for face in group.faces]
            assert [drawable(word) for word in words] == [" ".join(w.split()) for w in words]


ANY_FACE = st.sampled_from([*faces(["10H"]), Face("back"), Face("long", "*", "福", "wild", True)])
ANY_GROUP = st.builds(Group, st.lists(ANY_FACE, max_size=25).map(tuple), st.text())
ANY_ROW = st.builds(Row, st.lists(ANY_GROUP, max_size=4).map(tuple), st.text())


@settings(max_examples=40)
@given(st.lists(ANY_ROW, max_size=3))
def test_any_rows_wrap_inside_the_picture(rows):
    assert_nothing_is_cut_off(picture(cards_spec(rows, "en")))


@settings(max_examples=40)
@given(st.dictionaries(st.text(), st.lists(st.integers(-(10**7), 10**7)), max_size=12))
def test_any_totals_stay_inside_the_chart(totals):
    assert_nothing_is_cut_off(picture(chart_spec("Tonight", totals)))


def test_each_line_of_the_chart_has_its_own_marker():
    markers = []
    for place in range(10):
        others = {" " * (n + 1): [0, 0] for n in range(place)}
        image = picture(chart_spec("", others | {"": [100, 100]}))
        markers.append(image.crop((620, 60, 720, 110)))
    assert_all_differ(markers, 8)
