"""The bots, maps and rules on offer. A request picks among them by name, and never by path."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from warroom.bots import catalogue
from warroom.bots.base import Bot
from warroom.bots.loading import built_in_name
from warroom.errors import InputError
from warroom.game.game import Game
from warroom.maps.classic import BUILT_IN_MAPS, CLASSIC_MAP
from warroom.maps.loading import parse_map
from warroom.maps.map import Map
from warroom.match.limits import check_map
from warroom.match.maps import find_map
from warroom.match.starting import from_base64
from warroom.reading import FilePath, blaming, decode, read_count
from warroom.rules.checks import RANGES
from warroom.rules.document import apply, as_document
from warroom.rules.loading import MOST_LAYERS, load_presets, load_rules
from warroom.rules.presets import PRESETS
from warroom.rules.values import GameRules, Rules

_LABELS = {
    "starting_armies": "Starting armies for 2, 3, … players",
    "territories": "Territories at the start",
    "two_player_neutral": "A neutral army when two play",
    "territories_per_army": "Territories for each reinforcement",
    "least_reinforcements": "Fewest reinforcements",
    "cards": "Cards",
    "set_values": "Values of the first sets",
    "set_step": "Added for each later set",
    "set_count": "Sets are counted",
    "fixed_values": "Fixed values for sets",
    "forced_trade": "Cards that force a trade",
    "elimination": "After an elimination",
    "pictured_bonus": "Bonus for a pictured territory",
    "conquest": "Fewest armies to move in",
    "fortify": "Fortifying",
    "round_limit": "Most rounds",
    "set_up": "Starting armies are placed",
    "first_player": "Who starts",
    "elimination_trade": "Cards that force a trade after an elimination",
    "pictured_per": "The pictured bonus is paid",
    "fortify_moves": "Moves to fortify",
    "fortify_twice": "An army may fortify twice in a turn",
    "slider": "A slider sets the armies in a blitz",
    "missions": "Secret missions",
    "mission_deck": "Mission cards",
    "target_lost": "If another destroys your target",
    "absent_targets": "Missions that name an absent colour",
    "capitals": "Capitals",
    "capitals_needed": "Capitals that win",
    "capital_card": "A capital's card",
    "capital_die": "A capital has one more defence die",
    "capital_bonus": "Armies a turn for each capital",
    "win_percent": "Percent of the board that wins",
    "at_round_limit": "After the last round",
    "blizzards": "Blizzards",
    "portals": "Portals",
    "portal_links": "Portals lead",
}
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
    "pictured_per": {"turn": "Once a turn", "set": "Once a set", "card": "For each card"},
    "mission_deck": {12: "12", 14: "14, with two for Europe"},
    "target_lost": {"win": "You win", "fallback": "You need territories instead"},
    "absent_targets": {"removed": "Are taken out", "kept": "Ask for territories instead"},
    "capitals": {"none": "None", "secret": "Chosen in secret", "in-turn": "Chosen in turn"},
    "capitals_needed": {"all": "All", "shorter": "Your own and 2 or 3 others"},
    "capital_card": {"leaves": "Leaves the deck", "stays": "Stays in the deck"},
    "at_round_limit": {"unfinished": "Nobody wins", "most-territories": "Most territories wins"},
    "portal_links": {"all": "To every other", "pairs": "To one other"},
}
_KINDS = get_type_hints(GameRules)
_MOST_LISTED = 100


def split_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _option(key: str, kind: object) -> dict[str, Any]:
    option = {"key": key, "label": _LABELS[key]}
    if get_origin(kind) is Literal:
        labels = [_CHOICE_LABELS[key][choice] for choice in get_args(kind)]
        return option | {"kind": "choice", "choices": list(get_args(kind)), "labels": labels}
    if kind is bool or key == "fixed_values":
        return option | {"kind": "flag"}
    least, most = RANGES[key]
    return option | {"kind": "number" if kind is int else "numbers", "least": least, "most": most}


def _read_option(key: str, value: object) -> object:
    """An option's numbers as typed, refused in the form's words. `apply` checks all else."""
    if key not in _LABELS or key not in RANGES:
        return value
    label, (least, most) = f"“{_LABELS[key]}”", RANGES[key]
    if _KINDS[key] is int:
        return read_count(value, label, most, least, argument=key)
    numbers = value if isinstance(value, list) else [value]
    if not 1 <= len(numbers) <= _MOST_LISTED:
        raise InputError(f"{label} takes from 1 to {_MOST_LISTED} numbers.", argument=key)
    return [read_count(n, f"A number in {label}", most, least, argument=key) for n in numbers]


class OwnBot(NamedTuple):
    """A user's bot. `seat` makes one for a game and a seat, under the host's time limit."""

    summary: str
    seat: Callable[[Game, int], Bot]
    expect_map: Callable[[Map], None] = Bot._expect_map


class Offer:
    """What is built in. The host adds the user's own bots, maps and rules, each by its name."""

    def __init__(self) -> None:
        self.own_bots: dict[str, OwnBot] = {}
        self.maps = dict(BUILT_IN_MAPS)
        self.own_rules: dict[str, FilePath] = {}

    def bot_name(self, text: str) -> str | None:
        """The name on offer that `text` means. Of a path, only the file's name counts."""
        base = text.replace("\\", "/").rpartition("/")[2]
        return built_in_name(text) or (base if base in self.own_bots else None)

    def expect_map(self, bot: str | None, map: Map) -> None:
        """Raise `InputError` if the bot is one on offer that cannot play on the map."""
        if own := self.own_bots.get(self.bot_name(bot or "") or ""):
            own.expect_map(map)

    def seat(self, name: str, game: Game, seat: int) -> Bot:
        own = self.own_bots.get(name)
        return own.seat(game, seat) if own else catalogue.built_in(name)()

    def map(self, asked: str | dict[str, Any] | None) -> Map:
        """A name on offer, or a map file's `name` with its `text` or its Base64 `data`."""
        if isinstance(asked, dict):
            with blaming(argument="map"):
                sent = "data" in asked
                text = decode(from_base64(asked["data"])) if sent else asked.get("text", "")
                return check_map(parse_map(text, asked.get("name", "map")))
        return CLASSIC_MAP if asked is None else find_map(asked, self.maps)

    def rules(self, text: str, options: dict[str, Any] | None = None) -> Rules:
        """Names on offer, joined by commas, and then any `options` as under `[game]`."""
        names = split_names(text)[: MOST_LAYERS + 1]
        # This refuses any other name, which load_rules would take for a path.
        rules = load_presets(",".join(name for name in names if name not in self.own_rules))
        if self.own_rules.keys() & names:
            rules = load_rules([self.own_rules.get(name, name) for name in names])
        changes = {key: _read_option(key, value) for key, value in (options or {}).items()}
        game = apply(rules, {"game": changes}).game
        if game == rules.game:
            return rules
        return replace(rules, game=game, name=f"adjusted {rules.name}")

    def to_dict(self) -> dict[str, Any]:
        """What the set-up form offers. `own` marks what is the user's own."""
        own = [{"name": name, "summary": bot.summary} for name, bot in self.own_bots.items()]
        summaries = dict.fromkeys(self.own_rules, "your own rule file")
        summaries |= {name: preset.summary for name, preset in PRESETS.items()}
        return {
            "bots": [bot | {"own": True} for bot in own] + catalogue.list_bots().to_dict()["bots"],
            "presets": [
                {
                    "name": name,
                    "summary": summary,
                    "game": as_document(self.rules(name))["game"],
                    "own": name in self.own_rules,
                }
                for name, summary in summaries.items()
            ],
            "options": [_option(key, kind) for key, kind in _KINDS.items()],
            "maps": list(self.maps),
        }
