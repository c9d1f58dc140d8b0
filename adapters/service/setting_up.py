"""The questions of `paizhuo init`. They go to standard error, and the answers may be piped."""

import getpass
import os
import re
import sys
from pathlib import Path

import typer

from adapters.config.envfile import read_entries, unquoted, write_entry
from adapters.config.location import command, settings_file
from adapters.config.settings import Settings, load_settings, read_proxy_url, read_token
from adapters.config.web_url import read_web_url
from adapters.console import decoded
from adapters.service.checks import check_platform
from adapters.service.page_check import check_page
from adapters.service.report import Finding, Report
from adapters.service.startup import WrongUse
from bot.store.files import obstacle

_PAGE = "WEB_URL"
_SOURCES = {
    "Discord": "At https://discord.com/developers/applications choose New Application, then Bot, "
    "then Reset Token.",
    "Telegram": "Send /newbot to https://t.me/BotFather, and answer its two questions.",
}


def set_up(proxy: str | None) -> bool:
    """Returns whether every answer has passed its check. One that has not is not written."""
    file = settings_file()
    if cause := obstacle(file):
        raise WrongUse(f"The settings cannot be kept in {file}: {cause}.")
    if proxy is not None:
        write_entry(file, "PROXY", "" if proxy.lower() == "off" else _read_proxy(proxy))
    # Without what is asked for, so that a malformed value can be replaced.
    asked = [*map(_name, _SOURCES), _PAGE]
    settings = load_settings(file if file.exists() else None, ignoring=asked)
    report, passed = Report(settings.secrets), True
    for title in _SOURCES:
        passed &= _ask_for_token(title, file, settings, report)
    if not any(_written(file, _name(title)) for title in _SOURCES):
        typer.echo("\nNo token is kept, so there is no chat to serve. `paizhuo play` needs none.")
        return passed
    typer.echo(f"\nThe settings are in {file.absolute()}.")
    for name in filter(os.environ.__contains__, map(_name, _SOURCES)):
        typer.echo(f"{name} is set in the environment too, and wins over that file.")
    if passed and _wants_rehearsal():
        from adapters.service.rehearsal.starting import rehearse_on_platforms

        settings = load_settings(file, ignoring=[_PAGE])
        report = Report(settings.secrets)
        rehearse_on_platforms(settings, None, report)
        passed = not report.has_failed
    if passed:
        passed = _ask_for_page(file, report)
    if passed:
        typer.echo(f"Start the bot with `{command('run')}`, and send /play in a chat.")
    else:
        typer.echo(f"A check has failed. Mend what it names, and run `{command('init')}` again.")
    return passed


def _ask_for_token(title: str, file: Path, settings: Settings, report: Report) -> bool:
    """A person is asked until a token passes. A pipe has one line for each platform."""
    typer.secho(f"\n{title}. {_SOURCES[title]}", err=True, bold=True)
    while True:
        kept = _written(file, _name(title))
        otherwise = "keeps the present one, and `off` removes it" if kept else f"skips {title}"
        typed = _answer(f"Paste the token, which is not shown. Enter {otherwise}: ", secret=True)
        if typed.lower() == "off" and kept:
            write_entry(file, _name(title), "")
        if typed.lower() == "off" or not (typed or kept):
            return True
        finding = _try(title, typed or kept, file if typed else None, settings)
        report.add(finding)
        if finding.verdict != "FAIL" or not (typed and sys.stdin.isatty()):
            return finding.verdict != "FAIL"


def _try(title: str, typed: str, keep_in: Path | None, settings: Settings) -> Finding:
    try:
        title, token = read_token(title, re.sub(r"(?i)^\w+_TOKEN\s*=", "", typed))
    except ValueError as error:
        return Finding(title, "FAIL", [f"The token {error}"])
    finding = check_platform(title, settings.model_copy(update={_name(title).lower(): token}))
    lines = [line.replace(token, "[hidden]") for line in finding.lines]
    if finding.verdict != "FAIL" and keep_in:
        write_entry(keep_in, _name(title), token)
    elif any("set PROXY" in line for line in lines):
        lines.append(f"To set it, run `{command('init --proxy http://HOST:PORT')}`.")
    return finding._replace(lines=lines)


def _ask_for_page(file: Path, report: Report) -> bool:
    settings, kept = load_settings(file, ignoring=[_PAGE]), _written(file, _PAGE)
    typer.secho(
        "\nThe table page shows real cards in a browser, and seats friends who have neither app.\n"
        f"It needs a public HTTPS address that a proxy or tunnel passes on to port "
        f"{settings.web_listen.port}.",
        err=True,
        bold=True,
    )
    otherwise = "keeps the present one, and `off` removes it" if kept else "skips the page"
    while True:
        typed = _answer(f"Type that address. Enter {otherwise}: ")
        if typed.lower() == "off" and kept:
            write_entry(file, _PAGE, "")
        if typed.lower() in ("off", "n", "no") or not (typed or kept):
            return True
        if _try_page(typed or kept, file, settings, report):
            return True
        if not (typed and sys.stdin.isatty()):
            return False


def _try_page(typed: str, file: Path, settings: Settings, report: Report) -> bool:
    try:
        url = read_web_url(re.sub(rf"(?i)^{_PAGE}\s*=\s*", "", typed))
    except ValueError as error:
        report.add(Finding("Page", "FAIL", [f"{_PAGE} {error}"]))
        return False
    report.add(finding := check_page(settings.model_copy(update={"web_url": url})))
    if finding.verdict == "FAIL":
        return False
    write_entry(file, _PAGE, url)
    if settings.telegram_token:  # it says what BotFather still needs
        report.add(check_platform("Telegram", settings, page_url=url))
    return True


def _wants_rehearsal() -> bool:
    question = "Add the bot to a chat by its link. Rehearse each kind of message there now? [y/N] "
    return _answer(question).lower() in ("y", "yes", "是")


def _answer(question: str, *, secret: bool = False) -> str:
    """The end of the input is an empty answer."""
    if secret and sys.stdin.isatty():
        try:
            return unquoted(getpass.getpass(question, sys.stderr))
        except EOFError:
            return ""
    typer.echo(question, err=True, nl=not sys.stdin.isatty())
    return unquoted(decoded(sys.stdin.buffer.readline()))


def _read_proxy(typed: str) -> str:
    try:
        return read_proxy_url(typed)
    except ValueError as error:
        raise WrongUse(f"--proxy {error}") from None


def _written(file: Path, name: str) -> str:
    entries = read_entries(file) if file.exists() else ()
    return next((each.value for each in entries if each.name == name and each.value), "")


def _name(title: str) -> str:
    return f"{title.upper()}_TOKEN"
