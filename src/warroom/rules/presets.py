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
    "turborisk": Preset(
        "classic dice; a quicker game with dealt territories", {"game": _TURBORISK}
    ),
    "turborisk-game": Preset(
        "turborisk; a random seat starts; set-up army by army",
        {"game": _TURBORISK | {"set_up": "one", "first_player": "random", "round_limit": 10_000}},
    ),
}
