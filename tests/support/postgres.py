"""Fixtures that give a test a fresh database on a real PostgreSQL server.

The server is the one in `TEST_DATABASE_URL`, whose user must be allowed to create databases.
Without it, each test process starts a throw-away cluster on loopback when it first needs one.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from bot.store.database import Database
from tests.support.shared import give_up

# Debian, Red Hat and Homebrew keep the server's programs off the PATH.
INSTALL_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgres*/bin")

# Each transaction gets another session than the last, so nothing can rely on keeping one.
_PGBOUNCER = """
[databases]
* = host={host} port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = 3
min_pool_size = 3
server_round_robin = 1
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "postgres_server" in item.fixturenames:
            item.add_marker("slow")


@pytest.fixture(scope="session")
def postgres_server():
    if url := os.environ.get("TEST_DATABASE_URL"):
        yield url
    else:
        with throwaway_cluster() as url:
            yield url


@pytest.fixture(scope="session")
def migrated_template(postgres_server):
    with fresh_database(postgres_server) as url:
        with closing(Database(url)) as database:
            database.migrate()
        yield urlsplit(url).path[1:]


@pytest.fixture
def postgres_url(postgres_server, request):
    """It is empty, unless it is for a `world`, which would only migrate it."""
    is_for_a_world = "world" in request.fixturenames
    template = request.getfixturevalue("migrated_template") if is_for_a_world else "template1"
    with fresh_database(postgres_server, template) as url:
        yield url


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'paizhuo.db'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def pgbouncer_url(postgres_url):
    with pgbouncer(postgres_url) as url:
        yield url


@contextmanager
def fresh_database(server_url, template="template1"):
    name = f"paizhuo_test_{secrets.token_hex(6)}"
    server = urlsplit(server_url)
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield f"postgresql://{server.netloc}/{name}{'?' if server.query else ''}{server.query}"
    finally:
        with psycopg.connect(server_url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def postgres_program(name):
    installed = [path for folder in INSTALL_FOLDERS for path in Path("/").glob(f"{folder}/{name}")]
    program = max(installed, default=None) or shutil.which(name)
    if program is None:
        give_up(f"needs PostgreSQL's {name}: install the server, or set TEST_DATABASE_URL")
    return program


@contextmanager
def throwaway_cluster():
    """Yields the server's URL."""
    initdb, postgres = postgres_program("initdb"), postgres_program("postgres")
    password = secrets.token_hex(12)
    with tempfile.TemporaryDirectory(prefix="paizhuo-postgres-") as folder:
        Path(folder, "password").write_text(password)
        options = {"cwd": folder, **_unprivileged_owner(folder)}
        arguments = "-D data -U paizhuo -A password --pwfile password -E UTF8 --no-locale --no-sync"
        subprocess.run([initdb, *arguments.split()], check=True, capture_output=True, **options)
        port = free_port()
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        log = Path(folder, "log")
        with log.open("w") as output:
            server = subprocess.Popen(command, stdout=output, stderr=output, **options)
        try:
            url = f"postgresql://paizhuo:{password}@127.0.0.1:{port}/postgres"
            while not _answers(url):
                assert server.poll() is None, f"PostgreSQL did not start:\n{log.read_text()}"
                time.sleep(0.05)
            yield url
        finally:
            server.send_signal(signal.SIGQUIT)
            server.wait()


@contextmanager
def pgbouncer(database_url):
    """Yields the URL of the same database behind PgBouncer, in transaction mode."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        give_up("needs PgBouncer: install it")
    server, port = urlsplit(database_url), free_port()
    with tempfile.TemporaryDirectory(prefix="paizhuo-pgbouncer-") as folder:
        Path(folder, "users").write_text(f'"{server.username}" "{server.password or ""}"\n')
        Path(folder, "pgbouncer.ini").write_text(
            _PGBOUNCER.format(host=server.hostname, server_port=server.port or 5432, port=port)
        )
        options = {"cwd": folder, **_unprivileged_owner(folder)}
        log = Path(folder, "log")
        with log.open("w") as output:
            pooler = subprocess.Popen([program, "pgbouncer.ini"], stderr=output, **options)
        try:
            url = with_port(database_url, port)
            while not _answers(url):
                assert pooler.poll() is None, f"PgBouncer did not start:\n{log.read_text()}"
                time.sleep(0.05)
            yield url
        finally:
            pooler.kill()
            pooler.wait()


def with_port(url, port):
    """The same database, through something that listens on loopback."""
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _unprivileged_owner(folder):
    """PostgreSQL refuses to run as root."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    for path in (folder, *Path(folder).iterdir()):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _answers(url):
    try:
        psycopg.connect(url, connect_timeout=10).close()
    except psycopg.OperationalError:
        return False
    return True
