"""Bringing a game with real dice into line with its table."""

from typing import TYPE_CHECKING, NamedTuple

from warroom.errors import IllegalMoveError
from warroom.game import scoring
from warroom.game.moves import Correct
from warroom.game.phases import ATTACK, BY_CONQUEST, CAPITAL, CLAIM, OCCUPY, OVER, REINFORCE, SET_UP
from warroom.maps.missions import Mission

if TYPE_CHECKING:
    from warroom.game.engine.state import State

Holding = tuple[int, int | None, int]
"""A territory's number, its player or None for the neutral, and its armies."""


class Correction(NamedTuple):
    """A `Correct` whose values are all in range, with its territories and cards as numbers."""

    move: Correct
    land: tuple[Holding, ...]
    replaced: tuple[Holding, ...]
    """What those territories held before."""
    hands: tuple[tuple[int, tuple[int, ...] | None, int], ...]
    """A seat, the codes of its cards if they were named, and how many it holds."""
    capitals: tuple[tuple[int, int], ...]
    missions: tuple[tuple[int, Mission | None], ...]
    to_move: int | None


def correct(state: "State", correction: Correction) -> None:
    """It may refuse after it has changed something, so the caller keeps a snapshot."""
    if state.phase in (CLAIM, SET_UP, CAPITAL):
        raise IllegalMoveError("A game is corrected once set-up is over. Until then, use undo.")
    seats = range(state.board.players)
    teams_before = {state.board.team_of(seat) for seat in seats if state.land.total(seat)}
    living = _correct_land(state, correction)
    _correct_cards(state, correction)
    for seat, t in correction.capitals:
        state.goals.move_capital(seat, t)
    for seat, mission in correction.missions:
        state.goals.give(seat, mission)
    turn = state.turns
    _go_on(state, correction, living)
    if state.board.trench and state.turns == turn and correction.to_move is None:
        _mark_conquests(state, correction)
    if len({*map(state.board.team_of, living)}) == 1 < len(teams_before):
        state.finish(living[0], BY_CONQUEST)
    elif state.board.has_goals:
        state.settle_goals()


def _correct_land(state: "State", correction: Correction) -> list[int]:
    """Returns the seats that hold any land afterwards."""
    land = state.land
    heirs = {}
    for (t, owner, armies), (_, before, _) in zip(
        correction.land, correction.replaced, strict=True
    ):
        land.correct(t, land.neutral if owner is None else owner, armies)
        if before is not None and before != owner:
            heirs[before] = owner
    living = [seat for seat in range(state.board.players) if land.total(seat)]
    if not living:
        raise IllegalMoveError("That would leave no player on the board.")
    for loser, heir in heirs.items():
        if loser not in living:
            _put_out(state, loser, heir if heir in living else None)
    return living


def _mark_conquests(state: "State", correction: Correction) -> None:
    """Land that comes to the mover was taken in this turn, if the turn has earned its card."""
    changes = zip(correction.land, correction.replaced, strict=True)
    changed = {t: owner for (t, owner, _), (_, before, _) in changes if owner != before}
    taken = [t for t in state.land.conquests() if t not in changed]
    taken += [t for t, owner in changed.items() if owner == state.player and state.conquered]
    state.land.set_conquests([] if correction.move.card_earned is False else taken)


def _put_out(state: "State", loser: int, heir: int | None) -> None:
    cards = state.cards
    if heir is not None:
        known = cards.hand(heir) + cards.hand(loser)
        count = len(known) + cards.unknown(heir) + cards.unknown(loser)
        cards.set_hand(heir, known, min(count, state.board.hand_room))
    cards.set_hand(loser, [], 0)
    if state.board.has_goals:
        state.goals.set_killer(loser, -1 if heir is None else heir)


def _correct_cards(state: "State", correction: Correction) -> None:
    cards, board, worth = state.cards, state.board, correction.move.next_set
    for seat, named, count in correction.hands:
        if count and not state.land.total(seat):
            raise IllegalMoveError(f"{state.names[seat]} is out of the game, so holds no cards.")
        known = cards.hand(seat) if named is None else list(named)
        # With fewer cards than were known, there is no telling which have gone.
        cards.set_hand(seat, known if len(known) <= count else [], count)
    held = sum(len(cards.hand(seat)) + cards.unknown(seat) for seat in range(board.players))
    if correction.hands and not board.endless and held > cards.in_use:
        raise IllegalMoveError(f"That makes {held:,} cards, and the deck has {cards.in_use:,}.")
    if worth is not None:
        mover = state.player if correction.to_move is None else correction.to_move
        traded = scoring.place_on_scale(board.rules.game, worth) - 1
        for seat in range(board.players) if board.shared_count else [mover]:
            if cards.scale(seat)[1] != worth:
                cards.set_scale(seat, traded, worth)


def _go_on(state: "State", correction: Correction, living: list[int]) -> None:
    """Settle whose turn it is, and how far it has come."""
    move, to_move = correction.move, correction.to_move
    mover, phase, reserve = state.player, state.phase, state.reserve_of(state.player)
    if to_move is not None and to_move not in living:
        raise IllegalMoveError(f"{state.names[to_move]} holds no territory, so has no turn.")
    if to_move is not None or mover not in living:
        following = min(living, key=lambda seat: seat < mover)
        mover = following if to_move is None else to_move
        state.open_turn(mover)
        phase, reserve = REINFORCE, state.income(mover)
    elif phase == OVER or (phase == OCCUPY and not _holds_both_ends(state)):
        phase = REINFORCE if reserve else ATTACK
    if move.to_place is not None:
        phase, reserve = (REINFORCE if move.to_place else ATTACK), move.to_place
        state.placing = False
    if move.card_earned is not None:
        state.conquered = move.card_earned
    state.finish(-1, 0)  # a game that had ended by mistake forgets its winner
    state.resume(
        phase, mover, living, [reserve * (seat == mover) for seat in range(state.board.players)]
    )


def _holds_both_ends(state: "State") -> bool:
    holdings = state.land.holdings()
    return holdings[state.battle.source][0] == holdings[state.battle.target][0] == state.player
