import json
import subprocess
import sys

import pytest

from adapters.service.redaction import Redactor

PREAMBLE = """
import logging, threading, warnings
from adapters.service.logs import start_logging
from adapters.config.settings import load_settings
settings = load_settings()
start_logging(settings)
log = logging.getLogger("bot.example")
token = settings.telegram_token
"""
LEAKS = """
log.info(f"message {token}")
log.info("arguments %s %r", settings.discord_token, {"url": settings.database_url})
log.info("fields", extra={"table": 7, "tokens": [token, settings.telegram_webhook_secret]})
log.info("mismatched %d", token)
logging.getLogger("httpx").info("request")
logging.getLogger("discord.http").debug("payload")
try:
    raise ValueError("inner " + token)
except ValueError as inner:
    log.error("chained", exc_info=ExceptionGroup("outer", [inner, KeyError("9S KH")]))
warnings.warn("warned " + token)
thread = threading.Thread(target=lambda: int(token))
thread.start()
thread.join()
raise RuntimeError("uncaught " + token)
"""


def logged(folder, **settings):
    environment = {
        "DISCORD_TOKEN": "SeCrEt.discord",
        "TELEGRAM_TOKEN": "12:SeCrEt-telegram",
        "TELEGRAM_WEBHOOK_SECRET": "SeCrEt-hook",
        "DATABASE_URL": "postgresql://mei:SeCrEt%40db@127.0.0.1/paizhuo",
        "LOG_LEVEL": "debug",
    }
    command = [sys.executable, "-c", PREAMBLE + LEAKS]
    done = subprocess.run(
        command, cwd=folder, env=environment | settings, capture_output=True, text=True
    )
    assert done.stdout == ""
    assert "SeCrEt" not in done.stderr
    assert "9S" not in done.stderr
    return done.stderr


def test_every_way_into_the_log_gives_json_without_secrets_or_cards(tmp_path):
    events = [json.loads(line) for line in logged(tmp_path).splitlines()]
    assert [event["level"] for event in events] == [
        *["info"] * 4,
        *["error", "warning", "critical", "critical"],
    ]
    assert events[0]["message"] == "message [hidden]"
    assert "postgresql://mei:[hidden]@127.0.0.1/paizhuo" in events[1]["message"]
    assert (events[2]["table"], events[2]["logger"]) == (7, "bot.example")
    assert "ValueError: inner [hidden]" in events[4]["error"]
    assert "RuntimeError: uncaught [hidden]" in events[-1]["error"]


def test_the_text_form_is_redacted_too(tmp_path):
    assert "INFO    fields table=7 tokens=['[hidden]'," in logged(tmp_path, LOG_FORMAT="text")


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("POST /bot1%3Along-token/getMe", "POST /bot[hidden]/getMe"),
        ("/bot123456789:" + "a" * 35 + "/getMe", "/bot[hidden]/getMe"),
        ("/interactions/12/aW50ZXJh/callback", "/interactions/12/[hidden]/callback"),
        ("PATCH /webhooks/12/aW50ZXJh/messages/3", "PATCH /webhooks/12/[hidden]/messages/3"),
        ("host=db password=other user=mei", "host=db password=[hidden] user=mei"),
        ("[parameters: ('RR', 1)]\nnext", "[parameters: [hidden]\nnext"),
        ("DETAIL:  Failing row contains (RR)", "DETAIL:  [hidden]"),
        ("split 10H A♠, discard 5w 123b 五万", "split [card] [card], discard [card] [card] [card]"),
        (f"GET /?k=12-{'5e' * 16} 200", "GET /?k=12-[hidden] 200"),
        (f"/#k=12-3-4-20820-{'5e' * 16}", "/#k=12-3-4-20820-[hidden]"),
        (f"guest='81.{'5e' * 16}', local.{'5e' * 16}", "guest='81.[hidden]', local.[hidden]"),
        ("https://example.org/#j=7QK4M2XW9B", "https://example.org/#j=[hidden]"),
        ("#tgWebAppData=user%3D1%26hash%3Dab&v=9", "#tgWebAppData=[hidden]&v=9"),
        (f"signature={'x_' * 43}&hash={'5e' * 32}", "signature=[hidden]&hash=[hidden]"),
        ("pw is not in upward", "[hidden] is not in upward"),
        ("429 after 2s at table 5b-7, 0x7f3C", "429 after 2s at table 5b-7, 0x7f3C"),
    ],
)
def test_redaction(text, redacted):
    assert Redactor(["1:long-token", "pw"]).without_secrets_or_cards(text) == redacted
