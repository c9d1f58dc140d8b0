"""`paizhuo run` as a real process, pointed at loopback stand-ins."""

import asyncio
import os
import signal
import tempfile
from pathlib import Path

from tests.support import launching
from tests.support.launching import PAIZHUO, PATIENCE, SEEDED_PAIZHUO

SEEDED = (*SEEDED_PAIZHUO, "run")
_INHERITED = ("PATH", "LANG", "TMPDIR", "PYTHONPATH", "SYSTEMROOT")


class Installation:
    """A folder with a `.env` file for these servers. A setting of None is left out."""

    def __init__(self, folder, *servers, database=None, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.servers = servers
        self.variables = {"HOME": str(self.folder)}  # of the environment
        self.database = database or f"sqlite:///{self.folder / 'paizhuo.db'}"
        self.settings = {"DATABASE_URL": self.database, "PACING": "off"}
        for server in servers:
            self.settings |= server.env
        self.settings |= settings

    @property
    def environment(self):
        """A clean one, so that no real token or proxy of the developer's is picked up."""
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        return inherited | self.variables

    def write_settings(self):
        lines = [f"{name}={value}\n" for name, value in self.settings.items() if value is not None]
        (self.folder / ".env").write_text("".join(lines), encoding="utf-8")

    async def cli(self, *arguments):
        """Run a subcommand with the same settings: (exit status, output, error output)."""
        done = await asyncio.to_thread(
            launching.run, (PAIZHUO, *arguments), cwd=self.folder, env=self.environment
        )
        return done.returncode, done.stdout, done.stderr

    async def spawn(self, *command, **streams):
        return await asyncio.create_subprocess_exec(
            *command,
            cwd=self.folder,
            env=self.environment,
            stdin=asyncio.subprocess.DEVNULL,
            **streams,
        )


class HostProcess(Installation):
    """`async with HostProcess(tmp_path, server, …, PACING="on") as host:` starts it and waits
    until every server has it connected. Two workers need a folder each and the same `database` URL.
    """

    def __init__(self, folder, *servers, program=(PAIZHUO, "run"), cold=False, **settings):
        super().__init__(folder, *servers, **settings)
        self.program, self.cold = program, cold
        self.process = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, error_type, error, traceback):
        await self.kill()
        if error:
            print(self.log[-6000:])

    @property
    def log(self):
        """Standard output and error of every run so far."""
        return (self.folder / "run.log").read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.returncode is None

    async def start(self, *, wait=True):
        self.write_settings()
        with (self.folder / "run.log").open("ab") as log, tempfile.TemporaryFile() as nothing:
            streams = {"stdin": nothing, "stdout": log, "stderr": log}
            place = {"cwd": self.folder, "env": self.environment}
            self.process = _Process(
                launching.start(self.program, cold=self.cold, **place, **streams)
            )
        for server in self.servers if wait else ():
            await server.until(lambda server=server: server.connected or not self.running, 120)
            assert self.running, self.log

    async def kill(self):
        await self._signal(signal.SIGKILL)

    async def stop(self):
        """SIGTERM. Returns the exit status."""
        return await self._signal(signal.SIGTERM)

    async def restart(self):
        """SIGKILL, and start again once the servers have noticed."""
        await self.kill()
        for server in self.servers:
            await server.drop_connections()
        await self.start()

    async def _signal(self, number):
        if self.running:
            self.process.send_signal(number)
        return await asyncio.wait_for(self.process.wait(), PATIENCE) if self.process else None


class _Process:
    """As asyncio's own, for one that may be a fork."""

    def __init__(self, process):
        self.pid, self.send_signal, self._poll = process.pid, process.send_signal, process.poll

    @property
    def returncode(self):
        return self._poll()

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode
