"""What stays the same through a game: the map, the rules and the seats, laid out flat."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, product

from warroom.dice.matchup import Matchup, matchup
from warroom.errors import InputError, LimitError
from warroom.game import scoring
from warroom.game.seats import MOST_HELD
from warroom.maps.map import KINDS, Card, Map
from warroom.odds._lookup import Lookup, lookup_for
from warroom.odds.steps import fixed_steps, steps_with_replies
from warroom.reading import blaming, quote
from warroom.rules.values import Rules

MOST_TABLES = 64
_CLASSIC_SIZE = 42
_LISTED_VALUES = 100

Modifiers = tuple[str, ...]


class Board:
    """Territories, continents and players are numbers from 0.

    The territories that `t` can attack are `targets[first_target[t]:first_target[t + 1]]`, and
    those that can attack it are in `sources` likewise. `stacks` lists the modifiers that an
    attacking stack can have, the plain stack first. `grounds` are the defenders' modifiers
    by territory, if not those of the rules, and `held` is the cards that a position starts with.
    """

    def __init__(
        self,
        map: Map,
        rules: Rules,
        players: int,
        stacks: tuple[Modifiers, ...] = ((),),
        grounds: tuple[Modifiers, ...] = (),
        held: int = 0,
    ) -> None:
        self.map = map
        self.rules = rules
        self.names = map.territories
        self.size = len(map.territories)
        self.players = players
        if players > self.size:
            raise InputError(
                f"The map {quote(map.name)} has {self.size} territories, too few for "
                f"{players} players."
            )
        self.stacks = stacks
        self.modifiers = grounds or territory_modifiers(map, rules)
        self.has_modifiers = any(stacks) or any(self.modifiers)
        self._lay_out_map(map)
        self._lay_out_dice()
        self._lay_out_rules()
        self._lay_out_cards()
        self.hand_room = self._largest_hand() + 8 + held

    def _lay_out_map(self, map: Map) -> None:
        sources: list[list[int]] = [[] for _ in map.borders]
        self.link_row = self.size // 8 + 1
        self.links = bytearray(self.size * self.link_row)
        for source, targets in enumerate(map.borders):
            for target in targets:
                self.links[source * self.link_row + (target >> 3)] |= 1 << (target & 7)
                sources[target].append(source)
        self.one_way = tuple(map.borders) != tuple([tuple(row) for row in sources])
        self.first_target, self.targets = _flat(map.borders)
        self.first_source, self.sources = _flat(sources)
        self.first_member, self.members = _flat([c.territories for c in map.continents])
        self.continents = len(map.continents)
        self.bonus = array("i", [continent.bonus for continent in map.continents])
        self.sizes = array("i", [len(continent.territories) for continent in map.continents])
        # One territory's part of its continent, in 65,536ths.
        self.part = array("i", [65536 // len(c.territories) for c in map.continents])
        self.continent = array("i", [0]) * self.size
        for number, continent in enumerate(map.continents):
            for territory in continent.territories:
                self.continent[territory] = number

    def _lay_out_dice(self) -> None:
        grounds = list(dict.fromkeys(self.modifiers))
        if len(grounds) * len(self.stacks) > MOST_TABLES:
            raise LimitError(
                f"The territories have more kinds of modifiers than the limit of {MOST_TABLES}."
            )
        self.grounds = len(grounds)
        self.ground = array("i", [grounds.index(own) for own in self.modifiers])
        matchups = [self._matchup(stack, ground) for stack in self.stacks for ground in grounds]
        self.forbids = self.rules.stop_when_outnumbered
        self.picking = self.rules.defender_picks == "best"
        self.steps = list(map(steps_with_replies if self.picking else fixed_steps, matchups))
        self.lookups: list[Lookup] = [lookup_for(dice) for dice in matchups]

    def _matchup(self, stack: Modifiers, ground: Modifiers) -> Matchup:
        with blaming(f"On {self.names[self.modifiers.index(ground)]}"):
            # A stack that wins ties may meet a territory that does too. The defender then wins.
            for attacker in (
                stack,
                [m for m in stack if not self.rules.dice("attacker", (m,)).ties],
            ):
                with suppress(InputError):
                    return matchup(self.rules, tuple(attacker), ground)
            return matchup(self.rules, stack, ground)

    def _lay_out_rules(self) -> None:
        game = self.rules.game
        self.has_neutral = game.two_player_neutral and self.players == 2 and self.size > 2
        self.dealt = game.territories == "dealt" or self.has_neutral
        usual = game.starting_armies[max(min(self.players - 1, len(game.starting_armies)) - 1, 0)]
        scaled = (usual * self.size + _CLASSIC_SIZE // 2) // _CLASSIC_SIZE
        holders = self.players + self.has_neutral
        self.starting_armies = max(scaled, (self.size + holders - 1) // holders)
        incomes = [scoring.land_income(game, count) for count in range(self.size + 1)]
        self.land_income = array("i", incomes)
        self.move_in_dice = game.conquest == "dice"
        self.may_fortify = game.fortify != "none"
        self.fortify_far = game.fortify == "connected"
        self.round_limit = game.round_limit
        self.one_by_one = game.set_up == "one"
        self.random_first = game.first_player == "random"

    def _lay_out_cards(self) -> None:
        game = self.rules.game
        self.has_cards = game.cards != "none"
        self.endless = game.cards == "endless"
        deck = [self.card_code(card) for card in self.map.cards]
        if self.endless:
            deck = [kind for kind, count in enumerate(scoring.ENDLESS_DECK) for _ in range(count)]
        self.deck_size = len(deck)
        self.deck = array("i", [*deck, 0])
        # By three kinds in base 4: a set's fixed value, or 0 for no set.
        threes = product(KINDS, repeat=3)
        self.sets = array("i", [scoring.is_set(k) and scoring.fixed_value(k) for k in threes])
        self.set_values = array("q", [scoring.set_value(game, n) for n in range(_LISTED_VALUES)])
        self.shared_count = game.set_count == "shared"
        self.fixed_values = game.fixed_values
        self.forced_trade = game.forced_trade
        self.trade_down = game.elimination == "trade-down"
        self.cards_wait = game.elimination == "wait"
        self.pictured_bonus = game.pictured_bonus

    def _largest_hand(self) -> int:
        """Two full hands after a capture, or everyone's if captured cards wait for a turn."""
        if not self.cards_wait or not self.has_cards:
            return 2 * self.forced_trade
        cards = self.players * self.forced_trade
        if cards > MOST_HELD and (self.endless or self.deck_size > MOST_HELD):
            raise LimitError(
                f"If captured cards wait, one of {self.players} players could come to hold "
                f"{cards:,}, past the limit of {MOST_HELD}. Force a trade at "
                f"{MOST_HELD // self.players} cards or fewer."
            )
        return cards + self.players  # in a position, each may draw once before a forced trade

    def set_value(self, traded: int) -> int:
        if traded < len(self.set_values):
            return self.set_values[traded]
        return scoring.set_value(self.rules.game, traded)

    def borders(self, source: int, target: int) -> bool:
        return (self.links[source * self.link_row + (target >> 3)] >> (target & 7)) & 1 == 1

    def card_code(self, card: Card) -> int:
        """The kind in the low two bits; above them, 1 more than the territory, or 0 for none."""
        pictured = -1 if card.territory is None else self.map.find(card.territory)
        return KINDS.index(card.kind) + 4 * (pictured + 1)

    def card(self, code: int) -> Card:
        return Card(KINDS[code & 3], self.names[(code >> 2) - 1] if code >> 2 else None)


def _flat(rows: Sequence[Sequence[int]]) -> tuple["array[int]", "array[int]"]:
    first = array("i", accumulate([len(row) for row in rows], initial=0))
    return first, array("i", [*[item for row in rows for item in row], 0])


def territory_modifiers(map: Map, rules: Rules) -> tuple[Modifiers, ...]:
    """The modifiers of each territory's defender. A later entry replaces an earlier one."""
    modifiers: list[Modifiers] = [()] * len(map.territories)
    for name, parts in rules.territories:
        with blaming(f"{rules.name}: [territories]"):
            for territory in map.region(name):
                modifiers[territory] = parts
    return tuple(modifiers)


board_for = lru_cache(maxsize=16)(Board)
