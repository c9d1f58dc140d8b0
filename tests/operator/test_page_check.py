"""`paizhuo doctor` follows WEB_URL, through real proxies, to see where it leads."""

import asyncio
import socket
import subprocess
from contextlib import asynccontextmanager
from shutil import which

import pytest
from aiohttp import ClientSession, web

from adapters.config.settings import Address
from adapters.listening import listening
from tests.operator.test_doctor import verdicts
from tests.support.postgres import free_port
from tests.support.process import HostProcess
from tests.support.shared import give_up
from tests.support.telegram import TelegramStandIn


@pytest.fixture
async def telegram():
    async with TelegramStandIn() as server:
        yield server


@pytest.fixture
def host(tmp_path, telegram):
    port = free_port()
    url = f"http://127.0.0.1:{port}/cards"
    return HostProcess(tmp_path, telegram, WEB_URL=url, WEB_LISTEN=port)


async def doctor(host, **settings):
    """The verdict on the page, and all that is printed."""
    host.settings |= settings
    host.write_settings()
    status, output, errors = await host.cli("doctor")
    verdict = verdicts(output)["Page"]
    assert (status, errors) == (int(verdict == "FAIL"), "")
    return verdict, output


@asynccontextmanager
async def site(handler):
    application, port = web.Application(), free_port()
    application.add_routes([web.get("/{path:.*}", handler)])
    async with listening(application, Address("127.0.0.1", port), "the test's port"):
        yield f"http://127.0.0.1:{port}"


async def test_the_page_is_reached_whether_the_host_runs_or_not(host):
    async def is_reached():
        verdict, output = await doctor(host)
        return verdict == "note" and "reaches this host" in output and "Without HTTPS" in output

    assert await is_reached() and not (host.folder / "paizhuo.db").exists()
    async with host:
        assert await is_reached()
    assert await is_reached()  # though the one that was killed still counts as running


async def test_a_host_that_has_not_heard_of_the_page_is_pointed_out(host):
    url = host.settings.pop("WEB_URL")
    async with host:
        assert "started without WEB_URL" in (await doctor(host, WEB_URL=url))[1]


async def test_another_paizhuo_does_not_pass_for_this_one(host, telegram, tmp_path):
    other = HostProcess(tmp_path / "other", telegram, WEB_LISTEN=free_port())
    async with host:
        verdict, output = await doctor(other, WEB_URL=host.settings["WEB_URL"])
    assert verdict == "FAIL" and "another Paizhuo" in output


async def test_each_way_of_going_astray_has_its_remedy(host):
    async def blog(_request):
        return web.Response(text="Welcome" * 10_000)

    async def sign_in(_request):
        raise web.HTTPFound("/login")

    async def without_websockets(request):
        inner = f"http://127.0.0.1:{host.settings['WEB_LISTEN']}{request.path}"
        async with ClientSession() as session, session.get(inner) as response:
            return web.Response(body=await response.read(), status=response.status)

    for handler, scheme, words in (
        (blog, "http", "is answered by something else"),
        (blog, "https", "no HTTPS that can be trusted"),
        (sign_in, "http", "sends its visitors on to '/login'"),
        (without_websockets, "http", "pass on the headers Upgrade and Connection"),
    ):
        async with site(handler) as url:
            verdict, output = await doctor(host, WEB_URL=url.replace("http", scheme))
        assert verdict == "FAIL" and words in output, output
    verdict, output = await doctor(host, WEB_URL=url)
    assert verdict == "FAIL" and f":{host.settings['WEB_LISTEN']}, which is WEB_LISTEN" in output
    with socket.create_server(("127.0.0.1", host.settings["WEB_LISTEN"])):
        assert "WEB_LISTEN cannot be used" in (await doctor(host))[1]


@pytest.mark.parametrize("has_main_app", [False, True])
async def test_it_says_what_botfather_needs(host, telegram, has_main_app):
    url = f"https://127.0.0.1:{free_port()}"
    telegram.main_app = url * has_main_app
    output = (await doctor(host, WEB_URL=url))[1].partition("Telegram ")[2]
    assert f"{url}/" in output and ("Enable Mini App" in output) != has_main_app


async def test_the_page_is_reached_through_caddy_with_https(host):
    if not which("caddy"):
        give_up("needs caddy")
    port, folder = free_port(), host.folder
    (folder / "Caddyfile").write_text(
        "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
        f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls internal\n"
        f"reverse_proxy 127.0.0.1:{host.settings['WEB_LISTEN']}\n}}\n"
    )
    caddy = await host.spawn("caddy", "run", stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    try:
        await asyncio.wait_for(caddy.stderr.readuntil(b"certificate obtained successfully"), 60)
        untrusted = await doctor(host, WEB_URL=f"https://127.0.0.1:{port}")
        assert "no HTTPS that can be trusted" in untrusted[1]
        [root] = folder.rglob("root.crt")
        host.variables["SSL_CERT_FILE"] = str(root)
        assert "and so do WebSockets" in (await doctor(host))[1]
        async with host:
            assert "and so do WebSockets" in (await doctor(host))[1]
    finally:
        caddy.kill()
        await caddy.wait()
