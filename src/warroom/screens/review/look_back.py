"""A game turn by turn: the board after each, what was done in it, and each player's luck."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.story import TurnStory
from warroom.game.view import View
from warroom.judge.luck import luck_in
from warroom.maps.map import Map
from warroom.match.match import Match
from warroom.screens.goal_words import capitals_of, ending

MOST_POINTS = 400
"""The points on a line of the chart. A longer game shows every second or third turn, and so on."""
_CHANGES_A_PAGE = 2_000
_MOST_ARROWS = 40

Json = dict[str, Any]


def without_secrets(forfeit: moves.Forfeit) -> moves.Forfeit:
    """The forfeit, with its reason cut where a failing bot's message begins to quote a secret."""
    reason = forfeit.reason
    for quoted, instead in (("Card(", "(its cards)"), ("Mission(", "(its mission)")):
        before, found, _ = reason.partition(quoted)
        reason = before + instead * bool(found)
    return replace(forfeit, reason=reason)


def modifier_tags(view: View) -> dict[int, str]:
    """Each territory's modifiers, short enough for the board. A capital has a badge instead."""
    capitals, tags = view.capitals, {}
    for t in view.territories:
        if own := [name for name in t.modifiers if name != "capital" or t not in capitals]:
            uses = view.rules.dice("defender", t.modifiers).fortification
            shown = [f"fort ×{uses}" if n.partition("=")[0] == "fortification" else n for n in own]
            tags[t.number] = ", ".join(shown)
    return tags


def arrow(map: Map, way: Iterable[moves.Where], kind: str) -> Json:
    """An arrow on the board, from the first territory of `way` to the second."""
    source, target = [map.find(str(territory)) for territory in way]
    return {"source": source, "target": target, "kind": kind}


class PlayedTurn(NamedTuple):
    player: int | None
    events: list[Event]
    end: int
    """The number of moves that the game had at the end of the turn."""


class LookBack:
    """What the review screen shows of a `game`, which must not move on. It holds no card or seed,
    and no mission until the game is over.

    Turns keep the game's own numbers. The one numbered `first` stands for all that came before
    play: the set-up, or the position that the game began from. The last may be unfinished.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.first = max(game.at(0).turns - 1, 0)
        self.judged: dict[int, Json] = {}
        """By turn, the verdicts so far, which take long to reach."""

    @cached_property
    def turns(self) -> list[PlayedTurn]:
        turns = [PlayedTurn(None, [], 0)]
        for number, group in groupby(self.game.history, lambda event: event.turn):
            events, start = list(group), turns[-1].end
            if number:
                by_other = isinstance(events[0].move, moves.Forfeit | moves.Defend)
                mover = self.game.at(start).mover if by_other else events[0].player
                turns.append(PlayedTurn(mover, events, start + len(events)))
            else:
                turns[0] = PlayedTurn(None, events, len(events))
        return turns

    @property
    def charted(self) -> list[int]:
        """The turns that have a point on the chart, counted from the first."""
        last = len(self.turns) - 1
        return [*range(0, last, last // MOST_POINTS + 1), last]

    def _told(self, turn: PlayedTurn) -> str:
        story = TurnStory(0, -1 if turn.player is None else turn.player)
        for event in turn.events:
            if event.turn or isinstance(event.move, moves.Forfeit):
                story.add(event)
        story.forfeits = [without_secrets(forfeit) for forfeit in story.forfeits]
        return story.told(self.game.players)

    def _arrows(self, turn: PlayedTurn) -> Iterator[Json]:
        for event in turn.events:
            if event.took and event.battle:
                yield arrow(self.game.map, event.battle, "past")
            elif isinstance(event.move, moves.Fortify):
                yield arrow(self.game.map, (event.move.source, event.move.target), "move")

    def _boards(self) -> Iterator[tuple[PlayedTurn, View]]:
        """Each turn, with a view of the board after it that lasts until the next.

        One copy plays through the game, since a copy for each turn costs far more than its moves.
        """
        copy = self.game.at(0)
        for turn in self.turns:
            try:
                for event in turn.events:
                    copy.play(event.move)
            except IllegalMoveError:  # games of the first release may trade after placing
                copy = self.game.at(turn.end)
            yield turn, copy.view(0)

    @cached_property
    def pages(self) -> list[Json]:
        """The turns in pages, so that a slider fetches only what it shows.

        A page has the whole board before its first turn, and what each turn changed. A turn's
        `moves` counts those of the whole game up to its end. It has `modifiers` if they have
        changed, as when a fortification wears, or if it is the first of its page.
        """
        pages: list[Json] = []
        before: list[tuple[int | None, int]] = [(None, 0)] * len(self.game.map.territories)
        room, tags = 0, None
        for number, (turn, view) in enumerate(self._boards(), self.first):
            now = [(t.owner, t.armies) for t in view.territories]
            if room <= 0:
                tags = None
                owners, armies = zip(*before, strict=True)
                pages.append({"first": number, "owners": owners, "armies": armies, "turns": []})
                room = max(_CHANGES_A_PAGE, len(before))
            changes = [(t, *now[t]) for t, old in enumerate(before) if old != now[t]]
            told: Json = {"player": turn.player, "text": self._told(turn), "changes": changes}
            if tags != (latest := modifier_tags(view)):
                told["modifiers"] = tags = latest
            arrows = [*self._arrows(turn)][-_MOST_ARROWS:]
            pages[-1]["turns"].append(told | {"arrows": arrows, "moves": turn.end})
            room -= len(changes) + 10  # the line of text counts as 10 changes
            before = now
        return pages

    def _departures(self) -> Iterator[tuple[int, Json]]:
        for turn in self.turns:
            for event in turn.events:
                if isinstance(event.move, moves.Forfeit):
                    yield event.move.player, {"turn": event.turn, "by": None}
                if event.eliminated is not None:
                    yield event.eliminated, {"turn": event.turn, "by": turn.player}

    def _stacks(self, wanted: set[int]) -> Iterator[dict[int | None, list[int]]]:
        """Each owner's stacks after the `wanted` turns, counted from the first."""
        board: dict[int, tuple[int | None, int]] = {}
        for number, turn in enumerate(turn for page in self.pages for turn in page["turns"]):
            board.update({t: (owner, armies) for t, owner, armies in turn["changes"]})
            if number in wanted:
                stacks = defaultdict(list)
                for owner, armies in board.values():
                    stacks[owner].append(armies)
                yield stacks

    def summary(self) -> Json:
        """How the game stands, where each page begins, and the players' charts and luck."""
        game, last, left = self.game, len(self.turns) - 1, dict(self._departures())
        points = list(self._stacks(set(self.charted)))
        return {
            "over": game.over,
            "winner": game.winner,
            "turn": game.turns,
            "moves": len(game.history),
            "first": self.first,
            "last": self.first + last,
            "rules": game.rules.describe_dice(),
            "capitals": capitals_of(game.view(0)),
            "ending": ending(game),
            "pages": [page["first"] for page in self.pages],
            "charted": [self.first + turn for turn in self.charted],
            "players": [
                {
                    "name": game.players[seat],
                    "left": left.get(seat),
                    "armies": [sum(stacks[seat]) for stacks in points],
                    "territories": [len(stacks[seat]) for stacks in points],
                    "luck": luck,
                }
                for seat, luck in enumerate(luck_in(game).to_dict()["luck"])
            ],
        }


_latest: WeakKeyDictionary[Match, tuple[tuple[int, int], LookBack]] = WeakKeyDictionary()


def look_back_over(match: Match, count: int) -> LookBack:
    """The review of the first `count` moves. It is kept, as a slider asks for many pages."""
    if count > len(match.game.history):
        raise InputError("A move has been taken back since this page was opened. Reload it.")
    moment = count, match.undone
    if match not in _latest or _latest[match][0] != moment:
        _latest[match] = moment, LookBack(match.game.at(count))
    return _latest[match][1]
