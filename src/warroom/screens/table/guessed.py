"""The counts of a followed game that are still only guesses, however long ago they were made."""

from warroom.game import moves
from warroom.match.actions import noted_actions
from warroom.match.match import Match


def guessed_counts(match: Match) -> list[int]:
    """A guess stays one until its count is given, or the owner fights a battle from or for it."""
    if match.you is None:
        return []
    game, actions = match.game, noted_actions(match.game)
    earlier, fresh, given, turn = set[int](), set[int](), set[int](), 0
    # Each tap guesses a rival's turn anew, so a guess may be taken back to what stood before it.
    before: dict[str, tuple[int | None, int]] = {}
    for end, event in enumerate(game.history, 1):
        move = event.move
        by_hand = isinstance(move, moves.Correct) and move.land and move.to_place is None
        if by_hand or event.turn != turn:
            earlier = (earlier | fresh) - given
            fresh, given, before, turn = set(), set(), {}, event.turn
        if isinstance(move, moves.Attack):
            given |= {game.map.find(str(name)) for name in (move.source, move.target)}
        elif isinstance(move, moves.Correct):
            replaced = {name: (owner, armies) for name, owner, armies in event.replaced}
            for name, owner, armies in move.land:
                was, t = replaced[str(name)], game.map.find(str(name))
                if by_hand or event.player == match.you:
                    if owner == was[0] or armies != was[1]:  # a new colour alone gives no count
                        earlier.discard(t)
                elif before.setdefault(str(name), was) == (owner, armies):
                    fresh.discard(t)
                else:
                    fresh.add(t)
        if end in actions:
            given |= {deed.territory for deed in actions[end].deeds if deed.did == "count"}
    return sorted((earlier | fresh) - given)
