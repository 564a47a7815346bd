"""Everyone's chance to win from any position, and where that figure is weak."""

from collections.abc import Iterator
from dataclasses import replace

from warroom.errors import InputError
from warroom.formats.loading import PositionLike, load_position
from warroom.game.game import Game
from warroom.game.position import MOST_ARMIES, Position
from warroom.game.view import View
from warroom.judge.estimator import ChanceEstimator, Chances
from warroom.reading import Count, blaming
from warroom.show.words import counted

ASSUMED = "Win chances are estimates, and assume that everyone plays on as marshal does."
_DEALS = 50
_TRAINED_SEATS, _TRAINED_LAND, _TRAINED_ARMIES = 6, range(20, 111), 25
"""The most players, the territories, and the mean armies on one, that self-play often sees."""


def viewer(source: object, position: Position, player: Count | None) -> int | None:
    """The seat whose secrets may be used."""
    own = source.me if isinstance(source, View) else None
    with blaming(argument="player"):
        return own if player is None else position.find_player(player)


def _absent(position: Position) -> list[int]:
    if position.phase == "claim":
        return []
    empty = [t for t, armies in enumerate(position.armies) if not armies]
    return [t for t in empty if t not in position.map.blizzards]


def playable(position: Position, seat: int | None) -> Position:
    """What the seat knows, with neutral stacks too large to attack where the board is left out."""
    known = position.seen_by(seat) if seat is not None else position
    if seat is None and position.missions:
        known = replace(known, missions=())
    if absent := set(_absent(position)):
        wall = min(3 * (sum(position.armies) + sum(position.reserves)) + 200, MOST_ARMIES)
        known = replace(
            known, armies=tuple(wall if t in absent else n for t, n in enumerate(known.armies))
        )
    return known


def with_a_hand(view: View) -> View:
    """The view, or if its own cards are not known, that of a sample in which they make no set."""
    if len(view.hand) == view.players[view.me].cards:
        return view
    samples = (view.sample(seed).view(view.me) for seed in range(_DEALS))
    return next((own for own in samples if not own.sets), view.sample(0).view(view.me))


def knows_hand(position: Position, seat: int | None) -> bool:
    return seat is not None and (not position.hands or position.hands[seat] is not None)


def knows_mission(position: Position, seat: int | None) -> bool:
    return seat is not None and bool(position.missions and position.missions[seat])


def _in_game(game: Game, seat: int | None, hand: bool, mission: bool) -> Chances:
    view = game.view(seat or 0)
    estimator = ChanceEstimator(view, hand, mission)
    if view.phase != "claim":
        return estimator.now(view)
    # The rest of the draft is a guess, so it counts only for the part that is claimed.
    claimed = 1 - len(view.unclaimed) / (len(view.territories) - len(view.map.blizzards))
    drafted = game.at()
    drafted.run("greedy", until=lambda _: drafted.view(0).phase != "claim")
    chances = estimator.now(drafted.view(view.me))
    playing = [player.alive for player in view.players]
    return tuple(
        claimed * chance + (1 - claimed) * alive / sum(playing)
        for chance, alive in zip(chances, playing, strict=True)
    )


def win_chances(position: PositionLike, player: Count | None = None) -> tuple[float, ...]:
    """Each player's chance to win, by seat, if everyone plays on as `marshal` does.

    `position` is anything that `load_position` takes. The answer uses only what everyone can see,
    and the cards and mission of `player`, who is by default a view's own seat. Where the mover is
    not known, it is the mean over each player moving next. The chances add up to 1, but are all
    0 once a game has ended with no winner. Input that cannot be used raises `InputError`.
    """
    if isinstance(position, Game) and player is None and position.turns:
        return _in_game(position, None, False, False)
    board = load_position(position)
    seat = viewer(position, board, player)
    if not board.players:
        raise InputError("The position has no players, only neutral armies.")
    known = playable(board, seat)
    starts = [known]
    if known.to_move is None and known.phase is None:
        living = sorted({owner for owner in known.owners if owner is not None})
        starts = [replace(known, to_move=mover) for mover in living] or starts
    secrets = knows_hand(known, seat), knows_mission(known, seat)
    each = [_in_game(start.game(seed=0), seat, *secrets) for start in starts]
    return tuple(sum(chances) / len(each) for chances in zip(*each, strict=True))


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
    yield from left_out(position)
    if position.phase in ("claim", "set-up", "capital"):
        yield "The chances were learned from turns of play, and are rough during set-up."
    if rules.missions:
        yield "Rivals' missions are secret, so a rival may be much nearer a win than it seems."
    if len(living) > _TRAINED_SEATS:
        yield f"The chances were learned at tables of up to {_TRAINED_SEATS}, and are rougher here."
    if len(position.owners) not in _TRAINED_LAND:
        yield "The chances were learned on maps nearer the classic size, and are rougher here."
    if sum(own) > _TRAINED_ARMIES * len(own):
        yield "The chances were learned with smaller armies, and are rougher here."
    if any(set(names) - {"capital"} for names in position.modifiers):
        yield "The chances allow for the territories' modifiers only roughly."
