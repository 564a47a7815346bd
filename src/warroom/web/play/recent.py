"""What has just happened: the last battle's dice, the bots' conquests, and the log."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from warroom.dice import faces
from warroom.dice.hands import Hand
from warroom.game import moves
from warroom.game.moves import Rolled
from warroom.game.record import Event
from warroom.game.story import turns_in
from warroom.web.play.choices import dice_at
from warroom.web.play.table import Table, public

LOGGED_TURNS = 40


def _since(events: Sequence[Event], turn: int) -> int:
    """The place of the first event in that turn or a later one."""
    return bisect_left(events, turn, key=lambda event: event.turn)


def _last_attack(table: Table) -> int | None:
    events = table.game.history
    places = range(len(events) - 1, _since(events, table.game.turns) - 1, -1)
    return next((n for n in places if isinstance(events[n].move, moves.Attack)), None)


def _random(table: Table, attack: int, roll: int) -> Random:
    """Keyed by what the page knows already: a reload shows the same dice, and they tell nothing."""
    return Random(f"{table.id} {attack} {roll}")


def _faces(table: Table, target: str, roll: Rolled, random: Random) -> tuple[Hand, Hand]:
    view = table.game.view(0)
    dice = dice_at(view[target], view)
    losses = roll.attacker_loses, roll.defender_loses
    if not roll.picked:
        return faces.faces(dice, roll.attack_dice, roll.defence_dice, losses, random)
    seen = dice.seen(roll.attack_dice, roll.defence_dice)[roll.hand].hand
    attack = faces.shown(dice, roll.attack_dice, seen, random)
    return attack, faces.answer(dice, attack, roll.picked, losses, random)


def roll_to_answer(table: Table) -> Hand:
    """The attacker's dice, while the defender picks. `battle` then shows the same ones."""
    game, start = table.game, _last_attack(table)
    view = game.view()
    assert start is not None
    assert view.battle
    random = _random(table, start, sum(len(event.rolls) for event in game.history[start:]))
    dice = dice_at(view.battle[1], view)
    return faces.shown(dice, game._state.battle.attack_dice, view.roll, random)


def battle(table: Table) -> dict[str, Any] | None:
    """This turn's latest attack, once a roll of it is complete."""
    start = _last_attack(table)
    events = [] if start is None else table.game.history[start:]
    rolls = [roll for event in events for roll in event.rolls]
    if start is None or not rolls:
        return None
    move, find = events[0].move, table.game.map.find
    assert isinstance(move, moves.Attack)
    random = _random(table, start, len(rolls) - 1)
    attack, defence = _faces(table, str(move.target), rolls[-1], random)
    return {
        "source": find(str(move.source)),
        "target": find(str(move.target)),
        "player": events[0].player,
        "attack": attack,
        "defence": defence,
        "rolls": len(rolls),
        "lost": sum(roll.attacker_loses for roll in rolls),
        "killed": sum(roll.defender_loses for roll in rolls),
        "took": any(event.took for event in events),
        "move": start + 1,
    }


def conquests(events: Iterable[Event]) -> Iterator[moves.Attack]:
    """Where the defender picks dice, the move that conquers is the defender's."""
    attack = None
    for event in events:
        attack = event.move if isinstance(event.move, moves.Attack) else attack
        if event.took and attack:
            yield attack


def arrows(table: Table) -> list[dict[str, Any]]:
    """Conquests since a person's last move, other than a defence, or else in the last turn."""
    game, events = table.game, table.game.history
    if not events:
        return []
    people = [p.seat for p in game.view(0).players if p.alive and table.bots[p.seat] is None]
    start = _since(events, events[-1].turn - (len(game.players) if people else 0))
    for place in range(len(events) - 1, start - 1, -1):
        if events[place].player in people and not isinstance(events[place].move, moves.Defend):
            start = place + 1
            break
    find = game.map.find
    ways = [(find(str(a.source)), find(str(a.target))) for a in conquests(events[start:])]
    return [{"source": s, "target": t, "kind": "past"} for s, t in dict.fromkeys(ways)]


def log(table: Table) -> list[dict[str, Any]]:
    game = table.game
    first = game.turns - LOGGED_TURNS + 1
    turns = turns_in(game.history[_since(game.history, first) :])
    for turn in turns:
        turn.forfeits = [public(forfeit) for forfeit in turn.forfeits]
    return [
        {"turn": turn.number, "player": turn.player, "text": turn.told(game.players)}
        for turn in turns
    ]
