"""Everyone's chance to win from any position, and where that figure is weak."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import fsum

from warroom.errors import InputError
from warroom.formats.loading import PositionLike, load_position
from warroom.game.position import MOST_ARMIES, Position
from warroom.game.view import View
from warroom.judge import limits
from warroom.judge.estimator import ChanceEstimator, Chances
from warroom.judge.look_ahead import SECOND, LookAhead, Trial, mean_chances
from warroom.judge.samples import Samples, view_of
from warroom.plan.fills import fog_note, known_to, own_seat
from warroom.reading import Count, blaming
from warroom.show.words import counted

ASSUMED = "Win chances are estimates, and assume that everyone plays on as marshal does."
_WORK = 0.25 * SECOND
_LEAST_TRIALS, _MOST_TRIALS = 6, 200
_FURTHER = 1.8
"""All the work goes into one position, so its trials can be so much longer than a turn plan's."""
_GUESS_IN_TRIALS = 0.25
"""The first guess counts as this part of a trial, so that no living player's chance reads 0."""
_GUESSED_FILLS = 24
_TRAINED_SEATS, _TRAINED_LAND, _TRAINED_ARMIES = 6, range(20, 111), 25
"""The most players, the territories, and the mean armies on one, that self-play often sees."""


def viewer(source: object, position: Position, player: Count | None) -> int | None:
    """The seat whose secrets may be used."""
    own = own_seat(source, position)
    with blaming(argument="player"):
        return own if player is None else position.find_player(player)


def _absent(position: Position) -> list[int]:
    if position.phase == "claim":
        return []
    empty = [t for t, armies in enumerate(position.armies) if not armies]
    return [t for t in empty if t not in position.map.blizzards]


def playable(position: Position, seat: int | None) -> Position:
    """What the seat knows, with neutral stacks too large to attack where the board is left out."""
    known = known_to(position, seat)
    if absent := set(_absent(position)):
        wall = min(3 * (sum(known.armies) + sum(known.reserves)) + 200, MOST_ARMIES)
        known = replace(
            known, armies=tuple(wall if t in absent else n for t, n in enumerate(known.armies))
        )
    return known


def _mean(each: Sequence[Chances]) -> Chances:
    return tuple(fsum(chances) / len(each) for chances in zip(*each, strict=True))


def first_guess(samples: Samples) -> Chances:
    return _mean([_first_guess(start) for start in samples.starts(_GUESSED_FILLS)])


def _first_guess(view: View) -> Chances:
    estimator = ChanceEstimator(view)
    if view.phase != "claim":
        return estimator.now(view)
    # The rest of the draft is a guess, so it counts only for the part that is claimed.
    claimed = 1 - len(view.unclaimed) / (len(view.territories) - len(view.map.blizzards))
    drafted = view.sample(0)
    drafted.run("greedy", until=lambda _: drafted.public_view().phase != "claim")
    chances = estimator.now(drafted.public_view() if view.me is None else drafted.view(view.me))
    playing = {player.team for player in view.players if player.alive}
    return tuple(
        claimed * chance + (1 - claimed) * (player.team in playing) / len(playing)
        for chance, player in zip(chances, view.players, strict=True)
    )


def chances_in(samples: Samples, effort: float, share: float = 1.0) -> Chances:
    """`share` is the part of the effort's work that these samples may use."""
    if not effort or samples.guess.phase == "over":
        return first_guess(samples)
    ahead, trials = LookAhead(samples, effort), list[Trial]()
    least, most = round(_LEAST_TRIALS * share), _MOST_TRIALS * effort * share
    while len(trials) < least or (ahead.work < _WORK * effort * share and len(trials) < most):
        trials.append(ahead.trial(len(trials), turns=round(_FURTHER * ahead.turns)))
    # A trial in which nobody won says nothing of who would.
    decided = [trial for trial in trials or [ahead.trial(0)] if any(trial.chances)]
    guess = first_guess(samples)
    if not decided:
        return guess
    weight = _GUESS_IN_TRIALS / (len(decided) + _GUESS_IN_TRIALS)
    means = mean_chances(decided, ahead.view.rules.game.team_size)
    return tuple(a + weight * (b - a) for a, b in zip(means, guess, strict=True))


def win_chances(
    position: PositionLike, player: Count | None = None, effort: float | str = 1
) -> tuple[float, ...]:
    """Each player's chance to win, by seat, if everyone plays on as `marshal` does.

    `position` is anything that `load_position` takes. The answer uses only what everyone can see,
    and the cards and mission of `player`, who is by default a view's own seat. Where the mover is
    not known, it is the mean over each player moving next. The chances add up to 1, but are all
    0 once a game has ended with no winner. Teammates each have their team's chance, so with teams
    it is those of the teams that add up to 1.

    In fog it uses what `player` sees, and is the mean over what the fog may hide. The player is
    by default the position's `viewer`. A true position with no player gets a spectator's sight.

    An `effort` of 1 plays the next turns out some dozens of times, in about a quarter of a second.
    More, up to 100, looks further and has less noise. 0 gives the network's first guess at once,
    which does not see what the next turn may bring.

    Input that cannot be used raises `InputError`. With more than 100,000 armies, it gives the
    first guess whatever the effort.
    """
    board, work = load_position(position), limits.read_effort(effort)
    seat = viewer(position, board, player)
    if not board.players:
        raise InputError("The position has no players, only neutral armies.")
    known = playable(board, seat)
    starts = [known]
    if known.to_move is None and known.phase is None:
        living = sorted({owner for owner in known.owners if owner is not None})
        starts = [replace(known, to_move=mover) for mover in living] or starts
    work = work if all(map(limits.is_small_enough, starts)) else 0
    each = [Samples(view_of(start, seat), start) for start in starts]
    return _mean([chances_in(samples, work, 1 / len(starts)) for samples in each])


def left_out(position: Position) -> Iterator[str]:
    """A sentence, if the position is only a part of a board."""
    if absent := _absent(position):
        yield (
            f"The position leaves out {counted(len(absent), 'territory', 'territories')}, which "
            "nobody may take here, so the chances are only a rough guide."
        )


def weaknesses(position: Position) -> Iterator[str]:
    """A sentence for each way in which the position is unlike those that the network knows."""
    rules = position.rules.game
    living = {owner for owner in position.owners if owner is not None}
    own = [n for n, owner in zip(position.armies, position.owners, strict=True) if owner in living]
    yield from fog_note(position)
    yield from left_out(position)
    if position.phase in ("claim", "set-up", "capital"):
        yield "The chances were learned from turns of play, and are rough during set-up."
    if rules.has_missions:
        yield "Rivals' missions are secret, so a rival may be much nearer a win than it seems."
    if len(living) > _TRAINED_SEATS:
        yield f"The chances were learned at tables of up to {_TRAINED_SEATS}, and are rougher here."
    if len(position.owners) not in _TRAINED_LAND:
        yield "The chances were learned on maps nearer the classic size, and are rougher here."
    if not limits.is_small_enough(position):
        yield "There are too many armies to look ahead, so the chances are only a first guess."
    elif sum(own) > _TRAINED_ARMIES * len(own):
        yield "The chances were learned with smaller armies, and are rougher here."
    if any(set(names) - {"capital"} for names in position.modifiers):
        yield "The chances allow for the territories' modifiers only roughly."
