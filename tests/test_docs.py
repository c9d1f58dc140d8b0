"""The docs point at things that exist."""

import re

import pytest

from bot.commands.catalogue import COMMANDS
from tests.support.shared import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#([^)\s]+)", read(page))
    assert [
        (to, name) for to, name in links if name not in anchors(page.parent / (to or page))
    ] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_chat_command_is_documented():
    page = read(ROOT / "docs" / "commands.md")
    assert [spec.name for spec in COMMANDS if not re.search(rf"`/{spec.name}\b", page)] == []
