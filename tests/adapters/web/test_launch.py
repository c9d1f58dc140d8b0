"""Launch data is believed exactly when aiogram believes it, and only while it is fresh."""

import importlib
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.web.launch import LIFETIME, Launch, read_launch
from tests.support.shared import give_up
from tests.support.telegram.launch import launch_data

TOKEN, NOW = "123456:secret", 1_800_000_000
MEI = {"id": 7_000_000_001, "first_name": "美 & Co=+%/\n", "language_code": "zh-hans"}
GOOD = launch_data(TOKEN, MEI, NOW, start_param="12-abc", chat_type="supergroup")


@pytest.fixture(scope="module")
def aiogram():
    """Its pins conflict with ours, so `make test` installs it in a folder of its own."""
    folder = Path(sys.prefix, "aiogram")
    if not folder.exists():
        give_up("needs aiogram, which `make test` installs")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("aiogram.utils.web_app")


def changed(**fields):
    merged = dict(parse_qsl(GOOD)) | fields
    return urlencode({name: value for name, value in merged.items() if value is not None})


def test_it_names_the_player_and_the_link_that_they_opened():
    assert read_launch(GOOD, TOKEN, NOW) == Launch("7000000001", "12-abc")
    assert read_launch(launch_data(TOKEN, MEI, NOW), TOKEN, NOW) == Launch("7000000001", "")


@pytest.mark.parametrize(
    ("age", "is_taken"),
    [(-3600, False), (-5, True), (0, True), (LIFETIME, True), (LIFETIME + 1, False)],
)
def test_it_is_good_for_an_hour(age, is_taken):
    assert bool(read_launch(GOOD, TOKEN, NOW + age)) == is_taken


@pytest.mark.parametrize(
    "data",
    [
        launch_data(TOKEN, None, NOW),
        launch_data(TOKEN, {"id": "7"}, NOW),
        launch_data(TOKEN, [], NOW),
        f"user=%7B%22id%22%3A1%7D&{GOOD}",
        changed(hash="é" * 64),
        f"{GOOD}&name=%ff",
        f"{GOOD}&name=\ud800",
    ],
    ids=["no user", "odd id", "odd user", "two users", "odd hash", "not UTF-8", "not Unicode"],
)
def test_malformed_data_names_nobody(data):
    assert read_launch(data, TOKEN, NOW) is None


@given(st.text())
def test_no_text_raises_an_error(text):
    assert read_launch(text, TOKEN, NOW) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "is_genuine"),
    [
        (GOOD, True),
        (changed(), True),
        (launch_data(TOKEN, MEI, NOW, query_id="AAH"), True),
        (launch_data("654321:another", MEI, NOW), False),
        (changed(user='{"id":1,"first_name":"Mei"}'), False),
        (changed(start_param="13-abc"), False),
        (changed(start_param=None), False),
        (changed(auth_date=str(NOW - 1)), False),
        (changed(can_send_after="1"), False),
        (changed(hash="0" * 64), False),
        (changed(hash=None), False),
        ("", False),
        ("hash", False),
    ],
    ids=range(13),
)
def test_aiogram_agrees(aiogram, data, is_genuine):
    launch = read_launch(data, TOKEN, NOW)
    assert aiogram.check_webapp_signature(TOKEN, data) == bool(launch) == is_genuine
    if is_genuine:
        theirs = aiogram.safe_parse_webapp_init_data(TOKEN, data)
        assert launch == (str(theirs.user.id), theirs.start_param or "")
