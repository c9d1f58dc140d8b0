"""`paizhuo run` on a machine whose wall clock can jump and whose disk can fill.

Both follow `machine.json` in the working folder: {"clock": SECONDS, "disk_full": BOOL}.
"""

import datetime
import json
import resource
import sys
import threading
import time
from pathlib import Path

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
    while True:
        time.sleep(0.05)
        _obey()


def main():
    _obey()
    threading.Thread(target=_keep_obeying, daemon=True).start()
    time.time = lambda: _real_time() + _offset

    import bot.host  # noqa: F401
    from adapters.cli.main import main as paizhuo

    # `datetime.now` asks the system, not `time.time`.
    for name, module in list(sys.modules.items()):
        is_ours = name.startswith(("bot.", "apscheduler."))
        if is_ours and getattr(module, "datetime", None) is _real_datetime:
            module.datetime = _JumpingDatetime
    paizhuo()


if __name__ == "__main__":
    main()
