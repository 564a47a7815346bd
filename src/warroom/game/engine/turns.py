"""The moves of a turn. `SetUp` adds those before the first, and `State` makes a whole of both.

Each move first checks all that the rules ask, and only then changes anything. Territories and
players must be in range: `move_codes.code_of` sees to that for moves from outside.
"""

from array import array
from collections.abc import Callable
from typing import Any

from warroom.dice._rng import Rng
from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.game.engine import real_dice, refusals
from warroom.game.engine.battle import LONG_BATTLE, Battle
from warroom.game.engine.board import Board
from warroom.game.engine.cards import UNKNOWN, Cards
from warroom.game.engine.goals import Goals
from warroom.game.engine.land import Land
from warroom.game.goals import HOLD_CAPITALS, HOLD_SHARE
from warroom.game.phases import (
    ATTACK,
    BY_CAPITALS,
    BY_CONQUEST,
    BY_MISSION,
    BY_PERCENT,
    BY_ROUND_LIMIT,
    DEFEND,
    FORTIFY,
    OCCUPY,
    OVER,
    REINFORCE,
    SET_UP,
)

MoveCode = tuple[Any, ...]
"""A move in numbers: its class, the player, and its values. See `State.make`."""

_TRADE_DOWN_TO = 4
_UNKNOWN = UNKNOWN
_LONG_BATTLE = LONG_BATTLE


class Turns:
    """`on_move`, if set, is told the code of each move once it is made.

    `playing` has a bit for each seat still in the game. The turn's flags are those of `Position`:
    `conquered` is its `card_earned`, `pictured` its `bonus_taken`. `goals` is there only if the
    board `has_goals`. While a move is made with real dice, `result` is what chance made of it.
    The `winner` is a team's first seat. If the board `has_fog`, `fog` looks after each move.
    """

    def __init__(self, board: Board, names: tuple[str, ...]) -> None:
        self.board = board
        self.names = names
        self.land = Land(board)
        self.cards = Cards(board)
        self.battle = Battle(board, self.land)
        self.reserve = reserve = array("q", [0]) * board.players
        self.arrays: tuple[Any, ...] = (reserve, *self.land.arrays, *self.cards.arrays)
        if self.board.has_goals:
            self.goals = Goals(board, self.land)
            self.arrays += self.goals.arrays
        self.fog: Any = None
        self.on_move: Callable[[MoveCode], None] | None = None
        self.result: real_dice.RealResult | None = None
        self.phase = OVER

    def clear(self, seed: int) -> None:
        self.reseed(seed)
        self.land.clear()
        self.cards.reset()
        self.battle.begin(-1, -1, 1, 0, False)
        if self.board.has_goals:
            self.goals.clear()
        if self.fog is not None:
            self.fog.clear()
        self.playing = (1 << self.board.players) - 1
        self.player = self.turns = self.round = self.moves = self.first_seat = self.passes = 0
        self.fortified = self.reason = 0
        self.winner = self.drawn = -1
        self.conquered = self.pictured = self.captured = self.placing = False

    def reseed(self, seed: int) -> None:
        """Change the dice, cards and bots' choices still to come."""
        seeds = Rng(seed)
        self.battle.rng.state = seeds.bits()
        self.cards.rng.state = seeds.bits()
        self.bot_seed: int = seeds.bits() >> 2
        if self.fog is not None:
            self.fog.reseeded()

    # What the rules ask now

    def reserve_of(self, player: int) -> int:
        return self.reserve[player]

    def plays(self, player: int) -> bool:
        return (self.playing >> player) & 1 == 1

    def income(self, player: int) -> int:
        paid = self.board.has_capitals and self.board.capital_bonus
        more = self.board.capital_bonus * self.goals.capitals_held(player) if paid else 0
        return self.land.income(player, more)

    def must_trade(self) -> bool:
        if self.phase != REINFORCE or self.placing:
            return False
        if not self.captured:
            least = self.board.forced_trade
        else:
            least = _TRADE_DOWN_TO + 1 if self.board.trade_down else 0
        return self.cards.held[self.player] >= least and self.cards.has_set(self.player)

    def may_trade(self) -> bool:
        if self.captured:
            return self.must_trade()
        return self.phase == REINFORCE and not self.placing and self.cards.may_have_set(self.player)

    def most_to_place(self) -> int:
        return self.cut_placement(self.reserve[self.player])

    def cut_placement(self, armies: int) -> int:
        """At most one of these armies, while the rules have them placed one at a time."""
        return min(armies, 1) if self.phase == SET_UP and self.board.one_by_one else armies

    def _expect(self, phase: int, doing: str) -> None:
        if self.phase != phase:
            refusals.out_of_phase(doing, self.phase)

    def _expect_own(self, t: int) -> None:
        if self.land.owner[t] != self.player:
            refusals.about(self.board, "{} is not yours.", t)

    def _expect_friendly(self, t: int) -> None:
        if self.board.is_enemy(self.player, self.land.owner[t]):
            refusals.about(self.board, "{} is not yours.", t)

    def _expect_count(self, count: int, least: int, most: int, what: str) -> None:
        if not least <= count <= most:
            refusals.out_of_range(what, count, least, most)

    def _expect_spare(self, t: int) -> None:
        if self.land.armies[t] < 2:
            refusals.about(self.board, "{} has only the army that must stay.", t)

    def _expect_placing(self, doing: str) -> None:
        if self.phase != SET_UP:
            self._expect(REINFORCE, doing)
        if self.must_trade():
            held = self.cards.held[self.player]
            raise IllegalMoveError(f"With {held} cards you must trade first.")

    def _expect_ending(self, doing: str) -> None:
        if self.phase != FORTIFY:
            self._expect(ATTACK, doing)

    def _moved(self) -> bool:
        """Count the move, and say whether anyone is to be told of it."""
        self.moves += 1
        if self.fog is not None:
            self.fog.look()
        return self.on_move is not None

    def _tell(self, code: MoveCode) -> None:
        assert self.on_move is not None
        self.on_move(code)

    # The moves

    def trade(self, first: int, second: int, third: int) -> None:
        player = self.player
        self._expect(REINFORCE, "trade")
        if not self.cards.holds(player, first, second, third):
            raise IllegalMoveError("Those cards are not all in your hand.")
        if first != _UNKNOWN and not self.cards.value(player, first, second, third):
            refusals.no_set(self.board, first, second, third)
        if self.placing:
            raise IllegalMoveError("Sets are traded before any armies are placed.")
        if not self.may_trade():
            raise IllegalMoveError(f"Trading in mid-turn stops at {_TRADE_DOWN_TO} cards or fewer.")
        self.reserve[player] += self.cards.trade(player, first, second, third)
        self._picture(first)
        self._picture(second)
        self._picture(third)
        self.pictured = self.pictured and not self.board.bonus_per_set
        if self._moved():
            self._tell((moves.Trade, player, first, second, third))

    def _picture(self, card: int) -> None:
        t = (card >> 2) - 1
        if t < 0 or self.land.owner[t] != self.player:
            return
        if self.board.bonus_per_card:
            self.reserve[self.player] += self.board.pictured_bonus
        elif self.board.bonus_per_territory:
            self.land.armies[t] += self.board.pictured_bonus
        elif not self.pictured:
            self.land.armies[t] += self.board.pictured_bonus
            self.pictured = True

    def place(self, t: int, armies: int) -> None:
        player = self.player
        self._expect_placing("place armies")
        if self.board.place_on_teammate and self.phase == REINFORCE:
            self._expect_friendly(t)
        else:
            self._expect_own(t)
        most = self.most_to_place() if self.phase == SET_UP else self.reserve[player]
        self._expect_count(armies, 1, most, "armies to place")
        self.land.armies[t] += armies
        self._spend(armies)
        if self._moved():
            self._tell((moves.Place, player, t, armies))

    def attack(self, source: int, target: int, stop_at: int, dice: int, once: bool) -> None:
        """`dice` is 0 for all that are allowed."""
        player = self.player
        self._check_attack(source, target, stop_at, dice, once)
        if self.land.armies[source] + self.land.armies[target] < _LONG_BATTLE or once:
            self.battle.begin(source, target, stop_at, dice, once)
            self._fight()
        else:
            self._fight_long(source, target, stop_at, dice)
        if self._moved():
            self._tell((moves.Attack, player, source, target, stop_at, dice, once))

    def _fight_long(self, source: int, target: int, stop_at: int, dice: int) -> None:
        """A battle that Ctrl-C or a limit on work stops halfway has not happened."""
        battle = self.battle.snapshot()
        self.battle.begin(source, target, stop_at, dice, False)
        progress = self.battle.progress()
        try:
            self._fight()
        except BaseException:
            if self.land.owner[target] != self.player:
                self.battle.go_back(progress)
                self.battle.restore(battle)
                if self.battle.rolls:
                    self.battle.rolls.clear()
            raise

    def _check_attack(self, source: int, target: int, stop_at: int, dice: int, once: bool) -> None:
        land = self.land
        self._expect(ATTACK, "attack")
        self._expect_own(source)
        if not self.board.is_enemy(self.player, land.owner[target]):
            whose = "your own" if land.owner[target] == self.player else "a teammate's"
            refusals.about(self.board, f"{{}} is {whose} territory.", target)
        if not self.board.borders(source, target):
            refusals.about(self.board, "No border leads from {} to {}.", source, target)
        if not 1 <= stop_at < land.armies[source]:
            self._expect_spare(source)
            self._expect_count(stop_at, 1, land.armies[source] - 1, "armies to stop at")
        if not dice and not self.board.forbids:
            return
        if not land.may_attack_from(source):
            refusals.about(self.board, "{} was taken in this turn, so cannot attack yet.", source)
        steps = land.steps(source, target)
        behind = stop_at if self.battle.is_blitz(dice, once) else 1
        most = min(steps.rows, land.armies[source] - behind)
        self._expect_count(dice or most, 1, most, "attack dice")
        if not steps.kind(dice or most, land.armies[target]):
            raise IllegalMoveError("These rules forbid an attack with fewer dice than the defence.")

    def defend(self, dice: int) -> None:
        self._expect(DEFEND, "defend")
        player = self.land.owner[self.battle.target]
        self._expect_count(dice, 1, self.battle.defence_dice, "defence dice")
        self.battle.answer(dice)
        self._fight()
        if self._moved():
            self._tell((moves.Defend, player, dice))

    def occupy(self, armies: int) -> None:
        self._expect(OCCUPY, "move in")
        source, target = self.battle.source, self.battle.target
        least = self.land.armies[target]
        self._expect_count(armies, least, least + self.land.armies[source] - 1, "armies to move in")
        self._move_in(armies)
        if self._moved():
            self._tell((moves.Occupy, self.player, armies))

    def fortify(self, source: int, target: int, armies: int) -> None:
        player = self.player
        self._expect_ending("fortify")
        if not self.board.may_fortify:
            raise IllegalMoveError("These rules have no fortifying.")
        self._expect_own(source)
        self._expect_friendly(target)
        if not self.board.borders(source, target) and target not in self.land.reach(source):
            way = "path along your territories" if self.board.fortify_far else "border"
            refusals.about(self.board, f"No {way} leads from {{}} to {{}}.", source, target)
        self._expect_spare(source)
        if not self.land.movable(source):
            refusals.about(self.board, "The armies on {} have already moved in this turn.", source)
        self._expect_count(armies, 1, self.land.movable(source), "armies to move")
        self._march(source, target, armies)
        self.land.arrive(target, armies)
        self.fortified += 1
        self.phase, self.drawn = FORTIFY, -1
        if not self._goal_met() and self.fortified >= self.board.fortify_moves:
            self._end_turn()
        if self._moved():
            self._tell((moves.Fortify, player, source, target, armies))

    def end_turn(self) -> None:
        player = self.player
        self._expect_ending("end the turn")
        self._end_turn()
        if self._moved():
            self._tell((moves.EndTurn, player))

    # The two most frequent moves with no checks and no record, for pilots in games played in bulk

    def attack_unchecked(self, source: int, target: int, stop_at: int) -> None:
        """Attack to the end with all dice. The board must have `plain_dice`."""
        moving_in = self.battle.roll_out(source, target, stop_at)
        self.moves += 1
        if not self.land.armies[target]:
            self._conquer(source, target, moving_in)

    def occupy_unchecked(self, armies: int) -> None:
        self.moves += 1
        self._move_in(armies)

    # What follows from them

    def _move_in(self, armies: int) -> None:
        target = self.battle.target
        self._march(self.battle.source, target, armies - self.land.armies[target])
        self._after_conquest()

    def _march(self, source: int, target: int, armies: int) -> None:
        self.land.armies[source] -= armies
        self.land.armies[target] += armies

    def _next_player(self) -> int:
        player = self.player
        while True:
            player = player + 1 if player + 1 < self.board.players else 0
            if (self.playing >> player) & 1:
                return player

    def _place_in_round(self, player: int) -> int:
        """A number that rises through a round, from the first seat on."""
        return player if player >= self.first_seat else player + self.board.players

    def _spend(self, armies: int) -> None:
        """Take armies from the mover's reserve, and go on."""
        self.reserve[self.player] -= armies
        if self.phase == SET_UP:
            self._pass_set_up()
        else:
            self.placing = True
            self._attack_if_placed()
            self._goal_met()

    def _pass_set_up(self) -> None:
        """Turn to whoever is next in set-up. `SetUp` knows how."""

    def _begin_turn(self) -> None:
        player = self._next_player()
        if self._place_in_round(player) <= self._place_in_round(self.player):
            if self.round >= self.board.round_limit:
                self.finish(self.land.leader() if self.board.leader_wins else -1, BY_ROUND_LIMIT)
                return
            self.round += 1
        self.player = player
        self.turns += 1
        self.reserve[player] = self.income(player)
        self.conquered = self.pictured = self.captured = self.placing = False
        self.battle.begin(-1, -1, 1, 0, False)
        self.phase = REINFORCE
        self.fortified = 0
        if self.board.fortify_once or self.board.trench:
            self.land.rest()
        if not self.reserve[player] and not self.may_trade():
            self.phase = ATTACK

    def _end_turn(self) -> None:
        earned = self.conquered and self.board.has_cards
        self.drawn = self.cards.draw(self.player) if earned else -1
        self._begin_turn()

    def _fight(self) -> None:
        if self.result is None:
            self.phase = DEFEND if self.battle.fight() else ATTACK
        else:
            real_dice.settle(self.battle, self.result)
        if not self.land.armies[self.battle.target]:
            self._conquer(self.battle.source, self.battle.target, self.battle.least_in())

    def _conquer(self, source: int, target: int, moving_in: int) -> None:
        loser = self.land.owner[target]
        self.land.give(target, self.player)
        self.land.stack[target] = self.land.stack[source]
        self._march(source, target, moving_in)
        self.conquered = True
        if self.board.trench:
            self.land.note_conquest(target)
        if not self.land.count[loser] and self._wiped_out(loser):
            return
        if self.board.has_goals and self._holds_enough():
            return
        if self.land.armies[source] > 1:
            self.phase = OCCUPY
        else:
            self._after_conquest()

    def _wiped_out(self, loser: int) -> bool:
        """Deal with an owner who has no territory left, and say whether that ends the game."""
        if loser != self.land.neutral:
            return self._eliminate(loser)
        if self.land.team_count(self.player) == self.board.in_play:  # no enemy but neutrals
            self.finish(self.player, BY_CONQUEST)
        return self.phase == OVER

    def _eliminate(self, loser: int) -> bool:
        """Put out the player whom the mover has beaten, and say whether that ends the game."""
        self.cards.capture(self.player, loser)
        if self.board.has_goals:
            self.goals.killer[loser] = self.player
        if self.board.assassin:  # the loser's assassin wins at once, even as the last player left
            self.playing &= ~(1 << loser)
            if self._goal_met():
                return True
        if self._leave(loser):
            return True
        if self.board.trade_down:
            self.captured = self.cards.held[self.player] >= self.board.elimination_trade
        elif not self.board.cards_wait:
            self.captured = self.cards.has_set(self.player)
        return False

    def _after_conquest(self) -> None:
        self.phase = ATTACK
        if self.captured:
            self.phase = REINFORCE
            self._attack_if_placed()
        self._goal_met()

    def _attack_if_placed(self) -> None:
        if not self.reserve[self.player] and not self.must_trade():
            self.phase = ATTACK
            self.captured = self.placing = False

    def _leave(self, player: int) -> bool:
        """Take a player out of the game, and say whether that ends it."""
        self.playing &= ~(1 << player)
        survivor = self._next_player() if self.playing else -1
        if survivor >= 0 and self.playing & ~self.board.teammates[survivor]:
            return False
        self.finish(survivor, BY_CONQUEST)
        return True

    def _goal_met(self) -> bool:
        """End the game if a goal is met. This follows each placing, move-in and fortifying."""
        if not self.board.has_goals:
            return False
        if not self._holds_enough() and self.board.has_missions:
            winner = self.goals.mission_winner(self.player, self.land, self.playing)
            if winner >= 0:
                self.finish(winner, BY_MISSION)
        return self.phase == OVER

    def _holds_enough(self) -> bool:
        """End the game if the mover has the capitals or the share, which need no move-in."""
        if self.board.has_capitals and self._has_won(HOLD_CAPITALS):
            self.finish(self.player, BY_CAPITALS)
        elif self.goals.share and self._has_won(HOLD_SHARE):
            self.finish(self.player, BY_PERCENT)
        return self.phase == OVER

    def _has_won(self, way: int) -> bool:
        return self.goals.has_won(self.player, way, self.land, self.playing)

    def finish(self, winner: int, reason: int) -> None:
        self.phase, self.reason = OVER, reason
        self.winner = self.board.team[winner] if winner >= 0 else -1
