"""What the person to move may do, with the odds and a sensible default for each choice."""

from math import inf, sqrt
from typing import Any

from warroom.bots.base import Bot
from warroom.bots.tactics import has_more_to_attack, share_out
from warroom.game.pieces import Territory
from warroom.game.position import Position
from warroom.game.view import View
from warroom.judge.luck import balances, dice_between
from warroom.odds._lookup import lookup_for
from warroom.rules.checks import NoLimit
from warroom.show.words import percent

MOST_EXACT = 50_000
"""The armies on either side. A larger battle is scaled down, and its chance marked as rough."""
MOST_EXACT_PICKING = 1_000
"""The same where the defender picks dice. The work then grows with both sides' product."""
_LEAST_IN_CAPITAL = 3
_IN_FOG = {"win": None, "chance": "?"}
"""Stands for the odds of a battle in which fog hides a stack."""


def _odds(
    view: View, source: Territory, target: Territory, lost: int = 0, killed: int = 0
) -> float:
    armies, defenders = source.armies - lost, target.armies - killed
    scale = _scale(view, source, target)
    if scale < 1:
        armies, defenders = max(int(armies * scale), 2), max(int(defenders * scale), 1)
    return view.odds(source, target, armies, defenders)


def _scale(view: View, source: Territory, target: Territory) -> float:
    scale = MOST_EXACT / max(source.armies, target.armies)
    if view.rules.defender_picks == "never":
        return scale
    return min(scale, MOST_EXACT_PICKING / sqrt(source.armies * target.armies))


def _chance(win: float, view: View, source: Territory, target: Territory, digits: int = 0) -> str:
    # Dice always leave some doubt, but a balanced blitz may leave none.
    fortified = any(name.startswith("fortification") for name in target.modifiers)
    sure = view.rules.blitz == "balanced" and win in (0, 1) and not fortified
    text = percent(win, sure=sure, digits=digits)
    return f"≈{text}" if text[0].isdigit() and _scale(view, source, target) < 1 else text


def _told_odds(view: View, source: Territory, target: Territory, lost: int = 0) -> dict[str, Any]:
    if not target.visible:
        return _IN_FOG
    win = _odds(view, source, target, lost)
    return {"win": win, "chance": _chance(win, view, source, target)}


def attacks(view: View, position: Position) -> list[dict[str, Any]]:
    return [
        {
            "source": source.number,
            "target": target.number,
            **_told_odds(view, source, target),
            "dice": min(dice.attack_dice, source.armies - 1),
            "most_lost": min(dice.attack_dice, source.armies - 1, defenders),
        }
        for source, target in view.attacks
        for dice in [dice_between(position, source.number, target.number)]
        for defenders in [min(dice.defence_dice, target.armies if target.visible else inf)]
    ]


def blitz_odds(view: View, position: Position, way: tuple[int, int], sent: int) -> dict[str, Any]:
    """The chance of a blitz by so many armies and, if it is balanced, of rolling them by hand."""
    source, target = (view.territories[t] for t in way)
    dice, by_hand = dice_between(position, *way), None
    if target.visible and balances(view.rules, dice) and _scale(view, source, target) >= 1:
        by_hand = percent(lookup_for(dice).win(sent, target.armies), digits=1)
    return _told_odds(view, source, target, source.armies - 1 - sent) | {"by_hand": by_hand}


def real_turn(view: View) -> dict[str, bool]:
    """What the page must ask at a real table, where it throws no dice and draws no cards."""
    rules = view.rules
    return {
        "draws": view.conquered and rules.game.cards != "none",
        "pictures": rules.game.pictured_bonus > 0,
        "defender_picks": rules.defender_picks != "never",
    }


def has_slider(view: View) -> bool:
    return view.rules.game.slider or view.rules.blitz == "balanced"


def most_to_place(view: View) -> int:
    one_by_one = view.phase == "set-up" and view.rules.game.set_up == "one"
    return 1 if one_by_one else view.reserve


def fortifications(view: View) -> dict[int, list[int]]:
    reach = {t.number: [to.number for to in view.reach(t)] for t in view.mine if t.movable}
    return {source: targets for source, targets in reach.items() if targets}


def fortify_moves_left(view: View, position: Position) -> int | None:
    """None if there is no limit."""
    most = view.rules.game.fortify_moves
    return None if isinstance(most, NoLimit) else most - position.fortified


def _danger(territory: Territory) -> int:
    """The armies that would match its strongest neighbour. Neutrals never attack."""
    return max((t.armies for t in territory.enemies if t.owner is not None), default=0)


def spare(view: View, territory: Territory) -> int:
    """The armies that may leave by default. A capital keeps a match for any stack near it."""
    if territory != view.players[view.me].capital:
        return territory.movable
    rivals = {player.seat for player in view.rivals}
    near = {far for beside in territory.neighbours for far in (beside, *beside.neighbours)}
    threat = max((t.armies for t in near if t.owner in rivals), default=0)
    return max(0, min(territory.movable, territory.armies - max(threat, _LEAST_IN_CAPITAL)))


def fortify_advice(view: View) -> dict[str, int] | None:
    """The largest idle stack goes to the front that most needs it, or else toward the nearest."""
    fronts = view.fronts
    idle = [t for t in view.mine if spare(view, t) and not t.enemies and not t.pressure]
    for source in sorted(idle, key=lambda t: -spare(view, t)):
        near = [t for t in view.reach(source) if t.enemies]
        if near:
            # First the gates of a continent held, and fronts that face a player at all.
            target: Territory | None = max(
                near,
                key=lambda t: (
                    t.pressure > 0,
                    t.continent.owner == view.me and _danger(t) >= t.armies,
                    _danger(t) - t.armies,
                ),
            )
        else:
            target = view.toward(source, fronts)
        if target is not None:
            way = {"source": source.number, "target": target.number}
            return way | {"armies": spare(view, source)}
    return None


def occupation(view: View) -> dict[str, int]:
    """Keep the stack moving, but leave a share behind where another player could strike."""
    assert view.battle
    source, target = view.battle
    least, most = view.choices[0], view.choices[-1]
    advised = share_out(view)
    if target.enemies:
        advised = max(advised, most - max(_danger(source) - 1, 0))
    if has_more_to_attack(view):
        advised = least
    if source == view.players[view.me].capital:
        advised = min(advised, least + spare(view, source))
    numbers = {"source": source.number, "target": target.number}
    return numbers | {"least": least, "most": most, "advised": advised}


def defence(view: View, position: Position) -> dict[str, Any]:
    assert view.battle and position.pending_roll
    source, target = view.battle
    matchup = dice_between(position, source.number, target.number)
    hands = matchup.seen(position.pending_roll.attack_dice, view.choices[-1])
    replies = next(seen.replies for seen in hands if seen.hand == view.roll)
    wins = [
        sum(_odds(view, source, target, lost, killed) * float(p) for lost, killed, p in outcomes)
        for outcomes in replies
    ]
    # Close chances get the decimals that tell them apart, if a few will do.
    digits = next((n for n in (1, 2, 3) if len({percent(w, digits=n) for w in wins}) > 1), 1)
    choices = [
        {
            "dice": dice,
            "win": win,
            "chance": _chance(win, view, source, target, digits),
            "kills": float(sum(attackers * p for attackers, _, p in outcomes)),
            "loses": float(sum(defenders * p for _, defenders, p in outcomes)),
        }
        | ({} if source.visible else _IN_FOG)
        for dice, (win, outcomes) in enumerate(zip(wins, replies, strict=True), 1)
    ]
    numbers = {"source": source.number, "target": target.number}
    return numbers | {"advised": Bot().defend(view), "choices": choices}
