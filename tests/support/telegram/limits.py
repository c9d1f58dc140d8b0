"""What Telegram refuses, and how it shows what it takes."""

import re
import struct
import time
from collections import defaultdict, deque

from tests.support.standin import Button

# Calls and seconds. A chat's sends and edits share its limit, and its deletes are not counted.
IN_A_GROUP, IN_PRIVATE, OVERALL = (20, 60), (15, 10), (30, 1)

# Telegram's own finders, approximately. They look everywhere but in code and mentions.
_FOUND_BY_TELEGRAM = {
    "mention": re.compile(r"(?<!\w)@[A-Za-z0-9_]{2,32}(?!\w)"),
    "bot_command": re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@\w{3,32})?(?![\w/<>])"),
    "url": re.compile(r"(?:https?|tg)://\S+|(?<![\w.])(?:[\w-]+\.)+(?:com|org|net|me|cn|io)\b\S*"),
    "hashtag": re.compile(r"(?<!\w)#\d*[^\W\d]\w*"),
}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status = status
        self.parameters = parameters


class Malformed(Refusal):
    """A request that a correct bot never makes."""

    def __init__(self, description):
        super().__init__(400, f"Bad Request: {description}")


def bad_request(description, **parameters):
    return Refusal(400, f"Bad Request: {description}", **parameters)


def too_many_requests(seconds):
    wait = max(1, int(seconds + 0.999))
    return Refusal(429, f"Too Many Requests: retry after {wait}", retry_after=wait)


class Flood:
    """Budgets of so many calls in any window of so many seconds."""

    def __init__(self):
        self._recent = defaultdict(deque)

    def seconds_to_wait(self, budget, allowed, window):
        """Spends from the budget if the answer is 0."""
        now, recent = time.monotonic(), self._recent[budget]
        while recent and recent[0] <= now - window:
            recent.popleft()
        if len(recent) >= allowed:
            return recent[0] + window - now
        recent.append(now)
        return 0


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_text(text, *, caption):
    if not caption and not text.strip():
        raise Malformed("message text is empty")
    if units(text) > (1024 if caption else 4096):
        raise Malformed("message caption is too long" if caption else "message is too long")


def check_photo(content):
    if not content.startswith(b"\x89PNG\r\n\x1a\n") or len(content) > 10 * 1024 * 1024:
        raise Malformed("IMAGE_PROCESS_FAILED")
    width, height = struct.unpack(">II", content[16:24])
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise Malformed("PHOTO_INVALID_DIMENSIONS")


def read_keyboard(markup):
    rows = markup["inline_keyboard"] if markup else []
    if sum(map(len, rows)) > 100 or any(not 1 <= len(row) <= 8 for row in rows):
        raise Malformed("reply markup is too long")
    return tuple(tuple(map(_read_button, row)) for row in rows)


def _read_button(button):
    data, url, app = (button.get(kind) for kind in ("callback_data", "url", "web_app"))
    if not button["text"].strip() or [data, url, app].count(None) != 2:
        raise Malformed("can't parse inline keyboard button")
    if app is not None:
        check_link(app["url"])
        if not app["url"].startswith("https://"):
            raise Malformed("inline keyboard button Web App URL is invalid: only HTTPS is allowed")
        return Button(button["text"], app=app["url"])
    if url is None and not 1 <= len(data.encode()) <= 64:
        raise Malformed("BUTTON_DATA_INVALID")
    if url is not None:
        check_link(url)
    return Button(button["text"], data or "", url or "", button.get("style") == "primary")


def check_link(url):
    if not re.match(r"tg://|https?://[^/]+\.[^/]", url):  # a host needs a dot
        raise Malformed("BUTTON_URL_INVALID")
    for name, longest in (("start", 64), ("startapp", 512)):
        _, is_deep_link, payload = url.partition(f"?{name}=")
        if is_deep_link and not re.fullmatch(rf"[A-Za-z0-9_-]{{0,{longest}}}", payload):
            raise Malformed("START_PARAM_INVALID")


def styled_runs(text, entities):
    """(type, text) of each entity that a client would show, Telegram's own finds included."""
    if len(entities) > 100:
        raise Malformed("ENTITIES_TOO_LONG")
    encoded = text.encode("utf-16-le")
    runs, shielded = [], []
    for entity in entities:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        if not 0 <= start < end <= len(encoded) // 2:
            raise Malformed("can't parse entities: an entity lies outside the text")
        try:
            runs.append((start, entity["type"], encoded[2 * start : 2 * end].decode("utf-16-le")))
        except UnicodeDecodeError:
            raise Malformed("can't parse entities: an entity splits a character") from None
        if entity["type"] != "bold":
            shielded.append((start, end))
    for kind, pattern in _FOUND_BY_TELEGRAM.items():
        for found in pattern.finditer(text):
            start, end = units(text[: found.start()]), units(text[: found.end()])
            if not any(start < to and since < end for since, to in shielded):
                runs.append((start, kind, found[0]))
    return tuple((kind, run) for _, kind, run in sorted(runs))
