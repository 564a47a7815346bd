"""Whose secrets are on the screen. Advice is worked out from those, and from no others."""

from dataclasses import replace

from warroom.errors import InputError
from warroom.game.position import Position
from warroom.game.view import View
from warroom.maps.missions import Mission
from warroom.match import fog
from warroom.match.match import Match
from warroom.reading import Count

_CARDS_IN_A_SET = 3


class CoveredError(InputError):
    """Advice cannot be given until a person shows their secrets."""


def secret_holder(match: Match) -> int | None:
    """Whose secrets the page may get. Of several people, each has theirs only in their own turn."""
    if match.lone_person is not None:
        return match.lone_person
    game = match.game
    return game.player if match.waiting == "person" and game.player == game.mover else None


def is_covered(match: Match, show: int | None) -> bool:
    """Whether the person to move has secrets covered. `show` is a seat that asks to see its own."""
    return match.lone_person is None and (show is None or show != secret_holder(match))


def could_trade(match: Match) -> bool:
    """Whether, for all that the others can see, the player to move has a set to trade now."""
    view = match.game.view()
    enough = view.players[view.me].cards >= _CARDS_IN_A_SET
    return view.phase == "reinforce" and enough and not view.position().placing


def expect_cards_shown(match: Match, show: int | None, advice: str) -> None:
    """Whether to trade comes before all else, so no advice can leave that out."""
    if is_covered(match, show) and could_trade(match):
        raise CoveredError(f"{advice} would tell of your cards. Show them first.")


def expect_board_shown(match: Match, show: int | None) -> None:
    if fog.is_handed_over(match) and fog.eyes(match, show) is None:
        raise CoveredError("That would tell of the board. Show it first.")


def position_to_study(
    match: Match, moves: Count | None = None, turn: Count | None = None
) -> Position:
    """A moment of the game, as a person who plays alone saw it, or else as a spectator did.

    In fog, teammates see it together. Once the game is over, it has every secret, as it has when
    no person is left in the fog.
    """
    game = match.game
    if moves is not None and game.rules.game.has_fog:
        moves = fog.moves_until(match, moves)
    then = game.at(moves, turn=turn)
    if game.over or (game.rules.game.has_fog and not match.is_fogged):
        return then.position()
    seat = fog.eyes(match) if match.is_fogged else match.lone_person
    return (then.public_view() if seat is None else then.view(seat)).position()


def known_position(match: Match, show: int | None) -> Position:
    """The position for the person to move.

    While their secrets are covered it is a spectator's, and advice supposes that they hold no card.
    In fog a spectator knows too little for that, so the caller must `expect_board_shown`.
    """
    game = match.game
    if match.is_fogged or not is_covered(match, show):
        return game.view().position()
    position = game.public_view().position()
    cards = [0 if seat == game.player else held for seat, held in enumerate(position.cards)]
    return replace(position, cards=tuple(cards))


def known_view(match: Match, show: int | None) -> View:
    """The same as a view, for a bot to think in."""
    if match.is_fogged or not is_covered(match, show):
        return match.game.view()
    position, seat = known_position(match, show), match.game.player
    if position.rules.game.has_missions:
        # The game would deal a mission to a seat without one, so it gets one that nothing meets.
        missions = [Mission("") if n == seat else None for n in range(len(position.players))]
        position = replace(position, missions=tuple(missions))
    return position.game(seed=match.version).view(seat)


def left_out(match: Match, show: int | None) -> str:
    """What advice does without because it is covered, in words."""
    view = match.game.view()
    secrets = ["cards"] * bool(view.players[view.me].cards) + [
        "mission"
    ] * view.rules.game.has_missions
    if not secrets or match.is_fogged or not is_covered(match, show):
        return ""
    return f"This leaves out your covered {' and '.join(secrets)}."
