"""Logs on standard error, one JSON object or one readable line per event."""

import json
import logging
import sys
import threading
from datetime import UTC, datetime

from adapters.config.settings import Settings
from adapters.service.redaction import Redactor
from bot.background.alerts import OUR_PACKAGES

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def start_logging(settings: Settings) -> None:
    as_text = settings.log_format == "text" or (
        settings.log_format == "auto" and sys.stderr.isatty()
    )
    handler = _Handler()
    handler.setFormatter(_Formatter(Redactor(settings.secrets), as_text))
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # Below warnings, the libraries log whole requests, with the players' hands in them.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(level)
    logging.captureWarnings(True)
    # Python's own hooks would print these past the redaction.
    sys.excepthook = lambda _type, error, _traceback: _log_uncaught(error)
    sys.unraisablehook = lambda caught: _log_uncaught(caught.exc_value)
    threading.excepthook = lambda caught: _log_uncaught(caught.exc_value)


def _log_uncaught(error: BaseException | None) -> None:
    logging.getLogger(__name__).critical("Uncaught error", exc_info=error)


class _Handler(logging.StreamHandler):  # type: ignore[type-arg]
    def handleError(self, record: logging.LogRecord) -> None:
        """Say nothing: the standard report repeats the record's arguments, unredacted."""


class _Formatter(logging.Formatter):
    def __init__(self, redactor: Redactor, as_text: bool) -> None:
        super().__init__()
        self._redact = redactor.without_secrets_or_cards
        self._as_text = as_text

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC)
        message = self._redact(_message(record))
        fields = {
            name: value if isinstance(value, int | float | None) else self._redact(str(value))
            for name, value in vars(record).items()
            if name not in _STANDARD_FIELDS
        }
        error = self._redact(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._as_text:
            start = f"{moment.astimezone():%Y-%m-%d %H:%M:%S} {record.levelname:<7} {message}"
            line = " ".join([start, *(f"{name}={value}" for name, value in fields.items())])
            return f"{line}\n{error}".rstrip()
        event = {
            "time": moment.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": message,
        }
        return json.dumps(event | fields | ({"error": error} if error else {}))


def _message(record: logging.LogRecord) -> str:
    try:
        return record.getMessage()
    except (TypeError, ValueError, KeyError):
        return f"{record.msg} {record.args}"
