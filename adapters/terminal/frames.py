"""How messages and their numbered choices look."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.panel import Panel
from rich.text import Text

from bot.chat import Button
from games.text import Span

_STYLES = {"bold": "bold", "mention": "bold", "code": "cyan"}
_RED_CARD = "(10|[2-9AJQK])?[♥♦]"
_NARROWEST_BORDERED = 50
_GAP = 3


def styled(spans: Sequence[Span]) -> Text:
    text = Text.assemble(*((span.text, _STYLES.get(span.style, "")) for span in spans))
    text.highlight_regex(_RED_CARD, "red")
    return text


def frame(spans: Sequence[Span], width: int) -> RenderableType:
    """A message of several lines gets a border, where there is room for one."""
    text = styled(spans)
    if "\n" not in text.plain:
        return text
    if width < _NARROWEST_BORDERED:
        return Text.assemble(("-" * width + "\n", "green"), text)
    return Panel(text, box.ROUNDED, border_style="green")


def numbered(rows: Sequence[Sequence[Button]], width: int) -> Text:
    """The buttons in their rows, counted from 1. A narrow window breaks between buttons."""
    digits = len(str(sum(map(len, rows))))
    lines: list[Text] = []
    number = 0
    for row in rows:
        alike = [button for other in rows if len(other) == len(row) for button in other]
        cell = max(cell_len(button.label) for button in alike) + digits + 3
        cells = []
        for button in row:
            number += 1
            label = styled([Span(button.label, "bold" if button.primary else "")])
            cells.append(Text.assemble((f"[{number}]".rjust(digits + 2), "bold cyan"), " ", label))
            cells[-1].pad_right(cell - cells[-1].cell_len)
        across = max((width + _GAP) // (cell + _GAP), 1)
        for start in range(0, len(cells), across):
            lines.append(Text(" " * _GAP).join(cells[start : start + across]))
            lines[-1].rstrip()
    return Text("\n").join(lines)
