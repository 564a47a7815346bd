"""The race for a goal short of conquest: who has which mission and capital, and who has won."""

from collections.abc import Sequence
from typing import Any

from warroom.arrays import int_array
from warroom.dice._rng import Rng
from warroom.game import goals
from warroom.game.engine.board import Board
from warroom.game.engine.land import Land
from warroom.game.seats import MOST_PLAYERS
from warroom.maps.missions import Mission

_SEATS = MOST_PLAYERS


class Goals:
    """Only a game with such a goal has one, so that plain games pay nothing for it.

    `capitals` and `killer` go by seat, with -1 for none. A position may have more capitals than
    seats, for players who are gone. `missions` is laid out by seat in `target` (or -1),
    `territories`, `each` and `in_all`, and by seat and then continent in `wanted`.
    """

    def __init__(self, board: Board, land: Land) -> None:
        self.board = board
        self.land = land
        self.capitals = capitals = int_array(_SEATS)
        self.killer = killer = int_array(board.players)
        self.arrays = capitals, killer
        self.target = int_array(board.players)
        self.territories = int_array(board.players)
        self.each = int_array(board.players)
        self.in_all = int_array(board.players)
        self.wanted = int_array(board.players * board.continents)
        self.missions: list[Mission | None] = [None] * board.players
        self.clear()

    def clear(self) -> None:
        self.needed = 0
        for seat in range(_SEATS):
            self.capitals[seat] = -1
        for seat in range(self.board.players):
            self.killer[seat] = -1
            self.give(seat, None)

    def snapshot(self) -> tuple[Any, ...]:
        return tuple(self.missions), self.needed

    def restore(self, snapshot: tuple[Any, ...]) -> None:
        missions, self.needed = snapshot
        for seat, mission in enumerate(missions):
            if mission is not self.missions[seat]:
                self.give(seat, mission)

    # Capitals

    def set_capital(self, seat: int, t: int) -> None:
        self.capitals[seat] = t

    def capital_list(self) -> list[int]:
        """By seat, and after those any of players who have no seat."""
        return [t for n, t in enumerate(self.capitals) if n < self.board.players or t >= 0]

    def show_capitals(self) -> list[int]:
        """From now on the capitals count. Returns their territories."""
        chosen = [t for t in self.capitals if t >= 0]
        for t in chosen:
            self.land.crown(t)
        self.needed = goals.capitals_needed(self.board.rules.game, len(chosen))
        return chosen

    def capitals_held(self, seat: int) -> int:
        held = 0
        for at in range(_SEATS if self.needed else 0):
            held += self.capitals[at] >= 0 and self.land.owner[self.capitals[at]] == seat
        return held

    def holds_capitals(self, seat: int) -> bool:
        own = self.capitals[seat]
        if self.needed < 2 or (own >= 0 and self.land.owner[own] != seat):
            return False
        return self.capitals_held(seat) >= self.needed

    # Missions

    def give(self, seat: int, mission: Mission | None) -> None:
        board = self.board
        self.missions[seat] = mission
        _, target, territories, each, named, in_all = mission or Mission("")
        self.target[seat] = -1 if target is None else target
        self.territories[seat], self.each[seat] = territories, each
        self.in_all[seat] = max(in_all, len(named))
        for continent in range(board.continents):
            name = board.map.continents[continent].name
            self.wanted[seat * board.continents + continent] = name in named

    def deal(self, rng: Rng, known: Sequence[Mission | None], playing: int) -> None:
        """Give each seat its `known` mission, or else another card that is not yet met, if it can.

        What is dealt depends on nothing but the arguments and what everyone can see.
        """
        cards = self.board.missions
        left = [card for _, card in sorted([(rng.bits(), n) for n in range(len(cards[0]))])]
        for seat, mission in enumerate(known):
            if mission is not None:
                self.give(seat, mission)
                alike = [card for card in left if cards[seat][card][1:] == mission[1:]]
                if alike:
                    left.remove(min(alike))
        holders: dict[int, int] = {}
        for seat, mission in enumerate(known):
            if mission is None and not self._find_card(seat, left, holders, set(), playing):
                holders[min(set(left) - set(holders))] = seat
        for card, seat in holders.items():
            self.give(seat, cards[seat][card])

    def _find_card(
        self, seat: int, deck: list[int], holders: dict[int, int], tried: set[int], playing: int
    ) -> bool:
        """Find the seat a card that it has not met: a free one, or one that its holder can swap."""
        for card in sorted(deck, key=holders.__contains__):
            self.give(seat, self.board.missions[seat][card])
            if card in tried or ((playing >> seat) & 1 and self.has_met(seat, playing)):
                continue
            tried.add(card)
            if card not in holders or self._find_card(holders[card], deck, holders, tried, playing):
                holders[card] = seat
                return True
        return False

    def has_met(self, seat: int, playing: int) -> bool:
        target = self.target[seat]
        gone = target >= 0 and not (playing >> target) & 1
        if gone and (self.board.any_kill_counts or self.killer[target] == seat):
            return True
        if (target < 0 or gone) and self._holds_territories(seat):
            return True
        return self._holds_continents(seat)

    def _holds_territories(self, seat: int) -> bool:
        land = self.land
        if not 0 < self.territories[seat] <= land.count[seat]:
            return False
        count = 0
        first = seat * self.board.size
        for at in range(first, first + land.count[seat]):
            count += land.armies[land.lists[at]] >= self.each[seat]
        return count >= self.territories[seat]

    def _holds_continents(self, seat: int) -> bool:
        count = 0
        for continent in range(self.board.continents if self.in_all[seat] else 0):
            if self.land.holder(continent) == seat:
                count += 1
            elif self.wanted[seat * self.board.continents + continent]:
                return False
        return 0 < self.in_all[seat] <= count

    def mission_winner(self, mover: int, playing: int) -> int:
        """The first living player whose mission is met, from the mover on; or -1."""
        for step in range(self.board.players if self.board.has_missions else 0):
            seat = (mover + step) % self.board.players
            if (playing >> seat) & 1 and self.has_met(seat, playing):
                return seat
        return -1

    def set_killer(self, seat: int, killer: int) -> None:
        self.killer[seat] = killer

    def killers(self) -> list[int]:
        return list(self.killer)
