"""A sheet's columns for capitals, weather, single modifiers, and what the owners have."""

import re
from collections.abc import Collection
from dataclasses import replace

from warroom.errors import InputError
from warroom.formats import changes
from warroom.formats.entries import BLANK, Entries
from warroom.formats.marks import FROZEN, split_marks
from warroom.formats.teams import seat_teams, teams_assumed
from warroom.game.position import Position
from warroom.game.positions.players import NEUTRAL, is_unseen, owner_key
from warroom.maps.names import name_key
from warroom.reading import blaming, quote
from warroom.rules.modifiers import plain_name
from warroom.rules.values import Rules

_YES = ("yes", "y", "true", "1", "1.0", "x", "*", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "sì")
_NO = (*BLANK, "no", "n", "false", "0", "0.0", "none", "nein", "falsch", "non", "faux")
_OF_THE_OWNER = ("cards", "hand", "mission", "team")
_OTHER_HEADINGS = {
    **dict.fromkeys(("capital-of", "hq", "headquarters"), "capital"),
    **dict.fromkeys(FROZEN, "blizzard"),
    "secret-mission": "mission",
}


def _ruled_out(rules: Rules) -> dict[str, str]:
    """The caveat for each kind of column that the rules have no place for."""
    game = rules.game
    absent = (
        (game.capitals == "none", ("capital",), "capitals", "capitals"),
        (not game.has_missions, ("mission",), "missions", "missions"),
        (game.cards == "none", ("cards", "hand"), "cards", "classic"),
    )
    return {
        kind: f"The file's {what} do not count, because the rules {rules.name} have none. To make "
        f"them count, open it under rules with {what} (in a command, --rules {preset})."
        for lacking, kinds, what, preset in absent
        if lacking
        for kind in kinds
    }


def further_columns(header: list[str], rules: Rules) -> dict[int, str]:
    """What each of these columns holds, by its place."""
    known = {"capital", "blizzard", "portal", *_OF_THE_OWNER, *rules.known_modifiers()}
    if rules.game.team_size == 1:
        known.remove("team")
    others = _OTHER_HEADINGS | ({"target": "mission"} if rules.game.assassin else {})
    columns: dict[int, str] = {}
    for at, heading in enumerate(header):
        word = re.sub(r"^(is|has)-|-?\(.*\)$|\?", "", plain_name(heading[:100]))
        for name in (word, word.removesuffix("s")):
            if (kind := others.get(name, name)) in known:
                columns.setdefault(at, kind)
    return columns


class FurtherColumns:
    """Reads them row by row. What is about a player counts last, once all have a seat."""

    def __init__(
        self, header: list[str], taken: Collection[int], entries: Entries, unread: Collection[str]
    ) -> None:
        """`taken` has the places of the usual columns, and `unread` the kinds to pass over."""
        self.header, self.entries = header, entries
        found = further_columns(header, entries.rules)
        self.kinds = {at: kind for at, kind in found.items() if at not in taken}
        self.told: dict[str, dict[str, str]] = {kind: {} for kind in _OF_THE_OWNER}
        self.unread, self.ruled_out = unread, _ruled_out(entries.rules)
        self.caveats: list[str] = []

    def read(self, cells: list[str], territory: str, owner: str) -> list[str]:
        """The modifiers and marks that a row's cells stand for. A capital is marked here."""
        words = []
        for at, kind in self.kinds.items():
            cell, answer = cells[at], name_key(cells[at])
            if kind in self.unread or answer in (BLANK if kind in _OF_THE_OWNER else _NO):
                continue
            if caveat := self.ruled_out.get(kind):
                if caveat not in self.caveats:
                    self.caveats.append(caveat)
                continue
            ticked = answer in _YES or plain_name(cell) in (kind, plain_name(self.header[at]))
            with blaming(f"under {quote(self.header[at])}"):
                if kind in _OF_THE_OWNER:
                    self._tell(kind, owner, cell)
                elif kind == "capital":
                    self._mark_capital(territory, (owner or "nobody") if ticked else cell)
                elif kind == "portal" and re.fullmatch(r"\d{1,3}|[a-wz]", answer):
                    words.append(f"portal={answer}")
                elif ticked:
                    words.append(kind)
                else:
                    raise InputError(f"{quote(cell)} must be yes or no.")
        return words

    def _mark_capital(self, territory: str, whose: str) -> None:
        marks = split_marks(whose, self.entries.rules)[1] or [("capital", whose)]
        for mark in marks:
            self.entries.marks.add(self.entries.map.find(territory), *mark)

    def _tell(self, kind: str, owner: str, cell: str) -> None:
        if owner_key(owner) in ("", *NEUTRAL) or is_unseen(owner):
            if kind != "team" and name_key(cell) not in _NO and not is_unseen(cell):
                raise InputError(f"{quote(cell)} belongs in a row of the player whose it is.")
            return
        first = self.told[kind].setdefault(owner_key(owner), cell)
        if name_key(first) != name_key(cell):
            raise InputError(
                f"{quote(owner)} has both {quote(first)} and {quote(cell)}. Keep one, or start "
                "the heading with # if the column is not about the owner."
            )

    def position(self) -> Position:
        cards, hands, missions, teams = (self.told[kind] for kind in _OF_THE_OWNER)
        self.entries.check()
        seat_teams(self.entries, teams)
        position = self.entries.position()
        if caveats := (*teams_assumed(position, bool(teams)), *self.caveats):
            position = replace(position, _of_its_file=caveats)
        counts = {player: cell for player, cell in cards.items() if re.fullmatch(r"[\d.]+", cell)}
        hands = {player: cell for player, cell in cards.items() if player not in counts} | hands
        try:
            position = changes.with_goals(position, missions or None, None)
            return changes.with_cards(position, hands or None, counts or None, None)
        except InputError as error:  # the fault is the file's, and not that of an argument
            raise type(error)(f"In its columns of cards and missions: {error}") from None
