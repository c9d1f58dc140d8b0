"""How messages and their choices look."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.text import Text

from adapters.console import legible
from bot.chat import Button
from games.text import Span

_STYLES = {"bold": "bold", "mention": "bold", "code": "cyan"}
_RED_CARD = "(10|[2-9AJQK])?[♥♦]"
_NARROWEST_BORDERED = 50
_GAP = "  "


class Room(NamedTuple):
    width: int
    is_low: bool = False  # every line counts: no borders, no blank lines, no short rows


def styled(spans: Sequence[Span]) -> Text:
    text = Text.assemble(*((legible(span.text), _STYLES.get(span.style, "")) for span in spans))
    text.highlight_regex(_RED_CARD, "red")
    return text


def frame(spans: Sequence[Span], room: Room) -> RenderableType:
    """A message of several lines gets a border, where there is room for one."""
    text = styled(spans)
    if "\n" not in text.plain:
        return text
    if room.is_low:
        return Text("\n").join(filter(None, text.split()))
    if room.width < _NARROWEST_BORDERED:
        return Text.assemble(("-" * room.width + "\n", "green"), text)
    return Panel(text, box.ROUNDED, border_style="green")


def listed(rows: Sequence[Sequence[Button]], keys: Sequence[str], room: Room) -> Text:
    """The buttons in their rows, each with its key. Lines break between buttons."""
    tags = (f"[{key}]".rjust(len(keys[-1]) + 2) for key in keys)
    cells = [[_cell(next(tags), button) for button in row] for row in rows]
    for row in cells:
        alike = [other for other in cells if min(len(other), 3) == min(len(row), 3)]
        widest = max(cell.cell_len for cell in chain(*alike))
        for cell in row:
            cell.pad_right(widest - cell.cell_len)
    lines: list[Text] = []
    for row in [list(chain(*cells))] if room.is_low else cells:
        for place, cell in enumerate(row):
            if place and lines[-1].cell_len + len(_GAP) + cell.cell_len <= room.width:
                lines[-1] += Text(_GAP) + cell
            else:
                lines.append(cell)
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def _cell(tag: str, button: Button) -> Text:
    label = styled([Span(button.label, "bold" if button.primary else "")])
    return Text.assemble((tag, "bold cyan"), " ", label)
