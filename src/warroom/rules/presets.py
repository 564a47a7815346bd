"""The built-in rules. Each is a set of changes to `classic`, in the shape of a rule file."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Preset(NamedTuple):
    summary: str
    changes: Mapping[str, Any]


_TURBORISK = {
    "territories": "dealt",
    "two_player_neutral": False,
    "cards": "endless",
    "set_count": "per-player",
    "forced_trade": 6,
    "elimination": "trade-if-able",
    "pictured_bonus": 0,
}

_MISSIONS = {"missions": True, "territories": "dealt"}
_GLOBAL_DOMINATION = {
    "territories": "dealt",
    "fixed_values": {"infantry": 4, "cavalry": 6, "artillery": 8, "mixed": 10},
    "pictured_per": "set",
    "elimination_trade": 5,
    "fortify": "connected",
    "slider": True,
}
_RISIKO_SETS = {"infantry": 6, "cavalry": 8, "artillery": 4, "mixed": 10}
_RISIKO = _MISSIONS | {
    "mission_deck": 14,
    "target_lost": "fallback",
    "absent_targets": "kept",
    "least_reinforcements": 0,
    "fixed_values": _RISIKO_SETS | {"wild_and_pair": 12, "wild_and_others": 0, "three_wilds": 0},
    "pictured_per": "card",
    "forced_trade": "never",
    "elimination_trade": "never",
}
_CAPITAL_CONQUEST = {
    "capitals": "secret",
    "capital_card": "stays",
    "capital_die": True,
    "capital_bonus": 2,
}
_CONQUER_CLUB = {
    "even_deal": 3,
    "pictured_per": "territory",
    "fortify": "connected",
    "at_round_limit": "most-armies",
}

PRESETS: Mapping[str, Preset] = {
    "classic": Preset("3 dice against 2; the defender wins ties", {}),
    "risiko": Preset("the defender has up to 3 dice", {"dice": {"defender_dice": 3}}),
    "risiko-tournament": Preset(
        "risiko; no attack with fewer dice than the defence",
        {"dice": {"defender_dice": 3, "stop_when_outnumbered": True}},
    ),
    "dutch": Preset(
        "the defender sees the roll, then picks the best dice",
        {"dice": {"defender_picks": "best"}},
    ),
    "dutch-thumb": Preset(
        "dutch, picking by the rule of thumb", {"dice": {"defender_picks": "thumb"}}
    ),
    "dominating12-balanced": Preset(
        "that site's balanced dice, which split 3 against 2 more often",
        {"dice": {"pairings": [{"attacker": [130, 6, 6], "defender": [28, 28]}]}},
    ),
    "turborisk": Preset(
        "classic dice; a quicker game with dealt territories", {"game": _TURBORISK}
    ),
    "turborisk-game": Preset(
        "turborisk; a random seat starts; set-up army by army",
        {"game": _TURBORISK | {"set_up": "one", "first_player": "random", "round_limit": 10_000}},
    ),
    "missions": Preset("the first to meet a secret mission wins", {"game": _MISSIONS}),
    "capitals": Preset("hold every capital to win", {"game": {"capitals": "secret"}}),
    "risiko-game": Preset(
        "all of RisiKo: its dice, objectives and sets",
        {"dice": {"defender_dice": 3}, "game": _RISIKO},
    ),
    "global-domination": Preset(
        "that game's fixed sets, fortifying and slider", {"game": _GLOBAL_DOMINATION}
    ),
    "blitz": Preset("Balanced Blitz; single rolls stay fair", {"dice": {"blitz": "balanced"}}),
    "capital-conquest": Preset(
        "capitals, each worth a third die and 2 armies a turn", {"game": _CAPITAL_CONQUEST}
    ),
    "seventy-percent": Preset("hold 70% of the territories to win", {"game": {"win_percent": 70}}),
    "five-rounds": Preset(
        "most territories after five rounds wins",
        {"game": {"round_limit": 5, "at_round_limit": "most-territories"}},
    ),
    "blizzards": Preset("3 territories are frozen out of the game", {"game": {"blizzards": 3}}),
    "portals": Preset("4 territories border each other", {"game": {"portals": 4}}),
    "fog": Preset(
        "you see only your own land and what borders it",
        {"game": {"fog_owners": "adjacent", "fog_armies": "adjacent"}},
    ),
    "light-fog": Preset(
        "every owner shows, but only the armies next to you",
        {"game": {"fog_owners": "all", "fog_armies": "adjacent"}},
    ),
    "doubles": Preset("teams of two", {"game": {"team_size": 2}}),
    "triples": Preset("teams of three", {"game": {"team_size": 3}}),
    "trench": Preset("no attack from land taken in the same turn", {"game": {"trench": True}}),
    "assassin": Preset("you win when your secret target is out", {"game": {"assassin": True}}),
    "conquer-club": Preset(
        "that site's even deal, sets and fortifying; its board is the map conquer-club",
        {"game": _CONQUER_CLUB},
    ),
}
