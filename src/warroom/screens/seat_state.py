"""What a program in a room is told, in the forms of the bots' protocol: see docs/protocol.md."""

from itertools import islice

from warroom.game.history import Event
from warroom.game.legal import Legal
from warroom.game.move_data import event_data
from warroom.match.at_seat import AtSeat
from warroom.match.match import Match
from warroom.screens import Json


def _since_own_move(match: AtSeat) -> list[Event]:
    """The seat's last move and all that it has seen since, but no more than a round."""
    game, steps = match.game, match.steps
    earliest = len(steps.up_to_turn(game.turns - len(game.players)))
    first = len(steps)
    for event in islice(reversed(steps), len(steps) - earliest):
        first -= 1
        if event.player == match.seat:
            break
    return match.seen(steps.since(first))


def seat_state(match: Match, seat: int | None, since: int | None = None) -> Json:
    """The game as a seat sees it, or for None as a watcher does.

    The `events` are those after that viewer's version `since`. Without one they begin with the
    seat's own last move, as a bot's do, and go back a round at most.
    """
    match = match.at_seat(seat)
    view, outcome = match.view, match.game.outcome
    events = _since_own_move(match) if since is None else match.events_since(max(since, 0))
    return {
        "version": match.version,
        "to_move": None if outcome else match.decider,
        "outcome": outcome and outcome._asdict(),
        "position": view.position().to_dict(),
        "events": [*map(event_data, events)],
        "legal": Legal(view).as_data() if match.waiting == "person" else [],
    }
