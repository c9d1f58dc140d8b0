from pathlib import Path

import pytest

import games
from games.strings import _
from games.text import Catalogue, Span, excerpt, fold, join, plain, render
from tools.catalogues import templates, translations


@pytest.fixture
def catalogue(tmp_path):
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale" / "zh.po").write_text(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: zh\\n"\n\n'
        'msgid "{a} pays {b}"\nmsgstr "**{b}** 收到 {a} 的"\n\n'
        'msgid "{n} card"\nmsgid_plural "{n} cards"\nmsgstr[0] "{n} 张"\n',
        encoding="utf-8",
    )
    return Catalogue(str(tmp_path / "strings.py"))


def test_only_a_template_carries_markup():
    name = "**{name}** `x`"
    assert render(_("**{name}** typed `{move}`.", name=name, move="a**b"), "en") == [
        Span(name, "bold"),
        Span(" typed "),
        Span("a**b", "code"),
        Span("."),
    ]


def test_nested_text_takes_the_style_around_it_and_a_span_keeps_its_own():
    mention = Span("Mei", "mention", "discord:1")
    text = _("**{inner}** {who}", inner=join([1, "b", _("`c`")], "-"), who=mention)
    assert render(text, "en") == [Span("1-b-", "bold"), Span("c", "code"), Span(" "), mention]


@pytest.mark.parametrize(
    ("payee", "payer", "line"),
    [
        ("小明", "阿花", "小明收到阿花的"),
        ("Mei", "阿花2", "Mei 收到阿花2 的"),
        ("李 四", "", "李 四收到  的"),
        (Span("小明", "mention", "discord:1"), join(["千字", "红花"]), "小明 收到千字 红花的"),
    ],
)
def test_a_chinese_name_has_no_spaces_round_it(catalogue, payee, payer, line):
    text = catalogue("{a} pays {b}", a=payer, b=payee)
    assert plain(text, "zh") == "".join(span.text for span in render(text, "zh")) == line


def test_a_phrase_is_translated_when_it_is_read(catalogue):
    text = catalogue("{a} pays {b}", a="Mei", b=catalogue.plural("{n} card", "{n} cards", 2))
    assert plain(text) == "Mei pays 2 cards"
    assert render(text, "zh") == [Span("2 张", "bold"), Span("收到 Mei 的")]


@pytest.mark.parametrize(("count", "english"), [(0, "0 cards"), (1, "1 card"), (2, "2 cards")])
def test_plurals(catalogue, count, english):
    text = catalogue.plural("{n} card", "{n} cards", count)
    assert (plain(text), plain(text, "zh")) == (english, f"{count} 张")


def test_english_stands_in_for_a_missing_string_or_language(catalogue):
    assert plain(catalogue("Unknown"), "zh") == "Unknown"
    assert plain(catalogue("{a} pays {b}", a=1, b=2), "fr") == "1 pays 2"


def test_fold():
    assert fold("\ufeff ＰＬＡＹ\u3000５♥\ufe0f\t\n 5\u200bS ") == "play 5♥ 5s"


def test_an_excerpt_is_short_and_printable():
    assert excerpt("a\nb\x1b\ud800") == "a?b??"
    assert excerpt("x" * 30) == "x" * 30
    assert excerpt("x" * 31) == "x" * 30 + "…"


@pytest.mark.parametrize(
    "folder",
    sorted(path.parent for path in Path(games.__file__).parent.rglob("strings.py")),
    ids=lambda folder: folder.name,
)
def test_every_string_of_the_games_has_its_chinese(folder):
    assert set(templates(folder)) == set(translations(folder))
