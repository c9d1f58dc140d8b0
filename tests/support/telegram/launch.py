"""Signs launch data as Telegram does when it opens a Mini App."""

import hashlib
import hmac
import json
from urllib.parse import quote, urlencode


def launch_data(token, user, auth_date, **more):
    """`user` is Telegram's User, or None for data that names nobody."""
    fields = {"auth_date": str(int(auth_date)), "signature": "c2lnbmVk", **more}
    if user is not None:
        fields["user"] = json.dumps(user, ensure_ascii=False, separators=(",", ":"))
    secret = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    checked = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    fields["hash"] = hmac.new(secret, checked.encode(), hashlib.sha256).hexdigest()
    return urlencode(fields, quote_via=quote)
