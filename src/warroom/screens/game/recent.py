"""What has just happened: the last dice, the bots' conquests, a person's losses, and the log.

Everyone at the screen reads these, so each is told from the screen's `view`, as `fog` gives it.
"""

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
from warroom.game.positions.players import labels_of
from warroom.game.seen_history import HIDDEN
from warroom.game.story import TurnStory, attacked_in, turns_in
from warroom.game.view import View
from warroom.judge.luck import dice_between, dice_for, is_balanced_blitz
from warroom.match.match import Match
from warroom.screens.arrows import arrows_in_sight
from warroom.show.words import listed

LOGGED_TURNS = 40
MOST_NAMED = 5
"""The log counts the territories that bots lost in a turn, if they are more than this."""


def _since(events: Sequence[Event], turn: int) -> int:
    """The place of the first event in that turn or a later one."""
    return bisect_left(events, turn, key=lambda event: event.turn)


def _since_attack(events: Sequence[Event], turn: int) -> Sequence[Event]:
    """The events from the turn's latest `Attack` on, or else all of the turn's."""
    first = _since(events, turn)
    places = range(len(events) - 1, first, -1)
    return events[next((n for n in places if isinstance(events[n].move, moves.Attack)), first) :]


def _dice_and_seed(match: Match, view: View, way: tuple[str, str]) -> tuple[Matchup, str]:
    """The dice of the latest attack along a way, and the seed for the faces that are shown.

    The seed is the board that the screen had before the attack: no secret, and the same in any
    copy of the game.
    """
    game = match.game
    attacks = (
        count
        for count, event in enumerate(reversed(game.history), 1)
        if isinstance(event.move, moves.Attack) and (event.move.source, event.move.target) == way
    )
    later = next(attacks, len(game.history))  # a game from a position may begin in mid-battle
    then = game.at(len(game.history) - later)
    seen = (then.public_view() if view.me is None else then.view(view.me)).position()
    return dice_between(then.position(), *map(game.map.find, way)), f"{seen.owners} {seen.armies}"


def _faces(dice: Matchup, roll: moves.Rolled, random: Random) -> tuple[Hand, Hand]:
    losses = roll.attacker_loses, roll.defender_loses
    if not roll.picked:
        return faces.faces(dice, roll.attack_dice, roll.defence_dice, losses, random)
    seen = dice.seen(roll.attack_dice, roll.defence_dice)[roll.hand].hand
    attack = faces.shown(dice, roll.attack_dice, seen, random)
    return attack, faces.answer(dice, attack, roll.picked, losses, random)


def roll_to_answer(match: Match, screen: View) -> Hand:
    """The attacker's dice, while the defender picks. `battle` then shows the same ones."""
    view = match.game.view()
    position = view.position()
    assert view.battle and position.pending_roll
    rolled = sum(len(event.rolls) for event in _since_attack(screen.history, screen.turn))
    source, target = view.battle
    _, seed = _dice_and_seed(match, screen, (source.name, target.name))
    dice = dice_between(position, source.number, target.number)
    return faces.shown(
        dice, position.pending_roll.attack_dice, view.roll, Random(f"{seed} {rolled}")
    )


def battle(match: Match, view: View) -> dict[str, Any] | None:
    """This turn's latest attack, once a roll of it is complete.

    A balanced blitz has no dice, and of real dice only the losses are known.
    """
    game, events = match.game, _since_attack(view.history, view.turn)
    rolls = [roll for event in events for roll in event.rolls]
    if not rolls or not events[0].battle or HIDDEN in events[0].battle:
        return None
    source, target = map(game.map.find, events[0].battle)
    dice, seed = _dice_and_seed(match, view, events[0].battle)
    blitz = is_balanced_blitz(events[0].move, game.rules, dice)
    last = dice_for(dice, rolls)[-1], rolls[-1], Random(f"{seed} {len(rolls) - 1}")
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
    }


def arrows(match: Match, view: View) -> list[dict[str, Any]]:
    """Conquests since a person's last move, other than a defence, or else in the last turn."""
    game, events = match.game, view.history
    if not events:
        return []
    seats = match.people if match.you is None else range(len(game.players))
    people = [seat for seat in seats if view.players[seat].alive]
    start = _since(events, events[-1].turn - (len(game.players) if people else 0))
    for place in range(len(events) - 1, start - 1, -1):
        if events[place].player in people and not isinstance(events[place].move, moves.Defend):
            start = place + 1
            break
    # Defences at the start answer a person's own attack.
    later = dropwhile(lambda event: isinstance(event.move, moves.Defend), events[start:])
    ways = dict.fromkeys(event.battle for event in later if event.took)
    return arrows_in_sight(game.map, ways, "past")


def card_bonus(match: Match, view: View) -> dict[str, int] | None:
    """The armies that the last move, if it was a trade, put on a pictured territory."""
    game, events = match.game, match.game.history
    if not events or not isinstance(events[-1].move, moves.Trade):
        return None
    before = game.at(len(events) - 1).position().armies
    for was, now in zip(before, view.territories, strict=True):
        if now.visible and now.armies > was:
            return {"territory": now.number, "armies": now.armies - was}
    return None


def _suffered(view: View, seat: int) -> list[Event]:
    """The attacks on a seat since it last rolled or ended a turn, a round back at most."""
    found = []
    for event in reversed(view.history):
        acted = isinstance(event.move, moves.Attack | moves.Fortify | moves.EndTurn)
        if (acted and event.player == seat) or event.turn < max(view.turn - len(view.players), 1):
            break
        if seat in (event.defender, event.eliminated, *(was for _, was, _ in attacked_in(event))):
            found.append(event)
    return found[::-1]


def _names(match: Match) -> tuple[str, ...]:
    """The players as the object of a sentence, where a person who plays alone is "you"."""
    people = match.people
    return tuple(
        "you" if people == [s] else name for s, name in enumerate(labels_of(match.game.players))
    )


def _capital_lost(position: Position, seat: int, turn: TurnStory, name: str) -> str:
    capital = position.capitals[seat] if position.capitals else None
    if capital is None or (land := position.map.territories[capital]) not in turn.taken:
        return ""
    return f"; {land} was " + ("your capital" if name == "you" else f"the capital of {name}")


def news(match: Match, view: View) -> dict[str, Any]:
    """What others have done to the people. In a person's turn, only to them and to any put out."""
    game, people = match.game, match.people
    names = _names(match)
    theirs = game.mover in people and not game.over
    told = [seat for seat in people if not theirs or seat == game.mover]
    told += [seat for seat in people if seat not in told and not view.players[seat].alive]
    lines = []
    labels: dict[str, str] = {}
    ways: dict[tuple[str, str] | None, None] = {}
    for seat in told:
        events = _suffered(view, seat)
        ways |= dict.fromkeys(event.battle for event in events)
        for turn in turns_in(events):
            if not (theirs and turn.number == game.turns) and (text := turn.told(names)):
                text += _capital_lost(view.position(), seat, turn, names[seat])
                lines.append({"player": turn.player, "text": text})
                labels |= dict.fromkeys(turn.held, "held") | dict.fromkeys(turn.taken, "lost")
    return {
        "lines": lines,
        "labels": {game.map.find(name): label for name, label in labels.items()},
        "arrows": arrows_in_sight(
            game.map, (way for way in ways if way and way[1] in labels), "attack"
        ),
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


def log(match: Match, view: View) -> list[dict[str, Any]]:
    events = view.history
    turns = turns_in(events[_since(events, match.game.turns - LOGGED_TURNS + 1) :])
    return [
        {"turn": turn.number, "player": turn.player, "text": _in_brief(match, turn)}
        for turn in turns
    ]
