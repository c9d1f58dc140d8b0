"""Keeps each `locale/zh.po` in step with the strings in the source beside it.

    python -m tools.catalogues FOLDER [TRANSLATIONS.json]

adds new strings, drops unused ones, fills in any translations given as {"English": "中文"},
and prints the strings that still have none.
"""

import ast
import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

HEADER = "# Simplified Chinese. Model-written, and not reviewed by a native speaker."


def source_files(folder: Path) -> Iterator[Path]:
    """The folder's modules, without those of subfolders that have a catalogue of their own."""
    yield from sorted(folder.glob("*.py"))
    for child in sorted(folder.iterdir()):
        if child.is_dir() and not (child / "strings.py").exists():
            yield from source_files(child)


def templates(folder: Path) -> dict[str, str | None]:
    """Each template in the folder's source, with its plural form if it has one."""
    found: dict[str, str | None] = {}
    for path in source_files(folder):
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            name = ast.unparse(call.func)
            if name in ("_", "_.plural"):
                plural = ast.literal_eval(call.args[1]) if name == "_.plural" else None
                found[ast.literal_eval(call.args[0])] = plural
    return found


def translations(folder: Path) -> dict[str, str]:
    path = folder / "locale" / "zh.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and entry.string]
    return {e.id[0] if e.pluralizable else str(e.id): "".join(e.string or "") for e in entries}


def update(folder: Path, additions: Mapping[str, str]) -> list[str]:
    known = translations(folder) | dict(additions)
    catalogue = Catalog(locale="zh", fuzzy=False)
    wanted = templates(folder)
    for template, plural in wanted.items():
        chinese = known.get(template, "")
        entry = (
            catalogue.add((template, plural), (chinese,))
            if plural
            else catalogue.add(template, chinese)
        )
        entry.flags.clear()
    (folder / "locale").mkdir(exist_ok=True)
    with (folder / "locale" / "zh.po").open("wb") as file:
        fields = r"Content-Type: text/plain; charset=utf-8\nLanguage: zh\n"
        plurals = r"Plural-Forms: nplurals=1; plural=0;\n"
        file.write(f'{HEADER}\nmsgid ""\nmsgstr "{fields}"\n"{plurals}"\n\n'.encode())
        write_po(file, catalogue, width=0, omit_header=True)
    return [template for template in wanted if not known.get(template)]


if __name__ == "__main__":
    given = json.loads(Path(sys.argv[2]).read_bytes()) if len(sys.argv) > 2 else {}
    for missing in update(Path(sys.argv[1]), given):
        print(json.dumps(missing, ensure_ascii=False))
