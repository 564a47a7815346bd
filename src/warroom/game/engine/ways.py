"""The one model of a goal: each way for a seat to win short of conquest, and what it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.arrays import int_array
from warroom.game import goals
from warroom.game.engine.land import Holdings
from warroom.game.goals import (
    DESTROY_TARGET,
    HOLD_CAPITALS,
    HOLD_CONTINENTS,
    HOLD_SHARE,
    HOLD_TERRITORIES,
)
from warroom.game.seats import MOST_PLAYERS
from warroom.game.sides import Sides
from warroom.maps.map import Map
from warroom.maps.missions import Mission
from warroom.rules.values import GameRules


class WayToWin(NamedTuple):
    """One open way, for code that is not compiled. `Ways` explains its terms."""

    quota: int
    held: int
    lacking: int
    armies_each: int
    places: tuple[int, ...]
    """The numbers of the territories that count. For continents and a target, theirs instead."""
    required: tuple[int, ...]


class Ways:
    """Every way has one form: hold a `quota` of its places, with the required ones among them.

    The places are territories, capitals or continents. A target is a way's only place, and counts
    as held once that player is out. A seat has won when some open way has nothing `lacking`.

    `capitals` and `killer` go by seat, with -1 for none. A position may have more capitals than
    seats, for players who are gone. `missions` is laid out by seat in `target` (or -1),
    `territories`, `armies_each` and `continents`, and by seat and then continent in `named`.
    With fewer territories than `fewest`, a seat meets neither its land nor its continents, which
    spares most moves the count. `playing` has a bit for each seat still in the game.
    Capitals and the share of the board count for a team together.
    """

    def __init__(self, map: Map, rules: GameRules, players: int) -> None:
        self.map, self.rules, self.players = map, rules, players
        self.sides = Sides(rules, players)
        self.size, self.map_continents = len(map.territories), len(map.continents)
        self.share = goals.territories_needed(map, rules) if rules.win_percent < 100 else 0
        self.any_kill_counts = goals.any_kill_counts(map, rules)
        self.capitals = capitals = int_array(MOST_PLAYERS)
        self.killer = killer = int_array(players)
        self.arrays = capitals, killer
        self.target = int_array(players)
        self.territories = int_array(players)
        self.armies_each = int_array(players)
        self.continents = int_array(players)
        self.fewest = int_array(players)
        self.named = int_array(players * self.map_continents)
        self.missions: list[Mission | None] = [None] * players
        self.clear()

    # Who has which goal

    def clear(self) -> None:
        self.capitals_needed = 0
        for seat in range(len(self.capitals)):
            self.capitals[seat] = -1
        for seat in range(self.players):
            self.killer[seat] = -1
            self.give(seat, None)

    def give(self, seat: int, mission: Mission | None) -> None:
        self.missions[seat] = mission
        _, target, territories, armies_each, named, in_all = mission or Mission("")
        self.target[seat] = -1 if target is None else target
        self.territories[seat], self.armies_each[seat] = territories, armies_each
        self.continents[seat] = max(in_all, len(named))
        named_land = 0
        for place in range(self.map_continents):
            is_named = bool(named) and self.map.continents[place].name in named
            self.named[seat * self.map_continents + place] = is_named
            if is_named:
                named_land += len(self.map.continents[place].territories)
        too_many = self.size + 1
        self.fewest[seat] = min(
            territories or too_many, named_land if self.continents[seat] else too_many
        )

    def set_capital(self, seat: int, t: int) -> None:
        self.capitals[seat] = t

    def set_killer(self, seat: int, killer: int) -> None:
        self.killer[seat] = killer

    def count_capitals(self) -> list[int]:
        """From now on the capitals count. Returns their territories."""
        chosen = [t for t in self.capitals if t >= 0]
        self.capitals_needed = goals.capitals_needed(self.rules, len(chosen))
        return chosen

    # What each way asks

    def quota(self, seat: int, way: int, playing: int) -> int:
        """How many of the way's places win, or 0 if that way is not open to the seat."""
        if way == HOLD_SHARE:
            return self.share
        if way == HOLD_CAPITALS:
            return self.capitals_needed if self.capitals_needed >= 2 else 0
        if way == HOLD_CONTINENTS:
            return self.continents[seat]
        hunting = self._is_hunting(seat, playing)
        if way == HOLD_TERRITORIES:
            return 0 if hunting else self.territories[seat]
        target = self.target[seat]
        if target < 0:
            return 0
        return 1 if hunting or self.any_kill_counts or self.killer[target] == seat else 0

    def _is_hunting(self, seat: int, playing: int) -> bool:
        """Whether the seat has a target who is still in the game."""
        return self.target[seat] >= 0 and (playing >> self.target[seat]) & 1 == 1

    def _is_friend(self, seat: int, owner: int) -> bool:
        return self.sides.team[seat] == self.sides.team[owner]

    def garrison(self, seat: int, way: int) -> int:
        """The armies that a territory needs in order to count."""
        return self.armies_each[seat] if way == HOLD_TERRITORIES else 1

    def places(self, way: int) -> int:
        """How many places the way has. Those of the capitals go by seat, so some are empty."""
        if way == HOLD_CAPITALS:
            return len(self.capitals)
        if way == HOLD_CONTINENTS:
            return self.map_continents
        return 1 if way == DESTROY_TARGET else self.size

    def exists(self, way: int, place: int) -> bool:
        return way != HOLD_CAPITALS or self.capitals[place] >= 0

    def is_required(self, seat: int, way: int, place: int) -> bool:
        if way == HOLD_CAPITALS:
            return self._is_friend(seat, place) and self.capitals[place] >= 0
        if way == HOLD_CONTINENTS:
            return self.named[seat * self.map_continents + place] == 1
        return way == DESTROY_TARGET

    # How far a seat has come

    def held(self, seat: int, way: int, land: Holdings, playing: int) -> int:
        """How many of the way's places count for the seat now."""
        held = 0
        if way == HOLD_CAPITALS:
            for place in range(len(self.capitals)):
                held += self._holds_capital(seat, place, land)
        elif way == HOLD_CONTINENTS:
            for place in range(self.map_continents):
                held += land.held[place * land.owners + seat] == land.sizes[place]
        elif way == DESTROY_TARGET:
            held = 0 if self._is_hunting(seat, playing) else 1
        elif way == HOLD_SHARE and self.sides.has_teams:
            for place in range(self.players):
                held += land.count[place] * self._is_friend(seat, place)
        elif (garrison := self.garrison(seat, way)) > 1:
            for place in range(self.size):
                held += land.owner[place] == seat and land.armies[place] >= garrison
        else:
            held = land.count[seat]
        return held

    def _holds_capital(self, seat: int, place: int, land: Holdings) -> bool:
        t = self.capitals[place]
        return t >= 0 and self._is_friend(seat, land.owner[t])

    def _required_lacking(self, seat: int, way: int, land: Holdings) -> int:
        lacking = 0
        if way == HOLD_CAPITALS:
            for place in range(self.players):
                if self.is_required(seat, way, place):
                    lacking += not self._holds_capital(seat, place, land)
        elif way == HOLD_CONTINENTS:
            for place in range(self.map_continents):
                if self.named[seat * self.map_continents + place]:
                    lacking += land.held[place * land.owners + seat] != land.sizes[place]
        return lacking

    def lacking(self, seat: int, way: int, land: Holdings, playing: int) -> int:
        """The fewest more places that win by an open way."""
        short_by = self.quota(seat, way, playing) - self.held(seat, way, land, playing)
        return max(short_by, self._required_lacking(seat, way, land))

    def has_won(self, seat: int, way: int, land: Holdings, playing: int) -> bool:
        return self.quota(seat, way, playing) > 0 and self.lacking(seat, way, land, playing) == 0

    def has_met_mission(self, seat: int, land: Holdings, playing: int) -> bool:
        target_is_out = self.target[seat] >= 0 and not self._is_hunting(seat, playing)
        if target_is_out and self.has_won(seat, DESTROY_TARGET, land, playing):
            return True
        if land.count[seat] < self.fewest[seat]:
            return False
        return self.has_won(seat, HOLD_TERRITORIES, land, playing) or self.has_won(
            seat, HOLD_CONTINENTS, land, playing
        )

    def mission_winner(self, mover: int, land: Holdings, playing: int) -> int:
        """The first living player whose mission is met, from the mover on; or -1."""
        for step in range(self.players):
            seat = (mover + step) % self.players
            if (playing >> seat) & 1 and self.has_met_mission(seat, land, playing):
                return seat
        return -1

    def open_to(self, seat: int, land: Holdings, playing: int) -> dict[int, WayToWin]:
        """Each way that is open to the seat, with how far it has come."""
        found = {}
        for way in goals.WAYS:
            if quota := self.quota(seat, way, playing):
                places = [n for n in range(self.places(way)) if self.exists(way, n)]
                required = [n for n in places if self.is_required(seat, way, n)]
                found[way] = WayToWin(
                    quota,
                    self.held(seat, way, land, playing),
                    self.lacking(seat, way, land, playing),
                    self.garrison(seat, way),
                    self._numbers(seat, way, places),
                    self._numbers(seat, way, required),
                )
        return found

    def _numbers(self, seat: int, way: int, places: Sequence[int]) -> tuple[int, ...]:
        if way == HOLD_CAPITALS:
            return tuple([self.capitals[place] for place in places])
        return (self.target[seat],) if way == DESTROY_TARGET else tuple(places)
