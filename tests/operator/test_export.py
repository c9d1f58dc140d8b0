import csv
import io
import json
import tracemalloc
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.export import Selection, records
from bot.store.schema import TableRow
from bot.store.snapshot import snapshot
from games.records import referee
from games.shuffle import commitment
from tests.support.rows import RECORD, add, add_hand, add_person, add_table, writing


@pytest.fixture
def url(database_url):
    with writing(database_url) as connection:
        mei, forgotten = add_person(connection, "梅"), add_person(connection, "", "2")
        closed = add_table(connection, secret="told", phase={"type": "closed"})
        still_open = add_table(connection, secret="kept")
        unreadable = add(connection, TableRow, status="aside", document="{")
        add_hand(connection, closed, 1, [mei, -1], "2026-12-23T23:59:59Z")
        add_hand(connection, still_open, 1, [forgotten, mei], "2026-12-24T00:00Z")
        add_hand(connection, closed, 2, on="2026-12-24T23:59:59Z")
        add_hand(connection, unreadable, 1, on="2026-12-25T00:00Z", game="wind", unit="")
    return database_url


def read_csv(content, **dialect):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


def test_records_replay_and_only_a_closed_table_gives_its_secret(paizhuo, url):
    done = paizhuo(url, "export")
    found = list(map(json.loads, done.stdout.splitlines()))
    proof = {"commitment": commitment("told"), "fresh": "f0", "secret": "told"}
    assert found[0] == RECORD | {"table": "1", "hand": 1, "proof": proof}
    assert [referee(record)["result"] for record in found] == [[0, 2]] * 4
    assert "kept" not in done.stdout
    assert (done.exit_code, done.stderr) == (0, "Hands exported: 4.\n")


def test_filters(paizhuo, url):
    expected = {
        "--table 1": ["1.1", "1.2"],
        "--table 9": [],
        "--game WIND": ["3.1"],
        "--game 水鱼 --since 2026/12/24": ["1.2", "2.1"],
        "--since 2026-12-24 --until 2026-12-24": ["1.2", "2.1"],
        "--since 2026年12月24日 --until 24.12.2026": ["1.2", "2.1"],
        "--until 2026-12-24T08:00+08:00": ["1.1"],
    }
    for options, hands in expected.items():
        found = map(json.loads, paizhuo(url, "export", *options.split()).stdout.splitlines())
        assert [f"{record['table']}.{record['hand']}" for record in found] == hands, options


def test_the_ledger_has_a_row_for_each_seat(paizhuo, url, tmp_path):
    assert paizhuo(url, "export", "-o", "ledger.csv").stderr == "Hands exported: 4.\n"
    content = (tmp_path / "ledger.csv").read_bytes()
    assert content == paizhuo(url, "export", "--csv").stdout_bytes
    lines = content.decode().splitlines()
    assert lines[:3] == [
        "\ufefffinished_utc,table,hand,game,seat,player_id,player,platform,amount,unit",
        "2026-12-23 23:59:59,1,1,shuiyu,0,person-1,梅,telegram,0,sips",
        "2026-12-23 23:59:59,1,1,shuiyu,1,computer-1,🤖 Bot A,,2,sips",
    ]
    assert ",person-2,(forgotten)," in lines[5]
    assert lines[8].endswith(",2,points")


def test_no_name_becomes_a_formula(paizhuo):
    names = ["=1+1", "+1", "-A1", "@SUM(A1)", " \t=1", "＝1", 'a;"=1', "a\n=1", "Jean-Luc, Jr"]
    with writing("sqlite:///a.db") as connection:
        for number, name in enumerate(names):
            person = add_person(connection, name, str(number))
            record = json.dumps(RECORD | {"result": [-5, 5]})
            add_hand(connection, 1, number, [person, -1], unit="-A1", record=record)
    content = paizhuo("sqlite:///a.db", "export", "--csv").stdout_bytes
    rows = read_csv(content)[1::2]
    assert [row[6].replace("'", "") for row in rows] == names
    assert (rows[-1][6], rows[-1][8]) == ("Jean-Luc, Jr", "-5")
    for delimiter in ",;\t":
        cells = {
            cell.strip(' \t"') for row in read_csv(content, delimiter=delimiter) for cell in row
        }
        assert {cell for cell in cells if cell.startswith(tuple("=+-@＝"))} <= {"-5"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--game poker", "The games are: Shui Yu (shuiyu)"),
        ("--since 01/02/2026", "Write a day like 2026-12-24"),
        ("--since 2026-12-24+08:00", "--since cannot be"),
        ("--until 2026-02-30", "--until cannot be `2026-02-30`"),
        ("--until 9999-12-31", "--until cannot be"),
        ("--since 2026-12-25 --until 2026-12-23", "Swap them"),
        ("-o a.db", "a.db exists already"),
        ("-o a.db/hands.jsonl", "a.db is a file, not a folder"),
    ],
)
def test_wrong_use(paizhuo, options, message):
    with writing("sqlite:///a.db") as connection:
        add_hand(connection, 1, 1)
    done = paizhuo("sqlite:///a.db", "export", *options.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_export_holds_up_no_writer_and_keeps_to_its_instant(url):
    with closing(Database(url)) as database, snapshot(database) as connection:
        found = records(connection, Selection())
        first = next(found)
        with writing(url) as writer:
            add_hand(writer, 2, 2)
            writer.exec_driver_sql("UPDATE tables SET document = '{}'")
        assert ["proof" in record for record in [first, *found]] == [True, True, True, False]


def test_an_export_streams(paizhuo, url, tmp_path):
    with writing(url) as connection:
        for doubling in range(11):
            connection.exec_driver_sql(
                "INSERT INTO hands (table_id, number, game, unit, finished_on, players, fresh, "
                f"record) SELECT table_id, number + {2 << doubling}, game, unit, finished_on, "
                "players, fresh, record FROM hands"
            )
    paizhuo(url, "export", "--table", 9)  # so that imports are not counted
    tracemalloc.start()
    try:
        done = paizhuo(url, "export", "-o", "hands.jsonl")
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert done.stderr == "Hands exported: 8,192.\n"
    assert peak < (tmp_path / "hands.jsonl").stat().st_size / 2
