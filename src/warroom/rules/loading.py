"""From the names of presets and rule files to rules."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.reading import FilePath, blaming, quote, read_text, suggest
from warroom.rules.checks import names_in
from warroom.rules.document import apply, check_top
from warroom.rules.modifiers import plain_name
from warroom.rules.presets import PRESETS
from warroom.rules.values import CLASSIC, Rules

RulesLike = Rules | FilePath | Iterable[FilePath] | Mapping[str, Any] | None

MOST_LAYERS = 50
MOST_BYTES = 1_000_000


def load_rules(rules: RulesLike = None) -> Rules:
    """Return the `Rules` that `rules` describes. Every `rules` argument is read in this way.

    It may name presets and TOML files, in a list or joined by commas, which combine from left to
    right: `"risiko,house.toml"`. It may be a dict in the shape of a rule file, such as
    `{"based_on": ["risiko"], "game": {"fortify": "connected"}}`; those rules are named `custom`.
    `None` gives the classic rules, and a `Rules` is returned as it is.

    An unknown name, an unreadable file or a bad setting raises `InputError`.
    """
    if rules is None or isinstance(rules, Rules):
        return rules or CLASSIC
    if isinstance(rules, Mapping):
        with blaming(argument="rules"):
            return replace(_Layers().add_document(CLASSIC, rules, "", ()), name="custom")
    names = _names(rules)
    presets = tuple(map(plain_name, names))
    if all(name in PRESETS for name in presets):
        return _presets(presets)
    with blaming(argument="rules"):
        combined = _Layers().add_all(CLASSIC, names, folder="", within=())
    return replace(combined, name=",".join(os.path.basename(name) for name in names))


def load_presets(text: str) -> Rules:
    """Like `load_rules`, but never opens a file: for text that comes from a web page."""
    names = tuple(plain_name(name) for name in text.split(",") if name.strip())
    for name in names:
        if name not in PRESETS:
            raise _unknown(name)
    return _presets(names)


@lru_cache(maxsize=64)
def _presets(names: tuple[str, ...]) -> Rules:
    combined = _Layers().add_all(CLASSIC, names, folder="", within=())
    return replace(combined, name=",".join(names) or "classic")


def _names(rules: object) -> list[str]:
    if isinstance(rules, os.PathLike):
        return [os.fspath(rules)]
    if isinstance(rules, str):
        if "," in rules and os.path.isfile(rules):
            return [rules]
        return [name.strip() for name in rules.split(",") if name.strip()]
    if isinstance(rules, list | tuple):
        return [name for item in rules for name in _names(item)]
    raise InputError(
        f"The rules must be a dict, or names of presets or files, not {quote(rules)}.",
        argument="rules",
    )


def _unknown(name: str) -> InputError:
    return InputError(f"Unknown preset {quote(name)}. {suggest(name, PRESETS)}", argument="rules")


class _Layers:
    """Applies presets and files, counting them so that `based_on` cannot run away."""

    def __init__(self) -> None:
        self.count = 0

    def add_all(
        self, rules: Rules, names: Iterable[str], folder: str, within: tuple[str, ...]
    ) -> Rules:
        for name in names:
            self.count += 1
            if self.count > MOST_LAYERS:
                raise LimitError(
                    f"The rules are past the limit of {MOST_LAYERS} presets and files."
                )
            path = os.path.join(folder, os.path.expanduser(name))
            if plain_name(name) in PRESETS:
                rules = apply(rules, PRESETS[plain_name(name)].changes)
            elif os.path.isfile(path) or any(mark in name for mark in "./\\"):
                rules = self._add_file(rules, path, within)
            else:
                raise _unknown(name)
        return rules

    def _add_file(self, rules: Rules, path: str, within: tuple[str, ...]) -> Rules:
        import tomllib

        text = read_text(path, "rule file", MOST_BYTES)
        with blaming(path):
            if os.path.realpath(path) in within:
                raise InputError("based_on leads back to this file.")
            try:
                document = tomllib.loads(text)
            except (ValueError, RecursionError) as error:
                curly = " Use straight quotes." if re.search("(?m)^[^#\n]*[“”‘’]", text) else ""
                raise InputError(f"It is not valid TOML: {error}.{curly}") from None
            within = (*within, os.path.realpath(path))
            return self.add_document(rules, document, os.path.dirname(path), within)

    def add_document(
        self, rules: Rules, document: Mapping[str, Any], folder: str, within: tuple[str, ...]
    ) -> Rules:
        top = check_top(document)
        bases = names_in(top.get("based_on", []), "based_on")
        return apply(self.add_all(rules, bases, folder, within), top)
