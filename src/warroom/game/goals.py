"""What the rules offer besides conquest: missions, capitals and a share of the board.

`engine/ways.py` turns these into what each seat still needs, and every other part asks there.
"""

from contextlib import suppress
from functools import cache, lru_cache

from warroom.errors import InputError
from warroom.maps.map import Map
from warroom.maps.missions import Mission, described
from warroom.reading import quote
from warroom.rules.values import GameRules
from warroom.show.words import counted

WAYS = range(5)
"""The ways to win. The first two are open to all, and the others are the parts of a mission."""
HOLD_SHARE, HOLD_CAPITALS, DESTROY_TARGET, HOLD_TERRITORIES, HOLD_CONTINENTS = WAYS
MISSION_WAYS = DESTROY_TARGET, HOLD_TERRITORIES, HOLD_CONTINENTS

RACE_ROUNDS = 50
"""So many rounds before a limit that names a winner, the lead begins to matter."""

_CLASSIC_SIZE = 42
_COLOURS = 6
_CONTINENTS = (
    ("Asia", "South America", 0),
    ("Asia", "Africa", 0),
    ("North America", "Africa", 0),
    ("North America", "Australia", 0),
)
_WITH_A_THIRD = (("Europe", "South America", 3), ("Europe", "Australia", 3))


def _worded(mission: Mission) -> Mission:
    return mission._replace(text=described(mission))


@cache
def to_destroy(target: int) -> Mission:
    """An assassin's mission."""
    return _worded(Mission("", target))


def _rule_book(map: Map, rules: GameRules, players: int) -> list[Mission]:
    """On another map the counts are scaled, and cards that name absent continents are left out."""
    cards = []
    for *names, in_all in _CONTINENTS + _WITH_A_THIRD * (rules.mission_deck == 14):
        with suppress(InputError):
            held = tuple(map.continents[map.find_continent(str(name))].name for name in names)
            cards.append(Mission("", continents=held, continents_in_all=in_all))
    most, doubled = (-(-count * len(map.territories) // _CLASSIC_SIZE) for count in (24, 18))
    cards += [Mission("", territories=most), Mission("", territories=doubled, armies=2)]
    colours = max(players, _COLOURS) if rules.absent_targets == "kept" else players
    return [*cards, *(Mission("", seat, most) for seat in range(colours))]


def _as_dealt(card: Mission, rules: GameRules, seat: int, players: int) -> Mission:
    """A rule-book card in words. One that names its holder, or nobody, asks for land instead."""
    if card.target is None or card.target == seat or card.target >= players:
        return _worded(card._replace(target=None))
    return _worded(card._replace(territories=0) if rules.target_lost == "win" else card)


@lru_cache(maxsize=32)
def mission_cards(map: Map, rules: GameRules, players: int) -> tuple[tuple[Mission, ...], ...]:
    """For each seat, what each card of the deck would ask of it."""
    if rules.assassin:
        return tuple(
            tuple(to_destroy(target) for target in range(players) if target != seat)
            for seat in range(players)
        )
    if not map.missions:
        book = _rule_book(map, rules, players)
        seats = range(players)
        return tuple(
            tuple(_as_dealt(card, rules, seat, players) for card in book) for seat in seats
        )
    own = [card for card in map.missions if card.target is None or card.target < players]
    if len(own) < players:
        raise InputError(
            f"The map {quote(map.name)} has {counted(len(own), 'mission')} for {players} players, "
            "and each needs one. Play with fewer, or without missions."
        )
    return tuple(
        tuple(card._replace(target=None) if card.target == seat else card for card in own)
        for seat in range(players)
    )


def any_kill_counts(map: Map, rules: GameRules) -> bool:
    """Whether a mission is won when someone else destroys its target. A map's own never is."""
    return rules.assassin or (rules.target_lost == "win" and not map.missions)


def territories_needed(map: Map, rules: GameRules) -> int:
    """How many territories win at once: the rules' share of those in play, rounded up."""
    return -(-rules.win_percent * (len(map.territories) - len(map.blizzards)) // 100)


def lead_is_in(rules: GameRules) -> str:
    """What the winner has most of at the round limit, if that names one."""
    return "armies" if rules.at_round_limit == "most-armies" else "territories"


def is_race(rules: GameRules, round: int) -> bool:
    """Whether the lead at the round limit is a goal yet. A distant limit only ends a stalemate."""
    return rules.at_round_limit != "unfinished" and rules.round_limit - round <= RACE_ROUNDS


def as_capital(modifiers: tuple[str, ...], rules: GameRules) -> tuple[str, ...]:
    """A defender's modifiers once the territory is a capital."""
    return (
        (*modifiers, "capital") if rules.capital_die and "capital" not in modifiers else modifiers
    )


def capitals_needed(rules: GameRules, capitals: int) -> int:
    """How many of so many capitals win. Fewer than all must include one's own."""
    if rules.capitals_needed == "all":
        return capitals
    return min(capitals, 3 if capitals <= 4 else 4)


def capitals_told(rules: GameRules, capitals: int) -> str:
    """What wins among so many capitals, in words."""
    needed = capitals_needed(rules, capitals)
    if needed == capitals:
        return "hold every capital"
    return f"hold your capital and {needed - 1} more"
