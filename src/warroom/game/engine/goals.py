"""The goals of a game in play: dealing the missions and showing the capitals."""

from collections.abc import Sequence
from typing import Any

from warroom.dice._rng import Rng
from warroom.errors import IllegalMoveError
from warroom.game import ring
from warroom.game.engine.board import Board
from warroom.game.engine.land import Land
from warroom.game.engine.ways import Ways
from warroom.game.goals import to_destroy
from warroom.maps.missions import Mission


class Goals(Ways):
    """Only a game with a goal short of conquest has one, so that plain games pay nothing for it."""

    def __init__(self, board: Board, land: Land) -> None:
        Ways.__init__(self, board.map, board.rules.game, board.players)
        self.board = board
        self.land = land

    def snapshot(self) -> tuple[Any, ...]:
        return tuple(self.missions), self.capitals_needed

    def restore(self, snapshot: tuple[Any, ...]) -> None:
        missions, self.capitals_needed = snapshot
        for seat, mission in enumerate(missions):
            if mission is not self.missions[seat]:
                self.give(seat, mission)

    # Capitals

    def capital_list(self) -> list[int]:
        """By seat, and after those any of players who have no seat."""
        return [t for n, t in enumerate(self.capitals) if n < self.players or t >= 0]

    def show_capitals(self) -> list[int]:
        """Let the capitals count and defend as such. Returns their territories."""
        chosen = self.count_capitals()
        for t in chosen:
            self.land.crown(t)
        return chosen

    def move_capital(self, seat: int, t: int) -> None:
        """Correct a capital that has been shown."""
        if self.capitals[seat] != t and t in self.capital_list():
            raise IllegalMoveError(f"{self.board.names[t]} is another player's capital.")
        if self.capitals[seat] >= 0:
            self.land.uncrown(self.capitals[seat])
        self.set_capital(seat, t)
        self.show_capitals()

    def capitals_held(self, seat: int) -> int:
        """Those of the seat itself, and not of its team. It is 0 until they have been shown."""
        held = 0
        if self.capitals_needed:
            for place in range(len(self.capitals)):
                held += self.capitals[place] >= 0 and self.land.owner[self.capitals[place]] == seat
        return held

    # Missions

    def deal(self, rng: Rng, known: Sequence[Mission | None], playing: int) -> None:
        """Give each seat its `known` mission, or else another card that is not yet met, if it can.

        What is dealt depends on nothing but the arguments and what everyone can see.
        """
        if self.board.assassin:
            self._deal_targets(rng, known, playing)
            return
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

    def _deal_targets(self, rng: Rng, known: Sequence[Mission | None], playing: int) -> None:
        living = [seat for seat in range(self.players) if (playing >> seat) & 1]
        for seat, mission in enumerate(known):
            self.give(seat, mission)
        for seat, target in ring.closed(known, living, rng).items():
            self.give(seat, to_destroy(target))

    def close_ring(self, leaver: int) -> None:
        """The assassin of a player who forfeits takes over that player's target."""
        for seat in range(self.players):
            if self.target[seat] == leaver and self.target[leaver] != seat:
                self.give(seat, self.missions[leaver])

    def _find_card(
        self, seat: int, deck: list[int], holders: dict[int, int], tried: set[int], playing: int
    ) -> bool:
        """Find the seat a mission that it has not met yet, by a swap if need be."""
        for card in sorted(deck, key=holders.__contains__):
            self.give(seat, self.board.missions[seat][card])
            if card in tried or (
                (playing >> seat) & 1 and self.has_met_mission(seat, self.land, playing)
            ):
                continue
            tried.add(card)
            if card not in holders or self._find_card(holders[card], deck, holders, tried, playing):
                holders[card] = seat
                return True
        return False

    def killers(self) -> list[int]:
        return list(self.killer)
