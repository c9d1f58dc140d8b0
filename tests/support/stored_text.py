"""Wording that is kept in a file, so that a change shows as a diff. REWRITE=1 rewrites the file."""

import os
from pathlib import Path

from games.text import plain


def assert_playthrough_is_as_stored(lines, language, test_file):
    text = "".join(plain(line, language) + "\n" for line in lines)
    stored = Path(test_file).with_name(f"playthrough.{language}.txt")
    if os.environ.get("REWRITE"):
        stored.write_text(text, encoding="utf-8")
    assert text == stored.read_text(encoding="utf-8")
