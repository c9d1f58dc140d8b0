"""Starts `paizhuo` as a process of its own.

Most of a short run goes on importing libraries. So in tests the process is forked from a server
that has imported them once. It has its own folder, environment, streams and signals, as any other.
"""

import multiprocessing
import multiprocessing.connection
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

PAIZHUO = str(Path(sys.executable).with_name("paizhuo"))
# -P keeps this folder, with its packages named discord and telegram, off the import path.
SEEDED_PAIZHUO = (sys.executable, "-P", str(Path(__file__).with_name("seeded.py")))
PATIENCE = 240

# Python reads these as it starts, so a fork would take no notice of them.
_READ_AT_START = {"PYTHONIOENCODING", "PYTHONUTF8", "PYTHONCOERCECLOCALE", "LC_ALL", "LC_CTYPE"}

_server = None
_reaping = threading.Lock()  # a fork's exit status can be read only once


def fork_from_now_on():
    """For tests. A benchmark measures the whole process, and does not call this."""
    global _server
    if "forkserver" in multiprocessing.get_all_start_methods():
        _server = multiprocessing.get_context("forkserver")
        _server.set_forkserver_preload(["tests.support.forked"])


def start(command, *, cwd, env, stdin, stdout, stderr, cold=False):
    """As `subprocess.Popen`, with open files for streams. A `cold` start is never a fork."""
    streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
    command = tuple(map(str, command))
    if _server and not cold and _READ_AT_START.isdisjoint(env):
        for program in ((PAIZHUO,), SEEDED_PAIZHUO):
            if command[: len(program)] == program:
                arguments, is_seeded = command[len(program) :], program == SEEDED_PAIZHUO
                return _Fork(arguments, is_seeded, cwd, env, streams.values())
    return subprocess.Popen(command, cwd=cwd, env=env, **streams)


def run(command, *, cwd, env, typed=b"", cold=False):
    """As `subprocess.run`, with `typed` on a pipe, and the output as text."""
    reading, writing = os.pipe()
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        with os.fdopen(reading, "rb") as pipe:
            process = start(
                command, cwd=cwd, env=env, stdin=pipe, stdout=out, stderr=err, cold=cold
            )
        try:
            with suppress(BrokenPipeError), os.fdopen(writing, "wb") as pipe:
                pipe.write(typed)
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        return subprocess.CompletedProcess(command, status, _text_of(out), _text_of(err))


def _text_of(file):
    file.seek(0)
    return file.read().decode(errors="replace")


class _Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, is_seeded, cwd, env, streams):
        # A connection is the public way to hand a descriptor to the new process.
        handles = [multiprocessing.connection.Connection(os.dup(s.fileno())) for s in streams]
        self._process = _server.Process(
            target=_become_paizhuo, args=(arguments, is_seeded, cwd, env, handles)
        )
        with _reaping:
            self._process.start()
        for handle in handles:
            handle.close()
        self.args, self.pid = arguments, self._process.pid

    def poll(self):
        with _reaping:
            return self._process.exitcode

    def wait(self, timeout=None):
        if not multiprocessing.connection.wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _become_paizhuo(arguments, is_seeded, cwd, env, handles):
    from tests.support import seeded

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    for number, handle in enumerate(handles):
        os.dup2(handle.fileno(), number)
        handle.close()
    sys.stdin = sys.__stdin__ = _stream(0, "r")
    sys.stdout = sys.__stdout__ = _stream(1, "w")
    sys.stderr = sys.__stderr__ = _stream(2, "w", buffering=1, errors="backslashreplace")
    sys.argv = ["paizhuo", *arguments]
    multiprocessing.set_start_method(None, force=True)
    if is_seeded:
        seeded.seed()
    seeded.main()


def _stream(number, mode, **options):
    return os.fdopen(number, mode, encoding="utf-8", closefd=False, **options)
