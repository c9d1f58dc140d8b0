"""The page's own words. The script fills in a placeholder that is passed on as it stands."""

from bot.strings import _
from games.text import Text

WORDS: dict[str, Text] = {
    "paizhuo": _("Paizhuo"),
    "reconnecting": _("Reconnecting…"),
    # The door and home
    "your_name": _("Your name"),
    "your_tables": _("Your tables"),
    # Seats
    "seats": _("Players"),
    "held": _("Holds {n}", n="{n}"),
    "total": _("Total {n}", n="{n}"),
    "to_move": _("To move"),
    "winner": _("Winner"),
    "time_left": _("Time left"),
    # A turn
    "your_turn": _("Your turn"),
    "your_hand": _("Your hand"),
    "pick_first": _("Tap the cards that you want first."),
    "tap_again": _("Tap it again to play it."),
    "put_back": _("Put the cards back"),
    "latest": _("Latest moves"),
    "see_table": _("See the table"),
    "see_standings": _("See the standings"),
    "see_result": _("See the result"),
    "leave_lesson": _("Leave the lesson"),
    # Menus and dialogs
    "menu": _("Menu"),
    "react": _("Say something"),
    "sound": _("Sound and vibration"),
    "back": _("Back"),
    "close": _("Close"),
    "cancel": _("Cancel"),
    "ok": _("OK"),
    "link": _("Link"),
    "copy": _("Copy the link"),
    "copied": _("Copied"),
    "share": _("Share"),
    "save": _("Save {name}", name="{name}"),
}
