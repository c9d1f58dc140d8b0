"""`paizhuo init`, and how every command finds the settings that it wrote."""

import asyncio
import json
import stat
import time
from pathlib import Path

import pytest

from adapters.config.settings import load_settings
from bot.store.schema import WorkerRow
from tests.support.discord import DiscordStandIn
from tests.support.postgres import free_port
from tests.support.rows import add, writing
from tests.support.telegram import TelegramStandIn
from tests.support.terminal import Player

OWN = Path("config/paizhuo/settings.env")


@pytest.fixture
async def discord():
    async with DiscordStandIn() as server:
        yield server


@pytest.fixture
async def telegram():
    async with TelegramStandIn() as server:
        yield server


@pytest.fixture
def ask(paizhuo, discord, telegram):
    """Runs a command that reaches only the stand-ins."""
    urls = {name: url for name, url in (discord.env | telegram.env).items() if "_URL" in name}

    def run(*words, typed=(), **environment):
        lines = "".join(f"{line}\n" for line in typed)
        return asyncio.to_thread(paizhuo, None, *words, typed=lines, **urls | environment)

    run.urls = urls
    return run


def tokens(file=None):
    settings = load_settings(file)
    return settings.discord_token, settings.telegram_token


async def test_two_tokens_make_a_bot_that_is_found_from_any_folder(
    ask, discord, telegram, tmp_path, monkeypatch
):
    done = await ask("init", typed=[discord.token, telegram.token])
    assert done.exit_code == 0, done.output
    for words in ("https://discord.com/oauth2/authorize?", "?startgroup", str(tmp_path / OWN)):
        assert words in done.stdout
    assert "developers/applications" in done.stderr and "BotFather" in done.stderr
    assert "Rehearse" in done.stderr
    assert discord.token not in done.output and telegram.token not in done.output
    assert stat.S_IMODE(OWN.stat().st_mode) == 0o600

    monkeypatch.chdir(OWN.parent.parent)
    done = await ask("doctor")
    assert done.exit_code == 0 and f"Read from {tmp_path / OWN}." in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
async def test_run_again_it_changes_only_what_it_is_told_to(ask, discord, telegram, encoding):
    def written(discord_line, end=""):
        text = f"# 牌桌\r\n{discord_line}\r\nTELEGRAM_TOKEN='{telegram.token}' # mine{end}"
        return text.encode(encoding)

    file = Path(".env")
    file.write_bytes(written("export discord_token = not a token"))
    assert (await ask("init", typed=[discord.token, ""])).exit_code == 0
    assert file.read_bytes() == (before := written(f"DISCORD_TOKEN={discord.token}", "\r\n"))
    done = await ask("init")
    assert (done.exit_code, file.read_bytes()) == (0, before) and "?startgroup" in done.stdout
    await ask("init", typed=["off"])
    assert tokens() == (None, telegram.token) and not OWN.exists()


@pytest.mark.parametrize(
    ("typed", "cause"), [("1:SeCrEt", "@BotFather"), ("a SeCrEt", "Copy it again")]
)
async def test_a_token_that_fails_is_not_kept(ask, discord, typed, cause):
    done = await ask("init", typed=[discord.token, typed])
    assert done.exit_code == 1 and cause in done.stdout and "SeCrEt" not in done.output
    assert tokens() == (discord.token, None)
    assert "A check has failed" in done.stdout and "Start the bot" not in done.stdout


async def test_a_token_is_taken_however_and_wherever_it_is_pasted(ask, telegram):
    done = await ask("init", typed=[f'\ufeffTELEGRAM_TOKEN="{telegram.token}" \r'])
    assert (done.exit_code, tokens()) == (0, (None, telegram.token)), done.output


async def test_the_rehearsal_is_begun_on_a_yes_but_not_beside_a_host(ask, telegram):
    with writing(load_settings().database_url) as connection:
        add(connection, WorkerRow, about=json.dumps({"beat_on": time.time() + 600}))
    done = await ask("init", typed=["", telegram.token, "Y"])
    assert done.exit_code == 2 and "a rehearsal would take its commands" in done.stderr
    assert tokens() == (None, telegram.token)


async def test_the_page_s_address_is_kept_if_it_leads_here(ask, telegram):
    port = str(free_port())

    async def answer(address):
        done = await ask("init", typed=["", telegram.token, "n", address], WEB_LISTEN=port)
        return done.exit_code, load_settings().web_url

    url = f"http://127.0.0.1:{port}"
    assert await answer(f"127.0.0.1:{free_port()}") == (1, None)
    assert await answer("https://example.org/?a") == (1, None)
    assert await answer(f"WEB_URL=localhost:{port}/") == (0, url)
    assert await answer("") == (0, url)
    assert await answer("off") == (0, None)
    OWN.write_text("WEB_URL=not one")
    assert await answer(url) == (0, url)


async def test_without_a_token_nothing_is_written(ask):
    done = await ask("init")
    assert (done.exit_code, OWN.exists()) == (0, False) and "paizhuo play" in done.stdout


async def test_a_proxy_is_kept_and_used_for_the_check(ask, telegram):
    proxy = f"127.0.0.1:{free_port()}"
    done = await ask("init", "--proxy", proxy, typed=["", telegram.token])
    assert done.exit_code == 1 and "the proxy in PROXY cannot be reached" in done.stdout
    assert load_settings().proxy == f"http://{proxy}"
    assert (await ask("init", "--proxy", "off", typed=["", telegram.token])).exit_code == 0
    assert (await ask("init", "--proxy", "vmess://a")).exit_code == 2


async def test_at_a_terminal_no_token_shows_and_a_wrong_one_is_asked_for_again(
    ask, telegram, tmp_path
):
    def sit():
        with Player(tmp_path).sit("init", "--env-file", "my bot.env", **ask.urls) as terminal:
            for prompt, line in (
                ("skips Discord: ", ""),
                ("skips Telegram: ", "1:SeCrEt"),
                ("skips Telegram: ", telegram.token),
                (r"\[y/N\]", "n"),
                ("skips the page: ", "my page"),
                ("skips the page: ", ""),
            ):
                terminal.wait_for(prompt)
                terminal.type(f"{line}\n")
            assert terminal.exit_status() == 0
            return terminal.text

    shown = await asyncio.to_thread(sit)
    assert "SeCrEt" not in shown and telegram.token not in shown
    assert "`paizhuo run --env-file 'my bot.env'`" in shown
    assert tokens(Path("my bot.env")) == (None, telegram.token)


def test_the_nearest_settings_win_and_name_their_database_from_their_own_folder(paizhuo, tmp_path):
    def database(*words, url=None):
        return paizhuo(url, *words).stdout.partition("Database  ")[2].splitlines()[0]

    for file in (OWN, Path("given/a.env")):
        file.parent.mkdir(parents=True)
        file.write_text("DATABASE_URL=sqlite:///a.db")
    Path(".env").mkdir()  # a virtual environment
    assert database("doctor") == str(tmp_path / OWN.with_name("a.db"))
    Path(".env").rmdir()
    Path(".env").write_text("DATABASE_URL=sqlite:///here.db")
    assert database("doctor") == "here.db"
    given = "--env-file", "given/a.env"
    assert database("doctor", *given) == database(*given, "doctor") == f"{tmp_path}/given/a.db"
    assert database("doctor", *given, url="sqlite:///set.db") == "set.db"
    with writing("sqlite:///here.db"):
        done = paizhuo(None, "status", "--env-file", "typo.env")
    assert (done.exit_code, done.stderr[:23]) == (2, "typo.env cannot be read")
