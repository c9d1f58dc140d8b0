import ssl
import subprocess
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from yarl import URL

from adapters import network
from adapters.config.settings import SettingsError, load_settings
from adapters.network import Connector, Proxies, ProxyFailed
from tests.support.discord import DiscordStandIn
from tests.support.postgres import free_port
from tests.support.process import HostProcess
from tests.support.proxies import running_proxy
from tests.support.telegram import TelegramStandIn


@pytest.fixture(params=["http", "socks5"])
async def proxy(request, tmp_path):
    async with running_proxy(request.param, tmp_path) as proxy:
        yield proxy


@pytest.fixture
def fresh_trust():
    network._trusted.cache_clear()
    yield
    network._trusted.cache_clear()


@pytest.fixture
async def tls_server(tmp_path, monkeypatch, fresh_trust):
    """Echoes over a WebSocket, with a certificate that the system trusts."""
    pem, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make_certificate(pem, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem, key)

    async def echo(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_str(await socket.receive_str())
        return socket

    runner = web.ServerRunner(web.Server(echo))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    yield SimpleNamespace(url=f"wss://127.0.0.1:{runner.addresses[0][1]}")
    await runner.cleanup()


def make_certificate(pem, key):
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", pem, "-keyout", key]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)


def load(lines):
    Path(".env").write_text("\n".join(lines.split()))
    return load_settings()


async def echoed(server, proxy_url):
    connector = Connector(Proxies({"PROXY": proxy_url}))
    async with (
        aiohttp.ClientSession(connector=connector) as session,
        session.ws_connect(server.url) as socket,
    ):
        await socket.send_str("水鱼")
        return await socket.receive_str()


async def test_both_platforms_are_served_and_checked_through_the_proxy(tmp_path, proxy):
    async with DiscordStandIn() as discord, TelegramStandIn() as telegram:
        discord.answer_seconds = 60
        async with HostProcess(tmp_path, discord, telegram, PROXY=proxy.url) as host:
            for server in (discord, telegram):
                group = server.group("Friday Night")
                await server.user("Mei").command(group, "/play shuiyu")
                await server.until(lambda group=group: group.find(button="Deal"))
            await host.kill()
            status, output, errors = await host.cli("doctor")
            assert (status, errors) == (0, ""), output
        for server in (discord, telegram):
            assert proxy.connections_to(server) >= len(server.peers) > 1
    assert "SeCrEt" not in host.log + output


async def test_a_wrong_password_is_reported_and_not_repeated(tmp_path, proxy):
    async with DiscordStandIn() as discord, TelegramStandIn() as telegram:
        wrong = proxy.url.replace("SeCrEt", "SeCrEt2")
        host = HostProcess(tmp_path, discord, telegram, PROXY=wrong, LOG_LEVEL="debug")
        await host.start(wait=False)
        try:
            await discord.until(
                lambda: all(f"{n} failed" in host.log for n in ("Discord", "Telegram"))
            )
        finally:
            await host.kill()
        status, output, errors = await host.cli("doctor")
        assert not discord.peers and not telegram.peers
    failures = [line for line in output.splitlines() if line.startswith("FAIL")]
    assert (status, ["PROXY" in line for line in failures]) == (1, [True, True])
    assert "SeCrEt" not in host.log + output + errors


async def test_tls_passes_through_the_proxy(tls_server, proxy):
    assert await echoed(tls_server, proxy.url) == "水鱼"
    assert proxy.connections_to(tls_server)
    with pytest.raises(ProxyFailed, match="the proxy in PROXY answered") as failure:
        await echoed(tls_server, proxy.url.replace("mei", "jon"))
    assert "SeCrEt" not in repr(failure.value)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_proxy_that_is_down_is_named_as_the_cause(tls_server, scheme):
    with pytest.raises(ProxyFailed, match=r"^the proxy in PROXY cannot be reached$"):
        await echoed(tls_server, f"{scheme}://mei:SeCrEt@127.0.0.1:{free_port()}")


def test_a_python_without_certificates_has_certifis(monkeypatch, tmp_path, fresh_trust):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    assert network._trusted().cert_store_stats()["x509_ca"] > 50


@pytest.mark.parametrize(
    ("written", "target", "chosen"),
    [
        ("", "https://api.example", None),
        ("PROXY=a:1 HTTPS_PROXY=b:1", "https://api.example", "PROXY"),
        ("https_proxy=b:1 HTTP_PROXY=c:1 ALL_PROXY=d:1", "wss://api.example", "HTTPS_PROXY"),
        ("HTTPS_PROXY=b:1 HTTP_PROXY=c:1 ALL_PROXY=d:1", "http://api.example", "HTTP_PROXY"),
        ("HTTP_PROXY=c:1 ALL_PROXY=d:1", "https://api.example", "ALL_PROXY"),
        ("ALL_PROXY=d:1", "http://localhost:8081", None),
        ("PROXY=a:1 NO_PROXY=localhost,.Example", "https://api.example", None),
        ("PROXY=a:1 NO_PROXY=localhost:8081", "http://localhost:8081", None),
        ("PROXY=a:1 NO_PROXY=ample,localhost", "https://api.example", "PROXY"),
        ("PROXY=a:1 NO_PROXY=*.example", "https://api.example", None),
        ("HTTPS_PROXY=b:1 NO_PROXY=*", "https://api.example", None),
    ],
)
def test_which_setting_applies(written, target, chosen):
    assert Proxies.of(load(written)).setting_for(URL(target)) == chosen


def test_the_environment_wins_and_its_password_is_a_secret(monkeypatch):
    monkeypatch.setenv("https_proxy", "mei:SeCrEt@b:1")
    settings = load("HTTPS_PROXY=c:1 FTP_PROXY=d:1")
    assert Proxies.of(settings).by_setting == {"HTTPS_PROXY": "mei:SeCrEt@b:1"}
    assert settings.secrets == {"SeCrEt"}
    assert "SeCrEt" not in repr(settings) + repr(Proxies.of(settings))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("127.0.0.1:7890", "http://127.0.0.1:7890"),
        ("SOCKS5H://mei:a%40b@[::1]:1080/", "socks5://mei:a%40b@[::1]:1080"),
        ("socks://localhost:1080", "socks5://localhost:1080"),
    ],
)
def test_the_usual_spellings_are_read(written, read):
    assert load(f"PROXY={written}").proxy == read


@pytest.mark.parametrize("wrong", ["vmess://SeCrEt", "http://mei:SeCrEt/@a:1", "SeCrEt:99999"])
async def test_a_wrong_address_is_refused_where_it_would_be_used(wrong):
    with pytest.raises(SettingsError, match="line 1: PROXY must be http://") as refusal:
        load(f"PROXY={wrong}")
    assert load(f"ALL_PROXY={wrong}")  # it may be meant for other programs
    with pytest.raises(ProxyFailed, match="PROXY must be http://") as failure:
        await echoed(SimpleNamespace(url=f"ws://127.0.0.1:{free_port()}"), wrong)
    assert "SeCrEt" not in f"{refusal.value}{failure.value}"
