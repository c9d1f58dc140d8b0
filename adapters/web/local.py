"""`paizhuo play --web`: the table page for one machine, or for one room."""

import asyncio
import io
import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import AsyncExitStack, suppress

import ifaddr
import segno
import typer

from adapters.config.settings import LOOPBACK, Address, Settings
from adapters.console import legible
from adapters.service.startup import WrongUse
from adapters.terminal.opening import seat_computers
from adapters.terminal.session import Arguments, login_name, until_signalled
from adapters.web.lan import lan_address
from adapters.web.platform import WebPlatform
from adapters.web.server import serving
from adapters.web.strings import _
from bot.chat import PAGE
from bot.commands.play_arguments import read_play_arguments
from bot.config.policy import Policy
from bot.host import Host
from bot.messages.actions import Setting
from bot.store.database import Database
from games.text import Text, plain

# Not WEB_LISTEN's, to which a public proxy may lead. A browser knows its guest by the port too.
PORT = 8480

_NO_NETWORK = _("This machine is on no local network. Join your friends' Wi-Fi, or drop `--lan`.")


async def serve_locally(
    arguments: Arguments, language: str, settings: Settings, database: Database, *, is_shared: bool
) -> None:
    addresses = [LOOPBACK, _shared_address(language)] if is_shared else [LOOPBACK]
    port = _free_port(addresses)
    url, platform = f"http://{addresses[-1]}:{port}", WebPlatform()
    policy = Policy(settings.pacing and not arguments.quick, settings.unit, page_url=url)
    namespace = f"{PAGE}:{secrets.token_hex(8)}"
    async with AsyncExitStack() as stack:
        host = Host(database, [platform], policy, namespace=namespace)
        await stack.enter_async_context(host)
        await platform.serve(host)
        for address in addresses:
            await stack.enter_async_context(serving(host, Address(address, port), url))
        name, commands = arguments.name or login_name(), _first_commands(arguments, is_shared)
        key = await host.pages.welcome(name, language, *commands)
        own, shared = f"http://{LOOPBACK}:{port}/#k={key}", f"{url}/" if is_shared else ""
        await until_signalled(_keep_open(own, shared, language, is_plain=arguments.plain))


def _shared_address(language: str) -> str:
    if address := lan_address(ifaddr.get_adapters()):
        return address
    raise WrongUse(plain(_NO_NETWORK, language))


def _free_port(addresses: list[str]) -> int:
    with suppress(OSError):
        for address in addresses:
            socket.create_server((address, PORT)).close()
        return PORT
    with socket.create_server((LOOPBACK, 0)) as spare:
        return int(spare.getsockname()[1])


def _first_commands(arguments: Arguments, is_shared: bool) -> list[str]:
    """Without `--language`, the page follows the browser. A shared table waits in its lobby."""
    commands = [Setting("language", arguments.language).data] if arguments.language else []
    if (game := read_play_arguments(arguments.text).game) is None:
        return commands
    commands.append(f"/play {arguments.text} friends")
    if not is_shared or arguments.company.size:
        commands += [f"/{name} {text}" for name, text in seat_computers(game, arguments.company)]
    return commands if is_shared else [*commands, "/deal"]


async def _keep_open(own: str, shared: str, language: str, *, is_plain: bool) -> None:
    def say(*lines: Text) -> None:
        typer.echo("\n".join(plain(line, language) for line in lines))

    say(_("Your table is at this address, which is yours alone:"), own, "")
    if shared:
        say(_("Friends on this network scan the code, or open:"), shared, "")
        if not is_plain:
            say(*_qr_code(shared), "")
    say(_("Leave this running. Ctrl-C ends the game."))
    if _has_a_screen():
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
    await asyncio.Event().wait()


def _qr_code(url: str) -> list[str]:
    """In its own colours, as a camera may not read it inverted."""
    drawn, has_blocks = io.StringIO(), legible("▀▄█") == "▀▄█"
    code = segno.make(url, micro=False)
    if has_blocks:
        code.terminal(drawn, border=2, compact=True)
        return [typer.style(row, "bright_white", "black") for row in drawn.getvalue().splitlines()]
    return [
        "".join(typer.style("  ", bg="black" if is_dark else "bright_white") for is_dark in row)
        for row in code.matrix_iter(border=2)
    ]


def _has_a_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    told = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return told or sys.platform in ("win32", "darwin")
