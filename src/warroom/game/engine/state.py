"""The state machine that every move of every game goes through.

Each move first checks all that the rules ask, and only then changes anything. Territories and
players must be in range: `_play.code_of` sees to that for moves from outside.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

from warroom.dice._rng import Rng
from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.game.engine import refusals
from warroom.game.engine.battle import Battle
from warroom.game.engine.board import Board
from warroom.game.engine.cards import Cards
from warroom.game.engine.land import Land
from warroom.game.phases import (
    ATTACK,
    CLAIM,
    DEFEND,
    OCCUPY,
    OVER,
    REINFORCE,
    SET_UP,
)

DEALS = 2**40
"""Seeds that differ by a multiple of this have the same deal and first seat, and no more."""

MoveCode = tuple[Any, ...]
"""A move in numbers: its class, the player, and its values. See `State.make`."""
Snapshot = tuple[Any, ...]

_TRADE_DOWN_FROM = 6
_TRADE_DOWN_TO = 4
_ROUNDS_OF_PASSES = 10
"""After so many rounds in which nobody claims, the remaining territories are dealt."""


class State:
    """`on_move`, if set, is told the code of each move once it is made.

    `playing` has a bit for each seat still in the game. The turn's flags are those of `Position`:
    `conquered` is its `card_earned`, `pictured` its `bonus_taken`.
    """

    def __init__(self, board: Board, names: tuple[str, ...]) -> None:
        self.board = board
        self.names = names
        self.land = Land(board)
        self.cards = Cards(board)
        self.battle = Battle(board, self.land)
        self.reserve = reserve = array("q", [0]) * board.players
        self.arrays = (reserve, *self.land.arrays, *self.cards.arrays)
        self.on_move: Callable[[MoveCode], None] | None = None
        self.phase = OVER

    def reset(self, seed: int) -> None:
        """Start a new game."""
        self.clear(seed)
        for player in range(self.board.players):
            self.reserve[player] = self.board.starting_armies
        self.phase = CLAIM
        if self.board.random_first:
            self.player = self.first_seat = Rng(seed % DEALS + 2 * DEALS).below(self.board.players)
        if self.board.dealt:
            self._deal(Rng(seed % DEALS + DEALS))
            self._before_first_seat()
            self._pass_set_up()

    def clear(self, seed: int) -> None:
        self.reseed(seed)
        self.land.clear()
        self.cards.reset()
        self.battle.begin(-1, -1, 1, 0, False)
        self.playing = (1 << self.board.players) - 1
        self.player = self.turns = self.round = self.moves = self.first_seat = self.passes = 0
        self.winner = self.drawn = -1
        self.conquered = self.pictured = self.captured = self.placing = False

    def reseed(self, seed: int) -> None:
        """Change the dice, cards and bots' choices still to come."""
        seeds = Rng(seed)
        self.battle.rng.state = seeds.bits()
        self.cards.rng.state = seeds.bits()
        self.bot_seed = seeds.bits() >> 2

    def _deal(self, rng: Rng) -> None:
        land = self.land
        size = self.board.size
        holders = self.board.players + self.board.has_neutral
        for place in range(size):
            other = rng.below(place + 1)
            land.found[place] = land.found[other]
            land.found[other] = place
        for place in range(size):
            land.put(land.found[place], place % holders, 1, 0)
        for player in range(self.board.players):
            self.reserve[player] -= land.count[player]
        if self.board.has_neutral:
            count = land.count[land.neutral]
            for place in range(self.board.starting_armies - count):
                land.armies[land.found[land.neutral + holders * (place % count)]] += 1

    def resume(
        self, phase: int, player: int, living: Sequence[int], reserves: Sequence[int]
    ) -> None:
        """Go on from a position, once its land and cards are in place."""
        self.phase, self.player = phase, player
        self.playing = sum([1 << seat for seat in living])
        for seat in range(self.board.players):
            self.reserve[seat] = reserves[seat]
        if len(living) == 1 and (phase == OVER or self.land.count[player] == self.board.size):
            self.phase, self.winner = OVER, living[0]
        elif phase == REINFORCE:
            self._attack_if_placed()
        elif phase != OCCUPY:
            self.captured = self.placing = False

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
            self.first_seat,
            self.passes,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Become what a state on the same board was."""
        arrays, battle, chance, when, flags, self.first_seat, self.passes = snapshot
        for place in range(len(arrays)):
            self.arrays[place][:] = arrays[place]
        self.battle.restore(battle)
        cards = self.cards
        cards.rng.state, cards.fresh, cards.spent, self.drawn, self.bot_seed = chance
        self.phase, self.player, self.playing, self.winner, self.turns, self.round, self.moves = (
            when
        )
        self.conquered, self.pictured, self.captured, self.placing = flags

    def sample(self, seat: int, seed: int) -> "State":
        """A copy with other dice to come, and other cards in all hands but that of `seat`."""
        state = State(self.board, self.names)
        state.restore(self._as_snapshot(self.arrays))
        state.reseed(seed)
        state.cards.redeal(seat)
        return state

    # What the rules ask now

    def reserve_of(self, player: int) -> int:
        return self.reserve[player]

    def plays(self, player: int) -> bool:
        return (self.playing >> player) & 1 == 1

    def to_move(self) -> int:
        return self.land.owner[self.battle.target] if self.phase == DEFEND else self.player

    def decision_seed(self) -> int:
        """A seed for the next decision, so that a resumed game goes on as it would have."""
        return self.bot_seed + (self.moves << 20)

    def must_trade(self) -> bool:
        if self.phase != REINFORCE or self.placing:
            return False
        if not self.captured:
            return self.cards.held[self.player] >= self.board.forced_trade
        if self.board.trade_down:
            return self.cards.held[self.player] > _TRADE_DOWN_TO
        return self.cards.has_set(self.player)

    def may_trade(self) -> bool:
        if self.captured:
            return self.must_trade()
        return self.phase == REINFORCE and not self.placing and self.cards.has_set(self.player)

    def most_to_place(self) -> int:
        return self.cut_placement(self.reserve[self.player])

    def cut_placement(self, armies: int) -> int:
        """At most one of these armies, while the rules have them placed one at a time."""
        return min(armies, 1) if self.phase == SET_UP and self.board.one_by_one else armies

    def least_in(self) -> int:
        """The armies that must move in, which are already on the conquered territory."""
        return self.land.armies[self.battle.target]

    def most_in(self) -> int:
        return self.least_in() + self.land.armies[self.battle.source] - 1

    def _expect(self, phase: int, doing: str) -> None:
        if self.phase != phase:
            refusals.out_of_phase(doing, self.phase)

    def _expect_own(self, t: int) -> None:
        if self.land.owner[t] != self.player:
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

    def _moved(self) -> bool:
        """Count the move, and say whether anyone is to be told of it."""
        self.moves += 1
        return self.on_move is not None

    def _tell(self, code: MoveCode) -> None:
        assert self.on_move is not None
        self.on_move(code)

    # The moves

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
        elif kind is moves.Pass:
            self.pass_up()
        else:
            self.forfeit(code[1], code[2])

    def make_again(self, code: MoveCode) -> None:
        """A move from a record. Those of the first release may trade after placing has begun."""
        if code[0] is moves.Trade:
            self.placing = False
        self.make(code)

    def replay(self, codes: list[MoveCode]) -> None:
        """Make moves again, and tell nobody."""
        listeners = self.on_move, self.battle.rolls
        self.on_move = self.battle.rolls = None
        try:
            for code in codes:
                self.make_again(code)
        finally:
            self.on_move, self.battle.rolls = listeners

    def claim(self, t: int) -> None:
        player = self.player
        self._expect(CLAIM, "claim")
        if self.land.owner[t] != self.land.nobody:
            refusals.about(self.board, "{} is already claimed.", t)
        self._take(t)
        self._pass_set_up()
        if self._moved():
            self._tell((moves.Claim, player, t))

    def trade(self, first: int, second: int, third: int) -> None:
        player = self.player
        self._expect(REINFORCE, "trade")
        if not self.cards.holds(player, first, second, third):
            raise IllegalMoveError("Those cards are not all in your hand.")
        if not self.cards.value(player, first, second, third):
            raise IllegalMoveError("A set is three alike, one of each, or any two and a wild.")
        if self.placing:
            raise IllegalMoveError("Sets are traded before any armies are placed.")
        if not self.may_trade():
            raise IllegalMoveError(f"Trading in mid-turn stops at {_TRADE_DOWN_TO} cards or fewer.")
        self.reserve[player] += self.cards.trade(player, first, second, third)
        self._picture(first)
        self._picture(second)
        self._picture(third)
        if self._moved():
            self._tell((moves.Trade, player, first, second, third))

    def _picture(self, card: int) -> None:
        t = (card >> 2) - 1
        if t >= 0 and not self.pictured and self.land.owner[t] == self.player:
            self.land.armies[t] += self.board.pictured_bonus
            self.pictured = True

    def place(self, t: int, armies: int) -> None:
        player = self.player
        self._expect_placing("place armies")
        self._expect_own(t)
        self._expect_count(armies, 1, self.most_to_place(), "armies to place")
        self.land.armies[t] += armies
        self._spend(armies)
        if self._moved():
            self._tell((moves.Place, player, t, armies))

    def attack(self, source: int, target: int, stop_at: int, dice: int, once: bool) -> None:
        """`dice` is 0 for all that are allowed."""
        player = self.player
        self._check_attack(source, target, stop_at, dice)
        self.battle.begin(source, target, stop_at, dice, once)
        self._fight()
        if self._moved():
            self._tell((moves.Attack, player, source, target, stop_at, dice, once))

    def _check_attack(self, source: int, target: int, stop_at: int, dice: int) -> None:
        land = self.land
        self._expect(ATTACK, "attack")
        self._expect_own(source)
        if land.owner[target] == self.player:
            refusals.about(self.board, "{} is your own territory.", target)
        if not self.board.borders(source, target):
            refusals.about(self.board, "No border leads from {} to {}.", source, target)
        if not 1 <= stop_at < land.armies[source]:
            self._expect_spare(source)
            self._expect_count(stop_at, 1, land.armies[source] - 1, "armies to stop at")
        if not dice and not self.board.forbids:
            return
        steps = land.steps(source, target)
        most = min(steps.rows, land.armies[source] - 1)
        self._expect_count(dice or most, 1, most, "attack dice")
        if not steps.kind(dice or most, land.armies[target]):
            raise IllegalMoveError("These rules forbid an attack with fewer dice than the defence.")

    def defend(self, dice: int) -> None:
        player = self.to_move()
        self._expect(DEFEND, "defend")
        self._expect_count(dice, 1, self.battle.defence_dice, "defence dice")
        self.battle.answer(dice)
        self._fight()
        if self._moved():
            self._tell((moves.Defend, player, dice))

    def occupy(self, armies: int) -> None:
        self._expect(OCCUPY, "move in")
        self._expect_count(armies, self.least_in(), self.most_in(), "armies to move in")
        self._march(self.battle.source, self.battle.target, armies - self.least_in())
        self._after_conquest()
        if self._moved():
            self._tell((moves.Occupy, self.player, armies))

    def fortify(self, source: int, target: int, armies: int) -> None:
        player = self.player
        self._expect(ATTACK, "fortify")
        if not self.board.may_fortify:
            raise IllegalMoveError("These rules have no fortifying.")
        self._expect_own(source)
        self._expect_own(target)
        if not self.board.borders(source, target) and target not in self.land.reach(source):
            way = "path along your territories" if self.board.fortify_far else "border"
            refusals.about(self.board, f"No {way} leads from {{}} to {{}}.", source, target)
        self._expect_spare(source)
        self._expect_count(armies, 1, self.land.armies[source] - 1, "armies to move")
        self._march(source, target, armies)
        self._end_turn()
        if self._moved():
            self._tell((moves.Fortify, player, source, target, armies))

    def end_turn(self) -> None:
        player = self.player
        self._expect(ATTACK, "end the turn")
        self._end_turn()
        if self._moved():
            self._tell((moves.EndTurn, player))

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
        if self._leave(player):
            pass
        elif defending:
            self.battle.answer(self.battle.best_pick())
            self._fight()
        elif player == self.player and self.phase in (CLAIM, SET_UP):
            self._pass_set_up()
        elif player == self.player:
            self._begin_turn()
        if self._moved():
            self._tell((moves.Forfeit, player, reason))

    # What follows from them

    def _march(self, source: int, target: int, armies: int) -> None:
        self.land.armies[source] -= armies
        self.land.armies[target] += armies

    def _next_player(self) -> int:
        player = self.player
        while True:
            player = player + 1 if player + 1 < self.board.players else 0
            if self.plays(player):
                return player

    def _place_in_round(self, player: int) -> int:
        """A number that rises through a round, from the first seat on."""
        return player if player >= self.first_seat else player + self.board.players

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

    def _spend(self, armies: int) -> None:
        """Take armies from the mover's reserve, and go on."""
        self.reserve[self.player] -= armies
        if self.phase == SET_UP:
            self._pass_set_up()
        else:
            self.placing = True
            self._attack_if_placed()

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
        self._before_first_seat()
        self._begin_turn()

    def _begin_turn(self) -> None:
        player = self._next_player()
        if self._place_in_round(player) <= self._place_in_round(self.player):
            if self.round >= self.board.round_limit:
                self.phase = OVER
                return
            self.round += 1
        self.player = player
        self.turns += 1
        self.reserve[player] = self.land.income(player)
        self.conquered = self.pictured = self.captured = self.placing = False
        self.battle.begin(-1, -1, 1, 0, False)
        self.phase = REINFORCE

    def _end_turn(self) -> None:
        earned = self.conquered and self.board.has_cards
        self.drawn = self.cards.draw(self.player) if earned else -1
        self._begin_turn()

    def _fight(self) -> None:
        self.phase = DEFEND if self.battle.fight() else ATTACK
        if not self.land.armies[self.battle.target]:
            self._conquer(self.battle.source, self.battle.target)

    def _conquer(self, source: int, target: int) -> None:
        land = self.land
        loser = land.owner[target]
        land.give(target, self.player)
        land.stack[target] = land.stack[source]
        self._march(source, target, self.battle.attack_dice if self.board.move_in_dice else 1)
        self.conquered = True
        if loser != land.neutral and not land.count[loser]:
            self.cards.capture(self.player, loser)
            if self._leave(loser):
                return
            if self.board.trade_down:
                self.captured = self.cards.held[self.player] >= _TRADE_DOWN_FROM
            elif not self.board.cards_wait:
                self.captured = self.cards.has_set(self.player)
        elif land.count[self.player] == self.board.size:  # a lone player, against neutrals
            self.phase, self.winner = OVER, self.player
            return
        if land.armies[source] > 1:
            self.phase = OCCUPY
        else:
            self._after_conquest()

    def _after_conquest(self) -> None:
        self.phase = ATTACK
        if self.captured:
            self.phase = REINFORCE
            self._attack_if_placed()

    def _attack_if_placed(self) -> None:
        if not self.reserve[self.player] and not self.must_trade():
            self.phase = ATTACK
            self.captured = self.placing = False

    def _leave(self, player: int) -> bool:
        """Take a player out of the game, and say whether that ends it."""
        self.playing &= ~(1 << player)
        if self.playing & (self.playing - 1):
            return False
        self.winner = self._next_player() if self.playing else -1
        self.phase = OVER
        return True
