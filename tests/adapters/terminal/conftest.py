import pytest

from tests.support.terminal import Player


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)
