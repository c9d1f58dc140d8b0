from bot.clock import Clock
from tests.support.chat import ManualTime


def test_the_clock_never_runs_back_and_stops_without_heartbeats():
    time = ManualTime()
    time.longest_stall = 3
    clock = Clock(time)
    clock.set(100, running=True)
    readings = []
    for elapsed in (-9000, 2, 9000):
        time.elapsed = elapsed
        readings.append(clock.now())
    assert readings == [100, 102, 103]
