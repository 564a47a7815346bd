# cython: infer_types=True
"""What a seat may see, as numbers from 0 to 1. docs/learning.md describes each."""

from typing import Any

from warroom.game.last_seen import IN_FULL, OWNER_ONLY
from warroom.game.sight import Sight
from warroom.maps.map import KINDS
from warroom.rl.choices import STAGES, Choices
from warroom.rl.feature_columns import OF_THE_EVALUATOR, FeatureColumns

OF_A_TERRITORY = (
    *("neutral", "frozen", "armies", "movable", "front", "source", "target", "continent_held"),
    *("continent_bonus", "pictured", "capital", "in_mission", "portal", "modified"),
)
"""These follow a column for each player, which marks the owner."""
UNDER_FOG = ("visible", "owner_visible", "freshness")
"""Under fog, these follow a territory's other columns."""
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

# The place of each name above. Those of the table count from the end of its stages and kinds.
_NEUTRAL, _FROZEN, _ARMIES, _MOVABLE, _FRONT, _SOURCE, _TARGET, _CONTINENT_HELD = range(8)
_CONTINENT_BONUS, _PICTURED, _CAPITAL, _IN_MISSION, _PORTAL, _MODIFIED = range(8, 14)
_ALIVE, _MOVER, _TERRITORIES, _TOTAL_ARMIES, _INCOME, _RESERVE = range(6)
_CARDS, _SET_VALUE, _MISSION_TARGET = range(6, 9)
_LEAST, _MOST, _CARD_EARNED, _ROUND, _SET_UP, _ROLL_FIRST = range(6)
_MISSION_TERRITORIES, _MISSION_ARMIES, _MISSION_CONTINENTS = range(8, 11)


def _squashed(count: float) -> float:
    return count / (count + 10.0)


class Observer:
    """It writes to arrays that are all zero, from the places that it is given.

    Under fog, `state` is the one that the seat under observation believes in.
    """

    def __init__(self, choices: Choices, features: FeatureColumns | None) -> None:
        self.choices, self.features = choices, features
        self.state = self.choices.state
        self.columns = _COLUMNS + len(UNDER_FOG) * self.state.board.has_fog
        if features is not None:
            self.columns += len(OF_THE_EVALUATOR)
        portals = bytearray(self.choices.size)
        for number, ends in enumerate(self.state.board.map.portals, 1):
            for t in ends:
                portals[t] = min(number, 255)
        self.portals = portals

    def mask(self, seat: int, out: Any, start: int) -> None:
        if seat == self.choices.seat:
            for action in range(len(self.choices.allowed)):
                out[start + action] = self.choices.allowed[action]

    def observe(self, seat: int, out: Any, start: int) -> None:
        seats = self.state.board.players
        players = start + self.choices.size * (seats + self.columns)
        if self.state.board.has_fog:
            self.state = self.choices.state.fog.believed(seat)
            self._fog(seat, out, start + seats + _COLUMNS, seats + self.columns)
        self._territories(seat, out, start)
        self._marks(seat, out, start + seats, seats + self.columns)
        if self.features is not None:
            self.features.write(self.state, seat, out, start, seats + self.columns)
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
            out[at + _NEUTRAL], out[at + _FROZEN] = owner == land.neutral, owner > land.nobody
            out[at + _ARMIES] = _squashed(land.armies[t])
            if owner == seat:
                out[at + _MOVABLE] = _squashed(max(land.movable(t), 0))
            out[at + _FRONT] = owner <= land.neutral and land.hostile[t] > 0
            out[at + _CONTINENT_HELD] = (
                land.held[continent * land.owners + seat] * board.part[continent] / 65536.0
            )
            out[at + _CONTINENT_BONUS] = 0.5 + 0.5 * board.bonus[continent] / (
                abs(board.bonus[continent]) + 10.0
            )
            if board.has_missions:
                out[at + _IN_MISSION] = self.state.goals.named[seat * board.continents + continent]
            if self.portals[t]:
                out[at + _PORTAL] = 1.0 / self.portals[t]
            if board.has_modifiers:
                out[at + _MODIFIED] = land.stack[t] != 0 or len(land.modifiers(t, True)) > 0
            row = at + self.columns

    def _fog(self, seat: int, out: Any, start: int, width: int) -> None:
        fog = self.state.fog
        for t in range(self.choices.size):
            at, level, age = start + t * width, fog.showing(seat, t), fog.age(seat, t)
            out[at], out[at + 1] = level == IN_FULL, level >= OWNER_ONLY
            out[at + 2] = 0.0 if age < 0 else 1.0 - _squashed(age)

    def _marks(self, seat: int, out: Any, start: int, width: int) -> None:
        """The few territories that a move, a card or a capital picks out."""
        state, choices = self.state, self.choices
        if seat == choices.seat and choices.source >= 0:
            out[start + choices.source * width + _SOURCE] = 1
        if seat == choices.seat and choices.target >= 0:
            out[start + choices.target * width + _TARGET] = 1
        for place in range(state.cards.held[seat]):
            t = (state.cards.card(seat, place) >> 2) - 1
            if t >= 0:
                out[start + t * width + _PICTURED] = 1
        if state.board.has_capitals:
            sight = Sight(seat, state.board.rules.game, state.board)
            for owner in range(len(state.goals.capitals)):
                t = state.goals.capitals[owner]
                if t >= 0 and sight.sees_capital(owner, state.phase):
                    out[start + t * width + _CAPITAL] = 1.0 if owner == seat else 0.5

    def _player(self, seat: int, player: int, out: Any, at: int) -> None:
        state = self.state
        out[at + _MISSION_TARGET] = state.board.has_missions and state.goals.target[seat] == player
        if state.plays(player):
            out[at + _ALIVE], out[at + _MOVER] = 1, player == state.player
            out[at + _TERRITORIES] = 1.0 * state.land.count[player] / state.board.in_play
            out[at + _TOTAL_ARMIES] = _squashed(0.1 * state.land.total(player))
            out[at + _INCOME] = _squashed(state.income(player))
            out[at + _RESERVE] = _squashed(state.reserve_of(player))
            out[at + _CARDS] = _squashed(state.cards.held[player])
            out[at + _SET_VALUE] = _squashed(state.cards.worth[player] * state.board.has_cards)

    def _table(self, seat: int, out: Any, start: int) -> None:
        state, choices, at = self.state, self.choices, start + _STAGES + _KINDS
        for place in range(state.cards.held[seat]):
            out[start + _STAGES + (state.cards.card(seat, place) & 3)] += 1
        for kind in range(start + _STAGES, at):
            out[kind] = _squashed(out[kind])
        out[at + _CARD_EARNED] = state.conquered
        out[at + _ROUND] = min(1.0 * state.round / state.board.round_limit, 1.0)
        out[at + _SET_UP] = state.turns == 0
        if state.board.has_missions:
            out[at + _MISSION_TERRITORIES] = min(
                1.0 * state.goals.territories[seat] / state.board.in_play, 1.0
            )
            out[at + _MISSION_ARMIES] = _squashed(state.goals.armies_each[seat])
            out[at + _MISSION_CONTINENTS] = _squashed(state.goals.continents[seat])
        if seat == choices.seat and choices.stage >= 0:
            out[start + choices.stage] = 1
            out[at + _LEAST], out[at + _MOST] = _squashed(choices.least), _squashed(choices.most)
            if choices.stage == _DEFEND:
                self._roll(out, at + _ROLL_FIRST)

    def _roll(self, out: Any, at: int) -> None:
        for place, face in enumerate(self.state.battle.seen().hand[:3]):
            out[at + place] = _squashed(max(face, 0))
