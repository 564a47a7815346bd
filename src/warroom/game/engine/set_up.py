"""What comes before the first turn: the deal, claims, starting armies and capitals."""

from warroom.dice._rng import Rng
from warroom.game import moves
from warroom.game.engine import refusals
from warroom.game.engine.turns import Turns
from warroom.game.phases import CAPITAL, CLAIM, OVER, SET_UP
from warroom.game.seeds import DEAL, FIRST_SEAT, MISSIONS, PLAY, seed_for

_ROUNDS_OF_PASSES = 10
"""After so many rounds in which nobody claims, the remaining territories are dealt."""


class SetUp(Turns):
    def reset(self, seed: int) -> None:
        """Start a new game."""
        self.clear(seed_for(PLAY, seed))
        for player in range(self.board.players):
            self.reserve[player] = self.board.starting_armies
        self.phase = CLAIM
        if self.board.random_first:
            self.player = self.first_seat = Rng(seed_for(FIRST_SEAT, seed)).below(
                self.board.players
            )
        if self.board.has_missions:
            self.goals.deal(
                Rng(seed_for(MISSIONS, seed)), [None] * self.board.players, self.playing
            )
        if self.board.dealt:
            self._deal(Rng(seed_for(DEAL, seed)))
            self._before_first_seat()
            self._pass_set_up()
        if self.fog is not None:
            self.fog.look_afresh()

    def _deal(self, rng: Rng) -> None:
        land = self.land
        size = self.board.in_play
        holders = self.board.players + self.board.has_neutral
        for place in range(size):
            other = rng.below(place + 1)
            land.found[place] = land.found[other]
            land.found[other] = land.lists[land.nobody * self.board.size + place]
        if self.board.even_deal:
            self._deal_evenly(holders)
            return
        for place in range(size):
            land.put(land.found[place], place % holders, 1, 0)
        for player in range(self.board.players):
            self.reserve[player] -= land.count[player]
        if self.board.has_neutral:
            count = land.count[land.neutral]
            for place in range(self.board.starting_armies - count):
                land.armies[land.found[land.neutral + holders * (place % count)]] += 1

    def _deal_evenly(self, holders: int) -> None:
        """Give out the shuffled territories with all the starting armies on them."""
        land, size = self.land, self.board.in_play
        for place in range(size):
            owner = place % holders if place < size - size % holders else land.neutral
            land.put(land.found[place], owner, self.board.even_deal, 0)
        for player in range(self.board.players):
            self.reserve[player] = 0

    def claim(self, t: int) -> None:
        player = self.player
        self._expect(CLAIM, "claim")
        if self.land.owner[t] != self.land.nobody:
            frozen = t in self.board.blizzards
            refusals.about(self.board, "{} is frozen." if frozen else "{} is already claimed.", t)
        self._take(t)
        self._pass_set_up()
        if self._moved():
            self._tell((moves.Claim, player, t))

    def choose_capital(self, t: int) -> None:
        player = self.player
        self._expect(CAPITAL, "choose a capital")
        self._expect_own(t)
        self.goals.set_capital(player, t)
        self._ask_for_capital()
        if self._moved():
            self._tell((moves.Capital, player, t))

    def show_capitals(self) -> None:
        for t in self.goals.show_capitals() if self.board.has_capitals else ():
            if self.board.rules.game.capital_card == "leaves":
                self.cards.set_aside(t)

    def _before_first_seat(self) -> None:
        self.player = (self.first_seat or self.board.players) - 1

    def _take(self, t: int) -> None:
        self.land.put(t, self.player, 1, 0)
        # After a pass or a forfeit, the others may have more to claim than they have armies.
        self.reserve[self.player] = max(self.reserve[self.player] - 1, 0)
        self.passes = 0

    def _pass_claim(self) -> None:
        self.passes += 1
        living = 0
        for seat in range(self.board.players):
            living += self.plays(seat)
        if self.passes >= _ROUNDS_OF_PASSES * living:
            for t in range(self.board.size):
                if self.land.owner[t] == self.land.nobody:
                    self.player = self._next_player()
                    self._take(t)
        self._pass_set_up()

    def _end_claims(self) -> bool:
        """Put out the players who have no territory, and say whether that ends the game."""
        self.phase = SET_UP
        for seat in range(self.board.players):
            if not self.land.count[seat] and self.plays(seat):
                self.reserve[seat] = 0
                self.cards.return_to_deck(seat)
                self._leave(seat)
        return self.phase == OVER

    def _pass_set_up(self) -> None:
        if self.phase == CLAIM and not self.land.count[self.land.nobody] and self._end_claims():
            return
        self.player = self._next_player()
        if self.phase == CLAIM:
            return
        for _ in range(self.board.players):
            if self.reserve[self.player]:
                return
            self.player = self._next_player()
        self.player = self.first_seat
        self._ask_for_capital()

    def _ask_for_capital(self) -> None:
        """Turn to the next player who has to choose a capital, or else begin the first turn."""
        if self.board.has_capitals:
            for _ in range(self.board.players):
                if self.plays(self.player) and self.goals.capitals[self.player] < 0:
                    self.phase = CAPITAL
                    return
                self.player = self._next_player()
        self.show_capitals()
        self._before_first_seat()
        self._begin_turn()
