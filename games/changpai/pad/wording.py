"""Labels that several questions share."""

from games.changpai.cards import Flips
from games.changpai.holdings import Form
from games.changpai.names import marked
from games.changpai.pad.entry import Held
from games.changpai.strings import _
from games.text import Text, join

_FORMS = {
    Form.PENG: _("{card} peng"),
    Form.THREE: _("{card} three"),
    Form.EXPOSED_KONG: _("{card} kong"),
    Form.FOUR: _("{card} four"),
    Form.PAIR: _("{card} pair"),
    Form.WILD_THREE: _("{card} + wild"),
}


def held_name(held: Held, flips: Flips) -> Text:
    return _FORMS[held.form].filled(card=marked(held.kind, flips))


def ticked(label: Text, is_ticked: bool) -> Text:
    return join(["✅" if is_ticked else "⬜", label])
