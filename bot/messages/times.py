"""Lengths and points of time, in words."""

from datetime import datetime

from bot.strings import _
from bot.tables.profiles import Preferences
from bot.tables.quiet import zone_named
from games.text import Span, Text, plain

_WEEKDAYS = (_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun"))
CITIES = {
    "Beijing": _("Beijing"),
    "Tokyo": _("Tokyo"),
    "Sydney": _("Sydney"),
    "London": _("London"),
    "Berlin": _("Berlin"),
    "New York": _("New York"),
    "Chicago": _("Chicago"),
    "Los Angeles": _("Los Angeles"),
}


def duration(seconds: float) -> Text:
    whole = round(seconds)
    if whole >= 86400 and whole % 86400 == 0:
        return _.plural("{n} day", "{n} days", whole // 86400)
    if whole >= 3600 and whole % 3600 == 0:
        return _.plural("{n} hour", "{n} hours", whole // 3600)
    if whole >= 600 or whole % 60 == 0:
        return _("{n} min", n=whole // 60)
    return _("{n} s", n=whole)


def moment(on: float) -> Span:
    """A point of time, which each reader sees in their own zone."""
    return Span("", "time", str(int(on)))


def countdown(on: float) -> Span:
    """A point of time that the platform shows as "in 30 seconds", and keeps true."""
    return Span("", "countdown", str(int(on)))


def zone_label(reader: Preferences) -> Text:
    return CITIES.get(reader.zone_name, reader.zone_name or reader.zone)


def local_time(on: float, reader: Preferences) -> str:
    local, language = datetime.fromtimestamp(on, zone_named(reader.zone)), reader.language
    words = _(
        "{weekday} {day} {month_name}, {time} {zone}",
        weekday=_WEEKDAYS[local.weekday()],
        day=local.day,
        month_name=f"{local:%b}" if language == "en" else local.month,
        time=f"{local:%H:%M}",
        zone=zone_label(reader),
    )
    return plain(words, language)
