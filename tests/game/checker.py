"""The rules of every mode once more, as plainly as they can be written.

It takes the deal, the dice and the cards drawn from a game, and works out all the rest. It imports
nothing from Warroom: it reads rules, maps, moves and positions only as data.
"""

from collections import Counter
from itertools import combinations, product

KINDS = ("infantry", "cavalry", "artillery")
PAIRS = [
    ("Asia", "South America"),
    ("Asia", "Africa"),
    ("North America", "Africa"),
    ("North America", "Australia"),
]
TRIPLES = [("Europe", "South America"), ("Europe", "Australia")]


def rule_of(mission):
    """A mission as its target, land, named continents and number of continents."""
    land = (mission.territories, mission.armies) if mission.territories else None
    named = frozenset(mission.continents)
    return mission.target, land, named, max(mission.continents_in_all, len(named))


def mission_deck(start):
    """The rule of each card that may be dealt."""
    rules, seats, none = start.rules.game, len(start.players), frozenset()
    if start.map.missions:
        deck = [rule_of(card) for card in start.map.missions]
        return [card for card in deck if card[0] is None or card[0] < seats]
    deck = [(None, None, frozenset(pair), 2) for pair in PAIRS]
    deck += [(None, None, frozenset(pair), 3) for pair in TRIPLES if rules.mission_deck == 14]
    deck += [(None, (24, 1), none, 0), (None, (18, 2), none, 0)]
    colours = max(seats, 6) if rules.absent_targets == "kept" else seats
    return deck + [(colour, (24, 1), none, 0) for colour in range(colours)]


def any_kill_wins(start):
    """On a map's own card, you must make the kill yourself."""
    return start.rules.game.target_lost == "win" and not start.map.missions


def cards_dealt(start):
    """For each seat another card of the deck, which reads to it as its mission does."""

    def read_by(seat, target, land, *continents):
        if target == seat or target not in range(len(start.players)):
            return None, land, *continents
        return target, None if any_kill_wins(start) else land, *continents

    deck = mission_deck(start)
    fits = [
        [n for n, card in enumerate(deck) if read_by(seat, *card) == rule_of(mission)]
        for seat, mission in enumerate(start.missions)
    ]
    deals = [deal for deal in product(*fits) if len(set(deal)) == len(start.players)]
    assert deals, start.missions
    return [deck[n] for n in deals[0]]


def check_weather(clear, played, rules):
    frozen, portals = set(played.blizzards), [t for group in played.portals for t in group]
    assert len(frozen) == rules.blizzards
    assert len(set(portals) - frozen) == len(portals) == rules.portals
    size = 2 if rules.portal_links == "pairs" else rules.portals
    assert all(len(group) == size for group in played.portals)
    for t, row in enumerate(clear.borders):
        linked = {other for group in played.portals if t in group for other in group} - {t}
        assert set(played.borders[t]) == (set() if t in frozen else (set(row) | linked) - frozen)
    reached = {min(set(range(len(clear.borders))) - frozen)}
    for _ in clear.borders:
        reached |= {t for t, row in enumerate(played.borders) if reached & set(row)}
        reached |= {other for t in reached for other in played.borders[t]}
    assert len(reached) == len(clear.borders) - len(frozen)
    assert all(set(continent.territories) - frozen for continent in clear.continents)


class Checker:
    """Follows a game from its first position, on the map `clear` of any weather."""

    def __init__(self, start, clear):
        self.all_rules, self.rules, self.names = start.rules, start.rules.game, clear.territories
        check_weather(clear, start.map, self.rules)
        self.borders, frozen = start.map.borders, set(start.map.blizzards)
        self.land = [t for t in range(len(self.names)) if t not in frozen]
        self.continents = [(c.name, c.bonus, set(c.territories) - frozen) for c in clear.continents]
        self.gone = {self.names[t] for t in frozen}
        self.deck = Counter(card for card in clear.cards if card.territory not in self.gone)
        self.discards = Counter()
        self.seats = range(len(start.players))
        self.owner, self.armies = list(start.owners), list(start.armies)
        assert all((self.owner[t], self.armies[t]) == (None, 0) for t in frozen)
        self.boxes = [
            sum(int(name.partition("=")[2] or 10) for name in names if "fortification" in name)
            for names in start.modifiers
        ]
        self.reserve, self.hands = list(start.reserves), [Counter() for _ in self.seats]
        self.traded, self.killer, self.out = Counter(), {}, set()
        self.capitals = [None] * len(self.seats)
        self.first = self.mover = start.to_move
        self.phase, self.turn, self.round, self.outcome = start.phase, 0, 0, None
        self.missions = cards_dealt(start) if self.rules.missions else None
        self.any_kill_wins = any_kill_wins(start)
        self.check_deal(start)
        self.forget_turn()
        if start.turn:
            self.reserve = [0] * len(self.seats)
            self.begin_turn(self.first)

    def check_deal(self, start):
        counts = [len(self.held(seat)) for seat in self.seats]
        assert max(counts) - min(counts) <= 1
        if self.rules.territories == "dealt":
            assert all(self.armies[t] for t in self.land)
        if len(self.land) == 42:
            table = self.rules.starting_armies
            each = table[min(len(self.seats) - 2, len(table) - 1)]
            assert {self.total(seat) + self.reserve[seat] for seat in self.seats} == {each}

    # What follows from the board

    def held(self, seat):
        return [t for t in self.land if self.owner[t] == seat]

    def total(self, seat):
        return sum(self.armies[t] for t in self.held(seat))

    def whole(self, seat):
        mine = set(self.held(seat))
        return {name: bonus for name, bonus, members in self.continents if members <= mine}

    def income(self, seat):
        mine, rules = self.held(seat), self.rules
        land = max(len(mine) // rules.territories_per_army, rules.least_reinforcements)
        capitals = len(set(mine) & set(self.capitals)) * rules.capital_bonus
        return max(land + sum(self.whole(seat).values()) + capitals, 0)

    def living_from(self, seat):
        order = [*self.seats[seat:], *self.seats[:seat]]
        return [other for other in order if other not in self.out]

    def reach(self, source):
        def own(places):
            return {u for t in places for u in self.borders[t] if self.owner[u] == self.mover}

        found = own([source])
        while self.rules.fortify == "connected" and own(found) - found:
            found |= own(found)
        return set() if self.rules.fortify == "none" else found - {source}

    def defence_dice(self, t):
        extra = self.rules.capital_die and t in self.capitals
        return min(self.armies[t], self.all_rules.defender_dice + extra)

    # Goals

    def mission_met(self, seat):
        target, land, named, in_all = self.missions[seat]
        if target is not None and target != seat and target in self.seats:
            if target not in self.out:
                land = None
            elif self.killer.get(target) == seat or self.any_kill_wins:
                return True
        if land and sum(self.armies[t] >= land[1] for t in self.held(seat)) >= land[0]:
            return True
        return 0 < in_all <= len(self.whole(seat)) and named <= set(self.whole(seat))

    def capitals_met(self, seat):
        chosen = [t for t in self.capitals if t is not None]
        held = [t for t in chosen if self.owner[t] == seat]
        others = {4: 2, 5: 3, 6: 3}.get(len(chosen))
        if self.rules.capitals_needed == "shorter" and others:
            return self.capitals[seat] in held and len(held) > others
        return held == chosen

    def holds_enough(self):
        """Capitals and a share of the board win at once, with no move-in."""
        if self.rules.capitals != "none" and self.capitals_met(self.mover):
            self.end(self.mover, "capitals")
        elif 100 * len(self.held(self.mover)) >= self.rules.win_percent * len(self.land):
            self.end(self.mover, "percent")
        return self.outcome

    def ends(self):
        """Whether anyone has now won: the mover first, then the others in turn."""
        for seat in self.living_from(self.mover):
            if (
                not self.outcome
                and not self.holds_enough()
                and self.missions
                and self.mission_met(seat)
            ):
                self.end(seat, "mission")
        return self.outcome

    def end(self, winner, reason):
        self.phase, self.outcome = "over", (winner, reason)

    def leader(self):
        scores = {seat: (len(self.held(seat)), self.total(seat)) for seat in self.living_from(0)}
        best = [seat for seat, score in scores.items() if score == max(scores.values())]
        return best[0] if len(best) == 1 and self.rules.at_round_limit != "unfinished" else None

    # Cards

    def value(self, cards):
        """What three cards bring, or 0 if they are no set."""
        kinds, rules = [card.kind for card in cards], self.rules
        plain = [kind for kind in kinds if kind != "wild"]
        ways = product(*[KINDS if kind == "wild" else [kind] for kind in kinds])
        sets = {way[0] if len(set(way)) == 1 else "mixed" for way in ways if len(set(way)) != 2}
        if not sets:
            return 0
        if rules.fixed_values is False:
            past = self.traded[self.mover if rules.set_count == "per-player" else "all"]
            beyond = max(past + 1 - len(rules.set_values), 0)
            return rules.set_values[past - beyond] + beyond * rules.set_step
        table = {"artillery": 4, "infantry": 6, "cavalry": 8, "mixed": 10}
        table = table if rules.fixed_values is True else rules.fixed_values._asdict()
        own = None
        if len(plain) < 3:
            pair = len(plain) == 2 and plain[0] == plain[1]
            own = table.get(
                ("wild_and_pair" if pair else "wild_and_others") if plain else "three_wilds"
            )
        return max(table[name] for name in sets) if own is None else own

    def sets(self):
        hand = self.hands[self.mover].elements()
        return [three for three in combinations(hand, 3) if self.value(three)]

    def must_trade(self):
        size = self.hands[self.mover].total()
        if self.placing:
            return False
        if not self.captured:
            return size >= self.rules.forced_trade and bool(self.sets())
        return (self.rules.elimination == "trade-if-able" or size > 4) and bool(self.sets())

    def may_trade(self):
        return self.must_trade() if self.captured else not self.placing

    # Which moves are legal

    def allows(self, move):
        kind, me = type(move).__name__, self.mover
        at = [
            self.names.index(str(getattr(move, key)))
            for key in ("territory", "source", "target")
            if hasattr(move, key)
        ]
        own = [self.owner[t] == me for t in at]
        match kind, self.phase:
            case "Claim", "claim":
                return at[0] in self.land and not self.armies[at[0]]
            case "Capital", "capital":
                return own[0]
            case "Place", "set-up" | "reinforce":
                one = self.phase == "set-up" and self.rules.set_up == "one"
                most = 1 if one else self.reserve[me]
                armies = most if move.armies is None else move.armies
                return own[0] and 1 <= armies <= most and not self.must_trade()
            case "Pass", "reinforce":
                return not self.must_trade()
            case "Trade", "reinforce":
                held = not Counter(move.cards) - self.hands[me]
                return held and self.may_trade() and self.value(move.cards) > 0
            case "Attack", "attack":
                armies = self.armies[at[0]]
                if own != [True, False] or at[1] not in self.borders[at[0]]:
                    return False
                return 1 <= move.stop_at < armies and 1 <= (move.dice or 1) <= min(3, armies - 1)
            case "Occupy", "occupy":
                source, target = self.battle
                return (
                    self.armies[target] <= move.armies < self.armies[source] + self.armies[target]
                )
            case "Fortify", "attack" | "fortify":
                most = self.movable(at[0])
                armies = most if move.armies is None else move.armies
                return own[0] and at[1] in self.reach(at[0]) and 1 <= armies <= most
            case "EndTurn", "attack" | "fortify":
                return True
            case "Forfeit", _:
                return self.phase != "over" and move.player not in self.out
        return False

    def movable(self, t):
        return self.armies[t] - max(1, 0 if self.rules.fortify_twice else self.arrived[t])

    # What moves do

    def follow(self, event):
        move = event.move
        kind = type(move).__name__
        assert self.allows(move), move
        assert event.player == getattr(move, "player", self.mover)
        self.drawn = event.drew
        if kind == "Attack":
            self.attack(move, event.rolls)
        else:
            fields = [getattr(move, name) for name in move.__match_args__]
            fields = [self.names.index(f) if f in self.names else f for f in fields]
            {
                "Claim": self.claim,
                "Capital": self.choose,
                "Place": self.place,
                "Pass": self.give_up_armies,
                "Trade": self.trade,
                "Occupy": self.occupy,
                "Fortify": self.fortify,
                "EndTurn": self.end_turn,
                "Forfeit": self.forfeit,
            }[kind](*fields)
        assert self.drawn is None, "a card was drawn that was not earned"

    def claim(self, t):
        self.owner[t], self.armies[t] = self.mover, 1
        self.reserve[self.mover] = max(self.reserve[self.mover] - 1, 0)
        self.set_up_goes_on()

    def choose(self, t):
        self.capitals[self.mover] = t
        self.set_up_goes_on()

    def set_up_goes_on(self):
        after, in_order = self.living_from(self.mover + 1), self.living_from(self.first)
        placers = [seat for seat in after if self.reserve[seat]]
        choosers = [seat for seat in in_order if self.capitals[seat] is None]
        if not all(self.armies[t] for t in self.land):
            self.mover = after[0]
        elif placers:
            self.phase, self.mover = "set-up", placers[0]
        elif self.rules.capitals != "none" and choosers:
            self.phase, self.mover = "capital", choosers[0]
        else:
            if self.rules.capital_card == "leaves":
                self.gone |= {self.names[t] for t in self.capitals if t is not None}
                self.deck = Counter(c for c in self.deck.elements() if c.territory not in self.gone)
            self.begin_turn(in_order[0])

    def forget_turn(self):
        self.placing = self.captured = self.conquered = self.had_bonus = False
        self.fortified, self.arrived = 0, Counter()

    def begin_turn(self, seat):
        def place(seat):
            return (seat - self.first) % len(self.seats)

        new_round = not self.turn or place(seat) <= place(self.mover)
        if new_round and self.round == self.rules.round_limit:
            return self.end(self.leader(), "round-limit")
        self.mover, self.turn, self.round = seat, self.turn + 1, self.round + new_round
        self.forget_turn()
        self.reserve[seat] = self.income(seat)
        self.phase = "reinforce" if self.reserve[seat] or self.sets() else "attack"
        return None

    def place(self, t, armies):
        self.armies[t] += armies
        self.reserve[self.mover] -= armies
        if self.phase == "set-up":
            self.set_up_goes_on()
        elif not self.ends():
            self.placing = True
            self.phase = "reinforce" if self.reserve[self.mover] else "attack"

    def give_up_armies(self):
        self.reserve[self.mover], self.phase = 0, "attack"
        self.ends()

    def trade(self, cards):
        rules, me = self.rules, self.mover
        self.reserve[me] += self.value(cards)
        self.traded.update([me, "all"])
        self.hands[me] -= Counter(cards)
        self.discards += Counter(cards)
        pictured = [self.names.index(card.territory) for card in cards if card.territory]
        pictured = [t for t in pictured if self.owner[t] == me]
        if rules.pictured_per == "card":
            self.reserve[me] += rules.pictured_bonus * len(pictured)
        elif pictured and not (rules.pictured_per == "turn" and self.had_bonus):
            self.armies[pictured[0]] += rules.pictured_bonus
            self.had_bonus = True

    def attack(self, move, rolls):
        source, target = self.battle = [self.names.index(t) for t in (move.source, move.target)]
        whole = not move.once and move.dice is None
        balanced = whole and self.all_rules.blitz == "balanced"
        blitz = balanced or (whole and self.rules.slider)
        kept = move.stop_at if blitz else 1
        assert len(rolls) == 1 if move.once else rolls
        for roll in rolls:
            assert self.armies[source] > move.stop_at and self.armies[target]
            dice = min(self.armies[source] - kept, move.dice or 3)
            if not balanced or self.boxes[target]:
                against = self.defence_dice(target)
                assert (roll.attack_dice, roll.defence_dice) == (dice, against)
                assert roll.attacker_loses + roll.defender_loses == min(dice, against)
                self.boxes[target] -= dice == 3 and self.boxes[target] > 0
            assert min(roll.attacker_loses, roll.defender_loses) >= 0
            self.armies[source] -= roll.attacker_loses
            self.armies[target] -= roll.defender_loses
        assert self.armies[source] >= kept and self.armies[target] >= 0
        if self.armies[target]:
            assert move.once or self.armies[source] <= move.stop_at
            return
        assert self.armies[source] > kept
        least = min(3, self.armies[source] - 1) if blitz else dice
        self.conquer(source, target, least if self.rules.conquest == "dice" else 1)

    def conquer(self, source, target, least):
        loser, me = self.owner[target], self.mover
        self.owner[target], self.armies[target], self.conquered = me, least, True
        self.armies[source] -= least
        self.captured = self.placing = False
        if loser is not None and not self.held(loser):
            self.out.add(loser)
            self.killer[loser] = me
            self.hands[me] += self.hands[loser]
            self.hands[loser] = Counter()
            enough = self.hands[me].total() >= self.rules.elimination_trade
            if self.rules.elimination == "trade-if-able":
                enough = self.rules.elimination_trade < 1000
            self.captured = enough and bool(self.sets())
        self.phase = "occupy"
        if len(self.living_from(me)) == 1:
            self.end(me, "conquest")
        elif not self.holds_enough() and self.armies[source] == 1:
            self.occupy(least)

    def occupy(self, armies):
        source, target = self.battle
        self.armies[source] -= armies - self.armies[target]
        self.armies[target] = armies
        if not self.ends():
            self.phase = "reinforce" if self.captured else "attack"

    def fortify(self, source, target, armies):
        self.armies[source] -= armies
        self.armies[target] += armies
        self.arrived[target] += armies
        self.fortified, self.phase = self.fortified + 1, "fortify"
        if not self.ends() and self.fortified == self.rules.fortify_moves:
            self.end_turn()

    def end_turn(self):
        if self.conquered and self.rules.cards != "none":
            if not self.deck:
                self.deck, self.discards = self.discards, Counter()
            if self.deck or self.rules.cards == "endless":
                card, self.drawn = self.drawn, None
                assert card and (self.deck[card] or self.rules.cards == "endless")
                assert card.territory not in self.gone
                self.deck -= Counter([card] * (self.rules.cards == "deck"))
                self.hands[self.mover][card] += 1
        self.begin_turn(self.living_from(self.mover + 1)[0])

    def forfeit(self, seat, reason):
        self.owner = [None if owner == seat else owner for owner in self.owner]
        self.out.add(seat)
        self.deck += self.hands[seat]
        self.hands[seat], self.reserve[seat] = Counter(), 0
        if len(living := self.living_from(0)) == 1:
            self.end(living[0], "conquest")
        elif seat == self.mover and self.turn:
            self.begin_turn(self.living_from(seat)[0])
        elif seat == self.mover:
            self.set_up_goes_on()

    def compare(self, position):
        assert position.outcome == self.outcome
        assert position.phase == self.phase
        assert (list(position.owners), list(position.armies)) == (self.owner, self.armies)
        assert (position.turn, position.round) == (self.turn, self.round)
        assert [Counter(hand) for hand in position.hands] == self.hands
        if self.rules.capitals != "none":
            assert list(position.capitals or [None] * len(self.seats)) == self.capitals
        if not self.outcome:
            assert (position.to_move, list(position.reserves)) == (self.mover, self.reserve)
        if self.rules.cards == "deck":
            assert Counter(position.discards) == self.discards
        worn = [[name for name in names if "fortification" in name] for names in position.modifiers]
        assert [sum(int(n.partition("=")[2] or 10) for n in names) for names in worn] == self.boxes
