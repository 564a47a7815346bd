# cython: infer_types=True
"""A whole turn as a placement and a list of conquests, and what it is worth."""

from warroom.arrays import float_array, int_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.evaluator import Evaluator
from warroom.evaluate.threats import Threats
from warroom.game import pilot
from warroom.search.guard import CapitalGuard
from warroom.search.memory import ValueMemory

STAY = 1 << 30
"""The `leave` of a conquest after which as few move in as the rules allow."""
LONGEST = 48
_STAY, _LONGEST = STAY, LONGEST

_HOPELESS = 0.02
"""A turn with no better chance than this is not valued."""
_NEARLY_SURE, _AFTER_A_SURPRISE = 0.99, 0.7
"""The failure of so sure a turn is not valued, but taken to keep this share of the value."""
_VARIANCE_PER_LOSS = 1.8
"""What each army that a stack expects to lose adds to the variance of its size."""
_SURVIVORS, _SURVIVING_SHARE = 0.6, 0.4
"""A guard that holds has been lucky, and keeps so many more armies and up to this share more."""
_LEAST_PRICE = 0.1


class CandidateTurn:
    """`placed` goes by territory. By step: `source`, `target`, the armies to `leave` behind, and
    the `force` expected on the source. `chance` is that of making every conquest, which puts out
    so many `kills`. Its `value` mixes those of a success, `won`, and of a failure, `lost`.
    """

    def __init__(self, size: int) -> None:
        self.placed = float_array(size)
        self.source, self.target = int_array(_LONGEST), int_array(_LONGEST)
        self.leave, self.force = int_array(_LONGEST), float_array(_LONGEST)
        self.clear()

    def clear(self) -> None:
        for t in range(len(self.placed)):
            self.placed[t] = 0.0
        self.steps = self.kills = 0
        self.value, self.chance, self.won, self.lost = -1.0, 1.0, 0.0, 0.0

    def copy_from(self, other: "CandidateTurn") -> None:
        for t in range(len(self.placed)):
            self.placed[t] = other.placed[t]
        for step in range(other.steps):
            self.source[step], self.target[step] = other.source[step], other.target[step]
            self.leave[step], self.force[step] = other.leave[step], other.force[step]
        self.steps, self.kills = other.steps, other.kills
        self.value, self.chance = other.value, other.chance
        self.won, self.lost = other.won, other.lost

    def value_at(self, chance: float) -> float:
        """Its value, were its conquests made with this chance."""
        return chance * self.won + (1.0 - chance) * self.lost

    def add(self, source: int, target: int, leave: int) -> None:
        if self.steps < _LONGEST:
            self.source[self.steps], self.target[self.steps] = source, target
            self.leave[self.steps] = leave
            self.steps += 1

    def resembles(self, other: "CandidateTurn") -> bool:
        """Whether the two begin with the same attack and are of about the same length."""
        if not self.steps or not other.steps:
            return self.steps == other.steps
        same = self.source[0] == other.source[0] and self.target[0] == other.target[0]
        return same and self.kills == other.kills and -2 < self.steps - other.steps < 2

    def placement(self) -> dict[int, int]:
        return {t: round(armies) for t, armies in enumerate(self.placed) if armies}

    def conquests(self) -> list[tuple[int, int, int, float]]:
        return [
            (self.source[n], self.target[n], self.leave[n], self.force[n])
            for n in range(self.steps)
        ]


class TurnSimulator:
    """Plays turns from `start` with average dice. `end` is the position after a success.

    `value_of_passing` is that of making no attack, which its user sets. `closed` is the position
    that was valued last.
    """

    def __init__(self, board: pilot.Board, evaluator: Evaluator) -> None:
        self.board, self.memory = board, ValueMemory(board, evaluator)
        self.start, self.end = AveragePosition(board), AveragePosition(board)
        self.failed, self.closed = AveragePosition(board), AveragePosition(board)
        self.variance = float_array(self.board.size)
        self.threats = Threats(board)
        self.guard = CapitalGuard(board, self.threats)
        self.value_of_passing = 0.0

    def load(self, state: pilot.State) -> None:
        """Start from the mover's position in a state that `pilot.sampled_state` gave."""
        self.start.load(state, state.player)
        self.threats.price_battles(state)
        self.guard.load(self.start)
        self.memory.prepare(state)

    def play(self, turn: CandidateTurn) -> bool:
        """Set `end`, and `failed` to the likeliest failure. False if a step cannot be made."""
        end = self.end
        end.copy_from(self.start)
        for t in range(self.board.size):
            end.armies[t] += turn.placed[t]
            end.reserve -= turn.placed[t]
            self.variance[t] = 0.0
        turn.chance, turn.kills, worst = 1.0, 0, 0.0
        for step in range(turn.steps):
            source, target = turn.source[step], turn.target[step]
            end.armies[source] += end.reserve  # the armies of any sets just captured
            end.reserve = 0.0
            if end.owner[source] != end.me or not self.board.is_enemy(end.me, end.owner[target]):
                return False
            if not end.may_attack_from(source):
                return False
            turn.force[step] = end.armies[source]
            end.fight(source, target, self.variance[source])
            if turn.chance * (1.0 - end.chance) > worst:
                worst = turn.chance * (1.0 - end.chance)
                self._fail(source, target)
            turn.chance *= end.chance
            turn.kills += self.advance(source, target, turn.leave[step])
        return turn.chance > _HOPELESS

    def advance(self, source: int, target: int, leave: int) -> bool:
        """Make on `end` the conquest that it has just fought. True if it puts a player out."""
        end = self.end
        lost = end.armies[source] - 1.0 - end.left
        least = min(3.0 if self.board.move_in_dice else 1.0, end.left)
        end.armies[target] = max(end.left + 1.0 - leave, least)
        end.armies[source] = end.left + 1.0 - end.armies[target]
        variance = (self.variance[source] + _VARIANCE_PER_LOSS * max(lost, 0.0)) * end.chance
        self.variance[source] = variance * (leave == _STAY)
        self.variance[target] = variance * (leave != _STAY)
        return end.conquer(target)

    def _fail(self, source: int, target: int) -> None:
        """A beaten stack is spent, and has killed most of the guard."""
        failed = self.failed
        failed.copy_from(self.end)
        guard, price = failed.armies[target], self.threats.price[target]
        standing = max(guard - (failed.armies[source] - 1.0) / max(price, _LEAST_PRICE), 0.0)
        standing += _SURVIVORS + min(_SURVIVING_SHARE * guard, curves.root(guard))
        failed.armies[source], failed.armies[target] = 1.0, min(standing, guard)

    def value(self, turn: CandidateTurn) -> float:
        """The turn's value, which is also noted on it, or -1 if it cannot be played."""
        return self.value_above(turn, -1.0)

    def value_above(self, turn: CandidateTurn, least: float) -> float:
        """The same, but it may also be -1 if it kills nobody and cannot be more than `least`."""
        turn.value = -1.0
        if self.play(turn):
            turn.won = self._closing(self.end)
            if turn.chance > _NEARLY_SURE:
                turn.lost = _AFTER_A_SURPRISE * min(turn.won, self.value_of_passing)
            elif not turn.kills and turn.chance * turn.won + (1.0 - turn.chance) <= least < 1.0:
                self.memory.recalled += 1  # the failure counts as work, though it is spared
                return turn.value
            else:
                turn.lost = self._closing(self.failed)
            turn.value = turn.value_at(turn.chance)
        return turn.value

    def _closing(self, position: AveragePosition) -> float:
        """The value once any reserve is placed, and the better fortifying move is made."""
        value, closed, guard = self._moving_up(position), self.closed, self.guard
        if guard.is_needed(closed):
            closed.copy_from(position)
            closed.armies[guard.post] += closed.reserve
            closed.reserve = 0.0
            guard.fortify(closed)
            value = max(value, self.memory.value(closed))
        return value

    def _moving_up(self, position: AveragePosition) -> float:
        """The value if the largest idle stack moves up to the front."""
        board, closed = self.board, self.closed
        closed.copy_from(position)
        main = idle = -1
        for t in range(board.size):
            if closed.owner[t] == closed.me and (closed.armies[t] > 1.5 or main < 0):
                if closed.is_front(t):
                    main = t if main < 0 or closed.armies[t] > closed.armies[main] else main
                elif idle < 0 or closed.armies[t] > closed.armies[idle]:
                    idle = t
        if main >= 0:
            closed.armies[main] += closed.reserve
        closed.reserve = 0.0
        if idle >= 0 and board.may_fortify:
            post = -1
            for at in range(board.first_target[idle], board.first_target[idle + 1]):
                t = board.targets[at]
                if closed.is_front(t) and (post < 0 or closed.armies[t] > closed.armies[post]):
                    post = t
            post = main if post < 0 and board.fortify_far else post
            if post >= 0 and closed.armies[idle] > closed.keep:
                closed.armies[post] += closed.armies[idle] - closed.keep
                closed.armies[idle] = closed.keep
        return self.memory.value(closed)
