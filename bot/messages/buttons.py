"""Buttons that several messages have."""

from bot.chat import App
from bot.messages import actions
from bot.messages.draft import DraftButton
from bot.strings import _
from bot.tables import keys
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.profiles import Chat
from games.text import Text


def command(
    label: Text, name: str, table: int = 0, text: str = "", *, primary: bool = False
) -> DraftButton:
    return DraftButton(label, actions.Do(name, table, text), primary=primary)


def my_hand(table: Table) -> DraftButton:
    return command(table.game.presenter.peek_label or _("My hand"), "hand", table.id)


def open_table(table: Table, ctx: Context, person: int = 0, chat: int = 0) -> list[DraftButton]:
    """The way to the table's page, if it has one. With a person, only they may be shown it.

    `chat` is where they asked for it, if that is not where they sit.
    """
    if not (ctx.policy.page_url and table.page_secret):
        return []
    label, to_watch = _("Open the table"), keys.to_watch(table)
    # A client may put its launch data after the `#`, so this key goes in the query.
    app = App(f"{ctx.policy.page_url}/?k={to_watch}", to_watch)
    if not person:
        return [DraftButton(label, actions.OpenTable(table.id), app=app)]
    chat = chat or (table.seat(person).chat if table.is_seated(person) else person)
    url = keys.address(ctx, keys.for_person(table, ctx, person, chat))
    return [DraftButton(label, url=url, app=app)]


def open_table_in(table: Table, ctx: Context, chat: Chat) -> list[DraftButton]:
    """For a message that the whole chat sees."""
    return open_table(table, ctx, chat.id if chat.private else 0)


def take_seat_back(table: Table) -> DraftButton:
    return DraftButton(_("Take my seat back"), actions.TakeSeatBack(table.id), primary=True)


def next_hand(table: Table) -> DraftButton:
    return DraftButton(_("Next hand"), actions.NextHand(table.id, table.dealt), primary=True)


def fair_deal(table: Table) -> list[DraftButton]:
    """It shows the seal, and after the close checks the deals against it."""
    label = _("Check the deals") if table.closed else _("Fair-deal seal")
    return [command(label, "verify", table.id)] if table.reveal else []


def nudge(table: Table) -> list[DraftButton]:
    """At a slow table, where there is somebody else to wait for."""
    is_offered = table.slow and not table.paused and len(table.people) > 1
    return [command(_("👋 Nudge"), "nudge", table.id)] if is_offered else []


def next_game() -> DraftButton:
    return command(_("🔔 Call me next time"), "nextgame")


def open_private_chat(url: str) -> DraftButton:
    return DraftButton(_("Open private chat"), url=url)


def first_steps() -> list[list[DraftButton]]:
    return [
        [command(_("Open a table"), "play", primary=True)],
        [command(_("Learn a game"), "learn"), command(_("Settings"), "settings")],
    ]
