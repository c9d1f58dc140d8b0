"""Wording that is kept in a file, so that a change shows as a diff. REWRITE=1 rewrites the file."""

import os
import re
from pathlib import Path

from games.text import plain


def assert_is_as_stored(text, stored):
    if os.environ.get("REWRITE"):
        stored.write_text(text, encoding="utf-8")
    assert text == stored.read_text(encoding="utf-8")


def assert_playthrough_is_as_stored(lines, language, test_file):
    text = "".join(plain(line, language) + "\n" for line in lines)
    assert_is_as_stored(text, Path(test_file).with_name(f"playthrough.{language}.txt"))


def assert_transcript_is_as_stored(server, stored):
    # A picture's name holds a digest, which differs between builds of the drawing library.
    assert_is_as_stored(re.sub(r"<cards-\w+\.png>", "<picture>", server.transcript()), stored)
