# cython: infer_types=True
"""What a seat may see, as numbers from 0 to 1. docs/learning.md describes each."""

from typing import Any

from warroom.game.sight import Sight
from warroom.maps.map import KINDS
from warroom.rl.choices import STAGES, Choices

OF_A_TERRITORY = (
    *("neutral", "frozen", "armies", "movable", "front", "source", "target", "continent_held"),
    *("continent_bonus", "pictured", "capital", "in_mission", "portal", "modified"),
)
"""These follow a column for each player, which marks the owner."""
OF_A_PLAYER = (
    *("alive", "mover", "territories", "armies", "income", "reserve", "cards", "set_value"),
    "mission_target",
)
OF_THE_TABLE = (
    *STAGES,
    *KINDS,
    *("least", "most", "card_earned", "round", "set_up", "roll_first", "roll_second", "roll_third"),
    *("mission_territories", "mission_armies", "mission_continents"),
)
_COLUMNS, _PLAYER, _STAGES, _KINDS = len(OF_A_TERRITORY), len(OF_A_PLAYER), len(STAGES), len(KINDS)
_DEFEND = STAGES.index("defend")


def _squashed(count: float) -> float:
    return count / (count + 10.0)


class Observer:
    """It writes to arrays that are all zero, from the places that it is given."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.state = self.choices.state
        portals = bytearray(self.choices.size)
        for number, ends in enumerate(self.state.board.map.portals, 1):
            for t in ends:
                portals[t] = min(number, 255)
        self.portals = portals

    def mask(self, seat: int, out: Any, start: int) -> None:
        for action in range(len(self.choices.allowed) if seat == self.choices.seat else 0):
            out[start + action] = self.choices.allowed[action]

    def observe(self, seat: int, out: Any, start: int) -> None:
        seats = self.state.board.players
        players = start + self.choices.size * (seats + _COLUMNS)
        self._territories(seat, out, start)
        self._marks(seat, out, start + seats, seats + _COLUMNS)
        for place in range(seats):
            self._player(seat, (seat + place) % seats, out, players + place * _PLAYER)
        self._table(seat, out, players + seats * _PLAYER)

    def _territories(self, seat: int, out: Any, row: int) -> None:
        board, land = self.state.board, self.state.land
        seats = board.players
        for t in range(board.size):
            owner, continent, at = land.owner[t], board.continent[t], row + seats
            if owner < seats:
                out[row + (owner - seat if owner >= seat else owner - seat + seats)] = 1
            out[at], out[at + 1] = owner == land.neutral, owner > land.nobody
            out[at + 2] = _squashed(land.armies[t])
            if owner == seat:
                out[at + 3] = _squashed(max(land.movable(t), 0))
            out[at + 4] = owner <= land.neutral and land.hostile[t] > 0
            out[at + 7] = (
                land.held[continent * land.owners + seat] * board.part[continent] / 65536.0
            )
            out[at + 8] = 0.5 + 0.5 * board.bonus[continent] / (abs(board.bonus[continent]) + 10.0)
            if board.has_missions:
                out[at + 11] = self.state.goals.named[seat * board.continents + continent]
            if self.portals[t]:
                out[at + 12] = 1.0 / self.portals[t]
            if board.has_modifiers:
                out[at + 13] = land.stack[t] != 0 or len(land.modifiers(t, True)) > 0
            row = at + _COLUMNS

    def _marks(self, seat: int, out: Any, start: int, width: int) -> None:
        """The few territories that a move, a card or a capital picks out."""
        state, choices = self.state, self.choices
        if seat == choices.seat and choices.source >= 0:
            out[start + choices.source * width + 5] = 1
        if seat == choices.seat and choices.target >= 0:
            out[start + choices.target * width + 6] = 1
        for place in range(state.cards.held[seat]):
            t = (state.cards.card(seat, place) >> 2) - 1
            if t >= 0:
                out[start + t * width + 9] = 1
        if state.board.has_capitals:
            sight = Sight(seat, state.board.rules.game)
            for owner in range(len(state.goals.capitals)):
                t = state.goals.capitals[owner]
                if t >= 0 and sight.sees_capital(owner, state.phase):
                    out[start + t * width + 10] = 1.0 if owner == seat else 0.5

    def _player(self, seat: int, player: int, out: Any, at: int) -> None:
        state = self.state
        out[at + 8] = state.board.has_missions and state.goals.target[seat] == player
        if state.plays(player):
            out[at], out[at + 1] = 1, player == state.player
            out[at + 2] = 1.0 * state.land.count[player] / state.board.in_play
            out[at + 3] = _squashed(0.1 * state.land.total(player))
            out[at + 4] = _squashed(state.income(player))
            out[at + 5] = _squashed(state.reserve_of(player))
            out[at + 6] = _squashed(state.cards.held[player])
            out[at + 7] = _squashed(state.cards.worth[player] * state.board.has_cards)

    def _table(self, seat: int, out: Any, start: int) -> None:
        state, choices, at = self.state, self.choices, start + _STAGES + _KINDS
        for place in range(state.cards.held[seat]):
            out[start + _STAGES + (state.cards.card(seat, place) & 3)] += 1
        for kind in range(start + _STAGES, at):
            out[kind] = _squashed(out[kind])
        out[at + 2] = state.conquered
        out[at + 3] = min(1.0 * state.round / state.board.round_limit, 1.0)
        out[at + 4] = state.turns == 0
        if state.board.has_missions:
            out[at + 8] = min(1.0 * state.goals.territories[seat] / state.board.in_play, 1.0)
            out[at + 9] = _squashed(state.goals.armies_each[seat])
            out[at + 10] = _squashed(state.goals.continents[seat])
        if seat == choices.seat and choices.stage >= 0:
            out[start + choices.stage] = 1
            out[at], out[at + 1] = _squashed(choices.least), _squashed(choices.most)
            if choices.stage == _DEFEND:
                self._roll(out, at + 5)

    def _roll(self, out: Any, at: int) -> None:
        for place, face in enumerate(self.state.battle.seen().hand[:3]):
            out[at + place] = _squashed(max(face, 0))
