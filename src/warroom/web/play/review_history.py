"""A game played over again, to note the board after each turn and the dice of each battle."""

from collections.abc import Sequence
from typing import Any

from warroom.game import moves
from warroom.game.game import Game
from warroom.game.record import Event
from warroom.game.story import Turn
from warroom.web.play.luck import Luck

MOST_POINTS = 400
"""On a line of the chart. A longer game shows every second turn, or every third, and so on."""
_CHANGES_A_PAGE = 2_000
_MOST_ARROWS = 40

Json = dict[str, Any]


class History:
    """Turn 0 is the set-up, and the last turn may be unfinished.

    The turns come in pages, so that a slider fetches only what it shows. A page has the whole
    board before its first turn, and what each turn changed.
    """

    def __init__(self, game: Game, events: Sequence[Event]) -> None:
        self._game = Game(game.players, rules=game.rules, map=game.map, seed=game.seed)
        self._numbers = {name: t for t, name in enumerate(game.map.territories)}
        self._board: list[tuple[int | None, int]] = [(None, 0)] * len(self._numbers)
        self._armies = [0] * len(game.players)
        self._territories = [0] * len(game.players)
        self._room = 0
        self._totals: list[tuple[tuple[int, ...], tuple[int, ...]]] = []
        self._luck = Luck()
        self._left: dict[int, Json] = {}
        self.pages: list[Json] = []
        self._replay(events)
        self.summary = self._summary()
        del self._game, self._totals

    def _replay(self, events: Sequence[Event]) -> None:
        state = self._game._state
        turn, arrows = Turn(0, -1), list[Json]()
        for event in events:
            if event.turn != turn.number:
                self._close(turn, arrows)
                turn, arrows = Turn(event.turn, state.player), []
            move = event.move
            if event.rolls:
                self._fight(event, arrows)
            self._game.play(move)
            if turn.number or isinstance(move, moves.Forfeit):
                turn.add(event)
            if isinstance(move, moves.Fortify):
                source, target = self._way(move)
                arrows.append({"source": source, "target": target, "kind": "move"})
            elif isinstance(move, moves.Forfeit):
                self._left[move.player] = {"turn": event.turn, "by": None}
            if event.eliminated is not None:
                self._left[event.eliminated] = {"turn": event.turn, "by": turn.player}
        self._close(turn, arrows)

    def _way(self, move: moves.Attack | moves.Fortify) -> tuple[int, int]:
        return self._numbers[str(move.source)], self._numbers[str(move.target)]

    def _fight(self, event: Event, arrows: list[Json]) -> None:
        """Called before the move, while the target still has its defender."""
        state, move = self._game._state, event.move
        source, target = state.battle.source, state.battle.target
        if isinstance(move, moves.Attack):
            source, target = self._way(move)
        dice = state.board.lookups[state.land.table(source, target)].dice
        self._luck.add(state.player, True, dice, event.rolls)
        if not isinstance(move, moves.Forfeit):  # after which the armies roll as neutrals
            self._luck.add(state.land.owner_of(target), False, dice, event.rolls)
        if event.took:
            arrows.append({"source": source, "target": target, "kind": "past"})

    def _close(self, turn: Turn, arrows: list[Json]) -> None:
        before, now = self._board, [h[:2] for h in self._game._state.land.holdings()]
        if self._room <= 0:
            owners, armies = zip(*before, strict=True)
            first = len(self._totals)
            self.pages.append({"first": first, "owners": owners, "armies": armies, "turns": []})
            self._room = max(_CHANGES_A_PAGE, len(now))
        changes = [(t, *now[t]) for t, old in enumerate(before) if old != now[t]]
        for t, *_ in changes:
            for (seat, count), sign in ((before[t], -1), (now[t], 1)):
                if seat is not None:
                    self._armies[seat] += sign * count
                    self._territories[seat] += sign
        self._board = now
        self._totals.append((tuple(self._armies), tuple(self._territories)))
        self._room -= len(changes) + 10  # for the line of text
        self.pages[-1]["turns"].append(
            {
                "player": turn.player if turn.number else None,
                "text": turn.told(self._game.players),
                "changes": changes,
                "arrows": arrows[-_MOST_ARROWS:],
            }
        )

    def _summary(self) -> Json:
        game, last = self._game, len(self._totals) - 1
        shown = [*range(0, last, last // MOST_POINTS + 1), last]
        return {
            "over": game.over,
            "winner": game.winner,
            "turn": game.turns,
            "last": last,
            "rules": game.rules.describe_dice(),
            "modifiers": {t: ",".join(m) for t, m in enumerate(game._state.board.modifiers) if m},
            "pages": [page["first"] for page in self.pages],
            "charted": shown,
            "players": [
                {
                    "name": name,
                    "left": self._left.get(seat),
                    "armies": [self._totals[turn][0][seat] for turn in shown],
                    "territories": [self._totals[turn][1][seat] for turn in shown],
                    "luck": self._luck.of(seat),
                }
                for seat, name in enumerate(game.players)
            ],
        }
