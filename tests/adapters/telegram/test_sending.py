import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from telegram import MessageEntity

from adapters.telegram import formatting
from bot.chat import (
    Attachment,
    AttachmentRefused,
    Button,
    ChatMoved,
    DeliveryError,
    Message,
    MessageGone,
    Place,
    Rejected,
    SlowDown,
    ThreadClosed,
    Unreachable,
)
from games.text import Span
from tests.support.recording_host import text
from tests.support.telegram.adapter import picture, place, serving
from tests.support.telegram.limits import styled_runs

LIVE = {"mention", "bot_command", "url", "hashtag"}


async def shown(platform, chat, *spans):
    await platform.send(place(chat), Message(spans), "key")
    return chat.messages[-1]


async def test_styles_land_on_their_text_after_wide_characters(platform, group, mei):
    message = await shown(
        platform,
        group,
        Span("🀄𠮷 "),
        Span("水鱼🐟", "bold"),
        Span(" by "),
        Span("21:30", "time", "1800000000"),
        Span(" "),
        Span("split 9S KH", "code"),
        Span("Mei", "mention", f"telegram:{mei.id}"),
        Span(" Jon", "mention", f"discord:{mei.id}"),
    )
    assert message.text == "🀄𠮷 水鱼🐟 by 21:30 split 9S KHMei Jon"
    assert message.styled == (
        ("bold", "水鱼🐟"),
        ("date_time", "21:30"),
        ("code", "split 9S KH"),
        ("text_mention", "Mei"),
    )
    assert message.pinged == (mei,)


@pytest.mark.parametrize(
    "name",
    ["@everyone", "/end", "/end@paizhuo_bot", "evil.com", "https://t.me/other_bot?start=x", "#tag"],
)
async def test_a_name_does_not_go_live(platform, group, name):
    assert {kind for kind, _ in styled_runs(name, [])} & LIVE
    for span in (Span(name), Span(name, "bold"), Span(name, "mention", "discord:1")):
        message = await shown(platform, group, Span("Waiting for "), span, Span(" · 40 s"))
        assert message.text == f"Waiting for {name} · 40 s"
        assert not {kind for kind, _ in message.styled} & LIVE


@given(
    st.lists(st.sampled_from([*"@/#.:_ a9水🐟\n", "end", "com", "http://", "t.me"]), max_size=12)
)
@example(["http://", "水"])
def test_no_text_goes_live(parts):
    typed = "".join(parts)
    entities = [entity.to_dict() for entity in formatting.entities([Span(typed)])]
    assert not {kind for kind, _ in styled_runs(typed, entities)} & LIVE


@pytest.mark.parametrize(
    "live", ["tg://x", "a.io", "1.2.3.4", "@ab", "/x", "#1a", "$usd", "+12345678 9"]
)
def test_each_kind_of_live_text_is_set_as_code(live):
    entity = MessageEntity("code", offset=4, length=len(live))
    assert formatting.entities([Span(f"Hi, {live} wins")]) == [entity]


@pytest.mark.parametrize("name", ["_a_", "**", "`", "<b", "[x](y)", "9w/3b", "3.5"])
async def test_markup_in_a_name_is_text(platform, group, name):
    message = await shown(platform, group, Span(name), Span(" wins", "bold"))
    assert (message.text, message.styled) == (f"{name} wins", (("bold", " wins"),))


async def test_our_own_commands_and_links_can_be_tapped(platform, host, group):
    link = f"{host.link}ABC-123"
    message = await shown(
        platform,
        group,
        Span("/join", "code"),
        Span(" or "),
        Span(link, "link"),
        Span(" or "),
        Span("/join X", "code"),
    )
    assert message.styled == (("bot_command", "/join"), ("url", link), ("code", "/join X"))


async def test_past_a_hundred_entities_bold_gives_way(platform, group):
    message = await shown(platform, group, *[Span("a", "bold"), Span(" ")] * 120, Span("@everyone"))
    assert message.styled[-1] == ("code", "@everyone")


async def test_buttons_topic_and_silence(server, platform, host, group):
    topic = server.thread(group, "Cards")
    rows = ((Button("Deal", "d", primary=True), Button("Open", url=f"{host.link}x")),)
    await platform.send(place(topic), text("Lobby", buttons=rows, silent=True), "key")
    (message,) = topic.messages
    assert (message.rows, message.silent, group.messages) == (rows, True, [])


async def test_an_edit_makes_the_message_equal(platform, mei):
    here, rows = place(mei.dm), ((Button("Go", "g"),),)
    number = await platform.send(here, text("one", buttons=rows), "key")
    (message,) = mei.dm.messages
    record = Attachment("table.jsonl", b"{}")
    for wanted in (
        text("one", buttons=rows),  # "not modified" is success
        text("two"),
        text("three", buttons=rows, attachment=picture("red")),
        text("四", attachment=picture("blue")),
        text("five", attachment=record),
    ):
        await platform.edit(here, number, wanted)
        assert (message.text, message.rows) == (wanted.text, wanted.buttons)
        assert message.attachment == wanted.attachment
    with pytest.raises(MessageGone):
        await platform.edit(here, number, text("a file cannot become text"))


@pytest.mark.parametrize("attachment", [picture(), Attachment("table.jsonl", b"{}")])
async def test_attachments_keep_their_caption(platform, group, attachment):
    await platform.send(place(group), Message((Span("手牌", "bold"),), (), attachment), "key")
    (message,) = group.messages
    assert (message.attachment, message.styled) == (attachment, (("bold", "手牌"),))


async def test_an_unchanged_picture_is_uploaded_once(server, platform, mei):
    here = place(mei.dm)
    number = await platform.send(here, text("one", attachment=picture()), "key")
    for caption in ("two", "three"):
        await platform.edit(here, number, text(caption, attachment=picture()))
    assert (mei.dm.text, server.uploads) == ("three", 1)
    server.amend(mei.dm.messages[0], attachment=picture("blue"))  # the stand-in forgets the file
    await platform.edit(here, number, text("four", attachment=picture()))
    assert (mei.dm.messages[0].attachment, server.uploads) == (picture(), 2)


async def test_a_group_that_forbids_attachments_refuses_only_them(server, platform, group):
    group.forbids_photos = group.forbids_files = True
    number = await platform.send(place(group), text("one"), "key")
    for attachment in (picture(), Attachment("table.jsonl", b"{}")):
        with pytest.raises(AttachmentRefused):
            await platform.send(place(group), text("two", attachment=attachment), "key")
    with pytest.raises(AttachmentRefused):
        await platform.edit(place(group), number, text("two", attachment=picture()))
    assert (server.calls["send"], server.calls["edit"]) == (3, 1)


async def test_a_picture_is_not_edited_as_text(server, host, mei):
    here, shown = place(mei.dm), text("one", buttons=((Button("Go", "g"),),), attachment=picture())
    async with serving(server, host) as platform:
        before_restart = await platform.send(here, shown, "key")
    async with serving(server, host) as platform:
        await mei.press(mei.dm.messages[0], "Go")
        sent = await platform.send(here, shown, "key")
        edited = await platform.send(here, text("words"), "key")
        await platform.edit(here, edited, shown)
        for number in (before_restart, sent, edited):
            with pytest.raises(MessageGone):
                await platform.edit(here, number, text("words"))
    assert server.calls["edit"] == 1


async def test_deleting_is_forgiving(platform, group):
    number = await platform.send(place(group), text("board"), "key")
    await platform.delete(place(group), number)
    await platform.delete(place(group), number)
    assert group.messages == []
    with pytest.raises(MessageGone):
        await platform.edit(place(group), number, text("again"))


async def test_a_message_too_old_to_delete_loses_its_buttons(platform, group):
    number = await platform.send(place(group), text("old", buttons=((Button("Go", "g"),),)), "k")
    group.messages[0].raw["date"] -= 49 * 3600
    await platform.delete(place(group), number)
    assert [(m.text, m.rows) for m in group.messages] == [("old", ())]


@pytest.mark.parametrize("old", [[0], [0, 1, 2], [7], range(16)])
async def test_the_rest_of_a_batch_goes_without_those_that_are_too_old(platform, group, old):
    for count in range(16):
        await platform.send(place(group), text(str(count), buttons=((Button("Go", "g"),),)), "k")
    for count in old:
        group.messages[count].raw["date"] -= 3 * 86400
    await platform.delete(place(group), *[message.id for message in reversed(group.messages)])
    assert [(m.text, m.rows) for m in group.messages] == [(str(count), ()) for count in old]


async def test_closed_chats_are_unreachable(server, platform, group):
    group.closed = True
    newcomer = server.user("Jon", reachable=False)
    for where in (place(newcomer.dm), place(group), Place("telegram", "-1")):
        with pytest.raises(Unreachable):
            await platform.send(where, text("hello"), "key")


async def test_a_closed_topic_closes_nothing_else(server, platform, group):
    topic = server.thread(group, "Closed")
    topic.closed = group.general_closed = True
    for where in (place(topic), place(group), Place("telegram", group.id, "999")):
        with pytest.raises(ThreadClosed):
            await platform.send(where, text("hello"), "key")


async def test_a_migrated_group_gives_its_new_id(server, platform, mei):
    group = server.group("Small", basic=True)
    old = place(group)
    await server.migrate(group, mei, announced=False)
    with pytest.raises(ChatMoved) as moved:
        await platform.send(old, text("hello"), "key")
    assert moved.value.chat == group.id != old.chat


async def test_the_twenty_first_call_of_a_minute_must_wait(server, platform, group):
    server.flood_limits = True
    number = await platform.send(place(group), text("0"), "key")
    for count in range(1, 20):
        await platform.edit(place(group), number, text(str(count)))
    with pytest.raises(SlowDown) as slow:
        await platform.send(place(group), text("20"), "key")
    assert 1 <= slow.value.seconds <= 60


@pytest.mark.parametrize(("fault", "posted"), [("server_error", 0), ("lost_answer", 1)])
async def test_passing_faults_ask_for_a_retry(server, platform, group, caplog, fault, posted):
    caplog.set_level("DEBUG")
    server.inject(fault, call="send")
    with pytest.raises(DeliveryError) as failure:
        await platform.send(place(group), text("9♠ K♥"), "key")
    assert (type(failure.value), len(group.messages)) == (DeliveryError, posted)
    told = str(failure.value) + caplog.text
    assert server.token.partition(":")[2] not in told and "9♠" not in told


async def test_the_limits_in_the_traits_are_the_real_ones(server, platform, group):
    traits = platform.traits
    rows = ((Button("x", "d" * 64),) * traits.buttons_per_row,) * traits.button_rows
    full = "🐟" * (traits.text_limit // platform.measure([Span("🐟")]))
    await platform.send(place(group), text(full, buttons=rows), "key")
    await platform.send(place(group), text("x" * traits.caption_limit, attachment=picture()), "k")
    with pytest.raises(Rejected):
        await platform.send(place(group), text(full + "x"), "key")
    assert server.violations.pop() == "sendMessage: Bad Request: message is too long"


@pytest.mark.parametrize("hides_members", [False, True])
async def test_admins_are_known(server, platform, group, mei, hides_members):
    group.admins.add(mei)
    group.hides_members = hides_members
    assert await platform.is_admin(place(group), mei.id)
    assert not await platform.is_admin(place(group), server.user("Jon").id)
    assert not await platform.is_admin(place(mei.dm), mei.id)
