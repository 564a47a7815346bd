# cython: infer_types=True
"""A move as a few small choices: a territory, perhaps another, and perhaps an amount."""

from array import array

from warroom.game import moves, phases, pilot

STAGES = (
    *("claim", "capital", "place", "place_amount", "attack", "attack_from", "attack_amount"),
    *("defend", "occupy", "fortify", "fortify_to", "fortify_amount"),
)
WORDS = ("least", "quarter", "half", "three_quarters", "most", "trade", "done")
"""The actions that come after the territories."""

_CLAIM, _CAPITAL, _PLACE, _PLACE_AMOUNT, _ATTACK, _ATTACK_FROM, _ATTACK_AMOUNT = range(7)
_DEFEND, _OCCUPY, _FORTIFY, _FORTIFY_TO, _FORTIFY_AMOUNT = range(7, 12)
_LEAST, _MOST, _TRADE, _DONE, _WORDS = 0, 4, 5, 6, len(WORDS)
_REINFORCE = phases.REINFORCE
_STAGE_OF = {
    phases.CLAIM: _CLAIM,
    phases.CAPITAL: _CAPITAL,
    phases.SET_UP: _PLACE,
    phases.REINFORCE: _PLACE,
    phases.ATTACK: _ATTACK,
    phases.DEFEND: _DEFEND,
    phases.OCCUPY: _OCCUPY,
    phases.FORTIFY: _FORTIFY,
    phases.OVER: -1,
}


class Choices:
    """The choices of whoever is to move. It changes nothing in the game.

    `allowed` is the mask of the present `stage`. `source` and `target` are those picked so far, or
    -1, and an amount lies between `least` and `most`. A later part of a move that has only one
    answer is not asked.
    """

    def __init__(self, state: pilot.State) -> None:
        self.state = state
        self.size = self.state.board.size
        self.allowed = array("b", [0]) * (self.size + _WORDS)
        self.begin()

    def begin(self) -> None:
        """Start on a new move. Call it whenever the game has moved on."""
        state = self.state
        self.seat, self.source, self.target = state.to_move(), -1, -1
        self.least = self.most = 0
        self._ask(_STAGE_OF[state.phase])
        if self.stage == _CLAIM:
            self._allow_land_of(state.land.nobody)
        elif self.stage == _CAPITAL:
            self._allow_land_of(self.seat)
        elif self.stage == _PLACE:
            self.allowed[self.size + _TRADE] = state.may_trade()
            if not state.must_trade():
                self.allowed[self.size + _DONE] = not state.most_to_place()
                if state.most_to_place():
                    self._allow_places()
        elif self.stage == _ATTACK:
            self._ask_attack()
        elif self.stage == _FORTIFY:
            self._ask_fortify()
        elif self.stage >= 0:
            self.source, self.target = state.battle.source, state.battle.target
            if self.stage == _DEFEND:
                self._ask_amount(_DEFEND, 1, state.battle.defence_dice)
            else:
                self._ask_amount(_OCCUPY, state.least_in(), state.most_in())

    def stop(self) -> None:
        """Allow nothing, as an episode has ended."""
        self.begin()
        self._ask(-1)

    def _ask(self, stage: int) -> None:
        self.stage = stage
        for action in range(self.size + _WORDS):
            self.allowed[action] = 0

    def _allow_land_of(self, owner: int) -> None:
        for t in range(self.size):
            self.allowed[t] = self.state.land.owner[t] == owner

    def _allow_places(self) -> None:
        board, land = self.state.board, self.state.land
        if board.place_on_teammate and self.state.phase == _REINFORCE:
            for t in range(self.size):
                self.allowed[t] = not board.is_enemy(self.seat, land.owner[t])
        else:
            self._allow_land_of(self.seat)

    def _ask_amount(self, stage: int, least: int, most: int) -> None:
        self._ask(stage)
        self.least, self.most = least, most
        for word in range(_LEAST, _MOST + 1):
            self.allowed[self.size + word] = 1

    def _may_attack(self, source: int, target: int) -> bool:
        land = self.state.land
        if land.owner[source] != self.seat or land.armies[source] < 2:
            return False
        if not self.state.board.is_enemy(self.seat, land.owner[target]):
            return False
        return not self.state.board.forbids or land.may_roll(source, target)

    def _ask_attack(self) -> None:
        board, land, found = self.state.board, self.state.land, False
        for source in range(self.size):
            if land.owner[source] == self.seat and land.armies[source] > 1:
                for at in range(board.first_target[source], board.first_target[source + 1]):
                    if self._may_attack(source, board.targets[at]):
                        self.allowed[board.targets[at]] = found = True
        self.allowed[self.size + _DONE] = 1
        if not found:
            self._ask_fortify()

    def _ask_fortify(self) -> None:
        board, land = self.state.board, self.state.land
        self._ask(_FORTIFY)
        self.allowed[self.size + _DONE] = 1
        if not board.may_fortify:
            return
        for source in range(self.size):
            if land.owner[source] == self.seat and land.movable(source) > 0:
                for at in range(board.first_target[source], board.first_target[source + 1]):
                    self.allowed[source] |= not board.is_enemy(
                        self.seat, land.owner[board.targets[at]]
                    )

    def _pick_target(self, target: int) -> "pilot.MoveCode | None":
        board, count, source = self.state.board, 0, -1
        self._ask(_ATTACK_FROM)
        self.target = target
        for at in range(board.first_source[target], board.first_source[target + 1]):
            if self._may_attack(board.sources[at], target):
                count, source = count + 1, board.sources[at]
                self.allowed[source] = 1
        return self._pick_attacker(source) if count == 1 else None

    def _pick_attacker(self, source: int) -> "pilot.MoveCode | None":
        self.source = source
        self._ask_amount(_ATTACK_AMOUNT, 1, self.state.land.armies[source] - 1)
        if self.state.board.forbids and self.state.board.slider:  # part of a stack may be too few
            for word in range(_LEAST + 1, _MOST):
                self.allowed[self.size + word] = 0
        return self._finish(_MOST) if self.most == 1 else None

    def _pick_giver(self, source: int) -> "pilot.MoveCode | None":
        self._ask(_FORTIFY_TO)
        self.source, reach = source, self.state.land.reach(source)
        for target in reach:
            self.allowed[target] = 1
        return self._pick_taker(reach[0]) if len(reach) == 1 else None

    def _pick_taker(self, target: int) -> "pilot.MoveCode | None":
        self.target = target
        self._ask_amount(_FORTIFY_AMOUNT, 1, self.state.land.movable(self.source))
        return self._finish(_MOST) if self.most == 1 else None

    def _finish(self, word: int) -> "pilot.MoveCode":
        seat, source, target = self.seat, self.source, self.target
        amount = self.least + ((self.most - self.least) * word + 2) // 4
        if self.stage == _PLACE_AMOUNT:
            return moves.Place, seat, target, amount
        if self.stage == _ATTACK_AMOUNT:
            stop_at = 1 if word == _LEAST else self.most + 1 - amount
            return moves.Attack, seat, source, target, stop_at, 0, word == _LEAST
        if self.stage == _FORTIFY_AMOUNT:
            return moves.Fortify, seat, source, target, amount
        return moves.Defend if self.stage == _DEFEND else moves.Occupy, seat, amount

    def allows(self, action: int) -> bool:
        return 0 <= action < self.size + _WORDS and self.allowed[action] == 1

    def choose(self, action: int) -> "pilot.MoveCode | None":
        """Take an action that it `allows`. Returns the move, once that is whole."""
        state, word = self.state, action - self.size
        if word == _TRADE:
            cards = state.cards
            cards.find_best_set(self.seat, state.land)
            return moves.Trade, self.seat, cards.first, cards.second, cards.third
        if word == _DONE:
            if self.stage != _ATTACK:
                return moves.Pass if self.stage == _PLACE else moves.EndTurn, self.seat
            self._ask_fortify()
            return None
        if word >= 0:
            return self._finish(word)
        if self.stage == _PLACE:
            self.target = action
            self._ask_amount(_PLACE_AMOUNT, 1, state.most_to_place())
            return self._finish(_MOST) if self.most == 1 else None
        if self.stage == _ATTACK:
            return self._pick_target(action)
        if self.stage == _ATTACK_FROM:
            return self._pick_attacker(action)
        if self.stage == _FORTIFY:
            return self._pick_giver(action)
        if self.stage == _FORTIFY_TO:
            return self._pick_taker(action)
        return moves.Claim if self.stage == _CLAIM else moves.Capital, self.seat, action
