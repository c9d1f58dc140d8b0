"""`paizhuo run` on a machine whose wall clock can jump and whose disk can fill.

Both follow `machine.json` in the working folder: {"clock": SECONDS, "disk_full": BOOL}.

Imports and drawing the cards are most of a start's cost, so they are done once. Each line on
standard input then forks a process that runs the command; its id is printed, and later its exit
status.
"""

import datetime
import functools
import importlib
import json
import os
import resource
import select
import sys
import threading
import time
from pathlib import Path

from adapters.cli.main import main as paizhuo
from bot.pictures import renderer
from games.presentation import Face
from tests.support.picture_reader import named_faces

_real_time, _real_datetime = time.time, datetime.datetime
_offset = 0.0


class _LikeDatetime(type):
    def __instancecheck__(cls, value):
        return isinstance(value, _real_datetime)


class _JumpingDatetime(_real_datetime, metaclass=_LikeDatetime):
    @classmethod
    def now(cls, tz=None):
        return _real_datetime.fromtimestamp(time.time(), tz)


def _obey():
    global _offset
    machine = json.loads(Path("machine.json").read_bytes())
    _offset = machine["clock"]
    # No file may be written past its first byte, which fails as a write to a full disk does.
    most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 if machine["disk_full"] else most, most))


def _keep_obeying():
    while not select.select([sys.stdin], [], [], 0.05)[0]:
        _obey()
    os._exit(1)  # the run that started this process is gone


def _run():
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    _obey()
    threading.Thread(target=_keep_obeying, daemon=True).start()
    paizhuo()
    sys.exit()


def _draw_the_cards():
    """For the pages, in English."""
    drawn = functools.cache(renderer.draw_face)
    renderer.draw_face = lambda face: drawn(face._replace(raised=False))
    for face in (Face("back"), *(face for face in named_faces() if face.corner)):
        renderer.draw_face(face)


def main():
    _draw_the_cards()
    time.time = lambda: _real_time() + _offset
    for name in ("tests.support.forked", "psycopg", "sqlalchemy.dialects.postgresql"):
        importlib.import_module(name)
    # `datetime.now` asks the system, not `time.time`.
    for name, module in list(sys.modules.items()):
        is_ours = name.startswith(("bot.", "apscheduler."))
        if is_ours and getattr(module, "datetime", None) is _real_datetime:
            module.datetime = _JumpingDatetime
    for _ in sys.stdin:
        if not (child := os.fork()):
            _run()
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
