"""What has just happened: the last dice, the bots' conquests, a person's losses, and the log."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import dropwhile
from random import Random
from typing import Any

from warroom.dice import faces
from warroom.dice.hands import Hand
from warroom.dice.matchup import Matchup
from warroom.game import moves
from warroom.game.history import Event
from warroom.game.position import Position
from warroom.game.story import TurnStory, attacked_in, turns_in
from warroom.judge.luck import dice_between, dice_for, is_balanced_blitz
from warroom.match.match import Match
from warroom.screens.arrows import arrow
from warroom.show.words import listed

LOGGED_TURNS = 40
MOST_NAMED = 5
"""The log counts the territories that bots lost in a turn, if they are more than this."""


def _events(match: Match) -> Sequence[Event]:
    """Everyone at the screen reads the news, so it is told from what a spectator saw."""
    return match.game.public_view().history


def _since(events: Sequence[Event], turn: int) -> int:
    """The place of the first event in that turn or a later one."""
    return bisect_left(events, turn, key=lambda event: event.turn)


def _battle_start(match: Match) -> int:
    """The place of this turn's latest `Attack`, or else of the turn's first move."""
    events = _events(match)
    first = _since(events, match.game.turns)
    places = range(len(events) - 1, first, -1)
    return next((n for n in places if isinstance(events[n].move, moves.Attack)), first)


def _random(before: Position, roll: int) -> Random:
    """Seeded by the board `before` the attack: no secret, and the same in any copy of the game."""
    return Random(f"{before.owners} {before.armies} {roll}")


def _faces(dice: Matchup, roll: moves.Rolled, random: Random) -> tuple[Hand, Hand]:
    losses = roll.attacker_loses, roll.defender_loses
    if not roll.picked:
        return faces.faces(dice, roll.attack_dice, roll.defence_dice, losses, random)
    seen = dice.seen(roll.attack_dice, roll.defence_dice)[roll.hand].hand
    attack = faces.shown(dice, roll.attack_dice, seen, random)
    return attack, faces.answer(dice, attack, roll.picked, losses, random)


def roll_to_answer(match: Match) -> Hand:
    """The attacker's dice, while the defender picks. `battle` then shows the same ones."""
    game, start = match.game, _battle_start(match)
    view = game.view()
    position = view.position()
    assert view.battle and position.pending_roll
    rolled = sum(len(event.rolls) for event in _events(match)[start:])
    random = _random(game.at(start).public_view().position(), rolled)
    dice = dice_between(position, *[territory.number for territory in view.battle])
    return faces.shown(dice, position.pending_roll.attack_dice, view.roll, random)


def battle(match: Match) -> dict[str, Any] | None:
    """This turn's latest attack, once a roll of it is complete.

    A balanced blitz has no dice, and of real dice only the losses are known.
    """
    game, start = match.game, _battle_start(match)
    events = _events(match)[start:]
    rolls = [roll for event in events for roll in event.rolls]
    if not rolls or not events[0].battle:
        return None
    source, target = map(game.map.find, events[0].battle)
    before = game.at(start).public_view().position()
    dice = dice_between(before, source, target)
    blitz = is_balanced_blitz(events[0].move, game.rules, dice)
    last = dice_for(dice, rolls)[-1], rolls[-1], _random(before, len(rolls) - 1)
    attack, defence = ((), ()) if blitz or game.dice == "real" else _faces(*last)
    return {
        "source": source,
        "target": target,
        "player": game.mover,
        "defender": events[0].defender,
        "attack": attack,
        "defence": defence,
        "blitz": blitz,
        "rolls": len(rolls),
        "lost": sum(roll.attacker_loses for roll in rolls),
        "killed": sum(roll.defender_loses for roll in rolls),
        "took": any(event.took for event in events),
        "move": start + 1,
    }


def arrows(match: Match) -> list[dict[str, Any]]:
    """Conquests since a person's last move, other than a defence, or else in the last turn."""
    game, events = match.game, _events(match)
    if not events:
        return []
    people = [p.seat for p in game.public_view().players if p.alive and match.bots[p.seat] is None]
    start = _since(events, events[-1].turn - (len(game.players) if people else 0))
    for place in range(len(events) - 1, start - 1, -1):
        if events[place].player in people and not isinstance(events[place].move, moves.Defend):
            start = place + 1
            break
    # Defences at the start answer a person's own attack.
    later = dropwhile(lambda event: isinstance(event.move, moves.Defend), events[start:])
    ways = dict.fromkeys(event.battle for event in later if event.took)
    return [arrow(game.map, way, "past") for way in ways if way]


def card_bonus(match: Match) -> dict[str, int] | None:
    """The armies that the last move, if it was a trade, put on a pictured territory."""
    game, events = match.game, _events(match)
    if not events or not isinstance(events[-1].move, moves.Trade):
        return None
    before = game.at(len(events) - 1).public_view().territories
    for was, now in zip(before, game.public_view().territories, strict=True):
        if now.armies > was.armies:
            return {"territory": now.number, "armies": now.armies - was.armies}
    return None


def _suffered(match: Match, seat: int) -> list[Event]:
    """The attacks on a seat since it last rolled or ended a turn, a round back at most."""
    game, found = match.game, []
    for event in reversed(_events(match)):
        acted = isinstance(event.move, moves.Attack | moves.Fortify | moves.EndTurn)
        if (acted and event.player == seat) or event.turn < max(game.turns - len(game.players), 1):
            break
        if seat in (event.defender, event.eliminated, *(was for _, was, _ in attacked_in(event))):
            found.append(event)
    return found[::-1]


def _names(match: Match) -> tuple[str, ...]:
    """The players as the object of a sentence, where a person who plays alone is "you"."""
    people = match.people
    return tuple("you" if people == [s] else name for s, name in enumerate(match.game.players))


def _capital_lost(position: Position, seat: int, turn: TurnStory, name: str) -> str:
    capital = position.capitals[seat] if position.capitals else None
    if capital is None or (land := position.map.territories[capital]) not in turn.taken:
        return ""
    return f"; {land} was " + ("your capital" if name == "you" else f"the capital of {name}")


def news(match: Match) -> dict[str, Any]:
    """What others have done to the people. In a person's turn, only to them and to any put out."""
    game, people, view = match.game, match.people, match.game.public_view()
    names = _names(match)
    theirs = game.mover in people and not game.over
    told = [seat for seat in people if not theirs or seat == game.mover]
    told += [seat for seat in people if seat not in told and not view.players[seat].alive]
    lines = []
    labels: dict[str, str] = {}
    ways: dict[tuple[str, str] | None, None] = {}
    for seat in told:
        events = _suffered(match, seat)
        ways |= dict.fromkeys(event.battle for event in events)
        for turn in turns_in(events):
            if not (theirs and turn.number == game.turns) and (text := turn.told(names)):
                text += _capital_lost(view.position(), seat, turn, names[seat])
                lines.append({"player": turn.player, "text": text})
                labels |= dict.fromkeys(turn.held, "held") | dict.fromkeys(turn.taken, "lost")
    return {
        "lines": lines,
        "labels": {game.map.find(name): label for name, label in labels.items()},
        "arrows": [arrow(game.map, way, "attack") for way in ways if way and way[1] in labels],
    }


def _in_brief(match: Match, turn: TurnStory) -> str:
    """A turn for the log. Every territory that a person lost is named, however many fell."""
    names, people = _names(match), match.people
    bots = [seat for seat in turn.taken.values() if seat is not None and seat not in people]
    if len(bots) > MOST_NAMED:
        # The bots' land is told as one entry, whose holder is all of them together.
        turn.taken = {land: seat for land, seat in turn.taken.items() if seat not in bots}
        turn.taken[f"{len(bots):,} territories"] = len(names)
        names += (listed(names[seat] for seat in dict.fromkeys(bots)),)
    is_past_at_a_table = match.you is not None and turn.number < match.game.turns
    return turn.told(names) or ("took nothing" if is_past_at_a_table else "")


def log(match: Match) -> list[dict[str, Any]]:
    events = _events(match)
    turns = turns_in(events[_since(events, match.game.turns - LOGGED_TURNS + 1) :])
    return [
        {"turn": turn.number, "player": turn.player, "text": _in_brief(match, turn)}
        for turn in turns
    ]
