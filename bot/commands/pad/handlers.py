"""The `/pad` command and its buttons. It starts a pad, or goes to the one that is kept."""

from contextlib import suppress

from bot.commands.pad import starting
from bot.commands.pad.arguments import read_pad_arguments
from bot.commands.pad.keeping import Keeping
from bot.commands.reply import Reply
from bot.commands.request import Interruption, Request
from bot.messages import actions
from bot.store import pads
from bot.strings import _
from games.errors import Refusal
from games.text import join, trim

# The result of these steps replaces the pressed message, and a second press must not overwrite it.
_TOLD_IN_ITS_PLACE = ("save", "undo", "end")
_WORDS = {"end": "end?", "结束": "end?", "undo": "hands", "撤销": "hands"}
_STALE = _("That button was used or out of date, so it entered nothing.")


def pad(request: Request) -> Reply:
    kept = pads.kept_by(request.work.tx, request.person.id)
    if trim(request.text) and kept.stage == "open":
        return _answer(Keeping(request, kept), request.text)
    if trim(request.text):
        return starting.start(request, kept)
    if kept.stage == "open" or starting.is_being_set_up(request, kept):
        return Keeping(request, kept).show()._replace(replaces=False)
    return starting.introduce(request, kept)


def follow_link(request: Request) -> Reply:
    kept = pads.kept_by(request.work.tx, request.person.id)
    if kept.stage == "blank":
        return starting.introduce(request, kept)
    return Keeping(request, kept).show()


def pressed(request: Request, button: actions.PadStep) -> Reply:
    if button.keeper != request.person.id:
        raise Refusal(_("That is somebody else's pad. `/pad` starts your own."))
    kept = pads.kept_by(request.work.tx, button.keeper)
    is_stale = button.serial != kept.serial
    if kept.stage == "blank" or (is_stale and button.step in _TOLD_IN_ITS_PLACE):
        raise Refusal(join([_STALE, _("`/pad` shows how things stand.")]))
    keeping = Keeping(request, kept)
    if is_stale:
        now = keeping.screens.current()
        raise Interruption(keeping.show(now._replace(lines=[*now.lines, join(["⚠️", _STALE])])))
    if button.step == "again" and kept.stage == "ended":
        return starting.again(request, kept)
    return keeping.press(button.step, button.code)


def takes_bare_text(request: Request) -> bool:
    kept = _unless_at_a_table(request)
    return kept is not None and (kept.stage == "open" or starting.waits_for_names(request, kept))


def offer_to_end(request: Request) -> Reply | None:
    """For a keeper who sends `/end`."""
    kept = _unless_at_a_table(request)
    return Keeping(request, kept).press("end?") if kept and kept.stage == "open" else None


def _unless_at_a_table(request: Request) -> pads.Pad | None:
    """The sender's pad, unless the command could be meant for a table."""
    if request.table_id or request.work.tables_of(request.chat):
        return None
    return pads.kept_by(request.work.tx, request.person.id)


def _answer(keeping: Keeping, text: str) -> Reply:
    if step := _WORDS.get(trim(text)):
        return keeping.press(step)
    try:
        return keeping.take_typed(text)
    except Refusal:
        if not _are_names(text):
            raise
    screen = keeping.screens.confirm_end()
    note = _("You keep a pad already. End it first, then send the new names again.")
    raise Interruption(keeping.show(screen._replace(lines=[note, "", *screen.lines])))


def _are_names(text: str) -> bool:
    """Tells names from cards, which are full of numbers."""
    with suppress(Refusal):
        return sum(map(str.isnumeric, "".join(read_pad_arguments(text).names))) < 3
    return False
