"""A plan's trades in a player's words."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from warroom.dice._rng import Rng
from warroom.game.position import Position
from warroom.maps.map import KINDS
from warroom.plan.asking import some
from warroom.plan.attack.card_states import UNKNOWN, HeldCard, TradeChoice
from warroom.plan.attack.search import BestPlay
from warroom.plan.attack.steps import AttackStep
from warroom.show.words import armies, counted, listed, percent

_TURNS = 120
_MOST_FIGHTS = 20_000


class SetTrade(NamedTuple):
    """A set that a plan trades before placing."""

    cards: tuple[str, ...]
    """Their kinds."""
    armies: int
    """The armies that it brings to place."""
    bonus_on: str | None
    """The pictured territory that gets the bonus, if any. Where several do, `text` names all."""
    text: str
    """The trade in words."""


class Capture(NamedTuple):
    """An elimination that a plan usually makes on its way."""

    player: str
    cards: int
    trade: float
    """The chance that a trade follows at once."""
    armies: float
    """What such a trade brings on average."""
    usually_on: str | None
    """The territory that gets most of those armies."""


def _named(position: Position, card: HeldCard) -> str:
    kind, t = card
    return KINDS[kind] if t == UNKNOWN else f"{KINDS[kind]} ({position.map.territories[t]})"


def opening(position: Position, trade_choice: TradeChoice | None) -> tuple[SetTrade, ...]:
    if trade_choice is None:
        return ()
    told, pictured, rules = [], list(trade_choice.pictured), position.rules.game
    for cards, value in zip(trade_choice.sets, trade_choice.values, strict=True):
        text = f"Trade {listed([_named(position, card) for card in cards])} for {armies(value)}"
        lucky = []
        for _, t in cards if rules.pictured_per == "territory" else cards[:1]:
            if t in pictured:
                pictured.remove(t)
                lucky.append(position.map.territories[t])
        if lucky:
            each = "each of " * (len(lucky) > 1)
            text += f", and {rules.pictured_bonus} more on {each}{listed(lucky)}"
        kinds = tuple([KINDS[kind] for kind, _ in cards])
        told.append(SetTrade(kinds, value, next(iter(lucky), None), text + "."))
    return tuple(told)


def captures(position: Position, found: BestPlay) -> tuple[Capture, ...]:
    """The eliminations that most sampled turns make, among the turns that make any."""
    policy, rng = found.policy, Rng(0)
    field = policy.field
    problem = field.problem
    if not problem.victims:
        return ()
    victims = {c: victim for victim in problem.victims for c in victim.land}
    odds: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    posts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    fights = 0
    for _ in range(_TURNS):
        field.reset(array("i", found.placed))
        while fights < _MOST_FIGHTS and policy.choose():
            s, t, fights = policy.source, policy.target, fights + 1
            down_to = field.armies_on(t) - 1 if policy.once else 0
            if policy.once and not down_to:
                field.roll(s, t, policy.dice, rng, 1)
            elif not field.fight(s, t, policy.dice, policy.stop_at, down_to, rng):
                break
            if field.armies_on(t):
                continue
            before = field.card_state
            field.take(s, t)
            if field.wanted and (prospect := field.prospect(t, before)):
                odds[victims[t].seat].append(prospect)
            moved = field.moving(s, t, policy.move_in(s, t, field.least), field.least)
            field.move(s, t, moved)
            if field.wanted and field.due_trades():
                posted = policy.post(field.trade(policy.due_trade()))
                field.reinforce(array("i", posted))
                posts[victims[t].seat].update(dict(enumerate(posted)))
    most = max(map(len, odds.values()), default=0)
    told = []
    for seat, seen in odds.items():
        chance, mean = (fmean(column) for column in zip(*seen, strict=True))
        cells = [c for c, _ in posts[seat].most_common(1)]
        post = position.map.territories[problem.territories[cells[0]]] if cells else None
        if chance and 3 * len(seen) > most:
            told.append(
                Capture(position.labels[seat], position.cards[seat], chance, mean / chance, post)
            )
    return tuple(told)


def _capture_text(capture: Capture) -> str:
    name, cards, chance, mean, post = capture
    brings = f"{mean:,.0f}" if abs(mean - round(mean)) < 1e-9 else f"about {mean:,.0f}"
    odds = (
        "You are sure of a set:"
        if chance > 1 - 1e-12
        else f"With a set ({percent(chance, digits=0)}),"
    )
    return (
        f"That puts {name} out: take the {counted(cards, 'card')}, and look at them before you "
        f"move in. {odds} trade for {brings} armies and place them where they are "
        f"needed{f', usually on {post}' if post else ''}."
    )


def woven(position: Position, steps: Sequence[AttackStep], taken: Sequence[Capture]) -> list[str]:
    """The steps in words, with each capture after the last attack on its victim."""
    owners = [position.owners[position.map.find(step.target)] for step in steps]
    last = {position.labels[owner]: n for n, owner in enumerate(owners) if owner is not None}
    after = {last[capture.player]: capture for capture in taken if capture.player in last}
    return [
        f"{step.text} {_capture_text(after[n])}" if n in after else step.text
        for n, step in enumerate(steps)
    ]


def unknown_cards(position: Position, seat: int) -> list[str]:
    """What a reader must know before trusting the chance."""
    if position.rules.game.cards == "none":
        return []
    if not position.cards:
        return ["No cards were given, so this assumes that nobody holds any."]
    if position.hands[seat] is None:
        own = counted(position.cards[seat], "card")
        return [f"The kinds of your {own} were not given, so this assumes that you hold none."]
    seats = [n for n, cards in enumerate(position.cards) if not cards and n in position.owners]
    if seats and not position.turn:  # a game would know that they hold none
        return [f"This assumes no cards for {some([position.labels[n] for n in seats])}."]
    return []


def assumed(position: Position, seat: int, found: BestPlay | None) -> Iterator[str]:
    rules = position.rules.game
    if rules.cards == "none":
        return
    holders = [
        f"{position.labels[n]} {cards}"
        for n, cards in enumerate(position.cards)
        if cards and (n != seat or position.hands[n])
    ]
    yield f"cards held: {some(holders)}" if holders else "no cards are held"
    if found is not None and found.policy.field.problem.victims:
        deck = "an endless deck" if rules.cards == "endless" else "those that you have not seen"
        yield f"captured cards come from {deck}"
    mine = position.hands[seat] if position.hands else None
    vague = any(card.territory is None and card.kind != "wild" for card in mine or ())
    if rules.pictured_bonus and (vague or (found and found.policy.field.problem.victims)):
        yield "a card whose territory is not known brings no bonus"
