import asyncio
import sys
import zlib

import msgspec
import pytest

from bot.delivery.painter import Painter
from bot.pictures import easel
from bot.pictures.drawing import draw
from bot.pictures.specs import chart_spec

SERVE = f"import runpy; runpy.run_module({easel.__name__!r}, run_name='__main__')"


def spec(number):
    return msgspec.json.encode(chart_spec(f"Chart {number}", {"1. Mei": [0, number]}))


def drawn(number):
    return draw(msgspec.json.decode(spec(number)))


def python(code):
    return sys.executable, "-c", code


@pytest.fixture
async def hire():
    painters = []

    def hire(*arguments, **keywords):
        painters.append(Painter(*arguments, **keywords))
        return painters[-1]

    yield hire
    for painter in painters:
        await painter.close()


async def test_each_of_many_orders_gets_its_own_picture_though_one_is_cancelled(hire):
    painter = hire()
    orders = [asyncio.create_task(painter.picture(spec(number))) for number in range(12)]
    await asyncio.sleep(0)
    orders.pop(0).cancel()
    pictures = await asyncio.gather(*orders)
    assert [picture.content for picture in pictures] == [drawn(number) for number in range(1, 12)]
    assert pictures[0].name == f"cards-{zlib.crc32(drawn(1)):08x}.png"


async def test_a_spec_that_cannot_be_drawn_fails_alone_and_is_not_logged(hire, caplog):
    painter = hire()
    bad, good = await asyncio.gather(painter.picture(b'{"kind":"K-S"}'), painter.picture(spec(1)))
    assert (bad, good.content) == (None, drawn(1))
    assert [record.reason for record in caplog.records] == ["KeyError"]


@pytest.mark.parametrize(
    "command", [python("pass"), python("import time; time.sleep(600)"), ("no such program",)]
)
async def test_a_process_that_dies_hangs_or_cannot_start_costs_only_pictures(hire, command, caplog):
    painter = hire(command, patience=0.5)
    assert await asyncio.gather(painter.picture(spec(1)), painter.picture(spec(2))) == [None] * 2
    assert "draws pictures failed" in caplog.text


async def test_a_failed_process_is_not_started_again_at_once(hire, tmp_path):
    starts = tmp_path / "starts"
    painter = hire(python(f"open({str(starts)!r}, 'a').write('x')"), patience=3600)
    for number in range(3):
        assert await painter.picture(spec(number)) is None
    assert starts.read_text() == "x"


async def test_pictures_come_back_after_the_process_has_died(hire, tmp_path):
    die_once = f"import os; p = {str(tmp_path / 'died')!r}; os.path.isdir(p) or exit(os.mkdir(p))"
    painter = hire(python(f"{die_once}; {SERVE}"), patience=2)
    assert await painter.picture(spec(1)) is None
    while not (picture := await painter.picture(spec(1))):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    assert picture.content == drawn(1)


async def test_closing_answers_those_who_wait_and_starts_nothing_more(hire):
    painter = hire(python("import time; time.sleep(600)"), patience=3600)
    order = asyncio.create_task(painter.picture(spec(1)))
    await asyncio.sleep(0.1)
    await painter.close()
    assert await order is None
    assert await painter.picture(spec(2)) is None


async def test_the_process_outlasts_a_stop_signal_and_ends_with_its_input():
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*python(SERVE), stdin=pipe, stdout=pipe)
    process.stdin.write(easel.framed(spec(1)))
    await process.stdout.readexactly(len(easel.framed(drawn(1))))
    process.terminate()
    process.stdin.write(easel.framed(spec(2)))
    process.stdin.close()
    assert await process.stdout.read() == easel.framed(drawn(2))
    assert await process.wait() == 0
