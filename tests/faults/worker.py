"""A worker's successive processes, started through `launcher.py`."""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.page import URL, free_port
from tests.support.shared import ROOT

_LAUNCHER = Path(__file__).with_name("launcher.py")


class Worker:
    def __init__(self, folder, *servers, database=None, **settings):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self.database = database or f"sqlite:///{folder / 'paizhuo.db'}"
        # The whole environment, so that no real token or proxy of the developer's is picked up.
        path = os.pathsep.join(filter(None, [os.getenv("PYTHONPATH"), str(ROOT)]))
        self.settings = {"HOME": folder, "PYTHONPATH": path, **settings}
        port = free_port()
        self.page_root = f"http://127.0.0.1:{port}"
        self.settings |= {"DATABASE_URL": self.database, "WEB_URL": URL, "WEB_LISTEN": port}
        for server in servers:
            self.settings |= server.env
        self._launcher = self._pid = self._exit = None

    @property
    def running(self):
        return self._exit is not None and not self._exit.done()

    @property
    def log(self):
        return (self.folder / "run.log").read_text(encoding="utf-8", errors="replace")

    def set_machine(self, clock, disk_full):
        draft = self.folder / "machine.new"
        draft.write_text(json.dumps({"clock": clock, "disk_full": disk_full}))
        draft.replace(self.folder / "machine.json")

    def set_pacing(self, is_on):
        """From its next start."""
        (self.folder / ".env").write_text(f"PACING={'on' if is_on else 'off'}\n")

    async def start(self):
        self._launcher = self._launcher or await self._spawn_launcher()
        self._launcher.stdin.write(b"\n")
        line = await self._launcher.stdout.readline()
        assert line, self.log
        self._pid, self._exit = int(line), asyncio.create_task(self._launcher.stdout.readline())

    async def kill(self):
        await self._signal(signal.SIGKILL)

    async def stop(self):
        """SIGTERM. Returns the exit status."""
        return await self._signal(signal.SIGTERM)

    async def close(self):
        if self._exit:
            await self.kill()
        if self._launcher:
            self._launcher.stdin.close()
            await self._launcher.wait()

    async def _signal(self, number):
        if self.running:
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)
        return int(await asyncio.wait_for(asyncio.shield(self._exit), 60))

    async def _spawn_launcher(self):
        pipe = asyncio.subprocess.PIPE
        environment = {name: str(value) for name, value in self.settings.items()}
        with (self.folder / "run.log").open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, _LAUNCHER, "run"),
                cwd=self.folder,
                env=environment,
                stdin=pipe,
                stdout=pipe,
                stderr=log,
            )
