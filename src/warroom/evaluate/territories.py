# cython: infer_types=True
"""Numbers about each territory, as its owner would see it. They suit any map.

Each is from 0 to 1, and depends only on what is near. So as a search tries one turn after another,
only the territories around what changed are worked out again.
"""

from warroom.arrays import float_array, int_array
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.threats import Threats
from warroom.game import pilot

OF_A_TERRITORY = (
    "few_armies",  # its armies, on the scale of a garrison
    "many_armies",  # the same, on the scale of a stack
    "front",  # whether it borders an enemy
    "hostile",  # the share of its neighbours that are enemies
    "neighbours",  # how many neighbours it has
    "rivals",  # how many enemy players it borders
    "over_strongest",  # its armies, against the strongest enemy next to it
    "over_weakest",  # the same, against the weakest
    "over_all",  # the same, against all of them
    "support",  # the strongest friend next to it, against the armies that meet here
    "marched_on",  # the largest force that could march here, against its toll
    "door",  # whether it borders another continent
    "continent_share",  # the share of its continent that its owner holds
    "continent_bonus",  # the bonus of a continent that its owner holds, against its size
    "intruder",  # the largest share of its continent that an enemy holds
    "beside_bonus",  # the largest bonus that an enemy holds next to it, against its size
)

# fmt: off
(
    _FEW_ARMIES, _MANY_ARMIES, _FRONT, _HOSTILE, _NEIGHBOURS, _RIVALS, _OVER_STRONGEST,
    _OVER_WEAKEST, _OVER_ALL, _SUPPORT, _MARCHED_ON, _DOOR, _CONTINENT_SHARE, _CONTINENT_BONUS,
    _INTRUDER, _BESIDE_BONUS,
) = range(len(OF_A_TERRITORY))
# fmt: on
_WIDTH = len(OF_A_TERRITORY)

_GARRISON, _STACK, _USUAL_NEIGHBOURS = 3.0, 25.0, 4.0
_FAR = 1e18
_UNKNOWN = -1


class TerritoryFeatures:
    """`rows` goes by territory and then as `OF_A_TERRITORY`. It is 0 where no player rules.

    After `update`, the first `changed` entries of `stale` are the territories with new rows.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        size = self.board.size
        self.rows = float_array(size * _WIDTH)
        self.owner, self.armies, self.far = int_array(size), float_array(size), float_array(size)
        self.toll = float_array(size)
        self.is_stale, self.stale = int_array(size), int_array(size)
        self.held = int_array(self.board.continents * self.board.players)
        self.changed = 0
        for t in range(size):
            self.owner[t] = _UNKNOWN

    def update(self, position: AveragePosition, threats: Threats) -> None:
        """The threats must be those of the position."""
        board = self.board
        for t in range(board.size):
            if position.owner[t] != self.owner[t]:
                self._change_hands(t, position.owner[t])
                self._mark_around(t)
            elif position.armies[t] != self.armies[t]:
                self._mark_around(t)
            elif threats.far[t] != self.far[t] or threats.toll[t] != self.toll[t]:
                self.is_stale[t] = 1
        self.changed = 0
        for t in range(board.size):
            if self.is_stale[t]:
                self.is_stale[t], self.stale[self.changed] = 0, t
                self.changed += 1
                self.armies[t], self.far[t] = position.armies[t], threats.far[t]
                self.toll[t] = threats.toll[t]
                self._describe(position, threats, t)

    def _mark_around(self, t: int) -> None:
        board = self.board
        self.is_stale[t] = 1
        for at in range(board.first_source[t], board.first_source[t + 1]):
            self.is_stale[board.sources[at]] = 1

    def _change_hands(self, t: int, owner: int) -> None:
        board, before = self.board, self.owner[t]
        continent = board.continent[t]
        row, bonus_moves = continent * board.players, False
        if 0 <= before < board.players:
            bonus_moves = self.held[row + before] == board.sizes[continent]
            self.held[row + before] -= 1
        if owner < board.players:
            self.held[row + owner] += 1
            bonus_moves = bonus_moves or self.held[row + owner] == board.sizes[continent]
        self.owner[t] = owner
        for at in range(board.first_member[continent], board.first_member[continent + 1]):
            self.is_stale[board.members[at]] = 1
            if bonus_moves:
                self._mark_around(board.members[at])

    def _bonus_of(self, continent: int, owner: int) -> float:
        """The continent's bonus against its size, if that owner holds all of it."""
        board = self.board
        size, bonus = board.sizes[continent], max(board.bonus[continent], 0)
        if owner >= board.players or self.held[continent * board.players + owner] != size:
            return 0.0
        return bonus / (bonus + 0.5 * size)

    def _describe(self, position: AveragePosition, threats: Threats, t: int) -> None:
        board, row, owner, armies = self.board, t * _WIDTH, position.owner[t], position.armies[t]
        if owner >= board.players:
            for at in range(row, row + _WIDTH):
                self.rows[at] = 0.0
            return
        continent = board.continent[t]
        self._describe_borders(position, t)
        most = 0
        for seat in range(board.players):
            if board.is_enemy(owner, seat):
                most = max(most, self.held[continent * board.players + seat])
        each = 1.0 / max(board.sizes[continent], 1)
        self.rows[row + _FEW_ARMIES] = armies / (armies + _GARRISON)
        self.rows[row + _MANY_ARMIES] = armies / (armies + _STACK)
        self.rows[row + _MARCHED_ON] = threats.far[t] / (threats.far[t] + threats.toll[t])
        self.rows[row + _CONTINENT_SHARE] = self.held[continent * board.players + owner] * each
        self.rows[row + _CONTINENT_BONUS] = self._bonus_of(continent, owner)
        self.rows[row + _INTRUDER] = most * each

    def _describe_borders(self, position: AveragePosition, t: int) -> None:
        board, row, owner = self.board, t * _WIDTH, position.owner[t]
        armies = position.armies[t] + 1e-9
        strongest = together = friend = beside = 0.0
        weakest, enemies, rivals, seen, is_door = _FAR, 0, 0, 0, False
        for at in range(board.first_target[t], board.first_target[t + 1]):
            other = board.targets[at]
            theirs, holder = position.armies[other], position.owner[other]
            if board.continent[other] != board.continent[t]:
                is_door = True
                if board.is_enemy(owner, holder):
                    beside = max(beside, self._bonus_of(board.continent[other], holder))
            if not board.is_enemy(owner, holder):
                friend = max(friend, theirs - 1.0)
                continue
            enemies += 1
            weakest = min(weakest, theirs)
            if holder < board.players:  # neutral armies never attack
                strongest = max(strongest, theirs)
                together += theirs
                rivals += 1 - (seen >> holder & 1)
                seen |= 1 << holder
        neighbours = board.first_target[t + 1] - board.first_target[t]
        self.rows[row + _FRONT] = enemies > 0
        self.rows[row + _HOSTILE] = enemies / max(1.0 * neighbours, 1.0)
        self.rows[row + _NEIGHBOURS] = neighbours / (neighbours + _USUAL_NEIGHBOURS)
        self.rows[row + _RIVALS] = min(rivals / 3.0, 1.0)
        self.rows[row + _OVER_STRONGEST] = armies / (armies + strongest)
        self.rows[row + _OVER_WEAKEST] = armies / (armies + weakest) if enemies else 0.0
        self.rows[row + _OVER_ALL] = armies / (armies + together)
        self.rows[row + _SUPPORT] = friend / (friend + armies + strongest)
        self.rows[row + _DOOR] = is_door
        self.rows[row + _BESIDE_BONUS] = beside
