"""The checks, each a few laws, and how often each law is worth trying."""

from typing import NamedTuple

from games.contract import leaks, messages, page, players, results, rules
from games.contract.hands import LONGEST_HAND
from games.contract.moments import Law

PARTS, ENDS, DEALS = "The game's parts fit together", "Hands end", "Deals can be verified"
SECRETS = "No view or message shows what its seat cannot know"
REPLAYS, NOTES = "Replays agree", "Optional parts"
ALWAYS = LONGEST_HAND


class Trial(NamedTuple):
    law: Law
    moments: int  # of each hand, beside its end
    hands: int | None = None  # of each setup, for a law that is costly or does not vary


CHECKS: dict[str, tuple[Trial, ...]] = {
    PARTS: (),
    DEALS: (Trial(rules.deal_reads_back, 0, hands=4),),
    ENDS: (
        Trial(rules.turns_agree, ALWAYS),
        Trial(rules.leaver_is_let_go, 4, hands=1),
        Trial(results.a_hand_counts, 0),
        Trial(results.match_ends, 0, hands=1),
    ),
    "Moves read back, and can be made": (
        Trial(rules.moves_read_back, 4, hands=4),
        Trial(rules.legal_moves_can_be_made, 1, hands=3),
    ),
    "Refused moves change nothing": (Trial(rules.refusals_change_nothing, 2, hands=3),),
    REPLAYS: (Trial(rules.replays_agree, 0),),
    "Views are snapshots": (
        Trial(rules.views_share_a_story, ALWAYS),
        Trial(rules.views_stay_as_they_were, 0),
    ),
    "Results fit their hands": (Trial(results.result_fits, 0), Trial(results.carry_fits, 0)),
    "Timeout moves are legal, and end a hand": (
        Trial(players.timeout_is_legal, ALWAYS),
        Trial(players.timeouts_end_the_hand, 2, hands=1),
    ),
    "Computer players and plans move legally": (
        Trial(players.quick_choices_are_legal, 12),
        Trial(players.forecasts_fit, 2, hands=1),
        Trial(players.advice_is_legal, 1, hands=1),
    ),
    "Messages and buttons fit": (
        Trial(messages.rule_pages_fit, 0, hands=1),
        Trial(messages.messages_fit, 3, hands=4),
        Trial(messages.buttons_fit, 3, hands=4),
        Trial(messages.names_stay_text, 0, hands=1),
    ),
    "The table page can show every view": (
        Trial(page.spreads_read, 3, hands=4),
        Trial(page.picks_fit, 6, hands=4),
    ),
    SECRETS: (
        Trial(leaks.nothing_shown_leaks, 3, hands=4),
        Trial(leaks.a_new_secret_move_is_hidden, ALWAYS, hands=2),
        Trial(leaks.an_older_secret_move_is_hidden, 3, hands=4),
        Trial(leaks.advice_does_not_leak, 1, hands=1),
        Trial(leaks.instant_moves_do_not_leak, 6),
    ),
    NOTES: (
        Trial(rules.moves_read_loosely, 2, hands=3),
        Trial(players.hint_has_a_reason, 1, hands=1),
        Trial(messages.has_pictures, 0, hands=1),
        Trial(messages.fits_one_screen, 3, hands=2),
    ),
}
