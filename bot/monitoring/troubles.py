"""How any part of the host says that the operator must act. The alerts take it from there."""

import logging
from collections.abc import Iterable

from games.text import Span, Text, render

log = logging.getLogger(__name__)


class Wording:
    """A log message that reads as English, and can still be translated."""

    def __init__(self, text: Text) -> None:
        self.text = text

    def __str__(self) -> str:
        return written(render(self.text, "en"))


def written(spans: Iterable[Span]) -> str:
    """For a terminal or a log, where only backticks can set a command off."""
    return "".join(f"`{span.text}`" if span.style == "code" else span.text for span in spans)


def report(key: str, text: Text, error: BaseException | None = None, **fields: object) -> None:
    """Log it, list it in `paizhuo status`, and tell the operator's chat once for each `key`.

    It never waits or raises, so it can be called from any thread, and without a database.
    Only the log gets the `error` and the `fields`.
    """
    log.error(Wording(text), exc_info=error, extra={"trouble": key, **fields})
