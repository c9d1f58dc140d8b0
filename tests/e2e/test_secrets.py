"""All that is sent during a hand, held against the deal that the records later show."""

import re

from games.cards import show
from tests.support.players import open_table, refereed_hands

CARD = re.compile(r"(?<![^\W_])(?:10|[2-9AJQK])(?:[♠♥♣♦]|[SHCD](?![^\W_]))")  # shown, or stored


async def test_asking_in_mid_hand_shows_nobody_a_card_but_their_own(server, host, group, users):
    mei, jon, eve = *users, server.user("Eve")
    sights = []  # (its one reader or None, its text and buttons, its file)

    def keep(message):
        words = " ".join([message.text, *(f"{b.label} {b.data} {b.url}" for b in message.buttons)])
        sights.append((message.only_for or message.chat.owner, words, message.attachment))

    async def ask(user, line, answer):
        start = len(sights)
        await user.command(group, line)
        await server.until(lambda: any(answer in words for _, words, _ in sights[start:]))

    server.watchers.append(keep)
    await eve.command(eve.dm, "/help")
    await open_table(server, group, users, "/play wind draw=on hands=2 turn=10m")
    await ask(jon, "/move quit", "hand 2 of 2")  # a hand to replay, with no card made public
    await server.until(lambda: all(chat.find("hand 2") for chat in (group, mei.dm, jon.dm)))
    for user, hand, hint in (
        (mei, "Your cards:", "nothing to decide"),
        (jon, "Your cards:", "💡"),
        (eve, "not at this table", "not at this table"),
    ):
        await ask(user, "/table", "Waiting for Jon")
        await ask(user, "/hand", hand)
        await ask(user, "/hint", hint)
        await ask(user, "/replay", "step 1 of")
        await ask(user, "/replay 2", "Give a finished hand")
        await ask(user, "/verify", "once the table closes")
    server.watchers.remove(keep)
    await jon.command(group, "/move quit")
    await server.until(lambda: group.find(button="Rematch"))

    first, second = await refereed_hands(host)
    for reader, own in (
        (mei, first["hands"][0] + second["hands"][1]),  # the lead goes round
        (jon, first["hands"][1] + second["hands"][0]),
        (eve, []),
        (None, []),
    ):
        read = " ".join(words for to, words, _ in sights if to is reader)
        assert set(CARD.findall(read)) <= set(show(own).split())
        assert bool(CARD.search(read)) == bool(own)
        assert first["proof"]["secret"] not in read  # the stock follows from it
    assert all(to in users and "Your cards:" in words for to, words, file in sights if file)
