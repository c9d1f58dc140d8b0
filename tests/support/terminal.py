"""Runs `paizhuo` as a process, fed by a pipe or sitting at a pseudo-terminal."""

import fcntl
import json
import os
import pty
import re
import select
import struct
import sys
import termios
import time
from contextlib import contextmanager, suppress

from tests.support import launching
from tests.support.launching import PATIENCE
from tests.support.launching import SEEDED_PAIZHUO as PAIZHUO

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Player:
    """Somebody with a folder and a database of their own."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "LOGNAME": "mei",
            "DATABASE_URL": f"sqlite:///{folder}/play.db",
        }

    def run(self, *arguments, lines=(), **environment):
        typed = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        environment = self.environment | environment
        return launching.run([*PAIZHUO, *arguments], cwd=self.folder, env=environment, typed=typed)

    def play(self, *arguments, lines=(), **environment):
        """What a run that goes well prints."""
        done = self.run(*arguments, lines=lines, **{"COLUMNS": "200"} | environment)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def records(self):
        return [json.loads(line) for line in self.run("export").stdout.splitlines()]

    @contextmanager
    def sit(self, *arguments, rows=40, columns=120, **environment):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        environment = self.environment | {"TERM": "xterm"} | environment
        with os.fdopen(theirs, "r+b", buffering=0) as device:
            streams = dict.fromkeys(["stdin", "stdout", "stderr"], device)
            process = launching.start(
                [*PAIZHUO, *arguments], cwd=self.folder, env=environment, **streams
            )
        terminal = Terminal(process, os.fdopen(ours, "r+b", buffering=0))
        try:
            yield terminal
        finally:
            process.kill()
            process.wait()
            terminal.close()


class Terminal:
    def __init__(self, process, device):
        self.process, self._device = process, device
        self._received, self._seen = b"", 0

    @property
    def raw(self):
        return self._received.decode(errors="ignore")

    @property
    def text(self):
        return _ESCAPES.sub("", self.raw)

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._device)[3] & termios.ECHO)

    def type(self, keys):
        self._device.write(keys.encode())

    def close(self):
        self._device.close()

    def wait_for(self, pattern):
        """Until the pattern appears after whatever was waited for last."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.compile(pattern).search(self.text, self._seen)):
            assert time.monotonic() < deadline and self._receive(), self.text
        self._seen = found.end()

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while self._receive():
            assert time.monotonic() < deadline, self.text
        return self.process.wait(PATIENCE)

    def _receive(self):
        if not select.select([self._device], [], [], 0.1)[0]:
            return True
        chunk = b""
        with suppress(OSError):  # how Linux says that the process has ended
            chunk = self._device.read(65536)
        self._received += chunk
        return bool(chunk)
