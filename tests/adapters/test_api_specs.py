"""Where the published API descriptions are at hand, the stand-ins check each call against them."""

import pytest
from jsonschema_rs import Draft202012Validator

from tests.support.discord import DiscordStandIn, payloads, rules
from tests.support.shared import shared_file
from tests.support.telegram import TelegramStandIn, spec


@pytest.mark.parametrize("stand_in", [DiscordStandIn, TelegramStandIn])
def test_calls_are_checked_against_the_spec(stand_in):
    shared_file(stand_in.spec_file)
    assert stand_in().check_spec


def test_discords_stand_in_refuses_what_the_spec_refuses_and_answers_as_it_says():
    route = "/channels/{channel_id}/messages"
    assert rules.spec_problems("POST", route, {"content": "fine"}) == []
    assert rules.spec_problems("POST", route, {"components": [{"type": 1, "components": [{}]}]})
    schema = {"$ref": "#/components/schemas/MessageResponse", **rules.spec()}
    message = payloads.message("1", DiscordStandIn().group("Friday Night"), payloads.BOT)
    Draft202012Validator(schema).validate(message)


def test_telegrams_stand_in_refuses_what_the_spec_refuses():
    assert spec.request_faults("sendMessage", {"chat_id": 1, "text": "fine"}) == []
    assert spec.request_faults("sendMessage", {"chat_id": 1}) == ["sendMessage lacks text"]
