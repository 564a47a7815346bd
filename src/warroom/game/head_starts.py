"""Games for experiments on a map: ones that start with continents handed out, and watched ones."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from warroom.game.bulk import BulkGame
from warroom.game.engine.board import board_for
from warroom.game.engine.state import State
from warroom.game.phases import SET_UP
from warroom.maps.map import Map
from warroom.rules.values import Rules


class HeadStartGame(BulkGame):
    """Each seat starts with the whole of its `homes`, which are numbers of continents.

    The other land is dealt so that all have as nearly as possible the same number of territories.
    The homes must leave one for each seat that has none. A seat pays `price` of its starting
    armies for each territory of its homes, and places the rest as usual.
    """

    def __init__(
        self, homes: Sequence[Sequence[int]], price: int, *, rules: Rules, map: Map
    ) -> None:
        self._homes, self._price = homes, price
        usual = board_for(map, rules, len(homes))
        self._has_neutral, self._armies = usual.has_neutral, usual.starting_armies
        empty = replace(rules.game, territories="claimed", two_player_neutral=False, even_deal=0)
        super().__init__(len(homes), rules=replace(rules, game=empty), map=map)

    def _lay_out(self, state: State) -> None:
        super()._lay_out(state)
        continents, seats = state.board.map.continents, range(len(self._homes))
        lands = [[t for c in homes for t in continents[c].territories] for homes in self._homes]
        prices = [self._price * len(land) for land in lands]
        neutral: list[int] = []
        if self._has_neutral:
            lands.append(neutral)
        free = sorted({t for c in continents for t in c.territories}.difference(*lands))
        chance = Random(self._seed)
        chance.shuffle(free)
        in_turn = chance.sample(lands, len(lands))
        in_turn.sort(key=lambda land: land is neutral)  # so that every player gets land first
        for territory in free:
            min(in_turn, key=len).append(territory)
        for owner, land in enumerate(lands):
            armies = len(land) if owner in seats else max(self._armies, len(land))
            for place, territory in enumerate(land):
                state.land.put(territory, owner, (armies + place) // len(land), 0)
        reserves = [max(self._armies - len(lands[seat]) - prices[seat], 1) for seat in seats]
        state.resume(SET_UP, state.first_seat, seats, reserves)
        if state.fog is not None:
            state.fog.look_afresh()


class WatchedGame(BulkGame):
    """An ordinary game, which notes who first holds each continent for a round."""

    def first_holders(self, seed: int, bots: Sequence[Any]) -> dict[int, tuple[int, int]]:
        """Play anew, and return the seat and the round for each continent that anyone held."""
        self.set_up_anew(seed, bots)
        state, found = self._state, {}
        waiting = dict(enumerate(self.map.continents))
        self._referee.run(0)
        while not self.over:
            # Land is gained only in one's own turn, so what the mover holds has lasted a round.
            if state.round > 1:
                owners, seat = state.land.columns()[0], state.player
                for number, continent in list(waiting.items()):
                    if all(owners[t] == seat for t in continent.territories):
                        found[number] = seat, state.round
                        del waiting[number]
            self._referee.run(state.turns)
        return found
