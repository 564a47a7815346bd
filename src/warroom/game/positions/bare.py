"""The fields of a position, and what follows from them by the rules alone."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from warroom.dice.matchup import matchup
from warroom.errors import InputError
from warroom.game import goals, scoring
from warroom.game.engine.board import territory_modifiers
from warroom.game.last_seen import LastSeen
from warroom.game.phases import Outcome
from warroom.game.positions.players import doubtful_owners, labels_of, seat_of
from warroom.game.sides import Sides
from warroom.maps.map import Card, Map
from warroom.maps.missions import Mission
from warroom.reading import Count, quote
from warroom.rules.modifiers import Role, suits_attacker
from warroom.rules.values import GameRules, Rules

Modifiers = tuple[str, ...]

grounds = lru_cache(maxsize=16)(territory_modifiers)


@lru_cache(maxsize=64)
def _sides_of(team_size: int, players: int) -> Sides:
    return Sides(GameRules(team_size=team_size), players)


@lru_cache(maxsize=512)
def _usable(rules: Rules, modifiers: Modifiers, role: Role) -> Modifiers:
    """Without those that only the other side can have."""
    known = rules.known_modifiers()
    return tuple(
        m
        for m in modifiers
        if (getattr(known[m], role) if m in known else role == "defender" or suits_attacker(m))
    )


def check_modifiers(rules: Rules, modifiers: Modifiers, role: Role = "defender") -> None:
    if type(modifiers) is not tuple or not all(isinstance(name, str) for name in modifiers):
        raise InputError(f"Modifiers are a tuple such as ('bunker',), not {quote(modifiers)}.")
    usable = _usable(rules, modifiers, role)
    matchup(rules, *((usable, ()) if role == "attacker" else ((), usable)))


class PendingRoll(NamedTuple):
    """An attacker's roll that a defender who picks dice has yet to answer."""

    faces: tuple[int, ...]
    """The attacker's highest dice, as in `View.roll`."""
    attack_dice: int
    """How many dice the attacker rolled."""
    stop_at: int = 1
    """This field and the next two are those of the `Attack` under way."""
    dice: int | None = None
    once: bool = False


@dataclass(frozen=True, repr=False)
class BarePosition:
    """What the checks, the writers and the engine need of a `Position`, which is built on them."""

    map: Map
    rules: Rules
    players: tuple[str, ...]
    """Up to 10 names. A player's seat is their place here, from 0."""
    owners: tuple[int | None, ...]
    """Seats. None is a neutral if it has armies; with 0 armies the territory takes no part."""
    armies: tuple[int, ...]
    modifiers: tuple[Modifiers, ...] = ()
    """By default, those that the rules give under `[territories]`."""
    to_move: int | None = None
    """The seat whose turn it is, if that is known."""
    reserves: tuple[int, ...] = ()
    """The armies still to place."""
    cards: tuple[int, ...] = ()
    """How many cards each player holds."""
    set_values: tuple[int, ...] = ()
    """What each player's next set brings. Later sets follow the rules' scale up from there."""
    phase: str | None = None
    """What the game waits for, as in `View.phase`. None if a turn is about to begin."""
    conquest: tuple[int, int] | None = None
    """The numbers of the source and the target, while armies are still to be moved in."""
    hands: tuple[tuple[Card, ...] | None, ...] = ()
    """Each player's cards, or None where only their number is known."""
    sets_traded: tuple[int, ...] = ()
    """The sets traded by each player, or by all of them where the rules keep one count."""
    discards: tuple[Card, ...] = ()
    """The cards traded since the deck was last shuffled."""
    turn: int = 0
    """The turns begun so far, as in `View.turn`."""
    round: int = 0
    """The rounds begun so far, as in `View.round`."""
    battle: tuple[int, int] | None = None
    """The numbers of the source and the target of this turn's latest attack."""
    pending_roll: PendingRoll | None = None
    """The roll to answer, in the phase `"defend"`."""
    card_earned: bool = False
    """Whether the mover has taken a territory in this turn."""
    bonus_taken: bool = False
    """Whether the mover has had this turn's bonus for a pictured territory."""
    placing: bool = False
    """Whether the mover has placed some of the reserve, and so may trade no more."""
    cards_captured: bool = False
    """Whether an eliminated player's cards call for a trade in mid-turn."""
    stacks: tuple[Modifiers, ...] = ()
    """The modifiers of attacks from each territory, where conquests have carried them along."""
    first_seat: int = 0
    """The seat that started the game, with which each round begins."""
    passes: int = 0
    """The passes since a territory was last claimed, in the phase `"claim"`."""
    missions: tuple[Mission | None, ...] = ()
    """Each player's secret mission, or None where it is not known."""
    capitals: tuple[int | None, ...] = ()
    """The number of each player's capital, or None. Any more are of players who have no seat."""
    eliminated_by: tuple[int | None, ...] = ()
    """Under missions, the seat that put each player out, or None."""
    fortified: int = 0
    """The moves that the mover has made to fortify in this turn."""
    arrived: tuple[int, ...] = ()
    """By territory, the armies that those moves brought, under rules where none moves twice."""
    outcome: Outcome | None = None
    """How the game ended, in the phase `"over"`."""
    taken: tuple[int, ...] = ()
    """Under trench, the numbers of the territories that the mover has taken in this turn."""
    hidden_armies: tuple[int, ...] = ()
    """Under fog, the numbers of the territories whose `armies` are only a guess."""
    hidden_owners: tuple[int, ...] = ()
    """Those of them whose `owners` are a guess too."""
    last_seen: tuple[LastSeen | None, ...] = ()
    """By territory, what the `viewer` last saw there, or None."""
    viewer: int | None = None
    """Under fog, the seat that knows the position so. None in a true one, and for a spectator."""
    sightings: tuple[tuple[LastSeen | None, ...], ...] = ()
    """In a true position under fog, each team's `last_seen`, and then the spectators'."""
    _of_its_file: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    """The teams read from its CSV file, and each kind of column there that does not count."""

    @property
    def caveats(self) -> tuple[str, ...]:
        """Owners whose names may be misspelt, and a sheet's teams and columns that do not count."""
        if self.turn or self.phase == "claim":  # a game's players are not typed row by row
            return self._of_its_file
        return (*doubtful_owners(self.players, self.owners), *self._of_its_file)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The players' names, with the seat added to any that is repeated or could mislead."""
        return labels_of(self.players)

    def find_player(self, player: Count) -> int:
        """The seat of a player, given by name or by seat. A name comes first.

        Case does not matter, and nor do accents unless they tell two players apart.
        """
        return seat_of(player, self.players)

    def defence(self, territory: int) -> Modifiers:
        """The modifiers of whoever defends the territory with this number."""
        own = self._ground(territory)
        if self.rules.game.capital_die and territory in self._all_capitals:
            return goals.as_capital(own, self.rules.game)
        return own

    def _ground(self, territory: int) -> Modifiers:
        modifiers = self.modifiers[territory]
        return modifiers and _usable(self.rules, modifiers, "defender")

    @property
    def _sides(self) -> Sides:
        return _sides_of(self.rules.game.team_size, len(self.players))

    @property
    def _viewer(self) -> int:
        """Whose guesses it holds: if that is not said, the first in play whose land all shows.

        It is -1 for a spectator.
        """
        if self.viewer is not None:
            return self.viewer
        guessed = {self.owners[t] for t in self.hidden_armies}
        seats = [self.to_move or 0, *range(len(self.players))]
        return next((s for s in seats if s in self.owners and s not in guessed), -1)

    def _rivals(self, seat: int) -> tuple[int, ...]:
        """The enemy players who hold land."""
        seats = {owner for owner in self.owners if owner is not None}
        return tuple(sorted(other for other in seats if self._sides.is_enemy(seat, other)))

    def _teammates_land(self, seat: int) -> set[int]:
        """The territories that the seat can neither attack nor march through."""
        sides = self._sides
        teammates = set(sides.seats_with(seat)) - {seat}
        return {t for t, owner in enumerate(self.owners) if owner in teammates}

    @cached_property
    def _all_capitals(self) -> tuple[int | None, ...]:
        """The capitals that count. One not named is where the modifier is, or the largest stack."""
        if self.rules.game.capitals == "none" or self.phase in ("claim", "set-up", "capital"):
            return ()
        capitals = list(self.capitals or [None] * len(self.players))
        for seat, capital in enumerate(capitals):
            own = [t for t, owner in enumerate(self.owners) if owner == seat and t not in capitals]
            if capital is None and own:
                capitals[seat] = max(
                    own, key=lambda t: ("capital" in self.modifiers[t], self.armies[t])
                )
        return tuple(capitals)

    def stack(self, territory: int) -> Modifiers:
        """The modifiers of attacks from the territory, which go along with its conquests.

        They are those of its own that an attacker can have, such as `leader`. What the rules
        give it under `[territories]` only defends, as in a game.
        """
        if self.stacks:
            return self.stacks[territory]
        modifiers = self.modifiers[territory]
        if not modifiers or modifiers == grounds(self.map, self.rules)[territory]:
            return ()
        return _usable(self.rules, modifiers, "attacker")

    def income(self, player: Count) -> int:
        """The reinforcements that a turn starting now would bring the player, without cards."""
        seat = self.find_player(player)
        held = [
            c for c in self.map.continents if all(self.owners[t] == seat for t in c.territories)
        ]
        capitals = sum(t is not None and self.owners[t] == seat for t in self._all_capitals)
        bonuses = sum(c.bonus for c in held) + capitals * self.rules.game.capital_bonus
        return scoring.income(self.rules.game, self.owners.count(seat), bonuses)
