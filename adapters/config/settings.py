"""The operator's settings: the environment over a file. `docs/hosting.md` describes each one."""

import difflib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import parse_qs, unquote, urlsplit

from pydantic import BeforeValidator, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from adapters.config.envfile import Entry, SettingsError, read_entries, unquoted
from adapters.config.location import HERE, settings_file
from adapters.config.web_url import read_web_url
from bot.chat import Place
from bot.store.files import data_folder, make_private
from games.errors import Refusal
from games.options import LONGEST_WORD, Option
from games.text import fold

__all__ = [
    "Address",
    "Settings",
    "SettingsError",
    "load_settings",
    "read_database_url",
    "read_proxy_url",
    "read_token",
]

LOOPBACK = "127.0.0.1"
MOST_SHARDS = 4096

_TELEGRAM_TOKEN = re.compile(r"\d{5,}:[\w-]{30,}")
_DISCORD_TOKEN = re.compile(r"[\w-]{20,}\.[\w-]{6}\.[\w-]{20,}")
_TOKEN_CHARACTERS = re.compile(r"[A-Za-z0-9_.:-]{1,200}")
_VARIABLE = re.compile(r"\$\{\w+[:}]|^/*(\$[A-Za-z]|%[A-Za-z_]{3,}%)")
_PROXY_URL = re.compile(
    r"(?:(?P<scheme>\w+)://)?"
    r"(?P<address>(?:[^@/?#\s]+@)?(?:\[[\w:.]+\]|[\w.-]+)(?::(?P<port>[0-9]{1,5}))?)/?"
)
_PROXY_SCHEMES = {scheme: scheme for scheme in ("http", "https", "socks4", "socks5")}
_PROXY_SCHEMES |= {"socks": "socks5", "socks5h": "socks5", "socks4a": "socks4"}


class Address(NamedTuple):
    host: str
    port: int


def read_database_url(given: str) -> str:
    """The URL in its one form, or a `ValueError` whose text follows the setting's name."""
    scheme, _slashes, rest = given.partition("://")
    kind = scheme.lower().partition("+")[0]
    if kind == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        return f"sqlite:///{_file_name(rest[1:])}"
    if kind not in ("postgres", "postgresql") or not rest:
        raise ValueError(
            "must be sqlite:///FILE (with three slashes) or postgresql://USER:PASSWORD@HOST/NAME."
        )
    # A driver that splits such a URL wrongly would print a piece of the password as the host.
    if not re.fullmatch(r"([^@/?#]*@)?(\[[\w:.]+\]|[\w.%-]*)(:\d{1,5})?(/[^@?]*)?(\?.*)?", rest):
        raise ValueError(
            "is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME. "
            "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
        )
    return f"postgresql://{rest}"


def _file_name(given: str) -> str:
    try:
        os.fsencode(given)
    except UnicodeEncodeError:
        raise ValueError(
            "names a file that this system's locale cannot spell. Set PYTHONUTF8=1 in the "
            "environment, or choose a name in ASCII."
        ) from None
    if _VARIABLE.search(given) and not Path(given).exists():  # a folder may be called `$HOME`
        raise ValueError(
            "names a variable, such as ${HOME}, and none is expanded here. Write out its value."
        )
    return os.path.expanduser(given)  # noqa: PTH111 (Path raises for an unknown ~user)


def read_proxy_url(given: str) -> str:
    """The URL in its one form, or a `ValueError` whose text follows the setting's name."""
    match = _PROXY_URL.fullmatch(given)
    scheme = _PROXY_SCHEMES.get((match["scheme"] or "http").lower()) if match else None
    if not (match and scheme and 0 < int(match["port"] or 80) < 65536):
        raise ValueError(
            "must be http://HOST:PORT or socks5://HOST:PORT, with any USER:PASSWORD@ before the "
            "host. In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
        )
    return f"{scheme}://{match['address']}"


def read_token(platform: str, given: str) -> tuple[str, str]:
    """The platform that it is really for, and the token. Or a `ValueError`, as above."""
    given = unquoted(given)
    if _TELEGRAM_TOKEN.search(given) or (
        platform == "Telegram" and not _DISCORD_TOKEN.search(given)
    ):
        return "Telegram", _telegram_token(given)
    return "Discord", _discord_token(given)


def _discord_token(given: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", given)
    if _TELEGRAM_TOKEN.fullmatch(token):
        raise ValueError("holds a Telegram token. Move it to TELEGRAM_TOKEN.")
    return _token(token, "from the Bot page of the Discord Developer Portal")


def _telegram_token(given: str) -> str:
    if _DISCORD_TOKEN.fullmatch(given):
        raise ValueError("holds a Discord token. Move it to DISCORD_TOKEN.")
    return _token(re.sub(r"^bot(?=\d+:)", "", given), "from @BotFather")


def _token(token: str, source: str) -> str:
    if not _TOKEN_CHARACTERS.fullmatch(token):
        raise ValueError(f"has a space or a character that no token has. Copy it again {source}.")
    return token


def _switch(given: str) -> bool:
    return _choice(given, "on", "off", true="on", yes="on", false="off", no="off") == "on"


def _choice(given: str, *choices: str, **synonyms: str) -> str:
    word = {"1": "true", "0": "false"}.get(given, given.lower())
    word = synonyms.get(word, word)
    if word not in choices:
        raise ValueError(f"must be one of: {', '.join(choices)}.")
    return word


def _unit(given: str) -> object:
    try:
        return Option("unit", "", None, {}, "word").read(given)
    except Refusal:
        raise ValueError(
            f"must be a word of up to {LONGEST_WORD} letters, such as points."
        ) from None


def _url(*schemes: str) -> BeforeValidator:
    def read(given: str) -> str:
        try:
            parts = urlsplit(given)
            valid = parts.scheme in schemes and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid or re.search(r"\s", given):
            forms = " or ".join(f"{scheme}://HOST/…" for scheme in schemes)
            raise ValueError(f"must be a URL of the form {forms}.")
        return given

    return BeforeValidator(read)


def _api_root(given: str) -> str:
    return given.rstrip("/")


def _address(given: str) -> Address:
    match = re.fullmatch(r"(?:(?:\[([\w:.]+)\]|([\w.-]*)):)?([0-9]{1,5})", given)
    if match is None or not 0 < int(match[3]) < 65536:
        raise ValueError("must be a port from 1 to 65535, or HOST:PORT, such as 0.0.0.0:8080.")
    return Address(match[1] or match[2] or LOOPBACK, int(match[3]))


def _backup_count(given: str) -> int:
    count = {"off": "0", "on": "7"}.get(given.lower(), given)
    if not re.fullmatch("[0-9]{1,3}", count):
        raise ValueError("must be how many to keep, up to 999, or off.")
    return int(count)


def _days(given: str) -> int | None:
    if given.lower() == "off":
        return None
    match = re.fullmatch(r"([0-9]{1,5}) ?(d|days?)?", given.lower())
    if match is None or not int(match[1]):  # 0 could mean never, or at once
        raise ValueError("must be a number of days from 1, such as 365, or off.")
    return int(match[1])


def _shard_count(given: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", given) or not 0 < int(given) <= MOST_SHARDS:
        raise ValueError(f"must be a whole number from 1 to {MOST_SHARDS}.")
    return int(given)


def _shard_ids(given: str) -> list[int]:
    ids: set[int] = set()
    for part in given.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:-\s*([0-9]{1,4})\s*)?", part)
        if match is None or int(match[2] or match[1]) < int(match[1]):
            raise ValueError("must be shard numbers and rising ranges, such as 0-3,8.")
        ids.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(ids)


def _webhook_secret(given: str) -> str:
    if not re.fullmatch("[A-Za-z0-9_-]{1,256}", given):
        raise ValueError("may hold only letters, digits, _ and -, and at most 256 of them.")
    return given


def _operator_chat(given: str) -> Place:
    match = re.fullmatch(r"(discord|telegram) ?: ?([0-9]{1,20})", fold(given))
    if match is None:
        raise ValueError(
            "must be telegram:ID or discord:ID, with your own user id and not a group's. Send the "
            "bot /start in private, and `paizhuo chats --people` shows it."
        )
    return Place(match[1], match[2], private=True)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'paizhuo.db'}"


_Secret = Field(repr=False)
_ApiRoot = Annotated[str | None, BeforeValidator(_api_root), _url("http", "https")]


class Settings(BaseSettings):
    """Every value arrives as text. An empty one means the default."""

    model_config = SettingsConfigDict(frozen=True, validate_default=False, extra="ignore")

    discord_token: Annotated[str | None, BeforeValidator(_discord_token), _Secret] = None
    telegram_token: Annotated[str | None, BeforeValidator(_telegram_token), _Secret] = None
    database_url: Annotated[str, BeforeValidator(read_database_url), _Secret] = Field(
        default_factory=_default_database
    )
    daily_backups: Annotated[int, BeforeValidator(_backup_count)] = 7
    retention_days: Annotated[int | None, BeforeValidator(_days)] = None
    fixed_unit: Annotated[str | None, BeforeValidator(_unit)] = None
    operator_chat: Annotated[Place | None, NoDecode, BeforeValidator(_operator_chat)] = None
    pacing: Annotated[bool, BeforeValidator(_switch)] = True

    proxy: Annotated[str | None, BeforeValidator(read_proxy_url), _Secret] = None
    # Other programs share these, so a value is checked only when a connection needs it.
    https_proxy: Annotated[str | None, _Secret] = None
    http_proxy: Annotated[str | None, _Secret] = None
    all_proxy: Annotated[str | None, _Secret] = None
    no_proxy: str | None = None

    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        BeforeValidator(lambda given: _choice(given, "debug", "info", "warning", "error")),
    ] = "info"
    log_format: Annotated[
        Literal["auto", "json", "text"],
        BeforeValidator(lambda given: _choice(given, "auto", "json", "text")),
    ] = "auto"
    monitor_listen: Annotated[Address | None, NoDecode, BeforeValidator(_address)] = None

    web_url: Annotated[str | None, BeforeValidator(read_web_url)] = None
    web_listen: Annotated[Address, NoDecode, BeforeValidator(_address)] = Address(LOOPBACK, 8470)

    discord_shard_count: Annotated[int | None, BeforeValidator(_shard_count)] = None
    discord_shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_shard_ids)] = None
    discord_api_url: _ApiRoot = None
    discord_gateway_url: Annotated[str | None, _url("ws", "wss")] = None

    telegram_webhook_url: Annotated[str | None, _url("https", "http")] = None
    telegram_webhook_secret: Annotated[str | None, BeforeValidator(_webhook_secret), _Secret] = None
    telegram_webhook_listen: Annotated[Address, NoDecode, BeforeValidator(_address)] = Address(
        LOOPBACK, 8080
    )
    telegram_api_url: _ApiRoot = None
    telegram_ephemeral: Annotated[bool, BeforeValidator(_switch)] = True

    _remarks: tuple[str, ...] = ()
    _file: Path | None = None

    @property
    def file(self) -> Path | None:
        return self._file

    @property
    def unit(self) -> str | None:
        return self.fixed_unit

    @property
    def remarks(self) -> tuple[str, ...]:
        """What looks odd in the settings but stops nothing."""
        return self._remarks

    @property
    def secrets(self) -> set[str]:
        """Every value that must stay out of logs and messages."""
        found = {self.discord_token, self.telegram_token, self.telegram_webhook_secret}
        for name in type(self).model_fields:
            if name.endswith("_url"):
                found |= passwords_in(getattr(self, name) or "")
        for proxy in filter(None, [self.proxy, self.https_proxy, self.http_proxy, self.all_proxy]):
            found |= passwords_in(f"://{proxy.rpartition('://')[2]}")  # it may have no scheme
        return {secret for secret in found if secret}

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_args: Any, **sources: PydanticBaseSettingsSource
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return sources["env_settings"], sources["init_settings"]

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: dict[str, str]) -> dict[str, str]:
        # `docker run --env-file` passes quotes and carriage returns into the environment.
        return {name: unquoted(value) for name, value in given.items() if unquoted(value)}

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        ids, count = self.discord_shard_ids, self.discord_shard_count
        if ids and (count is None or ids[-1] >= count):
            raise ValueError(
                "DISCORD_SHARD_IDS count from 0 and must be below DISCORD_SHARD_COUNT. "
                "Set that to the number of shards of all workers together."
            )
        if self.telegram_webhook_url and not self.telegram_webhook_secret:
            raise ValueError(
                "TELEGRAM_WEBHOOK_URL needs TELEGRAM_WEBHOOK_SECRET, or anyone could pose as "
                "Telegram. Set it to a long random word, the same for all workers."
            )
        return self


def passwords_in(url: str) -> set[str]:
    written = set(re.findall(r"://[^:/@]*:([^@/]+)@", url))
    written |= set(parse_qs(url.partition("?")[2]).get("password", ()))
    return written | set(map(unquote, written))


def load_settings(env_file: Path | None = None, ignoring: Iterable[str] = ()) -> Settings:
    """The checked settings, or a `SettingsError` that lists every wrong value."""
    if env_file is None and os.path.lexists(found := settings_file()):
        env_file = found
    entries, remarks = _read_file(env_file, set(ignoring)) if env_file else ({}, [])
    if env_file != HERE and os.path.isfile(f"{HERE}.txt"):  # noqa: PTH113
        remarks.append(f"{HERE}.txt is not read. Rename it to {HERE}.")
    written: dict[str, Any] = {name: entry.value for name, entry in entries.items()}
    from_file = entries.keys() - map(str.lower, os.environ)
    try:
        settings = Settings(**written)
    except ValidationError as invalid:
        faults = []
        for error in invalid.errors():
            reason = error["msg"].removeprefix("Value error, ")
            if error["loc"]:
                name = str(error["loc"][0])
                line = entries[name].line if name in from_file else None
                where = f"{env_file}, line {line}" if line else "The environment"
                reason = f"{where}: {name.upper()} {reason}"
            faults.append(reason)
        raise SettingsError("\n".join(faults)) from None
    if env_file and "database_url" in from_file:
        url = _relative_to(env_file.parent, settings.database_url)
        settings = settings.model_copy(update={"database_url": url})
    settings._remarks, settings._file = tuple(remarks), env_file
    return settings


def _relative_to(folder: Path, url: str) -> str:
    """So that a settings file names the same database from every folder."""
    name = url.removeprefix("sqlite:///")
    return url if name == url or folder == Path() else f"sqlite:///{folder.absolute() / name}"


def _read_file(path: Path, ignoring: set[str]) -> tuple[dict[str, Entry], list[str]]:
    entries: dict[str, Entry] = {}
    remarks = []
    for entry in read_entries(path):
        where, name = f"{path}, line {entry.line}", entry.name.lower()
        if name not in Settings.model_fields:
            remarks += _judge_unknown(entry.name, where)
        elif entry.value and entry.name not in ignoring:
            first = entries.setdefault(name, entry)
            if first.value != entry.value:
                raise SettingsError(
                    f"{where}: {entry.name} has another value on line {first.line}. Remove one."
                )
    # A `.env` with other names and no token of ours is another program's, and may be shared.
    if path.is_file() and (not remarks or entries.keys() & {"discord_token", "telegram_token"}):
        make_private(path)
    return entries, remarks


def _judge_unknown(name: str, where: str) -> list[str]:
    """Refuse a misspelt name. Any other may belong to another program that shares the file."""
    if name in ("POSTGRES_PASSWORD", "PLUGINS", "COMPOSE_PROFILES"):  # Compose reads them
        return []
    # FTP_PROXY and its kin are other programs' settings, however much they look like ours.
    known = [field.upper() for field in Settings.model_fields if not field.endswith("_proxy")]
    # Only a name of plain words is repeated: anything else may be a pasted secret.
    shown = name if re.fullmatch(r"[A-Z]{1,12}(_[A-Z]{1,12}){0,4}", name) else "this name"
    for meant in difflib.get_close_matches(name, known, n=1, cutoff=0.8):
        raise SettingsError(f"{where}: {shown} is not a setting. Did you mean {meant}?")
    return [f"{where}: {shown} is not a setting, and is ignored."]
