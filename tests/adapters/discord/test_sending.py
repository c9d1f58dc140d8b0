import asyncio

import pytest

from adapters.discord.failures import describe
from bot.chat import (
    Answer,
    Attachment,
    AttachmentRefused,
    Button,
    DeliveryError,
    Message,
    MessageGone,
    Rejected,
    SlowDown,
    ThreadClosed,
    Unreachable,
)
from games.text import Span
from tests.support.discord.adapter import place, platform_for, serving
from tests.support.recording_host import text

PICTURE = Attachment("hand-1.png", b"\x89PNG one")
BUTTONS = ((Button("Join", "j", primary=True), Button("Rules", url="https://example.com/r")),)


async def test_a_message_arrives_with_all_its_parts(platform, group, mei, server):
    jon = server.user("Jon")
    spans = (
        Span("Mei", "mention", f"discord:{mei.id}"),
        Span(f" <@{jon.id}> "),
        Span("go", "bold"),
    )
    sent = await platform.send(place(group), Message(spans, BUTTONS, PICTURE, silent=True), "k")
    [message] = group.messages
    assert (message.id, message.text) == (sent, f"@Mei <@{jon.id}> go")
    assert (message.rows, message.attachment) == (BUTTONS, PICTURE)
    assert (message.pinged, message.silent) == ((mei,), True)


async def test_an_edit_adds_and_removes_parts(platform, group):
    sent = await platform.send(place(group), text("one"), "k")
    [message] = group.messages
    await platform.edit(place(group), sent, text("two", buttons=BUTTONS, attachment=PICTURE))
    assert (message.text, message.rows, message.attachment) == ("two", BUTTONS, PICTURE)
    await platform.edit(place(group), sent, text("three"))
    assert (message.text, message.rows, message.attachment) == ("three", (), None)


async def test_an_unchanged_picture_is_uploaded_once(platform, group, server):
    sent = await platform.send(place(group), text("one", attachment=PICTURE), "k")
    await platform.edit(place(group), sent, text("two", attachment=PICTURE))
    assert (group.text, group.messages[0].attachment, server.uploads) == ("two", PICTURE, 1)


async def test_a_picture_that_another_worker_changed_is_put_back(platform, group, server, host):
    sent = await platform.send(place(group), text("one", attachment=PICTURE), "k")
    async with serving(server, host) as other:
        await other.edit(place(group), sent, text("two", attachment=Attachment("b.png", b"b")))
    await platform.edit(place(group), sent, text("three", attachment=PICTURE))
    assert group.messages[0].attachment == PICTURE


async def test_the_largest_message_is_accepted(platform, group):
    rows = tuple(tuple(Button("字" * 99, f"{r}{c}".ljust(64)) for c in range(5)) for r in range(5))
    span = Span("*" * 1000)
    assert platform.measure([span]) == platform.traits.text_limit
    await platform.send(place(group), Message((span,), rows), "k" * 25)
    assert group.text == span.text
    assert [button.label for button in group.messages[0].buttons] == ["字" * 79 + "…"] * 25


async def test_a_retry_after_a_lost_answer_posts_once(platform, group, server):
    server.inject("lost_answer", call="send")
    with pytest.raises(DeliveryError) as failure:
        await platform.send(place(group), text("once"), "row-1")
    assert failure.type is DeliveryError
    sent = await platform.send(place(group), text("once"), "row-1")
    assert [message.id for message in group.messages] == [sent]


async def test_a_dm_channel_is_opened_once_across_restarts(server, host, mei):
    for run in "ab":
        async with serving(server, host) as platform:
            await platform.send(place(mei.dm), text(run), run)
            await platform.send(place(mei.dm), text(run), run * 2)
    assert (mei.dm.text, server.calls["open_dm"]) == ("a\na\nb\nb", 1)


async def test_opening_dm_channels_counts_towards_the_overall_limit(server, host):
    server.flood_limits = True
    async with serving(server, host, pacing=True) as platform, asyncio.TaskGroup() as sending:
        await asyncio.sleep(1)  # logging in took calls too
        for number in range(60):
            sending.create_task(
                platform.send(place(server.user("Jon").dm), text("hi"), str(number))
            )
            await asyncio.sleep(1 / platform.traits.calls_per_second)
    assert (server.calls["send"], server.flood_refusals) == (60, 0)


async def test_a_dm_channel_of_an_earlier_bot_is_replaced(platform, host, mei):
    host.private_channels[mei.id] = "1234"
    await platform.send(place(mei.dm), text("hello"), "k")
    assert (mei.dm.text, host.private_channels) == ("hello", {mei.id: mei.dm.id})


async def refusal(platform, chat, message):
    with pytest.raises(DeliveryError) as failure:
        await platform.send(place(chat), message, "k")
    return failure.type


async def updated(server, chat, **changes):
    """Returns once the bot has heard of the change."""
    server.update(chat, **changes)
    jon = server.user("Jon")
    await jon.command(jon.dm, "/help")


async def test_closed_chats_are_unreachable_and_not_tried_again(platform, server, group):
    shy, left, hidden = server.user("Ada", reachable=False), server.group("A"), server.group("B")
    server.remove_bot(left)
    hidden.hidden = True
    await updated(server, group, closed=True)
    for chat in (shy.dm, group, left, hidden):
        assert await refusal(platform, chat, text("9♠ K♥", attachment=PICTURE)) is Unreachable
    assert server.calls["send"] == 4


@pytest.mark.parametrize(("code", "alerts"), [(20026, 1), (40004, 1), (340002, 0)])
async def test_a_dm_that_is_forbidden_for_any_reason_is_unreachable(
    platform, server, mei, caplog, code, alerts
):
    server.dm_refusal = code
    assert await refusal(platform, mei.dm, text("9♠ K♥", attachment=PICTURE)) is Unreachable
    assert [str(code) in record.getMessage() for record in caplog.records] == [True] * alerts


async def test_an_old_message_that_takes_no_more_edits_is_posted_anew(platform, server, group):
    sent = await platform.send(place(group), text("one"), "a")
    server.skip(3601)
    server.old_edits_left = 0
    with pytest.raises(MessageGone):
        await platform.edit(place(group), sent, text("two"))


async def test_a_closed_thread_closes_nothing_else(platform, server, group):
    locked, deleted = server.thread(group, "old"), server.thread(group, "gone")
    locked.locked = True
    del server.channels[deleted.id]
    for thread in (locked, deleted, server.thread(group, "ours", private=True)):
        assert await refusal(platform, thread, text("hello")) is ThreadClosed


async def test_a_read_only_channel_does_not_close_its_threads(platform, server, group):
    await updated(server, group, read_only=True)
    assert await refusal(platform, group, text("hello")) is Unreachable
    await updated(server, server.thread(group, "table"))
    assert await refusal(platform, group, text("hello")) is ThreadClosed


async def test_without_the_right_to_attach_files_only_they_are_refused(platform, server, group):
    sent = await platform.send(place(group), text("one"), "a")
    await updated(server, group, files_allowed=False)
    assert await refusal(platform, group, text("two", attachment=PICTURE)) is AttachmentRefused
    with pytest.raises(AttachmentRefused):
        await platform.edit(place(group), sent, text("two", attachment=PICTURE))
    assert (server.calls["send"], server.calls["edit"]) == (2, 1)


async def test_no_edit_is_tried_while_a_thread_is_known_to_be_archived(platform, server, group):
    thread = server.thread(group, "table")
    sent = await platform.send(place(thread), text("one"), "a")
    await updated(server, thread, archived=True)
    with pytest.raises(MessageGone):
        await platform.edit(place(thread), sent, text("two"))
    await platform.edit(
        place(thread), await platform.send(place(thread), text("2"), "b"), text("3")
    )
    assert (thread.text, server.calls["edit"]) == ("one\n3", 1)


async def test_an_archived_thread_takes_a_new_message_but_no_edit(platform, server, group):
    thread = server.thread(group, "table")
    sent = await platform.send(place(thread), text("one"), "a")
    thread.archived = True
    with pytest.raises(MessageGone):
        await platform.edit(place(thread), sent, text("two"))
    await platform.send(place(thread), text("two"), "b")
    assert (thread.text, group.text) == ("one\ntwo", "")


async def test_a_deleted_message_cannot_be_edited_but_can_be_deleted_again(platform, group):
    sent = await platform.send(place(group), text("one"), "k")
    for _ in range(2):
        await platform.delete(place(group), sent)
    assert group.messages == []
    with pytest.raises(MessageGone):
        await platform.edit(place(group), sent, text("two"))


@pytest.mark.parametrize("seconds", [0.25, 600])
async def test_a_429_is_handed_back_and_holds_up_no_other_chat(platform, server, group, seconds):
    server.inject("slow_down", seconds=seconds)
    with pytest.raises(SlowDown) as failure:
        await platform.send(place(group), text("one"), "a")
    assert (failure.value.seconds, server.calls["send"]) == (seconds, 1)
    await platform.send(place(server.group("Other")), text("two"), "b")


async def test_a_delete_that_must_wait_is_not_taken_as_done(platform, server, group):
    sent = await platform.send(place(group), text("one"), "a")
    server.inject("slow_down", call="delete")
    with pytest.raises(SlowDown):
        await platform.delete(place(group), sent)


async def test_during_a_global_429_no_call_is_made(platform, server, group):
    server.slow_down_everywhere = True
    server.inject("slow_down", seconds=600)
    for chat in (group, server.group("Other")):
        assert await refusal(platform, chat, text("one")) is SlowDown
    assert server.calls["send"] == 1


async def test_a_server_error_may_pass_but_a_bad_message_never_will(platform, server, group):
    server.inject("server_error")
    server.error_status = 502  # which the library would try again by itself
    with pytest.raises(DeliveryError) as failure:
        await platform.send(place(group), text("one"), "a")
    assert failure.type is DeliveryError
    with pytest.raises(Rejected):
        await platform.send(place(group), text("x" * 2001), "b")
    assert "2000" in server.violations.pop()


async def test_a_revoked_token_is_not_hammered(platform, server, group):
    server.token = "another"
    with pytest.raises(SlowDown):
        await platform.send(place(group), text("one"), "a")


async def test_sending_before_logging_in_may_be_tried_again(server, group):
    platform = platform_for(server)
    with pytest.raises(DeliveryError, match="not logged in"):
        await platform.send(place(group), text("one"), "a")
    await platform.close()


async def test_an_edit_by_token_that_outlasts_the_session_may_be_tried_again(
    platform, server, host, group, mei
):
    host.answer = Answer()
    sent = await platform.send(place(group), text("one", buttons=BUTTONS), "a")
    await mei.press(group.messages[0], "Join")
    await platform.edit(place(group), sent, text("two"))
    assert group.messages[0].changed_through == "token"
    async with server.down("503"):
        editing = asyncio.create_task(platform.edit(place(group), sent, text("three")))
        await asyncio.sleep(0.2)  # the library now waits to try again
        await platform.close()
        with pytest.raises(DeliveryError):
            await editing


async def test_a_channels_own_limit_is_kept(platform, server, group):
    server.flood_limits = True
    for number in "012345":
        await platform.send(place(group), text(number), number)
    assert (group.text, server.flood_refusals) == ("0\n1\n2\n3\n4\n5", 0)


def test_an_errors_own_text_is_not_passed_on():
    assert "secret" not in describe(OSError("https://host/webhooks/1/secret"))
