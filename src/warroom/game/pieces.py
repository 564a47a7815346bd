# cython: nonecheck=True
"""Territories, continents and players as a bot sees them: read-only, and always up to date."""

from collections.abc import Iterable, Iterator

from warroom.errors import InputError
from warroom.game.engine.state import State
from warroom.game.last_seen import IN_FULL, OWNER_ONLY, LastSeen
from warroom.game.sides import Sides
from warroom.game.sight import SPECTATOR, Sight


class Pieces:
    """One of each for a state, shared by all its views. So they show what a spectator sees.

    Under fog each `viewer` has its own, on the state that it believes in.
    """

    def __init__(self, state: State, viewer: int = SPECTATOR) -> None:
        board = state.board
        self.state = state
        self.land = state.land
        self.sides: Sides = board
        self.sight = Sight(viewer, board.rules.game, board)
        self.territories = tuple([Territory(self, t) for t in range(board.size)])
        self.continents = tuple([Continent(self, c) for c in range(board.continents)])
        self.players = tuple([Player(self, seat) for seat in range(board.players)])
        self.programs: tuple[str | None, ...] = ()  # the referee fills it in

    def some(self, numbers: "Iterable[int]") -> "tuple[Territory, ...]":
        return tuple([self.territories[t] for t in numbers])

    def capital(self, owner: int) -> "Territory | None":
        """The one that a player chose, once it has been shown."""
        state = self.state
        if not state.board.has_capitals or not self.sight.sees_capital(owner, state.phase):
            return None
        t = state.goals.capitals[owner]
        return None if t < 0 else self.territories[t]

    def named(self, region: str) -> "tuple[Territory, ...]":
        return self.some(self.land.board.map.region(region))

    def owned(self, owner: int, hostile: int) -> "list[Territory]":
        """Without `Land.gather`, whose buffer a pilot in another thread may be using."""
        land = self.land
        found = []
        for t in range(land.board.size):
            if land.owner[t] == owner and land.hostile[t] >= hostile:
                found.append(self.territories[t])
        return found

    def gates(self, region: Iterable[object], outer: bool) -> "list[Territory]":
        """The inner or outer ends of the borders that lead into a region."""
        board = self.state.board
        inside = bytearray(board.size)
        for territory in self.named(region) if isinstance(region, str) else region:
            inside[self.number_of(territory)] = 1
        ends = bytearray(board.size)
        for t in range(board.size):
            if inside[t]:
                for at in range(board.first_source[t], board.first_source[t + 1]):
                    if not inside[board.sources[at]]:
                        ends[board.sources[at] if outer else t] = 1
        return [self.territories[t] for t in range(board.size) if ends[t]]

    def number_of(self, where: object) -> int:
        """The number of a `Territory`, or of the territory with that name."""
        if isinstance(where, Territory):
            territory = where
            if territory._land.board.map is self.land.board.map:
                return territory._number
            where = territory.name
        elif not isinstance(where, str):
            raise InputError(f"A territory or its name is needed, not {type(where).__name__}.")
        return self.land.board.map.find(where)


class Territory:
    """One territory. Those of a sampled game are equal to the real game's, and may stand in."""

    __slots__ = ("_land", "_neighbours", "_number", "_pieces")

    def __init__(self, pieces: Pieces, number: int) -> None:
        self._pieces = pieces
        self._land = self._pieces.land
        self._number = number
        self._neighbours: tuple[Territory, ...] | None = None

    def __repr__(self) -> str:
        return f"<{self.name}: {self.armies}, owner {self.owner}>"

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        # Not the address or the name's hash: a set's order would differ from run to run.
        return self._number

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Territory):
            return NotImplemented
        return self._is(other)

    def _is(self, other: "Territory") -> bool:
        return self._number == other._number

    def __lt__(self, other: "Territory") -> bool:
        """In map order, so that `max` over `(score, territory)` pairs can break ties."""
        return self._number < other.number

    @property
    def name(self) -> str:
        return self._land.board.names[self._number]

    @property
    def number(self) -> int:
        """Its place in `view.territories`."""
        return self._number

    @property
    def armies(self) -> int:
        return self._land.armies[self._number]

    @property
    def owner(self) -> int | None:
        """The seat that holds it, or None if it is neutral, unclaimed or frozen."""
        owner = self._land.owner[self._number]
        return owner if owner < self._land.neutral else None

    @property
    def visible(self) -> bool:
        """Whether `owner` and `armies` are both true. What the fog hides is your best guess."""
        fog = self._pieces.state.fog
        return fog is None or fog.showing(self._pieces.sight.viewer, self._number) == IN_FULL

    @property
    def owner_visible(self) -> bool:
        """Whether `owner` is true, as it may be where the armies are hidden."""
        fog = self._pieces.state.fog
        return fog is None or fog.showing(self._pieces.sight.viewer, self._number) >= OWNER_ONLY

    @property
    def last_seen(self) -> LastSeen | None:
        """The owner, the armies and the turn when it last showed, or None if it never has."""
        state = self._pieces.state
        if state.fog is None:
            return LastSeen(self.owner, self.armies, state.turns)
        seen: LastSeen | None = state.fog.last_seen(self._pieces.sight.viewer, self._number)
        return seen

    @property
    def continent(self) -> "Continent":
        return self._pieces.continents[self._land.board.continent[self._number]]

    @property
    def modifiers(self) -> tuple[str, ...]:
        """Those of whoever defends it, such as `("bunker",)`."""
        return self._land.modifiers(self._number, True)

    @property
    def frozen(self) -> bool:
        """Whether a blizzard has taken it out of the game. It then has no armies or neighbours."""
        return self._land.owner[self._number] > self._land.nobody

    @property
    def movable(self) -> int:
        """The armies that may fortify from it: all but one, and but any that may not move twice."""
        return max(self._land.movable(self._number), 0)

    @property
    def stack_modifiers(self) -> tuple[str, ...]:
        """Those of attacks from it, such as `("leader",)`. Only a game from a position has any."""
        return self._land.board.stacks[self._land.stack[self._number]]

    @property
    def neighbours(self) -> "tuple[Territory, ...]":
        """The territories that its borders lead to."""
        if self._neighbours is None:
            self._neighbours = self._pieces.some(self._land.board.map.borders[self._number])
        return self._neighbours

    @property
    def attackers(self) -> "list[Territory]":
        """Other sides' territories that can attack it: its `enemies`, but for one-way borders."""
        is_enemy = self._pieces.sides.is_enemy
        return [t for t in self._pieces.gates([self], True) if is_enemy(self.owner, t.owner)]

    @property
    def enemies(self) -> "list[Territory]":
        """The neighbours held by neither its owner nor a teammate of theirs."""
        return self._around(False)

    @property
    def friends(self) -> "list[Territory]":
        """The neighbours held by its owner or a teammate of theirs."""
        return self._around(True)

    def _around(self, friendly: bool) -> "list[Territory]":
        land = self._land
        board = land.board
        found = []
        for at in range(board.first_target[self._number], board.first_target[self._number + 1]):
            if board.is_enemy(land.owner[self._number], land.owner[board.targets[at]]) != friendly:
                found.append(self._pieces.territories[board.targets[at]])
        return found

    @property
    def pressure(self) -> int:
        """The armies that other players could attack it with from next door. Neutrals never do."""
        return self._land.pressure(self._number)


class Continent:
    """One continent. Looping over it gives its territories."""

    __slots__ = ("_land", "_number", "_pieces", "_territories")

    def __init__(self, pieces: Pieces, number: int) -> None:
        self._pieces = pieces
        self._land = self._pieces.land
        self._number = number
        self._territories: tuple[Territory, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.name}: bonus {self.bonus}, owner {self.owner}>"

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return self._number

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Continent):
            return NotImplemented
        return self.name == other.name

    def __iter__(self) -> "Iterator[Territory]":
        return iter(self.territories)

    def __len__(self) -> int:
        return len(self.territories)

    @property
    def name(self) -> str:
        return self._land.board.map.continents[self._number].name

    @property
    def bonus(self) -> int:
        return self._land.board.bonus[self._number]

    @property
    def territories(self) -> tuple[Territory, ...]:
        if not self._territories:  # most sampled games never ask
            numbers = self._land.board.map.continents[self._number].territories
            self._territories = self._pieces.some(numbers)
        return self._territories

    @property
    def owner(self) -> int | None:
        """The seat that holds all of it, if any."""
        owner = self._land.holder(self._number)
        return owner if owner < self._land.neutral else None

    def share(self, seat: int) -> float:
        """The part of its territories that a seat holds, from 0 to 1."""
        land, seat = self._land, int(seat)
        held = land.held[self._number * land.owners + seat] if 0 <= seat < land.neutral else 0
        return 1.0 * held / land.board.sizes[self._number]

    def missing(self, seat: int) -> list[Territory]:
        """Its territories that a seat does not hold."""
        return [t for t in self.territories if self._land.owner[t._number] != int(seat)]


class Player:
    """What everyone at the table knows of one player.

    Under fog, a rival's land, armies, income and reserve follow from your best guesses.
    """

    __slots__ = ("_pieces", "_seat")

    def __init__(self, pieces: Pieces, seat: int) -> None:
        self._pieces = pieces
        self._seat = seat

    def __repr__(self) -> str:
        return f"<Seat {self._seat}: {self.armies} armies, {len(self.territories)} territories>"

    def __index__(self) -> int:
        """A player may stand in for their seat."""
        return self._seat

    def __int__(self) -> int:
        return self._seat

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def name(self) -> str:
        return self._pieces.state.names[self._seat]

    @property
    def program(self) -> str | None:
        """What plays the seat, in lower case: a bot's `file_name`, or else its class's name.

        It is None for a person, and for a seat that has not been filled.
        """
        return self._pieces.programs[self._seat]

    @property
    def team(self) -> int:
        """The number of the player's team. Without teams, it is the seat."""
        return self._pieces.sides.team_of(self._seat)

    @property
    def alive(self) -> bool:
        """Whether the player is still in the game."""
        return self._pieces.state.plays(self._seat)

    @property
    def territories(self) -> list[Territory]:
        return self._pieces.owned(self._seat, 0)

    @property
    def continents(self) -> list[Continent]:
        """Those held whole."""
        return [c for c in self._pieces.continents if c.owner == self._seat]

    @property
    def armies(self) -> int:
        """Those on the board."""
        return self._pieces.land.total(self._seat)

    @property
    def reserve(self) -> int:
        """The armies still to place."""
        return self._pieces.state.reserve[self._seat]

    @property
    def income(self) -> int:
        """The reinforcements that a turn starting now would bring, without cards."""
        return self._pieces.state.income(self._seat)

    @property
    def capital(self) -> Territory | None:
        """The one that the player chose, whoever holds it now. None until it has been shown."""
        return self._pieces.capital(self._seat)

    @property
    def cards(self) -> int:
        """How many cards, not which."""
        return self._pieces.state.cards.held[self._seat]

    @property
    def set_value(self) -> int:
        """What the next set brings. With fixed values, what the best kind of set does."""
        return self._pieces.state.cards.worth[self._seat]
