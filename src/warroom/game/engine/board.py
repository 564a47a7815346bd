"""What stays the same through a game: the map, the rules and the seats, laid out flat."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

from warroom.dice.matchup import Matchup, matchup
from warroom.errors import InputError, LimitError
from warroom.game import goals, scoring
from warroom.game.engine.plain_dice import plain_bounds
from warroom.game.seats import MOST_HELD
from warroom.game.sides import Sides
from warroom.maps.map import KINDS, Card, Map
from warroom.maps.missions import Mission
from warroom.odds._lookup import Lookup, lookup_for
from warroom.odds.blitz import check_blitz_rules
from warroom.odds.steps import fixed_steps, steps_with_replies
from warroom.reading import blaming, quote
from warroom.rules.checks import NO_LIMIT
from warroom.rules.modifiers import with_uses
from warroom.rules.values import Rules

MOST_TABLES = 64
_CLASSIC_SIZE = 42
_LISTED_VALUES = 100
_STATES = ((1, False), (1, True), (0, False), (0, True))
"""A territory's four states in `ground_as`: its fortification's uses, and if it is a capital."""

Modifiers = tuple[str, ...]


class Board(Sides):
    """Territories, continents and players are numbers from 0.

    The territories that `t` can attack are `targets[first_target[t]:first_target[t + 1]]`, and
    those that can attack it are in `sources` likewise. `stacks` lists the modifiers that an
    attacking stack can have, the plain stack first. `grounds` are the defenders' modifiers
    by territory, if not those of the rules, and `held` is the cards that a position starts with.
    `in_play` counts the territories that are not frozen. With `plain_dice`, nothing but the
    numbers of dice bears on a roll, and `plain_bounds` settles it. If it `forbids`
    some attacks on an enemy neighbour, `Land.may_roll` says which.

    If fog `veils` grounds that are not the rules', then `modifiers`, `uses`, `ground` and
    `ground_as` have a second set of rows, for what each territory seems to be while it is hidden.
    """

    def __init__(
        self,
        map: Map,
        rules: Rules,
        players: int,
        stacks: tuple[Modifiers, ...] = ((),),
        grounds: tuple[Modifiers, ...] = (),
        held: int = 0,
        veils: bool = False,
    ) -> None:
        Sides.__init__(self, rules.game, players)
        self.map = map
        self.rules = rules
        self.names = map.territories
        self.size = len(map.territories)
        self.players = players
        self.in_play = self.size - len(map.blizzards)
        if players > self.in_play:
            raise InputError(
                f"The map {quote(map.name)} has {self.in_play} territories, too few for "
                f"{players} players."
            )
        self.stacks = stacks
        self.modifiers = grounds or territory_modifiers(map, rules)
        if veils and (usual := territory_modifiers(map, rules)) != self.modifiers:
            self.modifiers += usual
        self.has_modifiers = any(stacks) or any(self.modifiers) or rules.game.capital_die
        self._lay_out_map(map)
        self._lay_out_dice()
        self._lay_out_rules()
        self._lay_out_goals()
        self._lay_out_cards()
        self.hand_room = min(self._largest_hand() + 8 + held, MOST_HELD)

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
        for number, continent in enumerate(map.in_clear_weather.continents):
            for territory in continent.territories:
                self.continent[territory] = number
        self.blizzards = map.blizzards

    def _lay_out_dice(self) -> None:
        """`ground[t]` is the defender's kind of dice, and `ground_as` has it for every state."""
        uses = {own: self.rules.dice("defender", own).fortification for own in {*self.modifiers}}
        self.uses = array("i", [uses[own] for own in self.modifiers])
        self.wears = any(uses.values())
        self.ground_changes = (
            self.wears or self.rules.game.capital_die or len(self.uses) > self.size
        )
        # Any uses that are left give the same dice, so one table does for them all.
        states = {
            own: [
                self._ground(own, min(left, uses[own]), is_capital) for left, is_capital in _STATES
            ]
            for own in dict.fromkeys(self.modifiers)
        }
        homes = {ground: own for own, row in states.items() for ground in row}
        grounds = {ground: number for number, ground in enumerate(homes)}
        if len(grounds) * len(self.stacks) > MOST_TABLES:
            raise LimitError(
                f"The territories have more kinds of modifiers than the limit of {MOST_TABLES}."
            )
        self.grounds = len(grounds)
        self.ground_as = array("i", [grounds[g] for own in self.modifiers for g in states[own]])
        self.ground = array("i", [grounds[states[own][0]] for own in self.modifiers])
        matchups = [
            self._matchup(stack, ground, self.names[self.modifiers.index(own) % self.size])
            for stack in self.stacks
            for ground, own in homes.items()
        ]
        if any(any(dice.missiles) for dice in matchups):
            raise InputError("A game cannot be played with missiles. Only the odds count them.")
        self.trench, self.has_fog = self.rules.game.trench, self.rules.game.has_fog
        self.forbids = self.rules.stop_when_outnumbered or self.trench
        self.picking = self.rules.defender_picks == "best"
        self.steps = list(map(steps_with_replies if self.picking else fixed_steps, matchups))
        self.lookups: list[Lookup] = [lookup_for(dice) for dice in matchups]
        self.balanced = self.rules.blitz == "balanced"
        self.slider = self.balanced or self.rules.game.slider
        special = self.has_modifiers or self.picking or self.slider or self.forbids or self.has_fog
        bounds = None if special else plain_bounds(self.steps[0])
        self.plain_dice, self.plain_bounds = bounds is not None, bounds or array("q", [0])
        check_blitz_rules(self.rules)

    def _ground(self, own: Modifiers, uses: int, is_capital: bool) -> Modifiers:
        """A defender's modifiers, with its fortification at so many uses, and as a capital."""
        if self.wears:
            own = with_uses(own, uses, self.rules.known_modifiers())
        return goals.as_capital(own, self.rules.game) if is_capital else own

    def _matchup(self, stack: Modifiers, ground: Modifiers, where: str) -> Matchup:
        with blaming(f"On {where}"):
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
        self.even_deal = game.even_deal
        neutral_wanted = game.two_player_neutral or game.even_deal > 0
        self.has_neutral = neutral_wanted and self.players == 2 and self.in_play > 2
        self.dealt = game.territories == "dealt" or self.has_neutral or game.even_deal > 0
        usual = game.starting_armies[max(min(self.players - 1, len(game.starting_armies)) - 1, 0)]
        scaled = (usual * self.size + _CLASSIC_SIZE // 2) // _CLASSIC_SIZE
        holders = self.players + self.has_neutral
        self.starting_armies = max(scaled, (self.in_play + holders - 1) // holders)
        if game.even_deal:
            self.starting_armies = self.in_play // holders * game.even_deal
        self.place_on_teammate = self.has_teams and game.place_on_teammate
        incomes = [scoring.land_income(game, count) for count in range(self.size + 1)]
        self.land_income = array("i", incomes)
        self.move_in_dice = game.conquest == "dice"
        self.may_fortify = game.fortify != "none"
        self.fortify_far = game.fortify == "connected"
        self.fortify_moves = game.fortify_moves
        self.fortify_once = game.fortify_moves > 1 and not game.fortify_twice
        self.round_limit = game.round_limit
        self.one_by_one = game.set_up == "one"
        self.random_first = game.first_player == "random"

    def _lay_out_goals(self) -> None:
        game = self.rules.game
        self.has_missions = game.has_missions
        self.missions: tuple[tuple[Mission, ...], ...] = ()
        if self.has_missions:
            self.missions = goals.mission_cards(self.map, game, self.players)
        self.has_capitals = game.capitals != "none"
        self.capital_bonus = game.capital_bonus
        self.has_goals = self.has_missions or self.has_capitals or game.win_percent < 100
        self.assassin = game.assassin
        self.leader_wins = game.at_round_limit != "unfinished"
        self.armies_lead = game.at_round_limit == "most-armies"

    def _lay_out_cards(self) -> None:
        game = self.rules.game
        self.has_cards = game.cards != "none"
        self.endless = game.cards == "endless"
        deck = [self.card_code(card) for card in self.map.cards]
        if self.endless:
            deck = [kind for kind, count in enumerate(scoring.ENDLESS_DECK) for _ in range(count)]
        self.deck_size = len(deck)
        self.deck = array("i", [*deck, 0])
        self.sets = array("i", scoring.set_table(game))
        self.set_values = array("q", [scoring.set_value(game, n) for n in range(_LISTED_VALUES)])
        self.shared_count = game.set_count == "shared"
        self.fixed_values = bool(game.fixed_values)
        self.forced_trade = game.forced_trade
        self.trade_down = game.elimination == "trade-down"
        self.elimination_trade = game.elimination_trade
        self.cards_wait = game.elimination_trade == NO_LIMIT
        self.pictured_bonus = game.pictured_bonus
        self.bonus_per_set = game.pictured_per == "set"
        self.bonus_per_territory = game.pictured_per == "territory"
        self.bonus_per_card = game.pictured_per == "card"

    def _largest_hand(self) -> int:
        """The most cards in a hand: two full hands after a capture, or more if cards pile up."""
        if not self.fixed_values and not self.cards_wait:
            return 2 * max(self.forced_trade, self.elimination_trade - 1)
        return MOST_HELD if self.endless else self.deck_size

    def set_value(self, traded: int) -> int:
        if traded < len(self.set_values):
            return self.set_values[traded]
        return scoring.set_value(self.rules.game, traded)

    def borders(self, source: int, target: int) -> bool:
        return (self.links[source * self.link_row + (target >> 3)] >> (target & 7)) & 1 == 1

    def card_code(self, card: Card) -> int:
        """A card as a number.

        The low two bits are its kind. The rest is its territory's number plus 1, or 0 for none.
        """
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
