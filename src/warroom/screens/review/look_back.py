"""A game turn by turn: the board after each, what was done in it, and each player's luck."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from weakref import WeakKeyDictionary

from warroom.errors import InputError
from warroom.game import moves
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.story import TurnStory
from warroom.judge.estimator import Chances
from warroom.judge.luck import luck_in
from warroom.match.match import Match
from warroom.screens import Json
from warroom.screens.arrows import arrow
from warroom.screens.board import board_data
from warroom.screens.goal_words import ending

MOST_POINTS = 400
"""The points on a line of the chart. A longer game shows every second or third turn, and so on."""
_CHANGES_A_PAGE = 2_000
_CHANGES_A_LINE = 10
"""A turn's line of text takes as much of a page as so many changes."""
_MOST_ARROWS = 40


class PlayedTurn(NamedTuple):
    player: int | None
    events: list[Event]
    end: int
    """The number of moves that the game had at the end of the turn."""

    @property
    def start(self) -> int:
        return self.end - len(self.events)


class LookBack:
    """What the review screen shows of a `game`, which must not move on. It holds no card or seed,
    and no mission until the game is over.

    Turns keep the game's own numbers. The one numbered `first` stands for all that came before
    play: the set-up, or the position that the game began from. The last may be unfinished.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.first = max(game.at(0).turns - 1, 0)
        self.chances: dict[int, Chances] = {}
        """By turn from the first, everyone's chance after it, as far as that has been found."""
        self.judged: dict[tuple[int, Chances], Json] = {}
        """By turn and the chances before it, the verdicts so far, which take long to reach."""

    @cached_property
    def turns(self) -> list[PlayedTurn]:
        turns = [PlayedTurn(None, [], 0)]
        for number, group in groupby(self.game.public_view().history, lambda event: event.turn):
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
        return story.told(self.game.players)

    def _arrows(self, turn: PlayedTurn) -> Iterator[Json]:
        for event in turn.events:
            if event.took and event.battle:
                yield arrow(self.game.map, event.battle, "past")
            elif isinstance(event.move, moves.Fortify):
                yield arrow(self.game.map, (event.move.source, event.move.target), "move")

    def _boards(self) -> Iterator[tuple[PlayedTurn, Json]]:
        """Each turn, with the board that a spectator saw after it.

        One copy plays through the game, since a copy for each turn costs far more than its moves.
        """
        copy = self.game.at(0)
        for turn in self.turns:
            if self.game.dice == "real":  # its moves do not say what the dice showed
                copy = self.game.at(turn.end)
            else:
                for event in self.game.history[turn.start : turn.end]:
                    copy.play(event.move)
            yield turn, board_data(copy.public_view().position())

    @cached_property
    def pages(self) -> list[Json]:
        """The turns in pages, so that a slider fetches only what it shows.

        A page is the whole board after its first turn, with what each turn changed. A turn's
        `moves` counts those of the whole game up to its end. It has `modifiers` if they differ from
        those of the turn before, as when a fortification wears.
        """
        pages: list[Json] = []
        before: list[tuple[int | None, int]] = [(None, 0)] * len(self.game.map.territories)
        room, modifiers = 0, None
        for number, (turn, board) in enumerate(self._boards(), self.first):
            if room <= 0:
                pages.append(board | {"first": number, "turns": []})
                room = max(_CHANGES_A_PAGE, len(before))
            now = list(zip(board["owners"], board["armies"], strict=True))
            changes = [(t, *now[t]) for t, old in enumerate(before) if old != now[t]]
            told: Json = {"player": turn.player, "text": self._told(turn), "changes": changes}
            if modifiers != board["modifiers"]:
                told["modifiers"] = modifiers = board["modifiers"]
            arrows = [*self._arrows(turn)][-_MOST_ARROWS:]
            pages[-1]["turns"].append(told | {"arrows": arrows, "moves": turn.end})
            room -= len(changes) + _CHANGES_A_LINE
            before = now
        return pages

    def _departures(self) -> Iterator[tuple[int, Json]]:
        """The last for a seat is the one that counts."""
        out = {player.seat for player in self.game.public_view().players if not player.alive}
        for turn in self.turns:
            for event in turn.events:
                if isinstance(event.move, moves.Forfeit):
                    yield event.move.player, {"turn": event.turn, "by": None}
                # A correction may put several players out, or bring one back.
                losers = {event.eliminated, *[owner for _, owner, _ in event.replaced]}
                for seat in out & losers:
                    yield seat, {"turn": event.turn, "by": turn.player}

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
        dice_luck = luck_in(game)
        return {
            "over": game.over,
            "winner": game.winner,
            "turn": game.turns,
            "moves": len(game.history),
            "first": self.first,
            "last": self.first + last,
            "rules": game.rules.describe_dice(),
            "ending": ending(game),
            "real_dice": game.dice == "real",
            "left_out": dice_luck.left_out,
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
                for seat, luck in enumerate(dice_luck.to_dict()["luck"])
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
