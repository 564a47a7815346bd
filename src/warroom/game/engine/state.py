"""The state machine that every move of every game goes through, and its copies."""

from collections.abc import Sequence
from typing import Any

from warroom.dice._rng import Rng
from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.game.engine import corrections, real_cards
from warroom.game.engine.board import Board
from warroom.game.engine.cards import UNKNOWN
from warroom.game.engine.fog import Fog
from warroom.game.engine.real_dice import RealResult
from warroom.game.engine.set_up import SetUp
from warroom.game.engine.turns import MoveCode as MoveCode
from warroom.game.phases import (
    BY_CONQUEST,
    BY_ROUND_LIMIT,
    CAPITAL,
    CLAIM,
    DEFEND,
    OCCUPY,
    OVER,
    REINFORCE,
    SET_UP,
)

Snapshot = tuple[Any, ...]


class State(SetUp):
    """The whole state of a game.

    The most frequent questions are answered here, because a final class's methods are quicker to
    call.
    """

    def __init__(self, board: Board, names: tuple[str, ...]) -> None:
        SetUp.__init__(self, board, names)
        if self.board.has_fog:
            self.fog = Fog(self)
            self.arrays += self.fog.arrays

    def to_move(self) -> int:
        return self.land.owner[self.battle.target] if self.phase == DEFEND else self.player

    def decision_seed(self) -> int:
        """A seed for the next decision, so that a resumed game goes on as it would have."""
        return self.bot_seed + (self.moves << 20)

    def least_in(self) -> int:
        """The armies that must move in, which are already on the conquered territory."""
        return self.land.armies[self.battle.target]

    def most_in(self) -> int:
        return self.least_in() + self.land.armies[self.battle.source] - 1

    def resume(
        self, phase: int, player: int, living: Sequence[int], reserves: Sequence[int]
    ) -> None:
        """Go on from a position, once its land, cards and goals are in place."""
        self.phase, self.player = phase, player
        self.playing = sum([1 << seat for seat in living])
        for seat in range(self.board.players):
            self.reserve[seat] = reserves[seat]
        one_team = len({self.board.team_of(seat) for seat in living}) == 1
        if one_team and (phase == OVER or self.land.team_count(player) == self.board.in_play):
            self.finish(living[0], BY_CONQUEST)
        elif phase == OVER:
            self.finish(-1, BY_ROUND_LIMIT)
        elif phase == CAPITAL:
            self._ask_for_capital()
        elif phase == REINFORCE:
            if self.income(player) or not self.may_trade():
                self._attack_if_placed()
        elif phase != OCCUPY:
            self.captured = self.placing = False

    def open_turn(self, player: int) -> None:
        """Forget the turn under way, for one of that player's. Call `resume` next."""
        if player != self.player:
            self.turns += 1
            if self._place_in_round(player) < self._place_in_round(self.player):
                self.round = min(self.round + 1, self.board.round_limit)
        self.conquered = self.pictured = self.captured = self.placing = False
        self.fortified = 0
        self.battle.begin(-1, -1, 1, 0, False)
        self.land.rest()

    def settle_goals(self) -> None:
        """End the game if anyone meets a goal as the board stands, the mover first."""
        mover = self.player
        while self.phase != OVER and not self._goal_met():
            self.player = self._next_player()
            if self.player == mover:
                break

    def snapshot(self) -> Snapshot:
        return self._as_snapshot(tuple([numbers[:] for numbers in self.arrays]))

    def _as_snapshot(self, arrays: tuple[Any, ...]) -> Snapshot:
        cards = self.cards
        return (
            arrays,
            self.battle.snapshot(),
            (cards.rng.state, cards.fresh, cards.spent, self.drawn, self.bot_seed),
            (
                self.phase,
                self.player,
                self.playing,
                self.winner,
                self.turns,
                self.round,
                self.moves,
            ),
            (self.conquered, self.pictured, self.captured, self.placing),
            (self.first_seat, self.passes, self.fortified, self.reason),
            self.goals.snapshot() if self.board.has_goals else None,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Become what a state on the same board was."""
        arrays, battle, chance, when, flags, counts, goals = snapshot
        for place in range(len(arrays)):
            self.arrays[place][:] = arrays[place]
        self.battle.restore(battle)
        self.first_seat, self.passes, self.fortified, self.reason = counts
        if goals is not None:
            self.goals.restore(goals)
        cards = self.cards
        cards.rng.state, cards.fresh, cards.spent, self.drawn, self.bot_seed = chance
        self.phase, self.player, self.playing, self.winner, self.turns, self.round, self.moves = (
            when
        )
        self.conquered, self.pictured, self.captured, self.placing = flags
        if self.fog is not None:
            self.fog.changed()

    def copy_from(self, other: "State") -> None:
        self.restore(other._as_snapshot(other.arrays))
        self.cards.real = other.cards.real

    def deal_missions(self) -> None:
        """Give a mission to each player whose own is not known."""
        if self.board.has_missions:
            self.goals.deal(Rng(self.bot_seed), list(self.goals.missions), self.playing)

    def make(self, code: MoveCode) -> None:
        kind = code[0]
        if kind is moves.Attack:
            self.attack(code[2], code[3], code[4], code[5], code[6])
        elif kind is moves.Place:
            self.place(code[2], code[3])
        elif kind is moves.Occupy:
            self.occupy(code[2])
        elif kind is moves.Fortify:
            self.fortify(code[2], code[3], code[4])
        elif kind is moves.EndTurn:
            self.end_turn()
        elif kind is moves.Claim:
            self.claim(code[2])
        elif kind is moves.Trade:
            self.trade(code[2], code[3], code[4])
        elif kind is moves.Defend:
            self.defend(code[2])
        elif kind is moves.Capital:
            self.choose_capital(code[2])
        elif kind is moves.Pass:
            self.pass_up()
        elif kind is moves.Correct:
            corrections.correct(self, code[2])
            self._moved()
        elif kind is RealResult:
            self._make_with(code[1], code[2])
        else:
            self.forfeit(code[1], code[2])

    def _make_with(self, code: MoveCode, result: RealResult) -> None:
        """Make a move with real dice. Its result can be checked only by trying it."""
        before, listener = self.snapshot(), self.on_move
        self.on_move, self.result, self.drawn = None, result, -1
        try:
            self._try_with(code, result)
        except BaseException:
            self.restore(before)
            if self.battle.rolls:
                self.battle.rolls.clear()
            raise
        finally:
            self.on_move, self.result = listener, None
        if listener is not None:
            listener((RealResult, code, result))

    def _try_with(self, code: MoveCode, result: RealResult) -> None:
        if code[0] is not moves.Attack and (result.rolls or result.losses is not None):
            raise IllegalMoveError("Only an attack loses and kills armies.")
        if code[0] is moves.Trade and self.phase == REINFORCE:
            real_cards.show_set(self.cards, self.board, self.player, code[2:])
        self.cards.named = UNKNOWN if result.card is None else result.card
        capitals = self.goals.capital_list() if self.board.has_capitals else []
        self.cards.in_use = real_cards.count_in_use(self.board, capitals)
        self.make(code)
        if result.card is not None and self.drawn != result.card:
            raise IllegalMoveError(
                "No card is drawn: that takes the end of a turn with a conquest."
            )
        real_cards.check_deck(self.cards, self.board)

    def replay(self, codes: list[MoveCode]) -> None:
        """Make moves again, and tell nobody."""
        listeners = self.on_move, self.battle.rolls
        self.on_move = self.battle.rolls = None
        try:
            for code in codes:
                self.make(code)
        finally:
            self.on_move, self.battle.rolls = listeners

    def pass_up(self) -> None:
        player = self.player
        if self.phase == CLAIM:
            self._pass_claim()
        else:
            self._expect_placing("pass")
            self._spend(self.reserve[player])
        if self._moved():
            self._tell((moves.Pass, player))

    def forfeit(self, player: int, reason: str) -> None:
        if self.phase == OVER or not self.plays(player):
            raise IllegalMoveError("That player is no longer in the game.")
        defending = self.phase == DEFEND and self.to_move() == player
        for t in range(self.board.size):
            if self.land.owner[t] == player:
                self.land.give(t, self.land.neutral)
        self.cards.return_to_deck(player)
        self.reserve[player] = 0
        if self.board.assassin:
            self.goals.close_ring(player)
        if self._leave(player):
            pass
        elif defending:
            self.battle.answer(self.battle.best_pick())
            self._fight()
        elif player == self.player and self.phase in (CLAIM, SET_UP):
            self._pass_set_up()
        elif player == self.player and self.phase == CAPITAL:
            self._ask_for_capital()
        elif player == self.player:
            self._begin_turn()
        if self._moved():
            self._tell((moves.Forfeit, player, reason))
