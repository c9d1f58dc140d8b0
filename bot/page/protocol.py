"""What a page and the host say to each other, as JSON. A field at its default is left out.

A page opens with `Enter`. The host answers with a `Door`, or with `Entered` and then a `Home` or a
`Table`. Those three are whole screens, each of which replaces the last, so a lost frame needs no
repair. All words arrive translated.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.text import Span

Short: TypeAlias = Annotated[str, Meta(max_length=200)]
Number: TypeAlias = Annotated[int, Meta(ge=0, lt=10**9)]

Line: TypeAlias = list[Span]
"""Each span is `[text, style, ref]`. A `time` or a `countdown` has its Unix seconds in `ref`."""


# From the page


class Enter(Struct, tag="enter"):
    """The first message. It comes again with a `name` once that has been typed at a `Door`."""

    key: Short = ""  # `k` in the address, or the last one that `Entered` gave
    code: Short = ""  # `j` in the address: an invitation
    guest: Short = ""  # what this browser has kept from `Entered`
    launch: str = ""  # a Mini App's signed data
    name: Short | None = None
    locale: Short = ""
    is_visible: bool = True


class Act(Struct, tag="act"):
    """A `Control` was used. Each is answered with one `Done`."""

    id: Short  # random. It goes into the next shuffle
    data: Annotated[str, Meta(max_length=1200)]


class Visible(Struct, tag="visible"):
    is_visible: bool


class Shown(Struct, tag="shown"):
    """A visible page has drawn this `Turn`."""

    serial: Number


class WhyNot(Struct, tag="why"):
    """These cards are picked, and are none of the turn's `picks`. It is answered with `Because`."""

    faces: Annotated[list[Short], Meta(max_length=60)]


FromPage: TypeAlias = Enter | Act | Visible | Shown | WhyNot


# Parts of a screen


class Part(Struct, omit_defaults=True):
    pass


class Control(Part):
    """A button. Its `data` goes back in an `Act`."""

    label: str
    data: str = ""  # none: it opens the turn's `taps`, or the `url`
    url: str = ""
    is_primary: bool = False
    confirm: str = ""  # a question to ask first
    asks: str = ""  # the label of a field, whose text goes after `data` and a space


class Card(Part):
    face: str  # its name in `Faces`
    is_raised: bool = False  # just drawn, or one that counts


class Group(Part):
    cards: list[Card]
    caption: str = ""


class Row(Part):
    groups: list[Group]
    label: str = ""


class Panel(Part):
    lines: list[Line] = []
    rows: list[Row] = []  # they stand below the first line
    controls: list[list[Control]] = []


class Seat(Part):
    player: int
    name: str
    total: int
    is_mine: bool = False
    note: str = ""  # such as "computer standing in"
    role: str = ""
    held: int = 0  # cards or dice, face down
    said: str = ""
    played: list[Group] = []
    laid: list[Row] = []
    gain: int | None = None  # from the hand that has just ended
    forfeit: str = ""  # the same in words, where it is no gain to the player
    has_won: bool = False
    is_awaited: bool = False
    deadline: float = 0  # Unix seconds. 0: no clock is running


class Pick(Part):
    """Cards that make a move. Each place lists the positions in the hand that may fill it."""

    places: list[list[int]]
    data: str
    label: str = ""  # where the cards alone do not say what they would do


class Tap(Part):
    """A step of a move. It has `data` if the steps so far make one, and may also lead `further`."""

    label: str
    data: str = ""
    further: list["Tap"] = []


class Turn(Part):
    serial: int
    deadline: float = 0
    length: float = 0  # seconds
    pick_label: str = ""  # on the button that plays the picked cards
    picks: list[Pick] = []
    taps: list[Tap] = []  # all moves but the `picks`, if any of them has no control
    confirms_taps: bool = False  # the last tap is not enough to make the move
    hint: Control | None = None
    correction: Line = []  # in a lesson, the answer to cards that are no pick


# To the page


class Frame(Part):
    pass


class Words(Frame, tag="words"):
    """The page's own words. They come first, and again if the reader's language changes."""

    language: str
    words: dict[str, str]
    now: float  # the host's time, by which deadlines go


class Entered(Frame, tag="entered"):
    """What the page keeps in order to come back. It comes again when the table changes."""

    key: str = ""  # for this tab
    guest: str = ""  # for this browser. Empty: keep any that it has


class Faces(Frame, tag="faces"):
    """It comes before the first frame that shows them."""

    images: dict[str, str]  # `data:` addresses. A name begins with its shape and a bar
    labels: dict[str, str]  # for screen readers


class Door(Frame, tag="door"):
    lines: list[Line]
    button: str = ""  # with one, a name is asked for
    name: str = ""
    error: str = ""


class Home(Frame, tag="home"):
    name: str
    tables: list[Control]
    games: list[Panel]  # a title and a summary each
    menu: list[Control]


class Table(Frame, tag="table"):
    title: str
    subtitle: str
    phase: Literal["lobby", "hand", "result", "closed"]
    seats: list[Seat]  # in the order of play, from the viewer's own if they have one
    deal: str = ""  # it changes with each deal
    events: int = 0  # so far in this hand
    latest: list[Line] = []  # the last few of them
    effect: Literal["", "bomb", "reveal"] = ""  # of the last
    middle: Panel | None = None  # the lobby, what lies between the seats, or the last standings
    result: Panel | None = None  # the settlement
    notice: Line = []  # such as that the table is paused
    hand: list[Group] = []  # a `Pick` counts through all their cards, from 0
    picks_one: bool = False  # a tap picks a card in the place of another, and a second plays it
    prompt: list[Line] = []
    turn: Turn | None = None
    controls: list[list[Control]] = []  # under the thumb
    reactions: list[Control] = []
    menu: list[Control] = []


class Lesson(Frame, tag="lesson"):
    """A step of a guided hand. The page shows it in the place of its screen, until it is left."""

    table: Table


class Sheet(Frame, tag="sheet"):
    """An answer that takes room, such as the rules. It replaces any that is open."""

    panel: Panel
    image: str = ""  # a chart or a QR code, as a `data:` address
    link: str = ""  # to copy or share
    file: tuple[str, str] | None = None  # its name and text


class Hint(Frame, tag="hint"):
    line: Line
    move: Control  # the `data` of a pick, a tap or a control of the turn


class Because(Frame, tag="because"):
    faces: list[str]
    line: Line


class News(Frame, tag="news"):
    """Something to show briefly. With a `player`, it is what they say."""

    line: Line
    player: int = 0
    is_refusal: bool = False
    control: Control | None = None  # such as to agree with a vote


class Done(Frame, tag="done"):
    """It follows all else that the `Act` has led to."""

    id: str
    is_refused: bool = False
    closes_sheet: bool = False
