"""Quiet hours, in a person's own time zone."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.tables.profiles import Chat

DAY_MINUTES = 24 * 60


def zone_named(name: str) -> tzinfo:
    """A zone as `/settings` stores it: `Asia/Shanghai`, or `UTC+05:30`."""
    if name.startswith(("UTC+", "UTC-")):
        offset = timedelta(hours=int(name[4:6]), minutes=int(name[7:9]))
        return timezone(offset if name[3] == "+" else -offset)
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:
        return UTC


def quiet_until(on: float, zone: str, quiet: Sequence[int]) -> float | None:
    """When the quiet hours around this Unix time end, or None if it is not in them."""
    if not quiet:
        return None
    start, end = quiet
    local = datetime.fromtimestamp(on, zone_named(zone))
    minute = local.hour * 60 + local.minute
    if (minute - start) % DAY_MINUTES >= (end - start) % DAY_MINUTES:
        return None
    # The sum is on the local clock face, so a change to or from summer time is allowed for.
    waking = local.replace(second=0, microsecond=0) + timedelta(
        minutes=(end - minute) % DAY_MINUTES
    )
    return min(t for fold in (0, 1) if (t := waking.replace(fold=fold).timestamp()) > on)


def keeps_quiet(chat: Chat, on: float) -> bool:
    return quiet_until(on, chat.preferences.zone, chat.preferences.quiet) is not None
