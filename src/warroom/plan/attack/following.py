"""A policy's next move in a real game."""

from collections.abc import Mapping, Sequence

from warroom.formats.loading import load_position
from warroom.game.moves import Attack, Move, Occupy, Place, Trade
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.maps.map import KINDS, Card
from warroom.plan.attack._policy import Policy
from warroom.plan.attack.card_states import UNKNOWN, CardStates, HeldCard, card_state_of
from warroom.plan.attack.problem import MOST_ARMIES
from warroom.plan.attack.search import BestPlay


class OffPlanError(Exception):
    """The game is in a state that the policy cannot have led to."""


def trade_of(cards: Sequence[HeldCard], view: View) -> Trade:
    """The move that trades these cards. Where any of a kind will do, it spends own land first."""

    def merit(card: Card, pictured: int) -> tuple[bool, bool]:
        territory = view[card.territory] if card.territory else None
        if territory is None:
            return False, False
        return territory.number == pictured, territory.owner == view.me

    hand, chosen = view.hand, {}
    for place, (kind, pictured) in sorted(enumerate(cards), key=lambda pair: -pair[1][1]):
        alike = [(merit(card, pictured), card) for card in hand if card.kind == KINDS[kind]]
        if not alike:
            raise OffPlanError
        chosen[place] = max(alike, key=lambda pair: pair[0])[1]
        hand.remove(chosen[place])
    return Trade(tuple([chosen[place] for place in range(len(cards))]))


def placing(wanted: Mapping[int, int], view: View) -> Place | None:
    """The next move toward so many armies on each of these territories."""
    for t, armies in wanted.items():
        territory = view.territories[t]
        if territory.owner == view.me and territory.armies < armies:
            return Place(territory, min(armies - territory.armies, view.reserve))
    return None


def _card_state(card_states: CardStates, view: View) -> int:
    """Captured cards count by their kind alone, as they did in the plan."""
    position = load_position(view)
    card_state = card_state_of(position, view.me)
    hand = sorted(
        [(kind, t if t in card_states.pictures else UNKNOWN) for kind, t in card_state.hand]
    )
    due = card_state.due and not position.placing and (view.phase == "occupy" or view.must_trade)
    return card_states.number(card_state._replace(hand=tuple(hand), due=due))


def _load(policy: Policy, view: View, cells: Sequence[Territory], armies: list[int]) -> None:
    field = policy.field
    problem = field.problem
    stacks, uses = [0] * len(cells), list(problem.uses)
    if len(problem.kinds) > 1:
        kinds = {kind: number for number, kind in enumerate(problem.kinds)}
        stacks = [kinds.get(territory.stack_modifiers, 0) for territory in cells]
    for c in [c for c, left in enumerate(uses) if left]:
        uses[c] = view.rules.dice("defender", cells[c].modifiers).fortification
    if sum(armies) > MOST_ARMIES:
        raise OffPlanError
    field.load([territory.owner == view.me for territory in cells], armies, stacks, uses)
    counts = view.phase != "attack" or field.cards_matter()
    field.card_state = (
        _card_state(problem.card_states, view) if problem.card_states and counts else 0
    )
    if not policy.covers(view.reserve):
        raise OffPlanError


def _reinforce(
    policy: Policy, view: View, cells: Sequence[Territory], promised: dict[int, int]
) -> Move | None:
    if view.must_trade and policy.field.due_trades():
        return trade_of(policy.due_trade().sets[0], view)
    if view.must_trade or view.reserve > policy.field.problem.gain:
        raise OffPlanError
    own = [territory for territory in cells if territory.owner == view.me]
    gaps = [promised.get(territory.number, 0) - territory.armies for territory in own]
    if len(own) != len(promised) or min(gaps) < 0 or sum(gaps) != view.reserve:
        posted = zip(cells, policy.post(view.reserve), strict=True)
        promised.clear()
        promised |= {t.number: t.armies + n for t, n in posted if t.owner == view.me}
    return placing(promised, view)


def next_move(found: BestPlay, view: View, promised: dict[int, int]) -> Move | None:
    """For the player whose turn it is, once the plan's first trades and placing are done.

    `promised` remembers where a trade's armies are to stand, from one `Place` to the next.
    """
    policy = found.policy
    field = policy.field
    every = view.territories
    cells = [every[t] for t in field.problem.territories]
    phase = view.phase
    armies = [territory.armies for territory in cells]
    if phase == "occupy" and view.battle is not None:
        source, target = view.battle
        if source not in cells or target not in cells:
            return Occupy(view.choices[-1 if target in cells else 0])
        s, t = cells.index(source), cells.index(target)
        armies[s], armies[t] = armies[s] + armies[t], 0
    _load(policy, view, cells, armies)
    if phase == "reinforce":
        return _reinforce(policy, view, cells, promised)
    promised.clear()
    if phase == "occupy":
        least = view.choices[0]
        return Occupy(field.moving(s, t, policy.move_in(s, t, least), least))
    if not policy.choose():
        return None
    s, t, keep = policy.source, policy.target, field.problem.keep[policy.source]
    dice = policy.dice if policy.dice < field.most_dice(s, t) or keep > 1 else None
    if not policy.once and field.is_blitz(s, t, policy.dice):
        return Attack(cells[s], cells[t], max(policy.stop_at, keep))
    return Attack(cells[s], cells[t], policy.stop_at, dice, policy.once or keep > 1)
