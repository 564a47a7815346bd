"""The bots, maps and rules on offer. A request picks among them by name, and never by path."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from warroom.arena.isolation.in_process import load_bot
from warroom.bots import catalogue
from warroom.bots.base import Bot
from warroom.bots.loading import built_in_name
from warroom.errors import InputError
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.loading import load_map, parse_map
from warroom.maps.map import Map
from warroom.reading import quote, suggest
from warroom.rules.document import _RANGES, apply, as_document
from warroom.rules.loading import MOST_LAYERS, load_presets, load_rules
from warroom.rules.modifiers import plain_name
from warroom.rules.presets import PRESETS
from warroom.rules.values import GameRules, Rules
from warroom.web.play.limits import check_map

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
}


def _free(name: str, taken: Iterable[str]) -> str:
    """Two folders may each hold a file of one name."""
    used = set(taken)
    return next(
        label
        for number in range(1, len(used) + 2)
        if (label := name if number == 1 else f"{name} ({number})") not in used
    )


def _option(key: str, kind: object) -> dict[str, Any]:
    option = {"key": key, "label": _LABELS[key]}
    if get_origin(kind) is Literal:
        return option | {"kind": "choice", "choices": list(get_args(kind))}
    if kind is bool:
        return option | {"kind": "flag"}
    least, most = _RANGES[key]
    return option | {"kind": "number" if kind is int else "numbers", "least": least, "most": most}


class Shelf:
    """What is built in, and the files named on the command line, which are checked at once."""

    def __init__(
        self, bots: Sequence[str] = (), maps: Sequence[str] = (), rules: Sequence[str] = ()
    ) -> None:
        self.own_bots: dict[str, type[Bot]] = {}
        for spec in dict.fromkeys(bots):
            if not built_in_name(spec):
                self.own_bots[_free(os.path.basename(spec.strip()), self.own_bots)] = load_bot(spec)
        self.maps = {CLASSIC_MAP.name: CLASSIC_MAP}
        for path in maps:
            if (map := check_map(load_map(path))) not in self.maps.values():
                self.maps[_free(map.name, self.maps)] = map
        self.rule_files: dict[str, Path] = {}
        for text in rules:
            load_rules(text)
            for path in [text] if os.path.isfile(text) else _parts(text):
                if plain_name(path) not in PRESETS:
                    name = _free(os.path.basename(path).replace(",", " "), self.rule_files)
                    self.rule_files[name] = Path(path).expanduser().absolute()

    def bot_name(self, text: str) -> str | None:
        """The name on offer that `text` means. Of a path, only the file's name counts."""
        base = text.replace("\\", "/").rpartition("/")[2]
        return built_in_name(text) or (base if base in self.own_bots else None)

    def bot(self, name: str) -> type[Bot]:
        return self.own_bots.get(name) or catalogue.built_in(name)

    def map(self, asked: object) -> Map:
        """A name on offer, or a map file's `name` and `text`."""
        if isinstance(asked, dict):
            return check_map(parse_map(asked.get("text", ""), asked.get("name", "map")))
        name = CLASSIC_MAP.name if asked is None else asked
        if not isinstance(name, str) or name not in self.maps:
            raise InputError(f"Unknown map {quote(name)}. {suggest(str(name), self.maps)}")
        return self.maps[name]

    def rules(self, text: object, options: object = None) -> Rules:
        """Names on offer, joined by commas, and then any `options` as under `[game]`."""
        if not isinstance(text, str | None):
            raise InputError(f"The rules must be names joined by commas, not {quote(text)}.")
        names = _parts(text or "")[: MOST_LAYERS + 1]
        presets = load_presets(",".join(name for name in names if name not in self.rule_files))
        if self.rule_files.keys().isdisjoint(names):
            rules = presets
        else:
            rules = load_rules([self.rule_files.get(name, name) for name in names])
        if not isinstance(options, Mapping | None):
            raise InputError(f"The options must be keys with values, not {quote(options)}.")
        game = apply(rules, {"game": options or {}}).game
        return (
            rules
            if game == rules.game
            else replace(rules, game=game, name=f"adjusted {rules.name}")
        )

    def to_dict(self) -> dict[str, Any]:
        """What the set-up form offers. `own` marks what was named on the command line."""
        own = [
            {"name": name, "summary": (bot.__doc__ or "Your own bot.").strip().split("\n")[0]}
            for name, bot in self.own_bots.items()
        ]
        summaries = dict.fromkeys(self.rule_files, "your own rule file")
        summaries |= {name: preset.summary for name, preset in PRESETS.items()}
        return {
            "bots": [bot | {"own": True} for bot in own] + catalogue.list_bots().to_dict()["bots"],
            "presets": [
                {
                    "name": name,
                    "summary": summary,
                    "game": as_document(self.rules(name))["game"],
                    "own": name in self.rule_files,
                }
                for name, summary in summaries.items()
            ],
            "options": [_option(key, kind) for key, kind in get_type_hints(GameRules).items()],
            "maps": list(self.maps),
        }


def _parts(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
