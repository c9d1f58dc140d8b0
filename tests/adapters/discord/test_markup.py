import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.discord.markup import markdown, measure, mentioned
from games.text import Span
from tests.support.discord.markdown import read

PIECES = [*"\\*_~`|<>[]():/@#-+.1 a\n五😀", "**", "||", "```", "](", "https://", "@everyone"]
PIECES += ["<@7>", "<t:5:R>", ":smile:", "-# ", "1. ", "> "]
TYPED = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
SPANS = st.lists(
    st.builds(Span, TYPED, st.sampled_from(["", "bold", "code"]))
    | st.builds(Span, TYPED, st.just("mention"), st.just("telegram:7")),
    max_size=5,
)


@settings(max_examples=1000)
@given(SPANS)
def test_any_text_shows_as_written_and_within_its_measure(spans):
    content = markdown(spans)
    shown = read(content, {"7": "Jon"})
    assert shown.text == "".join(span.text for span in spans)
    assert {style for style, _ in shown.styled} <= {"bold", "code"}
    assert len(content.encode("utf-16-le")) // 2 <= measure(spans)


@pytest.mark.parametrize(
    "name",
    ["_a_", "**a**", "`a`", "||a||", "[a](b)", "<@7>", "@everyone", "# a", "1. a", ":smile:"],
)
def test_a_name_that_would_be_markup_leaves_the_rest_formatted(name):
    assert read(name, {}).text != name or read(name, {}).styled
    content = markdown([Span(f"{name} and "), Span(name, "bold"), Span(" "), Span("9S", "code")])
    assert read(content, {}) == (f"{name} and {name} 9S", (("bold", name), ("code", "9S")))


def test_ordinary_lines_are_not_escaped():
    line = "Jon: 5♥ 3♦ (8) | 2♠ 4♣ (6) · -3, then /join. Hand #2 [R] ends at 12:30."
    assert markdown([Span(line)]) == line


def test_times_and_mentions_use_discords_own_forms():
    spans = [
        Span("Mei", "mention", "discord:1180000000000000042"),
        Span("Jon", "mention", "telegram:7"),
        Span("", "time", "1800000000"),
    ]
    assert markdown(spans) == "<@1180000000000000042>Jon<t:1800000000:f>"
    assert mentioned(spans) == {1180000000000000042}
    assert measure(spans) == len(markdown(spans))


def test_a_countdown_has_the_time_of_day_beside_it():
    spans = [Span("⏱ 0:45", "countdown", "1800000000")]
    assert markdown(spans) == "<t:1800000000:R> (<t:1800000000:T>)"
    assert measure(spans) == len(markdown(spans))
