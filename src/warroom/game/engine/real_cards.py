"""Cards at a real table, of which some become known only when they are shown."""

from collections.abc import Sequence

from warroom.errors import IllegalMoveError
from warroom.game.engine.board import Board
from warroom.game.engine.cards import UNKNOWN, Cards
from warroom.game.scoring import lacking


def show_set(cards: Cards, board: Board, player: int, shown: Sequence[int]) -> None:
    """Bring what is known of a hand into line with the set that its player lays down."""
    hand, unknown = cards.hand(player), cards.unknown(player)
    count = len(hand) + unknown
    if shown[0] == UNKNOWN:
        if count < 3 or not unknown:
            raise IllegalMoveError("There is no set in the hand.")
        if board.fixed_values:
            raise IllegalMoveError("Name the three cards, since what a set brings depends on them.")
        cards.forget(player)  # any of the known ones may be in the set
        return
    matched = []
    for card in shown:
        # A card that was known by its kind alone may now be given with its territory.
        known = next((own for own in (card, card & 3) if own in hand), None)
        if known is not None:
            hand.remove(known)
        elif unknown:
            unknown -= 1
        else:
            return  # the trade itself refuses cards that are not in the hand
        matched.append(card)
    cards.set_hand(player, matched + hand, count)


def count_in_use(board: Board, capitals: Sequence[int]) -> int:
    """The cards of the deck, but for any that the rules take out with the capitals."""
    gone = {
        board.names[t] for t in capitals if t >= 0 and board.rules.game.capital_card == "leaves"
    }
    return sum(card.territory not in gone for card in board.map.cards)


def check_deck(cards: Cards, board: Board) -> None:
    """Refuse cards that the deck cannot have given."""
    held = [board.card(card) for seat in range(board.players) for card in cards.hand(seat)]
    for kind, territory in lacking(board.map, board.rules.game, held):
        sort = "card" if territory and kind != "wild" else f"{kind} card"
        pictured = f" of {territory}" if territory else ""
        raise IllegalMoveError(f"The deck has no {sort}{pictured} left.")
    if lacking(board.map, board.rules.game, [*held, *map(board.card, cards.discards())]):
        cards.set_discards([])  # a traded card is back in play, so the table has shuffled
