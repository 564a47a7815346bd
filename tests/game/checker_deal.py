"""The checker's rules for what is dealt: land, missions, targets and weather."""

from itertools import product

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


def check_land(start, land):
    rules, seats = start.rules.game, range(len(start.players))
    counts = [start.owners.count(seat) for seat in seats]
    assert max(counts) - min(counts) <= 1
    if rules.territories == "dealt":
        assert all(start.armies[t] for t in land)
    if rules.even_deal:
        assert set(counts) == {len(land) // max(len(seats), 3)}
        assert {start.armies[t] for t in land} == {rules.even_deal}
        assert start.phase in ("capital", "reinforce", "attack")
    elif len(land) == 42:
        table = rules.starting_armies
        each = table[min(len(seats) - 2, len(table) - 1)]
        totals = [sum(start.armies[t] for t in land if start.owners[t] == seat) for seat in seats]
        assert {totals[seat] + start.reserves[seat] for seat in seats} == {each}


def targets_dealt(start):
    """Each assassin's target. Going from target to target must lead through everyone."""
    targets = {seat: mission.target for seat, mission in enumerate(start.missions)}
    tour = [0]
    for _ in targets:
        tour.append(targets[tour[-1]])
    assert sorted(tour[1:]) == sorted(targets)
    return targets
