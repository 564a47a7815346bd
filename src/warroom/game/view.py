# cython: nonecheck=True
"""What one player may know of a game."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn

from warroom.errors import InputError
from warroom.game import moves, paths, phases
from warroom.game.bot_random import BotRandom
from warroom.game.engine.blitz import mean_loss
from warroom.game.engine.state import State
from warroom.game.faults import SlipCounts
from warroom.game.fogged_history import Witness
from warroom.game.history import Event
from warroom.game.memory import Memory
from warroom.game.move_codes import card_codes
from warroom.game.pieces import Continent, Pieces, Player, Territory
from warroom.game.seats import MOST_PLAYERS
from warroom.game.seen_history import SeenHistory, as_seen
from warroom.game.sight import SPECTATOR, Sight
from warroom.maps.map import Card, Map
from warroom.maps.missions import Mission, with_names
from warroom.odds._lookup import Lookup
from warroom.odds.blitz import blitz_win
from warroom.odds.sampling import read_seed
from warroom.rules.values import Rules

if TYPE_CHECKING:
    from warroom.game.game import Game
    from warroom.game.position import Position


_NoneForSpectators = Any
"""Lets a bot use its seat as a number, without first asking whether it is a spectator."""


class View:
    """One seat's window on a game: read-only, and without others' secrets or the dice to come.

    It stays up to date as the game goes on. `view["Siam"]` is a territory by its name, in any
    case. Wherever a method takes a territory, its name will do. A spectator's view has no land,
    cards or moves of its own. Under fog, what is not `Territory.visible` is a best guess, and so is
    all that follows from it.
    """

    __slots__ = (
        *("_game", "_land", "_pieces", "_random", "_sampled", "_seat", "_seeded", "_sight"),
        *("_slips", "_state", "_witness"),
    )

    def __init__(self, pieces: Pieces, seat: int, slips: SlipCounts, game: "Game") -> None:
        self._pieces = pieces
        self._game = game
        self._slips = slips
        self._state = self._pieces.state
        self._land = self._pieces.land
        self._seat = seat
        self._sight = Sight(seat, self._state.board.rules.game, self._state.board)
        fog = self._state.fog
        self._witness = None if fog is None else Witness(self._sight, fog.eye_of(seat))
        self._sampled: State | None = None
        self._random: BotRandom | None = None
        self._seeded = -1

    def __repr__(self) -> str:
        viewer = "a spectator" if self._seat == SPECTATOR else f"seat {self._seat}"
        return f"<View of {viewer}: turn {self.turn}, {self.phase}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("A View cannot be copied or pickled. For a game to play on, use sample().")

    def __getitem__(self, name: "moves.Where") -> Territory:
        return self._pieces.territories[self._pieces.number_of(name)]

    def _engine(self) -> State:
        return self._state

    def _as_seen(self, step: Any) -> Event | None:
        """The last event of a `History`, or None if the fog hid it."""
        event = step.event if self._witness is None else self._witness.event(step)
        return event and as_seen(event, self._sight, self._state.phase)

    def _whole_game(self) -> "Game":
        return self._game

    def _memory(self) -> Memory:
        if self._seat == SPECTATOR:
            raise InputError("A spectator has no memory.")
        return self._game._memory_of(self._seat)

    def _slip(self, file: str, line: int, cause: str) -> None:
        """Count a `Slip` of the bot in this seat."""
        where = self._seat, file, line, cause
        self._slips[where] = self._slips.get(where, 0) + 1

    # The game

    @property
    def me(self) -> int | _NoneForSpectators:
        """Your seat, from 0. It is None for a spectator."""
        return None if self._seat == SPECTATOR else self._seat

    @property
    def rules(self) -> Rules:
        return self._state.board.rules

    @property
    def map(self) -> Map:
        return self._state.board.map

    @property
    def phase(self) -> phases.Phase:
        """What the game waits for. Fortifying belongs to `"attack"`, and ends it.

        Where the rules allow several such moves, the phase is `"fortify"` after the first.
        """
        return phases.NAMES[self._state.phase]

    @property
    def to_move(self) -> bool:
        """Whether the next decision is yours."""
        return self._state.phase != phases.OVER and self._state.to_move() == self._seat

    @property
    def mover(self) -> int:
        """The seat whose turn it is."""
        return self._state.player

    @property
    def turn(self) -> int:
        """The turns begun so far by all players; 0 during set-up."""
        return self._state.turns

    @property
    def round(self) -> int:
        """How many times play has come to the seat that started; 0 during set-up."""
        return self._state.round

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, those who are out included."""
        return self._pieces.players

    @property
    def rivals(self) -> list[Player]:
        """Those of other sides still in the game, in the order that they play after you."""
        players = self._pieces.players
        others = players[self._seat + 1 :] + players[: max(self._seat, 0)]
        return [p for p in others if p.alive and self._pieces.sides.is_enemy(self._seat, p.seat)]

    @property
    def history(self) -> Sequence[Event]:
        """An event for each move so far, without the others' cards and secret choices.

        Under fog it lacks the moves that you could not see, until the game is over. A territory
        that was hidden is named `""`, and the `losses` of a battle half seen are 0 for that side.
        """
        events: Any = self._game.history
        if self._witness is not None and self._state.phase != phases.OVER:
            events = self._witness.events(events)
        return SeenHistory(events, self._sight, self._state.phase)

    def position(self) -> "Position":
        """The game as it stands, as far as you know it."""
        return self._game._position_in(self._state, self._seat)

    @property
    def random(self) -> Random:
        """A generator that the game's seed fixes. Use no other, or seeds will not repeat."""
        if self._random is None:
            self._random = BotRandom()
        if self._seeded != self._state.decision_seed():
            self._seeded = self._state.decision_seed()
            self._random.start_at(self._seeded + self._seat + 1)
        return self._random

    @property
    def memory(self) -> Mapping[str, Any]:
        """A read-only copy of what this seat has told `remember`. A sample starts with nothing."""
        return MappingProxyType({} if self._seat == SPECTATOR else self._memory().values())

    def remember(self, key: str, value: Any) -> None:
        """Keep a JSON value in `memory`, or with None remove it. It is saved with your next move.

        A resumed game, `undo` and `at` all give the memory of that moment. It holds 1,000 keys of
        100 characters, each with 10,000 characters of JSON; anything else raises `InputError`.
        """
        self._memory().update({key: value})

    # The goal

    @property
    def mission(self) -> Mission | None:
        """Your secret mission, or None under rules without them."""
        if not self._state.board.has_missions or self._seat == SPECTATOR:
            return None
        own = self._state.goals.missions[self._seat]
        return own and own._replace(text=with_names(own.text, self._state.names))

    @property
    def capitals(self) -> list[Territory]:
        """Every capital that has been shown, those of players who are out included."""
        chosen = [self._pieces.capital(owner) for owner in range(MOST_PLAYERS)]
        return [capital for capital in chosen if capital is not None]

    # The board

    @property
    def territories(self) -> tuple[Territory, ...]:
        return self._pieces.territories

    @property
    def mine(self) -> list[Territory]:
        """Your territories, in the map's order."""
        return self._pieces.owned(self._seat, 0)

    @property
    def fronts(self) -> list[Territory]:
        """Your territories that have an enemy to attack."""
        return self._pieces.owned(self._seat, 1)

    @property
    def unclaimed(self) -> list[Territory]:
        return self._pieces.owned(self._land.nobody, 0)

    @property
    def continents(self) -> tuple[Continent, ...]:
        return self._pieces.continents

    def continent(self, name: str) -> Continent:
        """A continent by its name, in any case."""
        return self._pieces.continents[self.map.find_continent(name)]

    def choke_points(self, region: "Iterable[moves.Where]") -> list[Territory]:
        """The territories of a region, such as a continent, that can be attacked from outside."""
        return self._pieces.gates(region, False)

    def far_side(self, region: "Iterable[moves.Where]") -> list[Territory]:
        """The territories outside a region from which it can be attacked."""
        return self._pieces.gates(region, True)

    def path(
        self, source: "moves.Where", goals: "moves.Where | Iterable[moves.Where]"
    ) -> list[Territory] | None:
        """The territories to take, in order, on the cheapest way to any goal; None if none leads.

        The way avoids the land of the side that holds `source`. A territory costs its armies and 1.
        """
        return paths.cheapest_path(self[source], self._several(goals), self._pieces.sides)

    def toward(
        self, source: "moves.Where", goals: "moves.Where | Iterable[moves.Where]"
    ) -> Territory | None:
        """Where to fortify from `source` to come closest to the nearest goal, along own land.

        A way may lead through a teammate's land. The move then ends where it enters that.
        None if it is a goal itself, if no way leads to one, or if the rules have no fortifying.
        """
        way = paths.march(self[source], self._several(goals))
        if not way or not self._state.board.may_fortify:
            return None
        return way[len(way) - 1 if self._state.board.fortify_far else 0]

    def _several(self, goals: "moves.Where | Iterable[moves.Where]") -> set[Territory]:
        if isinstance(goals, str):
            return set(self._pieces.named(goals))
        return {self[t] for t in goals} if isinstance(goals, Iterable) else {self[goals]}

    # Odds

    def odds(
        self,
        source: "moves.Where",
        target: "moves.Where",
        armies: int | None = None,
        defenders: int | None = None,
    ) -> float:
        """The exact chance that an attack to the end takes `target`, with its modifiers.

        `armies` and `defenders` stand in for those on the board. `armies` includes the one
        that stays behind. The territories need not be neighbours. Under Balanced Blitz it is
        the chance of a blitz.
        """
        s, t = self._pieces.number_of(source), self._pieces.number_of(target)
        lookup: Lookup = self._land.lookup(s, t)
        win = lookup.win(max(self._count(s, armies) - 1, 0), self._count(t, defenders))
        return blitz_win(win) if self._land.is_balanced(t) else win

    def losses(
        self,
        source: "moves.Where",
        target: "moves.Where",
        armies: int | None = None,
        defenders: int | None = None,
    ) -> float:
        """The armies that such an attack loses on average, win or lose."""
        s, t = self._pieces.number_of(source), self._pieces.number_of(target)
        a, d = max(self._count(s, armies) - 1, 0), self._count(t, defenders)
        if self._land.is_balanced(t):
            return mean_loss(self._land.steps(s, t), a, d)
        lookup: Lookup = self._land.lookup(s, t)
        return lookup.loss(a, d)

    def _count(self, t: int, armies: int | None) -> int:
        if armies is None:
            return self._land.armies[t]
        if not 0 <= armies <= 10**15:
            raise InputError(f"A number of armies must be from 0 to 10^15, not {armies}.")
        return int(armies)

    # Your turn

    @property
    def reserve(self) -> int:
        """The armies that you have still to place."""
        return 0 if self._seat == SPECTATOR else self._state.reserve[self._seat]

    @property
    def hand(self) -> list[Card]:
        """Your cards. With real dice, only those that have been named."""
        return [self._state.board.card(code) for code in self._hand()]

    def _hand(self) -> list[int]:
        return [] if self._seat == SPECTATOR else self._state.cards.hand(self._seat)

    @property
    def sets(self) -> list[tuple[Card, ...]]:
        """The different sets in your hand."""
        found = dict.fromkeys(combinations(sorted(self._hand()), 3))
        sets = [(a, b, c) for a, b, c in found if self._state.cards.value(self._seat, a, b, c)]
        return [tuple([self._state.board.card(code) for code in three]) for three in sets]

    @property
    def best_set(self) -> tuple[Card, ...] | None:
        """The set worth most; of equals, one that keeps wild cards and pictures your land."""
        state = self._state
        if self._seat == SPECTATOR or not state.cards.find_best_set(self._seat, self._land):
            return None
        codes = state.cards.first, state.cards.second, state.cards.third
        return tuple([state.board.card(code) for code in codes])

    def set_value(self, cards: Sequence[Card]) -> int:
        """The armies that three cards would bring you to place, or 0 if they are no set."""
        first, second, third = card_codes(self._state, cards)
        seat = self._state.player if self._seat == SPECTATOR else self._seat
        return self._state.cards.value(seat, first, second, third)

    @property
    def may_trade(self) -> bool:
        """Whether you may trade a set now. Once armies have been placed it is too late."""
        return self._state.player == self._seat and self._state.may_trade()

    @property
    def must_trade(self) -> bool:
        """Whether you must trade a set before you may place armies."""
        return self._state.player == self._seat and self._state.must_trade()

    @property
    def conquered(self) -> bool:
        """Whether the player whose turn it is has taken a territory in it, and so earned a card."""
        return self._state.conquered

    @property
    def attacks(self) -> list[tuple[Territory, Territory]]:
        """Every source and target between which you could roll, as the board stands."""
        return self._attacks()

    def _attacks(self) -> list[tuple[Territory, Territory]]:
        land = self._land
        board = land.board
        all = self._pieces.territories
        found = []
        for source in range(board.size):
            if land.owner[source] != self._seat or land.armies[source] < 2:
                continue
            for at in range(board.first_target[source], board.first_target[source + 1]):
                target = board.targets[at]
                if board.is_enemy(self._seat, land.owner[target]) and land.may_roll(source, target):
                    found.append((all[source], all[target]))
        return found

    @property
    def battle(self) -> tuple[Territory, Territory] | None:
        """The source and target of this turn's latest attack, if there has been one."""
        battle, all = self._state.battle, self._pieces.territories
        return None if battle.source < 0 else (all[battle.source], all[battle.target])

    @property
    def roll(self) -> tuple[int, ...]:
        """When the defender is to pick dice, the attacker's highest; otherwise empty."""
        return self._state.battle.seen().hand if self._state.phase == phases.DEFEND else ()

    @property
    def choices(self) -> range:
        """The numbers allowed now: of armies to occupy with in all, or of dice to defend with."""
        state = self._state
        if state.phase == phases.OCCUPY:
            return range(state.least_in(), state.most_in() + 1)
        return range(1, state.battle.defence_dice + 1 if state.phase == phases.DEFEND else 1)

    def reach(self, source: "moves.Where") -> list[Territory]:
        """Where the rules let the armies on `source` fortify, nearest first."""
        return list(self._pieces.some(self._land.reach(self._pieces.number_of(source))))

    def _places(self) -> list[Territory]:
        """Where your armies may be placed now, your own land first."""
        board = self._state.board
        if not board.place_on_teammate or self._state.phase != phases.REINFORCE:
            return self.mine
        teammates = [self.players[n] for n in board.seats_with(self._seat) if n != self._seat]
        return [*self.mine, *[t for player in teammates for t in player.territories]]

    def legal_moves(self) -> list[moves.Move]:
        """Your moves now. `Place`, `Attack` and `Fortify` are listed with their default numbers."""
        state = self._state
        found: list[moves.Move] = []
        if not self.to_move:
            return found
        if state.phase == phases.CLAIM:
            found += [moves.Claim(t) for t in self.unclaimed]
        elif state.phase == phases.DEFEND:
            found += [moves.Defend(dice) for dice in self.choices]
        elif state.phase == phases.OCCUPY:
            found += [moves.Occupy(armies) for armies in self.choices]
        elif state.phase == phases.CAPITAL:
            found += [moves.Capital(t) for t in self.mine]
        elif state.phase in (phases.ATTACK, phases.FORTIFY):
            if state.phase == phases.ATTACK:
                found += [moves.Attack(source, target) for source, target in self.attacks]
            stacks = [t for t in self.mine if t.movable]
            found += [moves.Fortify(t, target) for t in stacks for target in self.reach(t)]
            found.append(moves.EndTurn())
        else:
            if state.may_trade():
                found += [moves.Trade(cards) for cards in self.sets]
                if state.cards.unknown(self._seat) and not state.board.fixed_values:
                    found.append(moves.Trade(()))
            if not state.must_trade():
                found += [*map(moves.Place, self._places())] if self.reserve else [moves.Pass()]
        return found

    def sample(self, seed: int | None = None) -> "Game":
        """A copy of the game to play on, with other dice, and others' cards and missions redealt.

        The same `seed` gives the same hands and dice, which makes a fair trial of two moves.
        Without one, each sample differs, as drawn by `random`. Fog is filled at random, in keeping
        with what you have seen.
        """
        number = self.random.getrandbits(64) if seed is None else read_seed(seed)
        copy = State(self._state.board, self._state.names)
        self._sight.sample_into(copy, self._state, number)
        if copy.fog is not None:
            copy.fog.fill(self._seat, number)
            copy.fog.look_afresh()
        copy.deal_missions()
        return self._game._around(copy, number)

    def _sampled_state(self) -> State:
        """A sample for a search, with the others' missions blank. The next call overwrites it."""
        if self._sampled is None:
            self._sampled = State(self._state.board, self._state.names)
        self._sight.sample_into(self._sampled, self._state, 0)
        return self._sampled
