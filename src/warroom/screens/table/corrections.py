"""What can be corrected in a followed game, and the moves that do it."""

from warroom.errors import InputError
from warroom.formats.mission_words import read_mission
from warroom.game.moves import Correct
from warroom.game.view import View
from warroom.maps.map import Card
from warroom.match.match import Match
from warroom.screens import Json
from warroom.screens.real_board.extras import mission_choices


def correctable(match: Match) -> Json | None:
    if match.you is None or not match.game.turns:
        return None
    rules, view = match.game.rules.game, match.game.public_view()
    return {
        "cards": rules.cards != "none",
        "next_set": not rules.fixed_values,
        "card_earned": view.conquered,
        "capitals": rules.capitals != "none",
        "missions": mission_choices(view.position())[match.you] if rules.has_missions else [],
    }


def cards_of_kind(view: View, kind: str, count: int) -> Correct:
    """Cards that were named keep their territories."""
    same = [card for card in view.hand if card.kind == kind]
    others = [card for card in view.hand if card.kind != kind]
    added = max(count - len(same), 0)
    hand = others + same[:count] + [Card(kind, None)] * added
    # A card that is named now may be one of those that were known only by their number.
    unnamed = max(view.players[view.me].cards - len(view.hand) - added, 0)
    return Correct(cards=[(view.me, hand), (view.me, len(hand) + unnamed)])


def own_mission(view: View, words: str) -> Correct:
    if not view.rules.game.has_missions:
        raise InputError("These rules have no missions.")
    return Correct(missions=[(view.me, read_mission(words, view.position(), view.me))])
