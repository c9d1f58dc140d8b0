"""Short fault runs, and proof that each check notices what it is there for."""

import asyncio
import pickle

import pytest

from games.cards import DECK, show
from tests.faults import checks, clocks
from tests.faults.evidence import Period, Press, Removal, Sight
from tests.faults.run import GAMES, fault_run
from tests.support.players import is_settlement

pytestmark = pytest.mark.timeout(900)

MISHAPS = {
    *("kill", "dropped connections", "locked database", "full database", "clock jump"),
    *("slow_down", "server_error", "lost_answer", "repeat", "reorder"),
    *("outage: 503", "held-up prompts", "life under the limits", "closed DMs", "closed topic"),
    *("forbidden pictures", "forbidden files", "closed topic next door"),
    *("hidden page", "closed page", "page cut off", "second tab", "move sent twice"),
}


def assert_sound(report):
    assert report.breaches == []
    assert {name for name, count in report.figures["mishaps"].items() if count} >= MISHAPS
    assert report.figures["hands"].keys() == {line.split()[1] for line, *_seats in GAMES}
    assert report.figures["settlements"].keys() == {"discord", "telegram"}
    assert report.figures["acknowledged moves"].keys() == {"discord", "telegram", "page"}


def test_one_worker_on_sqlite(tmp_path):
    report = asyncio.run(fault_run(tmp_path, kills=6, tables=len(GAMES), seed=1))
    assert_sound(report)
    kept = pickle.dumps(report.evidence)
    for check, spoil in SPOILERS:
        evidence = pickle.loads(kept)
        spoil(evidence)
        assert list(check(evidence)), f"{check.__name__} missed {spoil.__name__}"


def test_two_workers_on_postgresql(tmp_path, postgres_url):
    run = fault_run(tmp_path, kills=6, tables=len(GAMES), seed=2, postgres_url=postgres_url)
    assert_sound(asyncio.run(run))


def an_accepted_move(evidence):
    return next(p for p in evidence.presses if p.accepted and p.data.startswith("move|"))


def a_hand_of(evidence, game):
    return next((name, hand) for name, hand in evidence.hands.items() if hand.account[0] == game)


def in_chats(evidence):
    return [sight for sight in evidence.sights if sight.platform != "page"]


def acknowledge_another_move(evidence):
    press = an_accepted_move(evidence)
    evidence.presses[evidence.presses.index(press)] = press._replace(data=press.data + "0")


def acknowledge_twice(evidence):
    evidence.presses.append(an_accepted_move(evidence))


def move_with_nobody_pressing(evidence):
    evidence.presses.clear()
    for versions in evidence.histories.values():
        for seat in (seat for version in versions for seat in version.table["seats"]):
            seat["stand_in"] = False
        for turn in (t for v in versions if v.table["hand"] for t in v.table["hand"]["turns"]):
            turn["by_computer"] = False


def lose_a_move(evidence):
    del a_hand_of(evidence, "changpai")[1].record["moves"][0]


def change_a_result(evidence):
    a_hand_of(evidence, "wind")[1].record["result"][0] += 1


def drop_a_deadline(evidence):
    versions = evidence.histories[1]
    versions[0] = versions[0]._replace(wake_at=None)


def show_a_wind_card_early(evidence):
    name, hand = a_hand_of(evidence, "wind")
    first = next(sight for sight in in_chats(evidence) if sight.hand == name)
    dealt = next(v.at for v in evidence.histories[name[0]] if v.table["dealt"] == name[1])
    card = show(hand.record["hands"][1][:1])
    evidence.sights.insert(0, first._replace(at=dealt - 1, reader=None, text=card))


def send_a_changpai_hand_to_a_rival(evidence, game="changpai"):
    name, hand = a_hand_of(evidence, game)
    one, other = [evidence.addresses[player] for player in hand.players if player > 0][:2]
    evidence.sights = [
        sight._replace(reader=other) if (sight.hand, sight.reader) == (name, one) else sight
        for sight in evidence.sights
    ]


def send_a_dou_dizhu_hand_to_a_rival(evidence):
    send_a_changpai_hand_to_a_rival(evidence, "doudizhu")


def picture_a_wind_card_early(evidence):
    show_a_wind_card_early(evidence)
    evidence.sights[0] = evidence.sights[0]._replace(text="…", picture=(evidence.sights[0].text,))


def show_dice_early(evidence):
    name, hand = a_hand_of(evidence, "dice")
    dealt = next(v.at for v in evidence.histories[name[0]] if v.table["dealt"] == name[1])
    dice = " ".join(sorted(hand.record["hands"][0]))
    evidence.sights.append(
        Sight(dealt, "discord", "a group", None, "1", f"Your dice: {dice}", name)
    )


def acknowledge_a_press_for_another_bid(evidence):
    (table, number), hand = a_hand_of(evidence, "dice")
    user = next(evidence.addresses[player] for player in hand.players if player > 0)
    evidence.presses.append(Press("discord", user, f"all|{table}|{number}|0|00000000", True))


def hint_at_every_card(evidence):
    name, _ = a_hand_of(evidence, "wind")
    first = next(sight for sight in in_chats(evidence) if sight.hand == name and sight.reader)
    evidence.sights.append(first._replace(text=f"💡 {show(DECK)}", message="", picture=None))


def send_another_hands_picture(evidence):
    one, *others = (s for s in in_chats(evidence) if s.picture and s.reader and s.text)
    evidence.sights = [other._replace(picture=one.picture) for other in others]


def show_watchers_a_players_page(evidence):
    evidence.sights = [sight._replace(reader=None) for sight in evidence.sights if sight.held]


def draw_a_rivals_card_on_a_page(evidence):
    name, hand = a_hand_of(evidence, "wind")
    dealt = next(v.at for v in evidence.histories[name[0]] if v.table["dealt"] == name[1])
    card = show(hand.record["hands"][1][:1])
    evidence.sights = [Sight(dealt - 1, "page", None, None, "frame", "", name, (card,))]


def send_a_page_a_picture_ahead(evidence):
    evidence.unshown.append((None, {"playing|9|♠|"}))


def post_a_key_in_the_group(evidence):
    with_keys = [sight for sight in in_chats(evidence) if sight.names]
    evidence.sights = [sight._replace(reader=None) for sight in with_keys]


def send_a_key_to_another_page(evidence):
    one, *rest = (s for s in evidence.sights if s.platform == "page" and s.reader and s.names)
    evidence.sights = [sight._replace(names=one.names) for sight in rest]


def delete_the_only_prompt(evidence):
    evidence.removals.append(Removal("a chat", (1, 2), [(1, 1)]))


def withhold_a_settlement(evidence):
    name, _ = a_hand_of(evidence, "shuiyu")
    evidence.sights = [s for s in evidence.sights if s.hand != name or not is_settlement(s.text)]
    evidence.closures.clear()


def last_timeout(evidence):
    evidence.absences.clear()
    in_private = (timeout for timeout in clocks.timeouts(evidence) if not timeout.board)
    return max(in_private, key=lambda timeout: timeout.at)


def withhold_a_prompt(evidence):
    decision = last_timeout(evidence).decision
    evidence.sights = [sight for sight in evidence.sights if sight.decision != decision]


def deliver_a_prompt_late(evidence):
    timeout = last_timeout(evidence)
    evidence.sights = [
        sight._replace(at=timeout.at - 0.5) if sight.decision == timeout.decision else sight
        for sight in evidence.sights
    ]


def time_out_in_an_outage(evidence):
    timeout = last_timeout(evidence)
    platform = evidence.platforms[timeout.user]
    evidence.outages.append(Period(platform, timeout.at - 10, timeout.at + 1))


def let_an_outage_use_up_a_turn(evidence):
    timeout = last_timeout(evidence)
    platform = evidence.platforms[timeout.user]
    evidence.outages.append(Period(platform, timeout.asked, timeout.at - 0.5))


def charge_for_the_way_from_page_to_chat(evidence):
    timeout = last_timeout(evidence)
    evidence.platforms[timeout.user] = "discord"  # and so no guest
    shown = Sight(timeout.asked, "page", "", timeout.user, "", "", None, None, timeout.decision)
    withhold_a_prompt(evidence)
    evidence.sights += [shown, shown._replace(at=timeout.at - 0.5, platform="discord")]
    evidence.absences.append(Period(timeout.user, timeout.asked + 0.1, timeout.at))


SPOILERS = (
    (checks.hidden_cards_stay_hidden, show_watchers_a_players_page),
    (checks.hidden_cards_stay_hidden, draw_a_rivals_card_on_a_page),
    (checks.pictures_agree_with_their_text, send_a_page_a_picture_ahead),
    (checks.keys_and_ids_stay_with_their_owners, post_a_key_in_the_group),
    (checks.keys_and_ids_stay_with_their_owners, send_a_key_to_another_page),
    (checks.nobody_is_timed_out_unfairly, charge_for_the_way_from_page_to_chat),
    (checks.acknowledged_moves_are_stored_once, acknowledge_another_move),
    (checks.acknowledged_moves_are_stored_once, acknowledge_twice),
    (checks.nobody_is_moved_for_without_cause, move_with_nobody_pressing),
    (checks.stored_moves_are_never_lost, lose_a_move),
    (checks.hands_replay_to_their_results, change_a_result),
    (checks.the_ledger_is_the_sum_of_the_hands, change_a_result),
    (checks.every_open_table_has_a_deadline, drop_a_deadline),
    (checks.hidden_cards_stay_hidden, show_a_wind_card_early),
    (checks.hidden_cards_stay_hidden, send_a_changpai_hand_to_a_rival),
    (checks.hidden_cards_stay_hidden, send_a_dou_dizhu_hand_to_a_rival),
    (checks.hidden_cards_stay_hidden, picture_a_wind_card_early),
    (checks.hidden_cards_stay_hidden, show_dice_early),
    (checks.board_presses_answer_the_bid_shown, acknowledge_a_press_for_another_bid),
    (checks.hidden_cards_stay_hidden, hint_at_every_card),
    (checks.pictures_agree_with_their_text, send_another_hands_picture),
    (checks.no_prompt_vanishes, delete_the_only_prompt),
    (checks.settlements_are_delivered, withhold_a_settlement),
    (checks.nobody_is_timed_out_unfairly, withhold_a_prompt),
    (checks.nobody_is_timed_out_unfairly, deliver_a_prompt_late),
    (checks.nobody_is_timed_out_unfairly, time_out_in_an_outage),
    (checks.nobody_is_timed_out_unfairly, let_an_outage_use_up_a_turn),
)
