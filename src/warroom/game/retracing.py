"""Going through a game's events again, with the board as one seat saw it around each."""

from collections.abc import Generator, Iterator

from warroom.game.arranging import outcome_of
from warroom.game.engine.state import State
from warroom.game.history import Event, History
from warroom.game.phases import Outcome
from warroom.game.view import View


class Retracing:
    """Follows the game of a view from its first move. Its own `view` shows how far it has come.

    `from_deal` is false if the game began from a position, or is a sample.
    """

    def __init__(self, followed: View) -> None:
        self._followed, self._game = followed, followed._whole_game()
        self._reached = self._history().first(0)
        self._state = State(followed._engine().board, self._game.players)
        self._state.cards.real = self._game.dice == "real"
        self._reached.restore(self._state)
        copy = self._game._around(self._state, self._game.seed)
        self.view = copy.view(followed.me)
        self._state.on_move = None
        self.from_deal = self._game._start is None and not self._state.moves

    def _history(self) -> History:
        history = self._game.history
        assert isinstance(history, History)
        return history

    def outcome(self) -> Outcome | None:
        return outcome_of(self._state)

    def is_astray(self) -> bool:
        """Whether a move that it has passed was taken back."""
        return self._history().first(len(self._reached)) is not self._reached

    def onward(self) -> Iterator[Event | None]:
        """The followed view's new events, each once it has been made. None is a move in the fog."""
        for step in self._history().since(len(self._reached)):
            self._state.make(step.code)
            self._reached = step
            yield self._followed._as_seen(step)


def turn_again(view: View) -> Generator[Event]:
    """Put the game itself back to just before each move of this turn, and yield that move's event.

    A bot can so be asked again what it was asked before. Its slips do not count twice, and each
    question has the whole hang limit. Once the generator is closed, the game is as it was.
    """
    game = view._whole_game()
    state = game._state
    if not state.turns:
        return
    referee, history = game._referee, game._keep_history()
    start = history.up_to_turn(state.turns)
    if start is history:
        return
    now, slips = state.snapshot(), dict(referee.slips)
    referee.went_back()
    try:
        game._history = start
        start.restore(state)
        for step in history.since(len(start)):
            referee.pulse[0] += 1
            yield step.event
            state.replay([step.code])
            game._history = step
    finally:
        state.restore(now)
        game._history = history
        referee.slips.clear()
        referee.slips.update(slips)
        referee.pulse[0] += 1
