"""The rules of every mode once more, as plainly as they can be written.

It takes the deal, the dice and the cards drawn from a game, and works out all the rest. It imports
nothing from Warroom: it reads rules, maps, moves and positions only as data.
"""

from collections import Counter, defaultdict
from itertools import combinations, product

from checker_deal import any_kill_wins, cards_dealt, check_land, check_weather, targets_dealt

KINDS = ("infantry", "cavalry", "artillery")


class Checker:
    """Follows a game from its first position, on the map `clear` of any weather.

    `losses` counts the attacker's losses, by both sides' dice and the faces that were shown.
    """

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
        self.targets = targets_dealt(start) if self.rules.assassin else {}
        self.losses = defaultdict(Counter)
        check_land(start, self.land)
        self.forget_turn()
        if start.turn:
            self.reserve = [0] * len(self.seats)
            self.begin_turn(self.first)

    # What follows from the board

    def team(self, seat):
        """The seats on the same side, fallen or not. The neutral has none."""
        teams = len(self.seats) // self.rules.team_size
        return [] if seat is None else list(self.seats[seat % teams :: teams])

    def team_land(self, seat):
        team = self.team(seat)
        return [t for t in self.land if self.owner[t] in team]

    def one_team_is_left(self):
        living = self.living_from(0)
        return set(living) <= set(self.team(living[0]))

    def held(self, seat):
        return [t for t in self.land if self.owner[t] == seat]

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
        def onward(places):
            """Into a teammate's land, but never through it."""
            own = [t for t in places if self.owner[t] == self.mover]
            return {u for t in own for u in self.borders[t]} & set(self.team_land(self.mover))

        found = onward([source])
        while self.rules.fortify == "connected" and onward(found) - found:
            found |= onward(found)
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
        held = [t for t in chosen if self.owner[t] in self.team(seat)]
        own = {self.capitals[mate] for mate in self.team(seat)} - {None}
        others = {4: 2, 5: 3, 6: 3}.get(len(chosen))
        if self.rules.capitals_needed == "shorter" and others:
            return own <= set(held) and len(held) > others
        return held == chosen

    def holds_enough(self):
        """Capitals and a share of the board win at once, with no move-in."""
        share, held = self.rules.win_percent, len(self.team_land(self.mover))
        if self.rules.capitals != "none" and self.capitals_met(self.mover):
            self.end(self.mover, "capitals")
        elif share < 100 and 100 * held >= share * len(self.land):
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
        self.winners = self.team(winner)
        self.phase, self.outcome = "over", (min(self.winners, default=None), reason)

    def leader(self):
        def score(land):
            counts = len(land), sum(self.armies[t] for t in land)
            return counts[::-1] if self.rules.at_round_limit == "most-armies" else counts

        scores = {self.team(seat)[0]: score(self.team_land(seat)) for seat in self.living_from(0)}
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
        friendly = [self.owner[t] in self.team(me) for t in at]
        match kind, self.phase:
            case "Claim", "claim":
                return at[0] in self.land and not self.armies[at[0]]
            case "Capital", "capital":
                return own[0]
            case "Place", "set-up" | "reinforce":
                one = self.phase == "set-up" and self.rules.set_up == "one"
                most = 1 if one else self.reserve[me]
                armies = most if move.armies is None else move.armies
                gift = friendly[0] and self.rules.place_on_teammate and self.phase == "reinforce"
                return (own[0] or gift) and 1 <= armies <= most and not self.must_trade()
            case "Pass", "reinforce":
                return not self.must_trade()
            case "Trade", "reinforce":
                held = not Counter(move.cards) - self.hands[me]
                return held and self.may_trade() and self.value(move.cards) > 0
            case "Attack", "attack":
                armies = self.armies[at[0]]
                if not own[0] or friendly[1] or at[1] not in self.borders[at[0]]:
                    return False
                if self.rules.trench and at[0] not in self.held_at_dawn:
                    return False
                return 1 <= move.stop_at < armies and 1 <= (move.dice or 1) <= min(3, armies - 1)
            case "Defend", "defend":
                return 1 <= move.dice <= self.defence_dice(self.battle[1])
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
        assert event.player == getattr(move, "player", self.decider())
        self.drawn, self.rolls, self.seen = event.drew, event.rolls, event.seen
        if kind == "Attack":
            self.attack(move)
        else:
            fields = [getattr(move, name) for name in move.__match_args__]
            fields = [self.names.index(f) if f in self.names else f for f in fields]
            {
                "Claim": self.claim,
                "Capital": self.choose,
                "Place": self.place,
                "Pass": self.give_up_armies,
                "Trade": self.trade,
                "Defend": self.defend,
                "Occupy": self.occupy,
                "Fortify": self.fortify,
                "EndTurn": self.end_turn,
                "Forfeit": self.forfeit,
            }[kind](*fields)
        assert self.drawn is None, "a card was drawn that was not earned"
        assert not self.rolls, "dice were rolled outside a battle"

    def decider(self):
        return self.owner[self.battle[1]] if self.phase == "defend" else self.mover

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
        self.fortified, self.arrived, self.facing = 0, Counter(), ()
        self.held_at_dawn = self.held(self.mover)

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
        elif rules.pictured_per == "territory":
            for t in pictured:
                self.armies[t] += rules.pictured_bonus
        elif pictured and not (rules.pictured_per == "turn" and self.had_bonus):
            self.armies[pictured[0]] += rules.pictured_bonus
            self.had_bonus = True

    def attack(self, move):
        self.battle = [self.names.index(t) for t in (move.source, move.target)]
        self.orders, self.rolled = move, 0
        assert self.rolls or self.seen
        self.fight()

    def defend(self, dice):
        assert self.rolls[0].picked == dice
        self.fight()

    def fight(self):
        """Go on with the battle, until it ends or its defender has dice to pick."""
        (source, target), orders, rolls, self.rolls = self.battle, self.orders, self.rolls, ()
        whole = not orders.once and orders.dice is None
        balanced = whole and self.all_rules.blitz == "balanced"
        blitz = balanced or (whole and self.rules.slider)
        kept = orders.stop_at if blitz else 1

        def goes_on():
            enough = self.armies[source] > orders.stop_at and self.armies[target] > 0
            return enough and not (orders.once and self.rolled)

        for roll in rolls:
            assert goes_on()
            dice = min(self.armies[source] - kept, orders.dice or 3)
            if not balanced or self.boxes[target]:
                self.check_roll(roll, dice, target)
                self.boxes[target] -= dice == 3 and self.boxes[target] > 0
            assert min(roll.attacker_loses, roll.defender_loses) >= 0
            self.armies[source] -= roll.attacker_loses
            self.armies[target] -= roll.defender_loses
            self.rolled += 1
        assert self.armies[source] >= kept and self.armies[target] >= 0
        assert bool(self.seen) == goes_on()
        self.phase, self.facing = "defend" if self.seen else "attack", tuple(self.seen)
        if self.seen:
            assert self.picks(target) and sorted(self.seen, reverse=True) == list(self.seen)
        elif not self.armies[target]:
            assert self.armies[source] > kept
            least = min(3, self.armies[source] - 1) if blitz else dice
            self.conquer(source, target, least if self.rules.conquest == "dice" else 1)

    def picks(self, t):
        """Whether the holder is asked how many dice to roll."""
        dutch = self.all_rules.defender_picks == "best"
        return dutch and self.owner[t] is not None and self.defence_dice(t) > 1

    def check_roll(self, roll, dice, target):
        most, facing, self.facing = self.defence_dice(target), self.facing, ()
        assert (roll.attack_dice, roll.defence_dice) == (dice, most)
        assert facing or not self.picks(target), "the defender was not asked"
        against = roll.picked if self.all_rules.defender_picks == "best" else most
        assert 1 <= against <= most
        assert roll.attacker_loses + roll.defender_loses == min(dice, against)
        if facing:  # a 1 beats nothing
            assert roll.defender_loses <= sum(face > 1 for face in facing[:against])
        if not self.boxes[target]:
            self.losses[dice, against, facing][roll.attacker_loses] += 1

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
        assassins = [seat for seat, prey in self.targets.items() if prey in self.out]
        if assassins:
            if not self.holds_enough():
                self.end(*assassins, "mission")
        elif self.one_team_is_left():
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
        defending = self.phase == "defend" and seat == self.decider()
        left = self.targets.pop(seat, None)
        self.targets = {own: left if prey == seat else prey for own, prey in self.targets.items()}
        self.owner = [None if owner == seat else owner for owner in self.owner]
        self.out.add(seat)
        self.deck += self.hands[seat]
        self.hands[seat], self.reserve[seat] = Counter(), 0
        if self.one_team_is_left():
            self.end(self.living_from(0)[0], "conquest")
        elif defending:
            self.fight()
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
        if self.outcome:
            assert list(position.outcome.winners) == self.winners
        else:
            assert all(position.missions[seat].target == t for seat, t in self.targets.items())
            assert (position.to_move, list(position.reserves)) == (self.mover, self.reserve)
        if self.rules.cards == "deck":
            assert Counter(position.discards) == self.discards
        worn = [[name for name in names if "fortification" in name] for names in position.modifiers]
        assert [sum(int(n.partition("=")[2] or 10) for n in names) for names in worn] == self.boxes
