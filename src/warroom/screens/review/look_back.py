"""A game turn by turn: the board after each, what was done in it, and each player's luck."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from warroom.errors import InputError
from warroom.game import moves
from warroom.game.arrows import arrows_in_sight
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.position import Position
from warroom.game.positions.players import labels_of
from warroom.game.story import TurnStory
from warroom.game.view import View
from warroom.judge.estimator import Chances
from warroom.judge.luck import luck_in
from warroom.match import fog
from warroom.match.match import Match
from warroom.screens import Json
from warroom.screens.board import board_data
from warroom.screens.goal_words import ending
from warroom.screens.teams import teams_data

MOST_POINTS = 400
"""The points on a line of the chart. A longer game shows every second or third turn, and so on."""
_CHANGES_A_PAGE = 2_000
_CHANGES_A_LINE = 10
"""A turn's line of text takes as much of a page as so many changes."""
_MOST_ARROWS = 40


class PlayedTurn(NamedTuple):
    player: int | None
    events: list[Event]
    """Those that the review may tell of."""
    start: int
    end: int
    """The number of moves that the game had at the end of the turn."""


class LookBack:
    """What the review screen shows of a `game`, which must not move on. It holds no card or seed,
    and no mission until the game is over.

    Turns keep the game's own numbers. The one numbered `first` stands for all that came before
    play: the set-up, or the position that the game began from. The last may be unfinished.

    A game in fog is shown as the seat `eyes` saw it, or else with no fog. One that `is_fogged`
    still, for those at the screen, is shown with no eyes as a spectator saw it.
    """

    def __init__(self, game: Game, eyes: int | None = None, is_fogged: bool = False) -> None:
        self.game, self._eyes, self.is_fogged = game, eyes, is_fogged
        self._is_clear = game.rules.game.has_fog and eyes is None and not is_fogged
        self.first = max(game.at(0).turns - 1, 0)
        self.chances: dict[int, Chances] = {}
        """By turn from the first, everyone's chance after it, as far as that has been found."""
        self.judged: dict[tuple[int, Chances], Json] = {}
        """By turn and the chances before it, the verdicts so far, which take long to reach."""

    def _view(self, game: Game) -> View:
        return game.public_view() if self._eyes is None else game.view(self._eyes)

    def position_in(self, game: Game) -> Position:
        """What the review shows of a moment of its game."""
        return game.position() if self._is_clear else self._view(game).position()

    def _events(self) -> Sequence[Event]:
        game = self.game
        if self._is_clear:
            return game.history
        if game.over and game.history and game.rules.game.has_fog:  # by now every view shows all
            return [*self._view(game.at(len(game.history) - 1)).history, game.history[-1]]
        return self._view(game).history

    @cached_property
    def turns(self) -> list[PlayedTurn]:
        turns, turn_of = [PlayedTurn(None, [], 0, 0)], attrgetter("turn")
        seen = {number: list(events) for number, events in groupby(self._events(), turn_of)}
        for number, group in groupby(self.game.history, turn_of):
            events, start = list(group), turns[-1].end
            if number:
                by_other = isinstance(events[0].move, moves.Forfeit | moves.Defend)
                mover = self.game.at(start).mover if by_other else events[0].player
                turns.append(PlayedTurn(mover, seen.get(number, []), start, start + len(events)))
            else:
                turns[0] = PlayedTurn(None, seen.get(0, []), 0, len(events))
        return turns

    def _moment(self, turn: int, moves: int) -> int | str:
        """The page's name for the end of a turn, after so many moves."""
        return fog.start_of_turn(turn + 1) if self.is_fogged else moves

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
        return story.told(labels_of(self.game.players))

    def _arrows(self, turn: PlayedTurn) -> Iterator[Json]:
        for event in turn.events:
            if event.took:
                yield from arrows_in_sight(self.game.map, [event.battle], "past")
            elif isinstance(event.move, moves.Fortify):
                way = event.move.source, event.move.target
                yield from arrows_in_sight(self.game.map, [way], "move")

    def _boards(self) -> Iterator[tuple[PlayedTurn, Json]]:
        """Each turn, with the board after it.

        One copy plays through the game, since a copy for each turn costs far more than its moves.
        """
        copy = self.game.at(0)
        for turn in self.turns:
            if self.game.dice == "real":  # its moves do not say what the dice showed
                copy = self.game.at(turn.end)
            else:
                for event in self.game.history[turn.start : turn.end]:
                    copy.play(event.move)
            yield turn, board_data(self.position_in(copy))

    @cached_property
    def pages(self) -> list[Json]:
        """The turns in pages, so that a slider fetches only what it shows.

        A page is the whole board after its first turn, with what each turn changed. A turn's
        `moves` counts those of the whole game up to its end. It has `modifiers` if they differ from
        those of the turn before, as when a fortification wears. The change of a territory in fog
        ends with its entry in the board's `fog`.
        """
        pages: list[Json] = []
        before: list[tuple[object, ...]] = [(None, 0)] * len(self.game.map.territories)
        room, modifiers = 0, None
        for number, (turn, board) in enumerate(self._boards(), self.first):
            if room <= 0:
                pages.append(board | {"first": number, "turns": []})
                room = max(_CHANGES_A_PAGE, len(before))
            now: list[tuple[object, ...]] = list(zip(board["owners"], board["armies"], strict=True))
            for t, fogged in board.get("fog", {}).items():
                now[t] += (fogged,)
            changes = [(t, *now[t]) for t, old in enumerate(before) if old != now[t]]
            told: Json = {"player": turn.player, "text": self._told(turn), "changes": changes}
            if modifiers != board["modifiers"]:
                told["modifiers"] = modifiers = board["modifiers"]
            arrows = [*self._arrows(turn)][-_MOST_ARROWS:]
            told |= {"arrows": arrows, "moves": self._moment(number, turn.end)}
            pages[-1]["turns"].append(told)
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
            board.update({t: (owner, armies) for t, owner, armies, *_ in turn["changes"]})
            if number in wanted:
                stacks = defaultdict(list)
                for owner, armies in board.values():
                    stacks[owner].append(armies)
                yield stacks

    def summary(self) -> Json:
        """How the game stands, where each page begins, and the players' charts and luck."""
        game, last, left = self.game, len(self.turns) - 1, dict(self._departures())
        points = list(self._stacks(set(self.charted)))
        dice_luck = luck_in(game.at(0) if self.is_fogged else game)  # most rolls are hidden
        return {
            "over": game.over,
            "winner": game.winner,
            **teams_data(game),
            "turn": game.turns,
            "moves": self._moment(game.turns - 1, len(game.history)),
            "has_fog": game.rules.game.has_fog,
            "fogged": self.is_fogged,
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
                    "name": labels_of(game.players)[seat],
                    "left": left.get(seat),
                    "armies": [sum(stacks[seat]) for stacks in points],
                    "territories": [len(stacks[seat]) for stacks in points],
                    "luck": luck,
                }
                for seat, luck in enumerate(dice_luck.to_dict()["luck"])
            ],
        }


_latest: WeakKeyDictionary[Match, tuple[tuple[object, ...], dict[int | None, LookBack]]]
_latest = WeakKeyDictionary()


def look_back_over(match: Match, count: int, eyes: int | None = None) -> LookBack:
    """The review of the first `count` moves. It is kept, as a slider asks for many pages.

    Once fog has lifted it can have any seat's `eyes`. Until then it has the screen's.
    """
    if count > len(match.game.history):
        raise InputError("A move has been taken back since this page was opened. Reload it.")
    if eyes is not None and (match.is_fogged or not match.game.rules.game.has_fog):
        raise InputError("A player's own sight is shown only for a game whose fog has lifted.")
    if match.is_fogged:
        eyes = fog.eyes(match)
    moment = count, match.undone, match.is_fogged
    if match not in _latest or _latest[match][0] != moment:
        _latest[match] = moment, {}
    kept = _latest[match][1]
    if eyes not in kept:
        kept[eyes] = LookBack(match.game.at(count), eyes, match.is_fogged)
    return kept[eyes]
