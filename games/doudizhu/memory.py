"""What a player who counts cards knows of the play so far. It is all public."""

from games.doudizhu.plays import ALL_CARDS, ONE, SINGLE, Play

LANDLORD = 0


class Memory:
    """Players are numbered in playing order from the landlord."""

    def __init__(self, stock: int) -> None:
        self.stock = stock
        self.moves: list[Play | None] = []
        self.turn = self.owner = LANDLORD
        self.to_beat: Play | None = None
        self.counts = [20, 17, 17]
        self.unplayed = ALL_CARDS
        self.too_high = [16 * ONE[-1]] * 3  # for each player's last card, as their passes show

    @property
    def opponents(self) -> tuple[int, ...]:
        return (1, 2) if self.turn == LANDLORD else (LANDLORD,)

    @property
    def is_partners_play(self) -> bool:
        return self.to_beat is not None and self.owner not in self.opponents

    @property
    def fewest_against(self) -> int:
        """The cards of the opponent who is nearest to going out."""
        return min(self.counts[opponent] for opponent in self.opponents)

    def last_cards(self, player: int, hand: int) -> int:
        """What another player's only card may be, to the holder of this hand. 0 if not just one."""
        return (self.unplayed - hand) % self.too_high[player] if self.counts[player] == 1 else 0

    def note(self, play: Play | None) -> None:
        """The move of the player on turn. None is a pass."""
        me, table = self.turn, self.to_beat
        self.moves.append(play)
        if play:
            self.to_beat, self.owner = play, me
            self.counts[me] -= play.size
            self.unplayed -= play.cards
        elif table and table.shape is SINGLE and self.counts[me] == 1:
            self.too_high[me] = min(self.too_high[me], table.cards << 4)
        self.turn = (me + 1) % 3
        if self.turn == self.owner:
            self.to_beat = None
