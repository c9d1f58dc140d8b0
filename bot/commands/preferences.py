"""Reads one `name=value` of `/settings` into a person's or a chat's preferences."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, time

from bot.commands.options import SHARED_OPTIONS
from bot.commands.paces import read_turn
from bot.reading.dates import read_dates
from bot.reading.durations import DAY, read_duration
from bot.reading.hours import read_hours
from bot.reading.zones import name_of_zone, read_zone
from bot.strings import _
from bot.tables.profiles import Preferences
from bot.tables.quiet import DAY_MINUTES, zone_named
from games.errors import Refusal
from games.game import AnyGame
from games.options import Option, expand_preset, read_options, read_switch
from games.text import excerpt, trim

USUAL_QUIET = 23 * 60, 8 * 60
LONGEST_QUIET = 12 * 60
LONGEST_AWAY = 14 * DAY
AWAY_PER_YEAR = 30 * DAY

_LANGUAGES = {
    "en": re.compile("en([-_][a-z]{2})?|eng|english|英文|英语"),
    "zh-Hant": re.compile(
        "zh[-_](hant([-_][a-z]{2})?|tw|hk|mo)|tw|hk|traditional( chinese)?|[繁正]体(中文|字)?|繁中"
    ),
    "zh": re.compile("zh([-_][a-z]{2,4}){0,2}|cn|(simplified )?chinese|(简体)?中文|简体|汉语"),
}
_AROUND_A_RETURN = re.compile("^(until|till|til|to) |^(直到|到|至)")
_UNIT = Option("unit", "", "", {}, "word")


def set_language(preferences: Preferences, value: str, _now: float) -> None:
    language = next(
        (code for code, name in _LANGUAGES.items() if name.fullmatch(trim(value))), None
    )
    if language is None:
        raise Refusal(
            _("The language is `en`, `zh` or `zh-Hant`, not `{given}`.", given=excerpt(value))
        )
    preferences.language, preferences.language_chosen = language, True


def set_zone(preferences: Preferences, value: str, _now: float) -> None:
    zone = read_zone(value)
    if zone is None:
        raise Refusal(
            _(
                "I know no time zone `{given}`. Give a big city, such as `zone=Shanghai`, or an "
                "offset, such as `zone=+8`.",
                given=excerpt(value),
            )
        )
    preferences.zone, preferences.zone_name = zone, name_of_zone(value, zone)
    if not preferences.quiet_chosen:
        preferences.quiet = list(USUAL_QUIET)


def set_quiet(preferences: Preferences, value: str, _now: float) -> None:
    preferences.quiet_chosen, is_on = True, read_switch(value)
    if is_on is False:
        preferences.quiet = []
        return
    start, end = USUAL_QUIET if is_on else read_hours(value) or (0, 0)
    if not 0 < (end - start) % DAY_MINUTES <= LONGEST_QUIET:
        raise Refusal(
            _(
                "`quiet` cannot be `{given}`. Quiet hours are at most 12 a day, written like "
                "`quiet=23:00-08:00` or `quiet=11pm-8am`, or `quiet=off`.",
                given=excerpt(value),
            )
        )
    preferences.quiet = [start, end]


def set_away(preferences: Preferences, value: str, now: float) -> None:
    """Time away is spent when it is booked, as a turn may already have been lengthened by it."""
    if read_switch(value) is False:
        preferences.away_until = 0
        return
    ends = [end for end in _away_ends(preferences, value, now) if 0 < end - now <= LONGEST_AWAY]
    if len(ends) != 1:
        raise Refusal(
            _(
                "`away` cannot be `{given}`. Time away is up to 14 days, written like `away=3d`, "
                "as a date `away=2027-01-31`, or `away=off`.",
                given=excerpt(value),
            )
        )
    [until] = ends
    extra = max(0, until - max(now, preferences.away_until))
    if extra > away_left(preferences, now):
        raise Refusal(
            _(
                "Time away is 30 days in any year, and you have {days} left.",
                days=int(away_left(preferences, now) // DAY),
            )
        )
    recent = [taken for taken in preferences.away_taken if now - taken[0] < 365 * DAY]
    preferences.away_taken = [*recent, (now, max(extra, DAY))] if extra else recent
    preferences.away_until = until


def away_left(preferences: Preferences, now: float) -> float:
    spent = sum(seconds for on, seconds in preferences.away_taken if now - on < 365 * DAY)
    return max(0, AWAY_PER_YEAR - spent)


def set_reminders(preferences: Preferences, value: str, _now: float) -> None:
    preferences.reminders = _read_switch("reminders", value)


def set_pictures(preferences: Preferences, value: str, _now: float) -> None:
    preferences.pictures = _read_switch("pictures", value)


def set_talk(preferences: Preferences, value: str, _now: float) -> None:
    preferences.talk = _read_switch("talk", value)


def set_pace(preferences: Preferences, value: str, _now: float) -> None:
    preferences.turn = read_turn("pace", value)


def set_unit(preferences: Preferences, value: str, _now: float) -> None:
    preferences.unit = "" if read_switch(value) is False else str(_UNIT.read(value))
    for rules in preferences.house_rules.values():
        rules.pop("unit", None)


def set_house_rules(preferences: Preferences, game: AnyGame, given: Mapping[str, str]) -> None:
    declared = (*game.options, *SHARED_OPTIONS)
    single = expand_preset(game.options, game.presets, given)
    read, defaults = read_options(declared, single), read_options(declared, {})
    rules = preferences.house_rules.setdefault(game.id, {})
    for name in single:
        rules[name] = read[name]
        if read[name] == defaults[name]:
            del rules[name]


Setter = Callable[[Preferences, str, float], None]
# In the order in which they are set: a date of return is in the zone that comes with it.
SETTERS: dict[str, Setter] = {
    "language": set_language,
    "pictures": set_pictures,
    "talk": set_talk,
    "pace": set_pace,
    "unit": set_unit,
    "zone": set_zone,
    "quiet": set_quiet,
    "away": set_away,
    "reminders": set_reminders,
}
PERSONAL = frozenset({"zone", "quiet", "away", "reminders"})  # the others are the chat's


def _read_switch(name: str, value: str) -> bool:
    is_on = read_switch(value)
    if is_on is None:
        raise Refusal(
            _("`{name}` is `on` or `off`, not `{given}`.", name=name, given=excerpt(value))
        )
    return is_on


def _away_ends(preferences: Preferences, value: str, now: float) -> list[float]:
    """Each time that it can mean. A day means its start."""
    zone = zone_named(preferences.zone)
    today = datetime.fromtimestamp(now, zone).date()
    if days := read_dates(_AROUND_A_RETURN.sub("", trim(value)), today):
        return [datetime.combine(day, time(), zone).timestamp() for day in days]
    seconds = read_duration(value, bare_unit=DAY)
    return [] if seconds is None else [now + seconds]
