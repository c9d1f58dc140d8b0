"""`/settings`: a chat's and a person's preferences, typed or by buttons."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec import structs

from bot.commands import admins
from bot.commands import preferences as known
from bot.commands.menu import PACE_LABELS
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.commands.settings_arguments import Changes, read_changes, setting_called
from bot.manager.contacts import at_each_table
from bot.manager.unit_of_work import UnitOfWork
from bot.messages import actions
from bot.messages.draft import Draft, DraftButton, bold, dotted
from bot.messages.outgoing import Outgoing
from bot.messages.times import CITIES, duration, moment, zone_label
from bot.reading.durations import DAY
from bot.store import chats
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.profiles import Chat, Person, Preferences
from games.errors import Refusal
from games.game import AnyGame
from games.options import Options, matching_preset
from games.registry import all_games
from games.rows import in_rows
from games.text import Text

_ON, _OFF = _("on"), _("off")
_FIRST_ZONE = "first-zone"  # in the buttons of the question, whose answer is a short one
_LABELS = {
    "language": _("Language"),
    "pictures": _("Pictures"),
    "talk": _("Talk between chats"),
    "pace": _("Pace"),
    "unit": _("Unit"),
    "zone": _("Time zone"),
    "quiet": _("Quiet hours"),
    "away": _("Away"),
    "reminders": _("Reminders"),
}
_MENUS: dict[str, dict[str, Text]] = {
    "language": {"en": "English", "zh": "简体中文", "zh-Hant": "繁體中文"},
    "pictures": {"on": _ON, "off": _("text only")},
    "talk": {"on": _ON, "off": _OFF},
    "pace": PACE_LABELS,
    "unit": {"off": _("the game's own"), "points": _("points")},
    "zone": dict(CITIES.items()),
    "quiet": {"off": _OFF, **{h: h for h in ("22:00-07:00", "23:00-08:00", "00:00-09:00")}},
    "away": {"off": _OFF, **{f"{days}d": duration(days * DAY) for days in (1, 3, 7, 14)}},
    "reminders": {"on": _ON, "off": _OFF},
}
_TYPED_EXAMPLES = {
    "pace": "12h",
    "unit": "tea",
    "zone": "Singapore",
    "quiet": "21:30-06:00",
    "away": "5d",
}


def settings(request: Request) -> Reply:
    if name := setting_called(request.text):
        return page(request, actions.SettingsPage(name))._replace(replaces=False)
    return _change(request, read_changes(request.text))


def page(request: Request, button: actions.SettingsPage) -> Reply:
    name = button.name
    if not name:
        return Reply(_overview(request), replaces=True)
    if name == "presets":
        return Reply(_presets(), replaces=True)
    if name in admins.CHOICES:
        return Reply(admins.page(request), replaces=True)
    if name not in _MENUS:
        raise Refused("stale")
    buttons = [
        DraftButton(label, actions.Setting(name, value)) for value, label in _MENUS[name].items()
    ]
    lines = [bold(_LABELS[name])]
    if name in _TYPED_EXAMPLES:
        lines.append(
            _(
                "Or type your own: `/settings {name}={value}`",
                name=name,
                value=_TYPED_EXAMPLES[name],
            )
        )
    rows = [*in_rows(buttons, 2), [DraftButton(_("Back"), actions.SettingsPage())]]
    return Reply(Draft(lines, rows), replaces=True)


def pressed(request: Request, button: actions.Setting) -> Reply:
    if button.name == _FIRST_ZONE:
        _change(request, Changes({"zone": button.value}, {}))
        personal = _personal(request)
        lines = _listed({name: personal[name] for name in ("zone", "quiet")})
        return Reply(Draft([*lines, _("`/settings` changes them.")]), replaces=True)
    if button.name.endswith(".preset"):
        changes = read_changes(f"{button.name}={button.value}")
    elif button.name in known.SETTERS or button.name in admins.CHOICES:
        changes = Changes({button.name: button.value}, {})
    else:
        raise Refused("stale")
    return _change(request, changes)._replace(replaces=True)


def ask_for_zone(work: UnitOfWork, person: Person) -> None:
    """Once, as soon as somebody who sits at a slow table can be asked in private."""
    if person.preferences.zone_name or person.activity.was_asked_zone or work.ctx.is_terminal:
        return
    if person.reachable and any(t.slow and t.is_seated(person.id) for t in work.tables):
        with chats.editing(work.tx, person):
            person.activity.was_asked_zone = True
        lines = [
            _("🌙 **Which time zone are you in?** Then I will not wake you at night."),
            _("Or type your own: `/settings {name}={value}`", name="zone", value="Singapore"),
        ]
        row = [DraftButton(name, actions.Setting(_FIRST_ZONE, c)) for c, name in CITIES.items()]
        work.send(Outgoing(person, Draft(lines, in_rows(row, 3))))


def _change(request: Request, changes: Changes) -> Reply:
    work, person, chat = request.work, request.person, request.chat
    was_away_until = person.preferences.away_until
    is_chats_business = bool(changes.house_rules or changes.settings.keys() - known.PERSONAL)
    if is_chats_business:
        admins.check_may_change_settings(request)
    if for_admins := {n: value for n, value in changes.settings.items() if n in admins.CHOICES}:
        admins.change(request, for_admins)
    groups = (changes.settings, *changes.house_rules.values())
    if work.ctx.policy.unit and any("unit" in given for given in groups):
        raise Refusal(
            _("Whoever runs this bot has fixed the unit as {unit}.", unit=work.ctx.policy.unit)
        )
    owners = {each.id: each for each in (person, chat) if any(groups)}.values()
    with chats.editing(work.tx, *owners):
        before = [_at_open_tables(each) for each in owners]
        for name, setter in known.SETTERS.items():
            if name in changes.settings:
                owner = person if name in known.PERSONAL else chat
                setter(owner.preferences, changes.settings[name], work.wall)
        for game, rules in changes.house_rules.items():
            known.set_house_rules(chat.preferences, game, rules)
    for each, old in zip(owners, before, strict=True):
        if _at_open_tables(each) != old:
            at_each_table(work, each, lambda manager, table: manager.show(table))
    if person.preferences.away_until > was_away_until:
        at_each_table(work, person, lambda m, table: m.tell_of_absence(table, person.id))
    return Reply(
        _overview(request, with_personal=not is_chats_business or chat.private),
        "chat" if is_chats_business else "asker",
    )


def _at_open_tables(chat: Chat) -> Preferences:
    """A copy of its preferences, without the defaults for new tables."""
    return deepcopy(structs.replace(chat.preferences, turn=0, unit="", house_rules={}))


def _overview(request: Request, *, with_personal: bool = True) -> Draft:
    chat = request.chat
    values = _of_the_chat(request, chat)
    lines = [bold(_("Your settings") if chat.private else _("This chat's settings"))]
    lines += [*_listed(values), *_house_rules(chat), *admins.summary(request)]
    # A person's hours and whereabouts are not for the group to read.
    if chat.private or (with_personal and request.traits.answers_directly):
        personal = _personal(request)
        values |= personal
        lines += ["", bold(_("For slow tables")), *_listed(personal)]
        lines.append(_("Changes apply from your next turn."))
    if not chat.private:
        lines += ["", _("For your own language, pictures and hours, send `/settings` in private.")]
    buttons = [DraftButton(_LABELS[name], actions.SettingsPage(name)) for name in values]
    buttons.append(DraftButton(_("House rules"), actions.SettingsPage("presets")))
    if not chat.private:
        buttons.append(DraftButton(_("For admins"), actions.SettingsPage("tables")))
    return Draft(lines, in_rows(buttons, 2))


def _presets() -> Draft:
    rows = [
        [
            DraftButton(
                dotted(game.title, preset.label), actions.Setting(f"{game.id}.preset", preset.name)
            )
        ]
        for game in all_games()
        for preset in game.presets
    ]
    lines = [bold(_("House rules")), _("For single rules, send `/play` and choose a game.")]
    return Draft(lines, [*rows, [DraftButton(_("Back"), actions.SettingsPage())]])


def _of_the_chat(request: Request, chat: Chat) -> dict[str, Text]:
    preferences = chat.preferences
    turn = preferences.turn
    return {
        "language": _MENUS["language"][preferences.language],
        "pictures": _ON if preferences.pictures else _("text only"),
        "talk": _ON if preferences.talk else _OFF,
        "pace": _("{length} a turn", length=duration(turn)) if turn else _("Live"),
        "unit": request.work.ctx.policy.unit or preferences.unit or _("the game's own"),
    }


def _personal(request: Request) -> dict[str, Text]:
    preferences, now = request.person.preferences, request.work.wall
    back = preferences.away_until
    left = _("{days} of 30 days left", days=int(known.away_left(preferences, now) // DAY))
    return {
        "zone": zone_label(preferences),
        "quiet": _hours(preferences.quiet) or _OFF,
        "away": dotted(_("away, back: {time}", time=moment(back)) if back > now else _OFF, left),
        "reminders": _ON if preferences.reminders else _OFF,
    }


def _hours(quiet: Sequence[int]) -> str:
    return "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in quiet)


def _house_rules(chat: Chat) -> list[Text]:
    return [
        _("{label}: {value}", label=game.title, value=_as_typed(game, rules))
        for game in all_games()
        if (rules := chat.preferences.house_rules.get(game.id))
    ]


def _as_typed(game: AnyGame, rules: Options) -> Text:
    preset = matching_preset(game.options, game.presets, rules)
    named = preset.options if preset else {}
    single = " ".join(f"{n}={value or 'none'}" for n, value in rules.items() if n not in named)
    return dotted(preset.label if preset and named else "", single)


def _listed(values: dict[str, Text]) -> list[Text]:
    return [_("{label}: {value}", label=_LABELS[name], value=v) for name, v in values.items()]
