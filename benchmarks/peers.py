"""Random play in RLCard and OpenSpiel, with their bare rules and no observations.

Each function returns a batch: a call that plays a few whole games and counts their decisions.
"""

from collections.abc import Callable
from random import Random

import pyspiel
from rlcard.games.doudizhu.game import DoudizhuGame
from rlcard.games.mahjong.game import MahjongGame


class BareDoudizhu(DoudizhuGame):
    def get_state(self, player_id):
        """Only the legal moves. RLCard would also sort and spell out the other hands."""
        if self.is_over():
            return []
        player = self.players[player_id]
        return list(player.available_actions(self.round.greater_player, self.judger))


def rlcard_doudizhu() -> Callable[[], int]:
    game, dice = BareDoudizhu(), Random(0)
    game.np_random.seed(0)

    def batch() -> int:
        legal, _player = game.init_game()
        decisions = 0
        while not game.is_over():
            legal, _player = game.step(legal[int(dice.random() * len(legal))])
            decisions += 1
        return decisions

    return batch


def rlcard_mahjong() -> Callable[[], int]:
    game, dice = MahjongGame(), Random(0)
    game.np_random.seed(0)

    def batch() -> int:
        state, _player = game.init_game()
        decisions = 0
        while not game.is_over():
            legal = game.get_legal_actions(state)
            state, _player = game.step(legal[int(dice.random() * len(legal))])
            decisions += 1
        return decisions

    return batch


def open_spiel_from_python(name: str) -> Callable[[], int]:
    """Chance is uniform in these games, so a deal too is a choice among the legal actions."""
    game, dice = pyspiel.load_game(name), Random(0)

    def batch() -> int:
        decisions = 0
        for _game in range(10):
            state = game.new_initial_state()
            while legal := state.legal_actions():
                decisions += not state.is_chance_node()
                state.apply_action(legal[int(dice.random() * len(legal))])
            state.returns()
        return decisions

    return batch


def open_spiel_in_cpp(name: str) -> Callable[[], int]:
    """The players and the loop are OpenSpiel's own too. Python only starts and counts a game."""
    game, dice = pyspiel.load_game(name), Random(0)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def batch() -> int:
        decisions = 0
        for _game in range(10):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, dice.getrandbits(30))
            decisions += sum(step.player >= 0 for step in state.full_history())
        return decisions

    return batch
