"""Reads a time zone: `New York`, `Asia/Shanghai`, `北京时间`, `Japan`, `UTC+8`, `东八区`."""

import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from games.numbers import read_whole_number
from games.scripts import to_simplified
from games.spellings import spellings
from games.text import trim

# What the zone database and Babel do not name. `CST` and `IST` each mean several zones.
_COMMON_NAMES = {
    "UTC": "utc|gmt",
    "Asia/Shanghai": "beijing|peking|china|guangzhou|shenzhen|nanjing|hangzhou|chengdu|wuhan"
    "|nantong|北京|中国|广州|深圳|南京|杭州|成都|武汉|重庆|天津|西安|苏州|南通",
    "Asia/Hong_Kong": "hkt",
    "Asia/Kolkata": "delhi|new delhi|mumbai|bangalore|新德里|孟买",
    "Asia/Kuala_Lumpur": "malaysia|马来西亚",
    "Asia/Singapore": "sgt",
    "Asia/Tokyo": "jst|osaka|大阪",
    "Asia/Seoul": "kst|korea",
    "Australia/Sydney": "aest|aedt",
    "Europe/Berlin": "cet|cest|central european|germany|德国",
    "Europe/London": "uk|britain|england|bst",
    "Europe/Madrid": "spain|西班牙",
    "Pacific/Auckland": "new zealand|新西兰",
    "America/New_York": "eastern|et|est|edt|nyc|boston|美东|美国东部|波士顿",
    "America/Chicago": "central|ct|cdt|houston|dallas|美中|美国中部",
    "America/Denver": "mountain|mt|mdt",
    "America/Los_Angeles": "pacific|pt|pst|pdt|la|california|san francisco|seattle"
    "|美西|美国西部|太平洋|旧金山|西雅图",
}
# The ends of old names such as `Brazil/East`, and a country that is also a state.
_MISLEADING = {"east", "west", "north", "south", "general", "continental", "center", "georgia"}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?:[:.]?(00|30|45)|(\.5))?")
_CHINESE_OFFSET = re.compile("([东西])(.+)区")
_SUFFIX = re.compile("( (standard |daylight )?time( ?zone)?|(标准)?(时间|时区))$")


def read_zone(typed: str) -> str | None:
    """The zone's name in the zone database, or an offset written as `UTC+05:30`."""
    text = re.sub("[−–—]", "-", trim(typed))
    if offset := _OFFSET.fullmatch(text):
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or ('30' if offset[4] else '00')}"
    if (chinese := _CHINESE_OFFSET.fullmatch(text)) and (hours := read_whole_number(chinese[2])):
        return read_zone(f"{'-' if chinese[1] == '西' else '+'}{hours}")
    return _zones().get(_squeeze(_SUFFIX.sub("", text)))


def name_of_zone(typed: str, zone: str) -> str:
    """What somebody called it, tidied: `New York` for `america/new_york`."""
    if zone.startswith("UTC") and "区" not in to_simplified(typed):
        return zone
    name = " ".join(re.findall(r"[^\W_]+", typed.rpartition("/")[2] or typed))
    if name.islower():
        return name.upper() if len(name) <= 3 else name.title()
    return name


@cache
def _zones() -> dict[str, str]:
    """By each squeezed name. Of two zones with one name, the later one here has it."""
    zones = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    names = {}
    for locale in map(Locale.parse, ("zh_Hant", "zh", "en")):
        for country, its_zones in get_global("territory_zones").items():
            if len(its_zones) == 1:
                names[locale.territories.get(country, "")] = its_zones[0]
        names |= {named.get("city", ""): zone for zone, named in locale.time_zones.items()}
    names = {name: zone for name, zone in names.items() if name and zone in zones}
    names |= {zone.rpartition("/")[2]: zone for zone in reversed(zones)}
    names |= {zone: zone for zone in zones}
    names |= spellings(_COMMON_NAMES)
    squeezed = {_squeeze(name): zone for name, zone in names.items()}
    return {name: zone for name, zone in squeezed.items() if name not in _MISLEADING}


def _squeeze(name: str) -> str:
    """Simplified, and without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", to_simplified(name)).lower()))
