"""What earlier releases stored of people, after the upgrade."""

import json

from sqlalchemy import text

from bot.store import chats, ledger
from bot.store.database import Database
from bot.store.transaction import Transaction
from games.options import read_options
from games.records import Record, referee
from games.registry import find_game

PERSON = """INSERT INTO chats (id, key, platform, address, private, name, reachable, preferences,
    channel, last_hand_on, active_on)
    VALUES (:id, :key, :platform, '', true, 'Mei', true, :preferences, '', 5, 5)"""
HAND = """INSERT INTO hands (table_id, number, game, unit, finished_on, players, fresh, record)
    VALUES (1, 1, 'changpai', '', 0, :players, '', :record)"""


def person(number, platform="chat", **preferences):
    row = {"id": number, "key": str(number), "platform": platform}
    return PERSON, row | {"preferences": json.dumps(preferences)}


def upgraded(url, rows, read):
    database = Database(url)
    with database.engine.begin() as connection:
        database.begin_with_schema(connection, "0002")
        for statement, values in rows:
            connection.execute(text(statement), values)
    database.migrate(is_scratch=True)
    with database.engine.begin() as connection:
        found = [read(Transaction(connection), number) for number in (1, 2, 3)]
    database.close()
    return found


def test_people_keep_what_they_had_and_a_zone_brings_quiet_hours(database_url):
    rows = [
        person(1, zone="America/New_York", lesson=["wind", 1], nicknames={"club": "Z"}),
        person(2, zone="UTC+05:30", quiet=[0, 540], away_taken=[[1.0, 86400]]),
        person(3, platform="", zone="Asia/Tokyo"),
    ]
    zoned, chosen, erased = upgraded(database_url, rows, chats.get)
    assert (zoned.preferences.zone_name, zoned.preferences.quiet) == ("New York", [1380, 480])
    assert (zoned.activity.lesson, zoned.name_in("club")) == (("wind", 1), "Z")
    assert (chosen.preferences.quiet, chosen.preferences.quiet_chosen) == ([0, 540], True)
    assert (erased.name, erased.preferences.zone, erased.active_on) == ("", "UTC", 0)


def test_a_changpai_win_of_the_first_release_has_its_hu(database_url):
    game = find_game("changpai")
    moves = [f"{step.seat} {step.move}" for step in game.lesson.steps]
    record = Record(game, read_options(game.options, {}), game.lesson.deal, moves).to_json()
    winner = game.lesson.learner
    rows = [
        (HAND, {"players": "[1, 2, 3]", "record": json.dumps(record)}),
        (
            "INSERT INTO figures (person, game, figure, value) VALUES (:p, 'changpai', 'wins', 1)",
            {"p": winner + 1},
        ),
    ]
    figures = upgraded(database_url, rows, ledger.figures)
    hu = referee(record)["hu"][winner]
    assert hu > 0
    assert figures.pop(winner) == {"changpai": {"wins": 1, "winning_hu": hu}}
    assert figures == [{}, {}]
