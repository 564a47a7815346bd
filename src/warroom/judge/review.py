"""Everyone's chance through a game, and the turns that cost most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum, hypot
from typing import NamedTuple

from warroom.errors import InputError, LimitError
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.moves import Forfeit, Occupy, Place
from warroom.game.position import Position
from warroom.game.story import TurnStory
from warroom.judge import analysis, chances, limits
from warroom.judge.decisions import screened, stretches, unjudged_note
from warroom.judge.estimator import Chances
from warroom.judge.inaccuracies import Inaccuracy, inaccuracies_in
from warroom.judge.reviewed import Mistake, Review, ReviewedTurn
from warroom.judge.teams import teams_at
from warroom.judge.verdicts import Verdict, verdict
from warroom.pace import Progress
from warroom.plan.asking import some
from warroom.plan.fills import in_clear
from warroom.reading import Count, FilePath, blaming, quote
from warroom.show.words import armies

MOST_WORK = 2_000_000
"""The moves to judge, times the territories of the map."""
_CHART_EFFORT = 0.6


class JudgedTurn(NamedTuple):
    turn: ReviewedTurn
    mistake: Mistake | None = None
    inaccuracies: tuple[Inaccuracy, ...] = ()


def _as_charted(game: Game, moves: int, eyes: int | None) -> Position:
    then = game.at(moves)
    if eyes is None or not game.rules.game.has_fog:
        return in_clear(then.position())
    return then.view(eyes).position()


def chart_point(game: Game, moves: int, effort: float, eyes: int | None = None) -> Chances:
    """Everyone's chance after so many moves, from what everyone could see.

    In fog it is as the seat `eyes` saw the game, or else on the true board.
    """
    seat = eyes if game.rules.game.has_fog else None
    return chances.win_chances(_as_charted(game, moves, eyes), seat, effort * _CHART_EFFORT)


def _told(game: Game, first: int, events: Sequence[Event], names: tuple[str, ...]) -> str:
    """The turn as it went, with where its armies were placed and where they ended."""
    story, placed = TurnStory(1, -1), Counter[str]()
    for event in events:
        if isinstance(event.move, Place):
            placed[str(event.move.territory)] += event.move.armies or 0
        if not isinstance(event.move, Forfeit):  # its reason may quote a secret
            story.add(event)
    text = story.told(names) or "ended the turn"
    if placed:
        posts = some([f"{count:,} on {name}" for name, count in placed.most_common()])
        text = text.replace(f"placed {armies(placed.total())}", f"placed {posts}", 1)
    text = f"{text[0].upper()}{text[1:]}."
    own = game.at(first + len(events)).view(game.at(first).mover).mine
    if own and any(isinstance(event.move, Occupy) for event in events):
        stack = max(own, key=lambda territory: territory.armies)
        text += f" The largest stack, of {stack.armies:,}, ended on {stack}."
    return text


def _mistake(game: Game, first: int, events: Sequence[Event], found: Verdict) -> Mistake:
    assert found.better
    start = game.at(first)
    names = start.public_view().position().labels
    better, steps = analysis.told(*found.better, names)
    if so_far := events[: found.fork - first]:
        took = [event.took for event in so_far if event.took]
        done = f"taking {took[-1]}" if took else "placing"
        if (last := so_far[-1]).battle and not last.took:
            done = f"the attack on {last.battle[1]}"
        better = f"After {done}: {better[0].lower()}{better[1:]}"
    played = _told(game, first, events, names)
    return Mistake(
        start.turns, start.mover, found.cost, found.noise, played, better, found.fork, steps
    )


def _judge_stretch(
    game: Game, first: int, events: Sequence[Event], before: Chances, after: Chances, effort: float
) -> JudgedTurn:
    start = game.at(first)
    seat, change = start.mover, after[start.mover] - before[start.mover]
    decisions = list(screened(game, first, events, seat, effort))
    luck, found = fsum(decision.luck for decision in decisions), Verdict(0.0, 0.0)
    if decisions:
        found = verdict(game, decisions, before[seat], luck - change, effort)
    found = found._replace(cost=min(found.cost, before[seat]))
    # The chart, the cost and the luck are three estimates, so they leave a gap. With dice or a
    # mistake, a large one is luck that the network did not see. Otherwise it is noise.
    gap, noise = change + found.cost - luck, found.noise
    is_mistake = found.cost > noise
    if is_mistake or any(event.battle for event in events):
        luck += gap - min(max(gap, -noise), noise)
    else:
        noise = max(noise, abs(gap))
    return JudgedTurn(
        ReviewedTurn(start.turns, seat, before, luck, 0 - found.cost, noise),
        _mistake(game, first, events, found) if is_mistake else None,
        tuple(inaccuracies_in(game, first, events)),
    )


def judge_turn(
    game: Game,
    first: int,
    events: Sequence[Event],
    before: Chances,
    after: Chances,
    effort: float,
    eyes: int | None = None,
) -> JudgedTurn:
    """The turn of these `events`, after `first` moves, with the `chart_point` at each end.

    What corrections did to the chances is neither luck nor choice. In fog the turn is judged by
    its own player's sight, whatever `eyes` the chart has, and what it uncovered counts as luck.
    """
    start, parts = game.at(first), []
    charted = {first: before, first + len(events): after}
    if game.rules.game.has_fog and eyes != start.mover:
        charted = {}
    for begin, stretch in stretches(first, events):
        opening, closing = (
            charted.get(moves) or chart_point(game, moves, effort, start.mover)
            for moves in (begin, begin + len(stretch))
        )
        parts.append(_judge_stretch(game, begin, stretch, opening, closing, effort))
    if not parts:
        return JudgedTurn(ReviewedTurn(start.turns, start.mover, before, None, None, None))
    luck = fsum(part.turn.luck or 0 for part in parts)
    choice = fsum(part.turn.choice or 0 for part in parts)
    noise = hypot(*[part.turn.noise or 0 for part in parts])
    mistakes = [part.mistake for part in parts if part.mistake]
    return JudgedTurn(
        ReviewedTurn(start.turns, start.mover, before, luck, choice, noise),
        max(mistakes, key=lambda mistake: mistake.cost, default=None),
        tuple(slip for part in parts for slip in part.inaccuracies),
    )


def _turns_of(game: Game) -> Iterator[tuple[int, list[Event]]]:
    """Each turn's events, with the number of moves before them."""
    first = 0
    for number, group in groupby(game.history, lambda event: event.turn):
        events = list(group)
        if number:
            yield first, events
        first += len(events)


def _check_size(game: Game, seat: int | None) -> None:
    moves = sum(event.turn > 0 and seat in (None, event.player) for event in game.history)
    if moves > (most := MOST_WORK // len(game.map.territories)):
        raise LimitError(
            f"The game has {moves:,} moves to judge, past the limit of {most:,} on this map. "
            "Review one player, or the game up to an earlier turn.",
            see_also=("player",),
        )
    limits.check_size(_as_charted(game, len(game.history), seat))


def _fog_note(position: Position, eyes: int | None) -> list[str]:
    if not position.rules.game.has_fog:
        return []
    if eyes is None:
        return [
            "The chart has the fog lifted, but each turn is judged by what its player could see, "
            "as an average over what the fog may have hidden."
        ]
    return [
        f"This is the game as {position.labels[eyes]} saw it, so the chances are averages over "
        "what the fog may have hidden."
    ]


def review(
    game: Game | FilePath,
    *,
    player: Count | None = None,
    effort: float | str = 1,
    progress: Progress | None = None,
) -> Review:
    """Everyone's chance through a `game`, or the one saved in a file, and the turns that cost most.

    Each decision is judged by what its player could see, and over all the dice that it might have
    met, so bad dice are never a mistake. A better turn may show a player's cards or mission; given
    a `player`, only that player's turns are judged. More `effort`, up to 100, has less noise.
    `progress` is told the turns done, and how many there are. A turn that was entered only as
    corrections is charted, but not judged.

    In fog the whole review is told through the eyes of `player`. Until the game is over, that is
    by default the mover. Afterwards the chart is by default that of the true board.

    Input that cannot be used raises `InputError`. `LimitError` is raised past 100,000 armies, or
    if the moves to judge times the map's territories are more than 2,000,000.
    """
    work = limits.read_effort(effort)
    if not isinstance(game, Game | str) and not hasattr(game, "__fspath__"):
        raise InputError(f"A review takes a game or its file, not {quote(game)}.", argument="game")
    game = game.at() if isinstance(game, Game) else Game.load(game)
    position = game.position()
    with blaming(argument="player"):
        seat = None if player is None else position.find_player(player)
    if seat is None and game.rules.game.has_fog and not game.over:
        seat = game.mover
    _check_size(game, seat)
    played, judged = list(_turns_of(game)), list[JudgedTurn]()
    after = chart_point(game, played[0][0] if played else len(game.history), work, seat)
    for done, (first, events) in enumerate(played, 1):
        before, after = after, chart_point(game, first + len(events), work, seat)
        start = game.at(first)
        if seat in (None, start.mover):
            judged.append(judge_turn(game, first, events, before, after, work, seat))
        else:
            judged.append(
                JudgedTurn(ReviewedTurn(start.turns, start.mover, before, None, None, None))
            )
        if progress:
            progress(done, len(played))
    mistakes = sorted((one.mistake for one in judged if one.mistake), key=lambda found: -found.cost)
    slips = [slip for one in judged for slip in one.inaccuracies]
    if game.rules.game.has_fog and not game.over:
        mistakes = [mistake._replace(moves=None) for mistake in mistakes]
        slips = [slip._replace(moves=None) for slip in slips]
    opening = in_clear(_as_charted(game, played[0][0] if played else len(game.history), seat))
    unjudged = sum(not stretches(*turn) for turn in played)
    return Review(
        position.labels,
        tuple(one.turn for one in judged),
        tuple(mistakes),
        after,
        (*_fog_note(position, seat), *unjudged_note(unjudged), *chances.weaknesses(opening)),
        tuple(slips),
        teams_at(game.rules, len(game.players)),
    )
