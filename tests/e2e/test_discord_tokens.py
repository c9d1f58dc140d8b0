"""A pressed message is changed through the press's token, which costs none of the allowance."""

import pytest

from tests.support.players import move_buttons, open_table, prompt_for

pytestmark = pytest.mark.parametrize("platform", ["discord"])


@pytest.mark.parametrize(("is_refused", "route"), [(False, "token"), (True, "channel")])
async def test_a_pressed_message_is_edited_and_deleted(
    server, host, group, users, is_refused, route
):
    mei, jon = users
    await open_table(server, group, users, "/play wind turn=10m")
    prompt = await server.until(lambda: prompt_for(mei))
    server.interactions.refuses_tokens = is_refused

    await mei.press(prompt, move_buttons(prompt)[0])
    await server.until(lambda: not move_buttons(prompt))
    assert prompt.changed_through == route

    await mei.command(mei.dm, "/hand")  # posts it anew
    await server.until(lambda: prompt.deleted)
    assert prompt.changed_through == route
    assert server.refusals[50027] == is_refused  # a refused token is not tried again
    await server.until(lambda: prompt_for(jon))
