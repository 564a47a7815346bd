"""What the set-up form offers, and the rules that it asks for."""

from dataclasses import replace
from typing import Any

from warroom.bots import catalogue
from warroom.bots.levels import LEVELS, USUAL_LEVEL
from warroom.match.offer import Offer
from warroom.rules.document import apply, as_document
from warroom.rules.presets import PRESETS
from warroom.rules.values import CLASSIC, Rules
from warroom.screens.game.options import form_options, read_options, set_fields

MODES = {
    "missions": "Secret missions",
    "assassin": "Assassin",
    "capitals": "Capitals",
    "capital-conquest": "Capital Conquest",
    "seventy-percent": "70% wins",
    "five-rounds": "Five rounds",
    "blizzards": "Blizzards",
    "portals": "Portals",
    "fog": "Fog",
    "light-fog": "Light fog",
    "blitz": "Balanced Blitz",
    "doubles": "Doubles",
    "triples": "Triples",
    "trench": "Trench",
    "conquer-club": "Conquer Club",
}
"""The presets that the form adds to any game, with their labels."""
_WHOLE_GAMES = ("conquer-club",)
"""These modes are written as changes to the classic rules, so the form goes back to those."""


def with_options(rules: Rules, options: dict[str, Any] | None) -> Rules:
    """The rules with the form's `options`, which are named as under `[game]` in a rule file."""
    game = apply(rules, {"game": read_options(options or {}, rules.game)}).game
    if game == rules.game:
        return rules
    return replace(rules, game=game, name=f"adjusted {rules.name}")


def rules_in_words(offer: Offer, name: str) -> list[str]:
    """A line for each preset in the name. Adjusted rules, or a user's own, have only their name."""
    parts = [part.strip() for part in name.split(",")]
    if any(part not in PRESETS or part in offer.own_rules for part in parts):
        return [", ".join(parts)]
    return [f"{MODES.get(part, part)}: {PRESETS[part].summary}" for part in parts]


def _preset(offer: Offer, name: str, summary: str) -> dict[str, Any]:
    """A game or a choice of dice has a value for every option, and a mode only its changes."""
    rules, own = offer.rules(name), name in offer.own_rules
    game = as_document(rules)["game"] | set_fields(rules.game)
    about = {"name": name, "summary": summary, "own": own}
    if name in MODES and not own:
        changes = {key: game[key] for key in PRESETS[name].changes.get("game", ())}
        mode = {"part": "mode", "label": MODES[name], "whole": name in _WHOLE_GAMES}
        return about | mode | {"game": changes}
    part = "dice" if rules.game == CLASSIC.game else "game"
    has_dice = replace(rules, name=CLASSIC.name, game=CLASSIC.game) != CLASSIC
    return about | {"part": part, "game": game, "has_dice": has_dice}


def offered_bots(offer: Offer) -> list[dict[str, Any]]:
    own = [{"name": name, "summary": bot.summary} for name, bot in offer.own_bots.items()]
    return [*(bot | {"own": True} for bot in own), *catalogue.list_bots().to_dict()["bots"]]


def offered_levels() -> list[dict[str, str]]:
    return [level._asdict() for level in LEVELS]


def setup_form(offer: Offer) -> dict[str, Any]:
    """What the form offers. `own` marks what is the user's own."""
    summaries = dict.fromkeys(offer.own_rules, "your own rule file")
    summaries |= {name: preset.summary for name, preset in PRESETS.items()}
    return {
        "bots": offered_bots(offer),
        "levels": offered_levels(),
        "usual_level": USUAL_LEVEL,
        "presets": [_preset(offer, name, summary) for name, summary in summaries.items()],
        "options": list(form_options()),
        "maps": list(offer.maps),
    }
