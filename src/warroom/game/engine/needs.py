"""The territories that one way to win still needs, where the asker says what each place costs."""

from array import array

from warroom.arrays import float_array, int_array
from warroom.game.engine.board import Board
from warroom.game.engine.ways import Ways
from warroom.game.goals import DESTROY_TARGET, HOLD_CAPITALS, HOLD_CONTINENTS
from warroom.game.seats import MOST_PLAYERS


class Needs:
    """It works on any board's owners, so a search may ask about a turn that it only imagines.

    Call `find`. For capitals or continents, then fill in the `price` of each place. `choose` lists
    the cheapest places that win in `chosen`, and marks what is still to be taken in `wanted`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        most_places = max(board.continents, MOST_PLAYERS)
        self.price = float_array(most_places)
        self.chosen = int_array(most_places)
        self.optional = int_array(most_places)
        self.wanted = int_array(board.size)

    def find(self, ways: Ways, seat: int, way: int, playing: int) -> bool:
        """Turn to one way and say whether it is open. This sets its `quota` and `garrison`."""
        self.quota = ways.quota(seat, way, playing)
        if self.quota:
            self.ways, self.seat, self.way = ways, seat, way
            self.garrison, self.target = ways.garrison(seat, way), ways.target[seat]
        return self.quota > 0

    def choose(self, owner: "array[int]") -> int:
        """Returns how many places are in `chosen`, which is 0 where a way leaves no such choice."""
        if self.way == DESTROY_TARGET:
            for t in range(self.board.size):
                self.wanted[t] = owner[t] == self.target
            return 0
        if self.way not in (HOLD_CAPITALS, HOLD_CONTINENTS):
            self.want_any_land(self.seat, owner)
            return 0
        count = self._choose_places()
        for t in range(self.board.size):
            self.wanted[t] = 0
        for n in range(count):
            place = self.chosen[n]
            if self.way == HOLD_CAPITALS:
                t = self.ways.capitals[place]
                self.wanted[t] = self.board.is_enemy(self.seat, owner[t])
            else:
                for at in range(self.board.first_member[place], self.board.first_member[place + 1]):
                    t = self.board.members[at]
                    self.wanted[t] = self.board.is_enemy(self.seat, owner[t])
        return count

    def want_any_land(self, seat: int, owner: "array[int]") -> None:
        for t in range(self.board.size):
            self.wanted[t] = self.board.is_enemy(seat, owner[t])

    def _choose_places(self) -> int:
        """Choose the required places, and then the cheapest others, until the quota is filled."""
        count = left = 0
        for place in range(self.ways.places(self.way)):
            if not self.ways.exists(self.way, place):
                continue
            if self.ways.is_required(self.seat, self.way, place):
                self.chosen[count] = place
                count += 1
            else:
                # Keep `optional` in order of price, with the earlier place first in a tie.
                at = left
                while at and self.price[self.optional[at - 1]] > self.price[place]:
                    self.optional[at] = self.optional[at - 1]
                    at -= 1
                self.optional[at] = place
                left += 1
        for at in range(min(self.quota - count, left)):
            self.chosen[count] = self.optional[at]
            count += 1
        return count
