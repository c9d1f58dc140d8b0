"""Who owns the files and may read them, and what is said when one cannot be used."""

import os
import pwd
import shutil
import stat
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath

import pytest

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.files import quoted
from bot.store.sqlite_files import uri
from tests.operator.test_old_databases import DUMPS, load
from tests.support.rows import add_hand, add_table, everything, writing
from tests.support.shared import ROOT

URL, SERVICE = "sqlite:///paizhuo.db", pwd.getpwnam("nobody")
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as two users")


@pytest.fixture
def home(monkeypatch):
    """The current folder. It belongs to a service, unless the tests cannot be another user."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.chdir(folder)
        monkeypatch.setenv("XDG_DATA_HOME", folder)
        give_to_service(Path(folder))
        yield Path(folder)


def give_to_service(folder):
    for path in [folder, *folder.rglob("*")] if os.geteuid() == 0 else ():
        os.lchown(path, SERVICE.pw_uid, SERVICE.pw_gid)


@contextmanager
def unprivileged():
    if os.geteuid() != 0:
        yield
        return
    os.setresuid(SERVICE.pw_uid, SERVICE.pw_uid, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


def start(url):
    with closing(Database(url)) as database:
        database.migrate()


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}


def test_an_upgrade_makes_the_database_and_its_backups_private(tmp_path):
    load(DUMPS[0], URL)
    Path("paizhuo.db.backups").mkdir(0o700)
    for name in ("paizhuo.db.backups/daily-20270101-000000.db", "paizhuo.db.replaced-20270101-0"):
        shutil.copy("paizhuo.db", name)
    for path in filter(Path.is_file, tmp_path.rglob("*")):
        path.chmod(0o644)
    with writing(URL) as connection:
        add_table(connection)
        found = modes(tmp_path)
    assert found.pop("paizhuo.db.backups") == 0o700
    assert (len(found), set(found.values())) == (6, {0o600}), found


@pytest.mark.parametrize(
    ("added", "mode"), [("", 0o600), ("APP_KEY=a\nTELEGRAM_TOKEN=1:a", 0o600), ("APP_KEY=a", 0o644)]
)
def test_a_copied_settings_file_becomes_private_unless_it_is_another_program_s(
    paizhuo, tmp_path, added, mode
):
    Path(".env").write_text((ROOT / ".env.example").read_text() + added)
    Path(".env").chmod(0o644)
    paizhuo(URL, "status")
    assert modes(tmp_path) == {".env": mode}


@as_root
@pytest.mark.parametrize(("group", "mode"), [(0, 0o644), (SERVICE.pw_gid, 0o640)])
def test_a_service_can_still_read_the_settings_that_root_gave_it(paizhuo, home, group, mode):
    Path(".env").write_text("TELEGRAM_TOKEN=1:a\n")
    os.chown(".env", 0, group)
    Path(".env").chmod(mode)
    paizhuo(URL, "status")
    found = Path(".env").stat()
    assert found.st_mode & 0o007 == 0
    assert found.st_uid == SERVICE.pw_uid or found.st_mode & 0o040


@as_root
def test_what_root_does_to_a_service_s_database_leaves_it_the_service_s(
    paizhuo, home, database_url
):
    url = URL if database_url.startswith("sqlite") else database_url
    load(DUMPS[0], url)
    give_to_service(home)
    assert paizhuo(url, "backup", "by hand/b.db").exit_code == 0
    start(url)
    assert paizhuo(url, "restore", "--replace", "by hand/b.db").exit_code == 0
    assert paizhuo("sqlite:///new/a.db", "restore", "by hand/b.db").exit_code == 0
    assert paizhuo(url, "transfer", "sqlite:///moved.db").exit_code == 0
    assert len(list(home.rglob("*.db"))) >= 5
    assert [path for path in home.rglob("*") if path.stat().st_uid != SERVICE.pw_uid] == []


def test_a_backups_folder_on_a_disk_that_is_not_mounted_is_named(paizhuo, database_url):
    load(DUMPS[0], database_url)
    before, folder = everything(database_url), Database(database_url).backups.path
    folder.parent.mkdir(exist_ok=True)
    folder.symlink_to("/mnt/not mounted/backups")
    cause = f"{folder} is a link to /mnt/not mounted/backups, which is missing or not mounted"
    done = paizhuo(database_url, "doctor")
    assert "FAIL Database" in done.stdout and cause in done.stdout
    with pytest.raises(StoreError, match="not been upgraded") as refusal:
        start(database_url)
    assert cause in str(refusal.value) and everything(database_url) == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("closed/a.db", "closed is closed to this user"),
        ("fixed/a.db", "nothing can be written in {home}/fixed (Permission denied)"),
        ("unreadable.db", "this user may not write {home}/unreadable.db"),
        ("good.db/a.db", "good.db is a file, not a folder"),
        ("fixed", "fixed is a folder, not a file"),
        ("link.db", "link.db is a link to /mnt/none/a.db, which is missing or not mounted"),
        ("logged.db", "this user may not write {home}/logged.db-shm"),
        ("x" * 300, "File name too long"),
    ],
    ids=lambda value: value[:14],
)
def test_doctor_and_a_start_name_the_same_true_cause(paizhuo, home, name, cause):
    start("sqlite:///good.db")
    paizhuo("sqlite:///good.db", "doctor")  # imports all, which the service's user may not
    Path("closed").mkdir(0)
    Path("fixed").mkdir(0o500)
    Path("link.db").symlink_to("/mnt/none/a.db")
    Path(shutil.copy("good.db", "unreadable.db")).chmod(0)
    Path(f"{shutil.copy('good.db', 'logged.db')}-shm").touch(0)
    give_to_service(home)
    url, cause = f"sqlite:///{name}", cause.format(home=home)
    with unprivileged():
        done = paizhuo(url, "doctor")
        with pytest.raises(StoreError) as refusal:
            start(url)
        read = paizhuo(url, "status")
    assert "FAIL Database" in done.stdout and cause in done.stdout
    assert cause in str(refusal.value)
    assert read.exit_code == 2
    assert cause in read.stderr or name == "fixed/a.db"  # where there is simply no database


def test_each_file_that_a_command_takes_gets_its_true_cause(paizhuo, tmp_path):
    start(URL)
    Path("away").symlink_to("/mnt/none")
    for words in (
        "backup away/b.db",
        "restore --replace away/b.db",
        "export -o away/hands.jsonl",
        "transfer sqlite:///away/a.db",
        "replay away/hands.jsonl",
        "simulate shuiyu --hands 1 --records away/hands.jsonl",
        "status --env-file away/.env",
        "init --env-file away/.env",
    ):
        done = paizhuo(URL, *words.split())
        assert done.exit_code == 2, words
        assert f"{tmp_path}/away is a link to /mnt/none, which is missing" in done.stderr, words


@pytest.mark.parametrize("name", ["牌 桌", "100%20 #1?", "a'b\"c [d]*", "$x&y;z=1"])
def test_any_name_of_a_folder_works_wherever_a_path_is_taken_or_built(paizhuo, tmp_path, name):
    folder = tmp_path / name
    url = f"sqlite:///{folder}/{name}.db"
    with writing(url) as connection:
        add_hand(connection, add_table(connection), 1)
    assert (folder / f"{name}.db").is_file()
    backup = paizhuo(url, "backup", folder).stdout.strip()
    assert "Finished hands: 1." in paizhuo(url, "restore", "--replace", backup).stdout
    assert len(Database(url).replaced()) == 1
    assert paizhuo(url, "export", "-o", folder / name).exit_code == 0
    assert paizhuo(url, "replay", folder / name).exit_code == 0
    assert list(tmp_path.iterdir()) == [folder]


def test_a_database_that_was_named_as_in_a_url_still_opens():
    start("sqlite:///my games/a.db")
    assert Database("sqlite:///my%20games/a.db?timeout=5").file == Path("my games/a.db")


def test_a_linked_database_is_replaced_on_its_own_disk(paizhuo):
    start("sqlite:///disk/real.db")
    Path("paizhuo.db").symlink_to("disk/real.db")
    paizhuo(URL, "backup", "b.db")
    assert paizhuo(URL, "restore", "--replace", "b.db").exit_code == 0
    assert Path("paizhuo.db").is_symlink() and len(list(Path("disk").glob("*.replaced-*"))) == 1


def test_windows_paths_are_written_as_sqlite_and_the_shells_read_them():
    share, drive = PureWindowsPath(r"\\nas\My Games\a.db"), PureWindowsPath(r"C:\a#1\a.db")
    assert (uri(share), uri(drive)) == ("file:////nas/My%20Games/a.db", "file:///C:/a%231/a.db")
    assert quoted(share, "nt") == r'"\\nas\My Games\a.db"'
    assert quoted(Path("/a b/$c"), "posix") == "'/a b/$c'"
