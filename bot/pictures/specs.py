"""What a picture shows, as plain data that the outbox can store. Importing it loads no Pillow."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from games.presentation import Face, Group, Row
from games.scripts import TRADITIONAL, to_traditional
from games.text import Text, plain

PictureSpec: TypeAlias = dict[str, Any]


class Placing(NamedTuple):
    place: int
    name: Text
    score: int
    has_won: bool


class Standings(NamedTuple):
    title: Text
    placings: Sequence[Placing]


def cards_spec(rows: Sequence[Row], language: str, audience: str = "") -> PictureSpec:
    return {
        "kind": "cards",
        "rows": [
            {
                "label": plain(row.label, language, audience),
                "groups": [
                    {
                        "caption": plain(group.caption, language, audience),
                        "faces": [as_read(face, language) for face in group.faces],
                    }
                    for group in row.groups
                ],
            }
            for row in rows
        ],
    }


def as_read(face: Face, language: str) -> Face:
    """A long card's corner is for those who cannot read its name."""
    if language == "en" or face.shape != "long" or not face.name:
        return face
    name = to_traditional(face.name) if language == TRADITIONAL else face.name
    return face._replace(corner="", name=name)


def rows_of(spec: PictureSpec) -> list[Row]:
    """The rows of a `cards_spec`, which may have been through JSON."""
    return [
        Row(
            tuple(
                Group(tuple(Face(*face) for face in group["faces"]), group["caption"])
                for group in row["groups"]
            ),
            row["label"],
        )
        for row in spec["rows"]
    ]


def chart_spec(title: str, totals: Mapping[str, Sequence[int]]) -> PictureSpec:
    """Running totals by label, one value per hand. Labels start with the rank in the text: `1.`"""
    return {"kind": "chart", "title": title, "lines": list(totals.items())}


def standings_spec(standings: Standings, language: str, audience: str = "") -> PictureSpec:
    lines = [
        line._replace(name=plain(line.name, language, audience)) for line in standings.placings
    ]
    return {"kind": "standings", "title": plain(standings.title, language), "lines": lines}
