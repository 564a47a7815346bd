"""The bots, maps and rule files named on the command line, checked and put on offer."""

import os
from collections.abc import Container, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from warroom.arena.entrants import entrant_for
from warroom.arena.isolation import check_bot, isolated
from warroom.bots.base import Bot
from warroom.bots.hang_limit import HANG_LIMIT
from warroom.bots.importing import is_script
from warroom.bots.naming import built_in_name
from warroom.bots.parameters import without_folder
from warroom.bots.pascal.board import expect_map
from warroom.bots.protocol.bot import protocol_bot
from warroom.bots.protocol.command import names_command, read_command
from warroom.maps.classic import TURBORISK_MAP
from warroom.maps.loading import load_map
from warroom.match.limits import check_map
from warroom.match.offer import Offer, OwnBot, split_names
from warroom.rules.loading import load_rules
from warroom.rules.modifiers import plain_name
from warroom.rules.presets import PRESETS


def _unused(name: str, taken: Container[str]) -> str:
    """The name, numbered if need be: two folders may each hold a file of one name."""
    labels = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(label for label in labels if label not in taken)


def _new_bot(kind: type[Bot], *_: object) -> Bot:
    return kind()


def offer_files(
    bots: Sequence[str] = (),
    maps: Sequence[str] = (),
    rules: Sequence[str] = (),
    hang_limit: float | None = HANG_LIMIT,
) -> Offer:
    """What is built in, and these files. A user's bot runs in a process of its own."""
    offer = Offer()
    for spec in dict.fromkeys(bots):
        if names_command(spec):
            program = protocol_bot(command := read_command(spec), hang_limit)
            bot = OwnBot("Your own program.", partial(_new_bot, program))
            offer.own_bots[_unused(command.label, offer.own_bots)] = bot
        elif not built_in_name(spec):
            summary = check_bot(spec).summary or "Your own bot."
            bot = OwnBot(summary, partial(isolated, spec, limit=hang_limit))
            name = without_folder(entrant_for(spec).name)
            if is_script(name):
                bot = bot._replace(expect_map=partial(expect_map, name))
            offer.own_bots[_unused(name, offer.own_bots)] = bot
    for path in maps:
        if (map := check_map(load_map(path))) not in offer.maps.values():
            offer.maps[_unused(map.name, offer.maps)] = map
    if any(is_script(spec.strip()) for spec in bots):
        offer.maps.setdefault(TURBORISK_MAP.name, TURBORISK_MAP)
    for text in rules:
        load_rules(text)
        for path in [text] if os.path.isfile(text) else split_names(text):
            if plain_name(path) not in PRESETS:
                name = _unused(os.path.basename(path).replace(",", " "), offer.own_rules)
                offer.own_rules[name] = Path(path).expanduser().absolute()
    return offer
