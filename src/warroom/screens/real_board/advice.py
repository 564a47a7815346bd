"""Plans and guards for the real board, as its screen shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.errors import InputError
from warroom.game.arrows import arrow
from warroom.game.position import Position
from warroom.match.limits import MOST_EFFORT, PLANNING_SHARE
from warroom.plan.attack.planner import plan_attack
from warroom.plan.attack.result import Plan
from warroom.plan.attack.trades import unknown_cards
from warroom.plan.guard.planner import guard
from warroom.plan.guard.replies import RivalHand
from warroom.plan.guard.result import Guard
from warroom.reading import Count, read_amount
from warroom.screens import Json
from warroom.screens.game.plans import chance_of, no_steps, offer_of, steps_of
from warroom.screens.notation import read_number
from warroom.screens.plan_goals import PlanGoals
from warroom.screens.real_board.sets import to_place, trade_offer
from warroom.show.words import armies, listed, percent


class BoardQuestion(NamedTuple):
    """The `territories` that `player` has tapped, to take or to keep. Counts are as typed."""

    position: Position
    player: int
    territories: list[int]
    place: Count
    effort: float | str

    def read_effort(self) -> float:
        return read_amount(self.effort, "The effort", MOST_EFFORT)

    def regions(self, keeping: bool) -> list[str]:
        """Names for the headline: a continent's, where it stands for the territories meant."""
        map, owners = self.position.map, self.position.owners
        tapped = {read_number(t, len(owners)) for t in self.territories}
        regions, left = [], set(tapped)
        for name, _, whole in map.continents:
            meant = {t for t in whole if (owners[t] == self.player) == keeping}
            if meant <= left and (len(meant) > 1 or len(meant) == len(whole)):
                regions.append(f"continent:{name}")
                left -= meant
        return regions + [f"territory:{map.territories[t]}" for t in sorted(left)]


def _route(plan: Plan, position: Position, kind: str) -> Json:
    return {"steps": steps_of(plan), "arrows": plan._arrows(position.map, kind)}


def _placed(placement: dict[str, int], position: Position) -> dict[int, int]:
    return {position.map.find(name): count for name, count in placement.items()}


def incomes(position: Position) -> list[int]:
    return [to_place(position, seat) for seat in range(len(position.labels))]


def find_plan(asked: BoardQuestion, others: PlanGoals) -> Plan:
    """The goals are the tapped territories and the `others`."""
    position, player, take = asked.position, asked.player, asked.regions(keeping=False)
    goals = others.arguments(position)
    if not goals and not take:
        raise InputError("Tap the territories to take, or add another goal.")
    if not goals and all(position.owners[t] == player for t in asked.territories):
        raise InputError("You hold all of that already. Tap a territory of someone else's.")
    goals["take"] = [*take, *goals.get("take", ())]
    effort = PLANNING_SHARE * asked.read_effort()
    return plan_attack(position, player, place=asked.place, effort=effort, **goals)


def plan_answer(found: Plan) -> Json:
    position, player = found._position, found._player
    route = _route(found, position, "plan")
    return route | {
        "value": found.win,
        "optimal": found.optimal,
        "chance": chance_of(found),
        "goal": f"to {found._goal.words}",
        "caution": " ".join([*found.caveats, *unknown_cards(position, player)]),
        "offer": offer_of(found),
        "advice": "" if route["steps"] else no_steps(found),
        "placed": _placed(found.placement, position) if route["steps"] else {},
        "notes": found._notes() if route["steps"] or found.win < 1 else [],
        "assumed": found.assumed,
    }


def _brought(hands: Sequence[RivalHand]) -> str:
    return "–".join(dict.fromkeys(f"{hand.reinforcements:,}" for hand in (hands[0], hands[-1])))


def find_guard(
    asked: BoardQuestion, reinforcements: Count | None, survive: bool, fortify: bool = False
) -> Guard:
    position, kept, effort = asked.position, asked.regions(keeping=True), asked.read_effort()
    if not kept and not survive:
        raise InputError("Tap the territories to keep, or add another goal.")
    return guard(
        position,
        asked.player,
        kept,
        asked.place,
        survive=survive,
        fortify=fortify,
        reinforcements=reinforcements,
        effort=PLANNING_SHARE * effort,
    )


def guard_answer(found: Guard, asked: BoardQuestion) -> Json:
    position, rivals = asked.position, found.rivals
    # The page has a button that trades, so it does without the library's words on how to.
    trade = trade_offer(position, asked.player, asked.place) if found._own_sets else None
    cautions = [caveat for caveat in found.caveats if caveat != found._own_sets]
    cautions += [trade["caution"]] if trade else []
    placing = [f"{armies(count)} on {name}" for name, count in found.placement.items()]
    route: Json = {"steps": [], "arrows": []}
    if rivals and not found._in_fog:
        route = _route(rivals[0].plan, position, "attack")
    moved = [arrow(position.map, (move.source, move.target), "move") for move in found.fortify]
    advice = [f"Place {listed(placing)}." if placing else "", found._fortifying()]
    return route | {
        "arrows": [*route["arrows"], *moved],
        "value": found.hold,
        "optimal": found.optimal,
        "chance": found._chance(digits=1),
        "goal": f"to {found._goal}",
        "caution": " ".join(cautions) if rivals else "",
        "trade": trade,
        "advice": " ".join(advice).strip() if rivals else "",
        "placed": _placed(found.placement, position) if rivals else {},
        "threat": "Breaks in" if found.keep else "Succeeds",
        "rivals": [
            {"seat": seat, "name": name, "place": _brought(hands), "with": armies(count)}
            | {"chance": percent(risk, digits=1)}
            for (name, seat, count, _), hands, risk in zip(
                rivals, found.hands, found.risks, strict=True
            )
        ],
        "notes": [found._verdict()],
        "assumed": found.assumed,
    }
