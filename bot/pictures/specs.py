"""What a picture shows, as plain data that the outbox can store. Importing it loads no Pillow."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from games.presentation import Face, Group, Row
from games.text import plain

PictureSpec: TypeAlias = dict[str, Any]


def cards_spec(rows: Sequence[Row], language: str) -> PictureSpec:
    return {
        "kind": "cards",
        "rows": [
            {
                "label": plain(row.label, language),
                "groups": [
                    {"caption": plain(group.caption, language), "faces": group.faces}
                    for group in row.groups
                ],
            }
            for row in rows
        ],
    }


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
