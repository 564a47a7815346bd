"""What stays the same through a game: the map, the rules and the seats, laid out flat."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from warroom.dice.matchup import Matchup, matchup
from warroom.errors import InputError, LimitError
from warroom.game.engine.rolls import RollTables
from warroom.maps.map import KINDS, Card, Map
from warroom.odds._lookup import Lookup, lookup_for
from warroom.reading import blaming, quote
from warroom.rules.values import Rules

MOST_PLAYERS = 10
MOST_TABLES = 64
_CLASSIC_SIZE = 42

Modifiers = tuple[str, ...]


class Board:
    """Territories, continents and players are numbers from 0.

    The territories that `t` can attack are `targets[first_target[t]:first_target[t + 1]]`, and
    those that can attack it are in `sources` likewise. `stacks` lists the modifiers that an
    attacking stack can have, the plain stack first.
    """

    def __init__(self, map: Map, rules: Rules, players: int, stacks: Sequence[Modifiers]) -> None:
        self.map = map
        self.rules = rules
        self.names = map.territories
        self.size = len(map.territories)
        self.players = players
        _check_players(players, map)
        self._lay_out_map(map)
        self._lay_out_dice(stacks)
        self._lay_out_rules()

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
        self.deck_size = len(map.cards)
        self.deck = array("i", [*[self.card_code(card) for card in map.cards], 0])

    def _lay_out_dice(self, stacks: Sequence[Modifiers]) -> None:
        self.stacks = tuple(stacks)
        self.modifiers = territory_modifiers(self.map, self.rules)
        grounds = list(dict.fromkeys(self.modifiers))
        if len(grounds) * len(stacks) > MOST_TABLES:
            raise LimitError(
                f"The territories have more kinds of modifiers than the limit of {MOST_TABLES}."
            )
        self.grounds = len(grounds)
        self.ground = array("i", [grounds.index(own) for own in self.modifiers])
        matchups: list[Matchup] = []
        for stack in stacks:
            for ground in grounds:
                with blaming(f"On {self.names[self.modifiers.index(ground)]}"):
                    matchups.append(matchup(self.rules, stack, ground))
        self.tables = RollTables(matchups)
        self.lookups: list[Lookup] = [lookup_for(dice) for dice in matchups]
        self.forbids = self.rules.stop_when_outnumbered
        self.picking = self.rules.defender_picks == "best"

    def _lay_out_rules(self) -> None:
        game = self.rules.game
        self.has_neutral = game.two_player_neutral and self.players == 2 and self.size > 2
        self.dealt = game.territories == "dealt" or self.has_neutral
        usual = game.starting_armies[min(self.players - 1, len(game.starting_armies)) - 1]
        scaled = (usual * self.size + _CLASSIC_SIZE // 2) // _CLASSIC_SIZE
        holders = self.players + self.has_neutral
        self.starting_armies = max(scaled, (self.size + holders - 1) // holders)
        self.territories_per_army = game.territories_per_army
        self.least_reinforcements = game.least_reinforcements
        self.has_cards = game.cards != "none"
        self.endless = game.cards == "endless"
        self.set_values = array("i", game.set_values)
        self.set_step = game.set_step
        self.shared_count = game.set_count == "shared"
        self.fixed_values = game.fixed_values
        self.forced_trade = game.forced_trade
        self.trade_down = game.elimination == "trade-down"
        self.pictured_bonus = game.pictured_bonus
        self.move_in_dice = game.conquest == "dice"
        self.may_fortify = game.fortify != "none"
        self.fortify_far = game.fortify == "connected"
        self.round_limit = game.round_limit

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


def _check_players(players: int, map: Map) -> None:
    if not 2 <= players <= MOST_PLAYERS:
        kind = InputError if players < 2 else LimitError
        raise kind(f"A game takes 2 to {MOST_PLAYERS} players, not {players:,}.")
    if players > len(map.territories):
        raise InputError(
            f"The map {quote(map.name)} has {len(map.territories)} territories, too few for "
            f"{players} players."
        )


def territory_modifiers(map: Map, rules: Rules) -> tuple[Modifiers, ...]:
    """The modifiers of each territory's defender. A later entry replaces an earlier one."""
    modifiers: list[Modifiers] = [()] * len(map.territories)
    for name, parts in rules.territories:
        with blaming(f"{rules.name}: [territories]"):
            for territory in map.region(name):
                modifiers[territory] = parts
    return tuple(modifiers)


@lru_cache(maxsize=16)
def board_for(map: Map, rules: Rules, players: int, stacks: tuple[Modifiers, ...] = ((),)) -> Board:
    return Board(map, rules, players, stacks)
