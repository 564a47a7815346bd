"""The set-up form's options: their words, their groups, and when each of them matters."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args, get_origin, get_type_hints

from warroom.errors import InputError
from warroom.reading import read_count
from warroom.rules.checks import NO_LIMIT_WORDS, RANGES, SetValues
from warroom.rules.modifiers import plain_name
from warroom.rules.values import GameRules

_SET = "fixed_values."
"""Each value in the table of sets is an option of its own, whose key begins so."""
_GROUPS = {
    "Winning": {
        "missions": "Secret missions",
        "mission_deck": "Mission cards",
        "target_lost": "If another destroys your target",
        "absent_targets": "Missions that name an absent colour",
        "assassin": "A secret target for each player",
        "capitals": "Capitals",
        "capitals_needed": "Capitals that win",
        "capital_card": "A capital's card",
        "capital_die": "A capital has one more defence die",
        "capital_bonus": "Armies a turn for each capital",
        "win_percent": "Percent of the board that wins",
        "round_limit": "Most rounds",
        "at_round_limit": "After the last round",
    },
    "Fog and teams": {
        "fog_owners": "Owners show",
        "fog_armies": "Armies show",
        "team_size": "Players in a team",
        "place_on_teammate": "Armies may be placed on a teammate's land",
    },
    "The start": {
        "territories": "Territories at the start",
        "even_deal": "Armies on each territory in an even deal",
        "starting_armies": "Starting armies for 2, 3, … players",
        "set_up": "Starting armies are placed",
        "first_player": "Who starts",
        "two_player_neutral": "A neutral army when two play",
        "blizzards": "Blizzards",
        "portals": "Portals",
        "portal_links": "Portals lead",
    },
    "A turn": {
        "territories_per_army": "Territories for each reinforcement",
        "least_reinforcements": "Fewest reinforcements",
        "slider": "A slider sets the armies in a blitz",
        "trench": "No attack from land taken in the same turn",
        "conquest": "Fewest armies to move in",
        "fortify": "Fortifying",
        "fortify_moves": "Moves to fortify",
        "fortify_twice": "An army may fortify twice in a turn",
    },
    "Cards and sets": {
        "cards": "Cards",
        "fixed_values": "Fixed values for sets",
        f"{_SET}infantry": "Three infantry",
        f"{_SET}cavalry": "Three cavalry",
        f"{_SET}artillery": "Three artillery",
        f"{_SET}mixed": "One of each",
        f"{_SET}wild_and_pair": "A wild and a pair",
        f"{_SET}wild_and_others": "Other sets with a wild",
        f"{_SET}three_wilds": "Three wilds",
        "set_values": "Values of the first sets",
        "set_step": "Added for each later set",
        "set_count": "Sets are counted",
        "forced_trade": "Cards that force a trade",
        "elimination": "After an elimination",
        "elimination_trade": "Hand that forces a trade after an elimination",
        "pictured_bonus": "Bonus for a pictured territory",
        "pictured_per": "The pictured bonus is paid",
    },
}
_LABELS = {key: label for group in _GROUPS.values() for key, label in group.items()}
_REACH_LABELS = {"all": "Everywhere", "adjacent": "Next to your land", "none": "Only on your land"}
_CHOICE_LABELS: dict[str, dict[Any, str]] = {
    "territories": {"claimed": "Claimed in turn", "dealt": "Dealt"},
    "cards": {"deck": "One deck", "endless": "An endless supply", "none": "No cards"},
    "set_count": {"shared": "For the whole table", "per-player": "For each player"},
    "elimination": {
        "trade-down": "Trade down to 4 cards",
        "trade-if-able": "Trade while able",
    },
    "set_up": {"bulk": "Any number at a time", "one": "One at a time"},
    "first_player": {"first": "The first seat", "random": "A random seat"},
    "conquest": {"dice": "One for each die", "one": "One"},
    "fortify": {"neighbour": "To a neighbour", "connected": "Along own land", "none": "Never"},
    "pictured_per": {
        "turn": "Once a turn",
        "set": "Once a set",
        "card": "For each card",
        "territory": "On each territory",
    },
    "mission_deck": {12: "12", 14: "14, with two for Europe"},
    "target_lost": {"win": "You win", "fallback": "You need territories instead"},
    "absent_targets": {"removed": "Are taken out", "kept": "Ask for territories instead"},
    "capitals": {"none": "None", "secret": "Chosen in secret", "in-turn": "Chosen in turn"},
    "capitals_needed": {"all": "All", "shorter": "Your own and 2 or 3 others"},
    "capital_card": {"leaves": "Leaves the deck", "stays": "Stays in the deck"},
    "at_round_limit": {
        "unfinished": "Nobody wins",
        "most-territories": "Most territories wins",
        "most-armies": "Most armies wins",
    },
    "portal_links": {"all": "To every other", "pairs": "To one other"},
    "fog_owners": _REACH_LABELS,
    "fog_armies": _REACH_LABELS,
}
_SETS = [_SET + kind for kind in SetValues._fields]
_IDLE: list[tuple[str, object, list[str]]] = [
    ("missions", False, ["mission_deck", "target_lost", "absent_targets"]),
    ("capitals", "none", ["capitals_needed", "capital_card", "capital_die", "capital_bonus"]),
    ("team_size", 1, ["place_on_teammate"]),
    ("portals", 0, ["portal_links"]),
    ("fortify", "none", ["fortify_moves", "fortify_twice"]),
    ("fortify_moves", 1, ["fortify_twice"]),
    ("cards", "none", [*list(_GROUPS["Cards and sets"])[1:], "capital_card"]),
    ("fixed_values", False, _SETS),
    ("fixed_values", True, ["set_values", "set_step", "set_count"]),
    ("elimination", "trade-if-able", ["elimination_trade"]),
    ("pictured_bonus", 0, ["pictured_per"]),
]
"""While an option has this value, these others do nothing."""
_KINDS = get_type_hints(GameRules) | dict.fromkeys(_SETS, int)
_RANGES = RANGES | {key: (int("wild" not in key), 1_000) for key in _SETS}
_MOST_LISTED = 100


def _field(key: str) -> dict[str, Any]:
    kind = _KINDS[key]
    if get_origin(kind) is Literal:
        labels = [_CHOICE_LABELS[key][choice] for choice in get_args(kind)]
        return {"kind": "choice", "choices": list(get_args(kind)), "labels": labels}
    if key not in _RANGES:
        return {"kind": "flag"}
    least, most = _RANGES[key]
    shape = "set" if key in _SETS else "number" if kind is int else "numbers"
    words = {"word": NO_LIMIT_WORDS.get(key), "blank": "best" if "wild" in key else None}
    return words | {"kind": shape, "least": least, "most": most}


def form_options() -> Iterator[dict[str, Any]]:
    """A number may have a `word` for no limit, or say what a `blank` means."""
    for group, labels in _GROUPS.items():
        for key, label in labels.items():
            idle = [(other, value) for other, value, keys in _IDLE if key in keys]
            yield {"key": key, "label": label, "group": group, "idle": idle} | _field(key)


def _table(rules: GameRules) -> SetValues:
    return rules.fixed_values if isinstance(rules.fixed_values, SetValues) else SetValues()


def set_fields(rules: GameRules) -> dict[str, Any]:
    """The form's values for the table of sets."""
    worth = ["" if value is None else value for value in _table(rules)]
    return {"fixed_values": bool(rules.fixed_values), **dict(zip(_SETS, worth, strict=True))}


def fixed_sets(rules: GameRules) -> list[tuple[str, int]]:
    """Each kind of set that has a fixed value of its own, in words."""
    worth = zip(_SETS, _table(rules) if rules.fixed_values else (), strict=False)
    return [(_LABELS[key], value) for key, value in worth if value is not None]


def _read_option(key: str, value: object) -> object:
    """An option's numbers as typed, refused in the form's words. The rules check all else."""
    if key not in _LABELS or key not in _RANGES:
        return value
    if isinstance(value, str):
        if plain_name(value) == NO_LIMIT_WORDS.get(key):
            return value
        if "wild" in key and not value.strip():
            return None
    label, (least, most) = f"“{_LABELS[key]}”", _RANGES[key]
    if _KINDS[key] is int:
        return read_count(value, label, most, least, argument=key)
    numbers = value if isinstance(value, list) else [value]
    if not 1 <= len(numbers) <= _MOST_LISTED:
        raise InputError(f"{label} takes from 1 to {_MOST_LISTED} numbers.", argument=key)
    return [read_count(n, f"A number in {label}", most, least, argument=key) for n in numbers]


def read_options(typed: Mapping[str, Any], rules: GameRules) -> dict[str, Any]:
    """The form's changes to `rules`, as under `[game]` in a rule file."""
    changes = {key: _read_option(key, value) for key, value in typed.items()}
    table = {key.removeprefix(_SET): changes.pop(key) for key in _SETS if key in changes}
    fixed = changes.get("fixed_values", bool(rules.fixed_values))
    if fixed is True and (table or isinstance(rules.fixed_values, SetValues)):
        changes["fixed_values"] = table
    return changes
