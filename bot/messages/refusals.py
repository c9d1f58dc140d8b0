"""What a player is told when a table refuses something."""

from bot.config import limits
from bot.messages.names import name_of
from bot.messages.news import CLOSING
from bot.strings import _
from bot.tables.context import Context
from bot.tables.errors import Reason, Refused
from games.text import Phrase, Text

WORDING: dict[Reason, Phrase] = {
    "closed": _("That table has closed. `/play` opens a new one."),
    "not seated": _("You are not at this table. `/join` takes a seat."),
    "full": _("All {most} seats are taken."),
    "full of people": _("This table is full. `/play` opens another."),
    "no newcomers": _("This table takes no more newcomers. `/play` opens another."),
    "knockout begun": _(
        "This knockout has begun, so nobody new can join. `/play` opens another table."
    ),
    "no joining": _("This table closes after this hand. `/play` opens another."),
    "kicked": _(
        "You were removed from this table. Whoever opened it can press **Let them back**, or "
        "`/play` opens another."
    ),
    "too many lobbies": _(
        "You have {most} tables here that have not started. `/deal` or `/end` one first.",
        most=limits.LOBBIES_PER_PERSON,
    ),
    "no rematch": _("That table cannot be opened again. `/play` opens a new one."),
    "busy": _(
        "I am too busy for another live table just now. Try again in a few minutes, or play "
        "by the day."
    ),
    "too many tables": _(
        "You sit at {most} tables, the most allowed. `/leave` one first.",
        most=limits.TABLES_PER_PERSON,
    ),
    "too many tables here": _(
        "This chat has {most} tables, the most allowed. `/end` one first.",
        most=limits.TABLES_PER_CHAT,
    ),
    "not let in": _("This bot is private now, so no new table can be played in this chat."),
    "draining": _("I am about to restart, and start nothing new until then. Try again soon."),
    "hand under way": _("A hand is under way. `/hand` shows your cards."),
    "dealt already": _("The next hand has been dealt already."),
    "too few players": _("This game needs {least} players. Wait for friends, or add a computer."),
    "paused": _("The table is paused. `/resume` starts it again."),
    "no cards": _("You hold no cards just now. `/table` shows how things stand."),
    "decided": _("That has been decided already."),
    "stale": _("That button is out of date. `/hand` and `/table` show how things stand."),
    "moved on": _("Somebody has moved since, so that did nothing. Look again."),
    "not now": _("You have nothing to decide just now. You will be asked when you do."),
    "secret move": _(
        "That move is secret, so it does not count here. Make it in our private chat."
    ),
    "repeated move": _("You have just made that move. If you mean it again, send it once more."),
    "nobody awaited": _("No hand is under way, so nobody is awaited. `/deal` starts one."),
    "awaited yourself": _("The board is waiting for you. `/hand` shows your cards."),
    "nudged lately": _("There was a nudge not long ago. Give them a little time."),
    "one chat": _("This table is all in one chat, so just talk there."),
    "no talk": _("Table talk is off at this table."),
    "too much talk": _("That is a lot of talk, so this was not passed on. Wait a minute."),
    "closing": CLOSING,
    "not paused": _("The table is not paused."),
    "no clock": _("No clock is running yet. `/deal` starts the game."),
    "is playing": _("{name} is playing. Remove them between hands, or once they miss a turn."),
    "not a voter": _("Only the people at the table can ask for that."),
    "not in charge": _("Only {name} or an admin can do that."),
    "holds no cards": _("Only the people who hold cards in this hand can void it."),
}


def explain(refused: Refused, ctx: Context) -> Text:
    table, phrase = refused.table, WORDING[refused.reason]
    if table is None:
        return phrase
    name = name_of(table, ctx, refused.player) if refused.player else ""
    return phrase.filled(least=table.game.seats[0], most=table.game.seats[-1], name=name)
