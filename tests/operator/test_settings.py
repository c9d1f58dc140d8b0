import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.config.settings import (
    Address,
    Settings,
    SettingsError,
    load_settings,
    read_database_url,
)
from adapters.config.web_url import read_web_url
from tests.support.shared import ROOT

TELEGRAM = "123456789:" + "Secret-t_" * 4
DISCORD = "SecretSecretSecretSecret.Secret." + "Secret" * 5
CLEAN = f"# 牌桌\nDISCORD_TOKEN={DISCORD}\nTELEGRAM_TOKEN={TELEGRAM}\nFIXED_UNIT=分\nPACING=off\n"


def load(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings()


def test_by_default_nothing_is_served_and_nothing_listens():
    settings = load_settings()
    assert (settings.discord_token, settings.telegram_token, settings.unit) == (None, None, None)
    assert settings.pacing is True
    assert settings.monitor_listen is None
    assert re.fullmatch(r"sqlite:///.+paizhuo.paizhuo\.db", settings.database_url)


def test_the_example_lists_every_setting_and_changes_none():
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    listed = re.findall(r"^(\w+)=", example, re.M)
    assert sorted(listed) == sorted(map(str.upper, Settings.model_fields))
    defaults = load_settings()
    assert load(example).model_dump() == defaults.model_dump()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("=", "＝"),
        CLEAN.replace("PACING", "pacing").rstrip(),
        CLEAN.replace(f"={DISCORD}", f"=Bot {DISCORD}\u200b").replace("=123", "=bot123"),
        "# 设置\n".encode("gbk") + CLEAN.encode(),
        CLEAN.removesuffix("PACING=off\n").encode() + "PACING=off\r\n".encode("utf-16-le"),
        "DISCORD_TOKEN=\nPOSTGRES_PASSWORD=x\n" + CLEAN,
        *(
            re.sub(r"(\w+)=(.*)", form, CLEAN)
            for form in (
                r'\1="\2"',
                r"\1 = '\2' # mine",
                r"\1=“\2”",
                r'"\1=\2" ',
                r"  export \1=\2  # mine",
                r"set \1=\2",
            )
        ),
    ],
    ids=lambda _saved: "",
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    settings = load(saved)
    assert (settings.discord_token, settings.telegram_token) == (DISCORD, TELEGRAM)
    assert (settings.unit, settings.pacing, settings.remarks) == ("分", False, ())


def test_the_environment_wins_even_when_empty(monkeypatch):
    monkeypatch.setenv("PACING", '"on"\r')
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = load(CLEAN)
    assert settings.pacing is True
    assert (settings.discord_token, settings.telegram_token) == (None, TELEGRAM)


@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("database_url", r'"sqlite:///C:\new\table.db"', r"sqlite:///C:\new\table.db"),
        ("database_url", "sqlite:///~/a.db", f"sqlite:///{Path.home()}/a.db"),
        ("database_url", "postgres://u:p%40$x@db:5/n", "postgresql://u:p%40$x@db:5/n"),
        ("database_url", "postgresql+asyncpg:///n?host=/run", "postgresql:///n?host=/run"),
        ("monitor_listen", "9090", Address("127.0.0.1", 9090)),
        ("monitor_listen", "0.0.0.0:9090", Address("0.0.0.0", 9090)),
        ("telegram_webhook_listen", "[::1]:81", Address("::1", 81)),
        ("telegram_api_url", "http://127.0.0.1:8081/", "http://127.0.0.1:8081"),
        ("discord_shard_ids", "8, 0-2\nDISCORD_SHARD_COUNT=9", [0, 1, 2, 8]),
        ("web_url", "https://cards.example.org/", "https://cards.example.org"),
        ("web_url", "cards.example.org", "https://cards.example.org"),
        ("web_url", "HTTPS://Cards.Example.org.:443/Pai/a/", "https://cards.example.org/Pai/a"),
        ("web_url", "<https：//牌桌。example.org:8443>", "https://xn--hyvn6t.example.org:8443"),
        ("web_url", "192.168.1.5:8470", "http://192.168.1.5:8470"),
        ("web_url", "localhost:8470", "http://127.0.0.1:8470"),
        ("web_url", "https://[::1]:81", "https://[::1]:81"),
        ("web_listen", "8471", Address("127.0.0.1", 8471)),
        ("log_level", "DEBUG", "debug"),
        ("pacing", "0", False),
    ],
)
def test_values(name, written, value):
    assert getattr(load(f"{name.upper()}={written}"), name) == value


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"\n{TELEGRAM}", "line 2: this is not a setting. Write NAME=value"),
        (f"DISCORD_TOKEN: {DISCORD}", "line 1: this is not a setting"),
        (f"DISCROD_TOKEN={DISCORD}", "DISCROD_TOKEN is not a setting. Did you mean DISCORD_TOKEN?"),
        (f"TELEGRAM_BOT_TOKEN={TELEGRAM}", "Did you mean TELEGRAM_TOKEN?"),
        (f'DISCORD_TOKEN="{DISCORD}', "line 1: the quotes do not enclose"),
        (f"DISCORD_TOKEN={TELEGRAM}", "line 1: DISCORD_TOKEN holds a Telegram token. Move it"),
        (f"TELEGRAM_TOKEN={DISCORD}", "Move it to DISCORD_TOKEN"),
        (f"TELEGRAM_TOKEN=<{TELEGRAM}>", "Copy it again from @BotFather"),
        ("DISCORD_TOKEN=Secret1\nDISCORD_TOKEN=Secret2", "has another value on line 1"),
        (f"PACING={DISCORD}", "PACING must be one of: on, off."),
        (f"FIXED_UNIT={DISCORD}", "FIXED_UNIT must be a word"),
        ("FIXED_UNIT=分".encode("gbk"), "Save the file as UTF-8"),
        ("DATABASE_URL=mysql://u:Secret@db/n", "must be sqlite:///FILE"),
        ("DATABASE_URL=sqlite:///${HOME}/a.db", "line 1: DATABASE_URL names a variable"),
        ("DATABASE_URL=sqlite:////$HOME/a.db", "Write out its value"),
        (r"DATABASE_URL=sqlite:///%APPDATA%\a.db", "Write out its value"),
        ("DATABASE_URL=sqlite://a.db", "three slashes"),
        ("DATABASE_URL=postgresql://u:a@Secret@db/n", "write @ as %40"),
        ("DATABASE_URL=postgresql://u:Secret/a@db/n", "/ as %2F"),
        ("TELEGRAM_API_URL=localhost:8081", "must be a URL of the form http://"),
        ("DISCORD_GATEWAY_URL=ws://u:Secret@[", "must be a URL of the form ws://"),
        ("WEB_URL=https://u:Secret@example.org", "WEB_URL is shown to every player"),
        ("WEB_URL=https://example.org/?key=Secret", "no password, ? or #"),
        ("WEB_URL=https://example.org/#k=Secret", "no password, ? or #"),
        ("WEB_URL=https://example.org/a b", "may have a short path"),
        ("WEB_URL=https://example.org/{name}", "may have a short path"),
        ("WEB_URL=https://example.org//a", "may have a short path"),
        ("WEB_URL=wss://example.org", "such as https://cards.example.org"),
        ("WEB_URL=https://example.org:99999", "such as https://cards.example.org"),
        ("WEB_URL=https://example.org:0", "such as https://cards.example.org"),
        ("WEB_URL=https:/example.org", "such as https://cards.example.org"),
        ("WEB_URL=http://nas:8470", "a full name or an IP address"),
        ("WEB_URL=on", "a full name or an IP address"),
        ("WEB_URL=8470", "a full name or an IP address"),
        ("WEB_URL=0.0.0.0:8470", "goes in WEB_LISTEN"),
        ("MONITOR_LISTEN=70000", "must be a port"),
        ("DISCORD_SHARD_COUNT=0", "must be a whole number"),
        ("DISCORD_SHARD_IDS=3-1", "rising ranges"),
        ("DISCORD_SHARD_IDS=0", "must be below DISCORD_SHARD_COUNT"),
        ("DISCORD_SHARD_IDS=2\nDISCORD_SHARD_COUNT=2", "must be below DISCORD_SHARD_COUNT"),
        ("TELEGRAM_WEBHOOK_URL=https://example.org/a", "needs TELEGRAM_WEBHOOK_SECRET"),
        ("TELEGRAM_WEBHOOK_SECRET=Secret!", "may hold only letters"),
        pytest.param("#" * 200_000, "too large", id="huge"),
    ],
)
def test_a_mistake_gets_cause_and_remedy_without_the_secret(content, message):
    with pytest.raises(SettingsError, match=re.escape(message)) as refusal:
        load(content)
    assert "secret" not in str(refusal.value).lower().replace("webhook_secret", "")


def test_a_database_that_the_locale_cannot_name_is_refused(monkeypatch):
    line = "DATABASE_URL=sqlite:///牌桌.db"
    assert load(line).database_url == "sqlite:///牌桌.db"
    with monkeypatch.context() as locale, pytest.raises(SettingsError, match="PYTHONUTF8=1"):
        locale.setattr("os.fsencode", lambda name: str(name).encode("ascii"))
        load(line)


def test_every_wrong_value_is_listed_with_its_source(monkeypatch):
    monkeypatch.setenv("PACING", "maybe")
    with pytest.raises(SettingsError) as refusal:
        load("PACING=on\nLOG_LEVEL=loud")
    assert [line.split(" must")[0] for line in str(refusal.value).splitlines()] == [
        "The environment: PACING",
        ".env, line 2: LOG_LEVEL",
    ]


def test_other_names_are_remarked_on_unless_they_may_be_secrets():
    remarks = load("BOT_TOKEN=a\nc2VjcmV0c2VjcmV0=").remarks
    assert [remark.split(" is not")[0] for remark in remarks] == [
        ".env, line 1: BOT_TOKEN",
        ".env, line 2: this name",
    ]


def test_a_file_that_notepad_misnamed_is_pointed_out():
    Path(".env.txt").write_text(CLEAN, encoding="utf-8")
    assert load_settings().remarks == (".env.txt is not read. Rename it to .env.",)


def test_secrets_are_known_and_not_printed():
    settings = load(CLEAN + "DATABASE_URL=postgresql://u:Secret%40a@db/n?password=Secret2")
    assert settings.secrets == {DISCORD, TELEGRAM, "Secret%40a", "Secret@a", "Secret2"}
    assert "Secret" not in repr(settings)


@given(
    st.binary(max_size=40)
    | st.builds("{}={}".format, st.sampled_from(list(Settings.model_fields)), st.text(max_size=20))
)
def test_any_file_gives_settings_or_a_reason(content):
    try:
        assert load(content).database_url.startswith(("sqlite:///", "postgresql://"))
    except SettingsError as refusal:
        assert re.search(r"\.env, line \d|_", str(refusal))


@given(
    st.lists(st.sampled_from([*"a1.:/[]%-_ \\牌", "http://", "::1", "example.org"])).map("".join)
)
def test_an_address_of_the_page_is_refused_or_reads_back_the_same(typed):
    try:
        url = read_web_url(typed)
    except ValueError as refusal:
        assert str(refusal).startswith(("must be", "may have"))
    else:
        assert read_web_url(url) == url and re.fullmatch(r"https?://[!-~]+[^/]", url)


def test_a_database_that_is_already_in_a_folder_named_like_a_variable_still_opens(tmp_path):
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "$HOME" / "a.db").touch()
    assert read_database_url("sqlite:///$HOME/a.db") == "sqlite:///$HOME/a.db"
