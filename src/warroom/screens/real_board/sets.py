"""The asker's armies to place, which are those before any trade, and the trade on offer."""

from dataclasses import replace

from warroom.game.position import MOST_ARMIES, Position
from warroom.plan.attack.card_states import TradeChoice, card_state_of, held, trade_choices
from warroom.reading import Count, read_count
from warroom.screens import Json
from warroom.show.words import armies


def _choices(position: Position, seat: int) -> list[TradeChoice]:
    """The ways to trade at least one set before placing, the richest first."""
    rules = position.rules.game
    too_late = position.placing or position.phase not in (None, "reinforce")
    if rules.cards == "none" or (too_late and position.to_move == seat):
        return []
    ways = trade_choices(rules, card_state_of(position, seat), frozenset(), True)
    return [way for way in ways if way.sets]


def _after(position: Position, seat: int, trade: TradeChoice) -> Position:
    hand, rules = list(position.hands[seat] or ()), position.rules.game
    for gone in (card for cards in trade.sets for card in cards):
        del hand[[held(position, card) for card in hand].index(gone)]
    seats = range(len(position.players))
    scales = [
        trade.after if n == seat or rules.set_count == "shared" else card_state_of(position, n)
        for n in seats
    ]
    return replace(
        position,
        hands=tuple(tuple(hand) if n == seat else position.hands[n] for n in seats),
        cards=tuple(len(hand) if n == seat else position.cards[n] for n in seats),
        sets_traded=tuple(scale.traded for scale in scales),
        set_values=() if rules.fixed_values else tuple(scale.worth for scale in scales),
    )


def to_place(position: Position, seat: int) -> int:
    """The player's income, or in their turn under way what is left of it."""
    if position.phase and position.to_move == seat:
        return position.reserves[seat] if position.reserves else 0
    return position.income(seat) if seat in position.owners else 0


def trade_offer(position: Position, seat: int, place: Count) -> Json | None:
    """What the page changes to make the richest trade. It has one next set for all the players."""
    if not (choices := _choices(position, seat)):
        return None
    trade, rules = choices[0], position.rules.game
    shared = rules.set_count == "shared" and not rules.fixed_values
    named = "set" if len(trade.sets) == 1 else "sets"
    before = read_count(place, "The number of armies to place", MOST_ARMIES)
    return {
        "label": f"Trade for {armies(trade.armies)}",
        "caution": f"This leaves out your own {named}, worth {trade.armies:,}.",
        "hand": [card._asdict() for card in _after(position, seat, trade).hands[seat] or ()],
        "place": str(before + trade.armies),
        "next_set": str(trade.after.worth) if shared else None,
    }
