"""The public address of the table page, which goes into buttons that the platforms check."""

import ipaddress
import re
import unicodedata

from yarl import URL

_LONGEST = 300  # a Discord button takes 512 characters, and the key needs some
_FORM = "must be the address that players open, such as https://cards.example.org."
_HOST_NAME = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9]")


def read_web_url(given: str) -> str:
    """As a browser writes it, with no last slash. Or a `ValueError`, to follow the name."""
    typed = unicodedata.normalize("NFKC", given).replace("。", ".").strip("<>")
    if re.search("[@?#]", typed):
        raise ValueError("is shown to every player, and can have no password, ? or #.")
    has_scheme = "://" in typed
    try:
        url = URL(typed if has_scheme else f"//{typed}")
    except ValueError:
        raise ValueError(_FORM) from None
    if (url.scheme not in ("http", "https") and has_scheme) or url.explicit_port == 0:
        raise ValueError(_FORM)
    host, is_number = _host(url.raw_host or "")
    path = url.raw_path.rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII) or len(host + path) > _LONGEST:
        raise ValueError("may have a short path of letters, digits and -, such as /cards.")
    scheme = url.scheme or ("http" if is_number else "https")
    return str(URL.build(scheme=scheme, host=host, port=url.explicit_port)) + path


def _host(given: str) -> tuple[str, bool]:
    """Also says whether it is an IP address. Telegram refuses a link to a name without a dot."""
    host = "127.0.0.1" if given == "localhost" else given.removesuffix(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if not _HOST_NAME.fullmatch(host):
            raise ValueError(f"{_FORM} Its host is a full name or an IP address.") from None
        return host, False
    if address.is_unspecified:
        raise ValueError(f"{_FORM} An address to listen on goes in WEB_LISTEN.")
    return host, True
