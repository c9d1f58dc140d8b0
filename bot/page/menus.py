"""What a page offers beside the moves: a table's menu, reactions, and a guest's home."""

from bot.manager.unit_of_work import UnitOfWork, read_table
from bot.messages import actions, buttons, forecasts
from bot.messages.draft import DraftButton, bold, dotted
from bot.messages.names import names_at
from bot.page import protocol
from bot.page.protocol import Control, Home
from bot.page.reader import Reader
from bot.page.viewer import Viewer
from bot.store import tables
from bot.strings import _
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.seat import Seat
from bot.tables.talk import REACTIONS
from games.presentation import Sheet
from games.registry import all_games
from games.text import Text, join

# The page's own verbs, beside a button's data and a `/command`.
GO, SHARE, WHOM = "go", "share", "whom"


def of_a_table(table: Table, ctx: Context, viewer: Viewer, reader: Reader) -> list[Control]:
    def add(label: Text, data: str, confirm: Text = "") -> None:
        menu.append(Control(reader.words(label), data, confirm=reader.words(confirm)))

    menu: list[Control] = []
    add(_("How to play"), actions.Do("rules", table.id, table.game_id).data)
    if table.hand and table.played:
        add(_("The last hand"), actions.ResultDetails(table.id, table.dealt - 1).data)
    if viewer.chat:
        add(_("Scores"), "/scores")
    if table.is_seated(viewer.person) and not table.closed:
        add(_("Invite friends"), "/invite")
        if table.game.plans:
            add(_("Automatic moves"), actions.Plan(table.id).data)
        if table.is_playing(viewer.person) and table.seat(viewer.person).attends:
            add(_("Let a computer stand in"), "/move autoplay")
        if not (table.in_lobby or table.paused):
            add(_("Pause"), "/pause")
        if len(table.present) > 1:
            add(_("Remove a player"), WHOM)
        add(_("Leave the table"), "/leave", _("Give up your seat?"))
        add(_("Close the table"), "/end", _("Close the table after this hand?"))
    add(_("Show on a big screen"), SHARE)
    if viewer.person:
        add(_("Language"), actions.SettingsPage("language").data)
    if viewer.is_guest:
        add(_("My tables"), f"{GO} 0")
    return menu


def reactions(table: Table, reader: Reader) -> list[Control]:
    faces = [Control(face, actions.React(table.id, n).data) for n, face in enumerate(REACTIONS)]
    return [*faces, Control("💬", "/say", asks=reader.words(_("Your words")))]


def while_waiting(
    table: Table, seat: Seat, frame: protocol.Table, reader: Reader
) -> list[list[Control]]:
    """At a slow table: answers given in advance, whose question joins the prompt, and a nudge."""
    ahead = forecasts.questions(table, seat)
    frame.prompt += reader.lines(ahead.lines)
    return reader.controls([*ahead.buttons, buttons.nudge(table)])


def whom_to_remove(table: Table, ctx: Context, person: int, reader: Reader) -> protocol.Sheet:
    names, panel = names_at(table, ctx), reader.panel(Sheet([bold(_("Remove a player"))]))
    for place, seat in enumerate(table.present, 1):
        if seat.player != person:
            name = names[seat.player]
            question = reader.words(_("Remove {name}?", name=name))
            data = f"/kick {reader.words(name) if seat.is_person else place}"
            panel.controls.append([Control(reader.words(name), data, confirm=question)])
    return protocol.Sheet(panel)


def home(work: UnitOfWork, viewer: Viewer, reader: Reader) -> Home:
    person = work.chat(viewer.person)
    games = [
        reader.panel(
            Sheet([bold(game.title), game.presenter.summary]),
            [
                [
                    DraftButton(_("Play"), actions.Menu(game.id, "..", "deal"), primary=True),
                    DraftButton(_("With friends…"), actions.Menu(game.id)),
                    *[DraftButton(_("Learn"), actions.Lesson(game.id))] * bool(game.lesson),
                ]
            ],
        )
        for game in all_games()
    ]
    erase = reader.words(_("Leave all your tables, and erase your name and scores for good?"))
    menu = [
        Control(reader.words(_("Language")), actions.SettingsPage("language").data),
        Control(reader.words(_("Erase me")), "/forget yes", confirm=erase),
    ]
    listed = [_listed(table, work.ctx, person.id, reader) for table in within_reach(work, viewer)]
    return Home(person.name, listed, games, menu)


def within_reach(work: UnitOfWork, viewer: Viewer) -> list[Table]:
    """A guest's own tables. A host that serves one room lets its guests join any."""
    if not work.namespace:
        return work.tables_of(work.chat(viewer.person))
    found = (tables.get(work.tx, number) for number in tables.unclosed(work.tx, work.namespace))
    return [read_table(stored) for stored in found if stored and stored.status == "open"]


def _listed(table: Table, ctx: Context, person: int, reader: Reader) -> Control:
    names, is_asked = names_at(table, ctx), table.turn_of(person) is not None
    company = join([names[seat.player] for seat in table.present], _(", "))
    state = _("👉 **Your turn**") if is_asked else "" if table.is_seated(person) else _("Join")
    label = reader.words(dotted(state, table.game.title, company))
    return Control(label, f"{GO} {table.id}", is_primary=is_asked)
