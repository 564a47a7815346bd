"""What has just happened: the last dice, the bots' conquests, a person's losses, and the log.

Everyone at the screen reads these, so each is told from the screen's `view`, as `fog` gives it.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import dropwhile, takewhile
from random import Random
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from warroom.dice import faces
from warroom.dice.hands import Hand
from warroom.dice.matchup import Matchup, matchup
from warroom.game import moves
from warroom.game.arrows import arrows_in_sight
from warroom.game.history import Event, History
from warroom.game.position import Position
from warroom.game.positions.players import labels_of
from warroom.game.seen_history import HIDDEN
from warroom.game.story import TurnStory, attacked_in, turns_in
from warroom.game.view import View
from warroom.judge.luck import dice_between, dice_for, is_balanced_blitz
from warroom.match.match import Match
from warroom.screens import Json
from warroom.show.words import listed

LOGGED_TURNS = 40
MOST_NAMED = 5
"""The log counts the territories that bots lost in a turn, if they are more than this."""


def _since(events: Sequence[Event], turn: int) -> list[Event]:
    """The events of that turn and of later ones."""
    return [*takewhile(lambda event: event.turn >= turn, reversed(events))][::-1]


def _since_attack(view: View) -> list[Event]:
    """The events from the turn's latest `Attack` on, or else all of the turn's."""
    found, turn = [], view.turn
    for event in reversed(view.history if turn else ()):
        if event.turn != turn:
            break
        found.append(event)
        if isinstance(event.move, moves.Attack):
            break
    return found[::-1]


def _before_last(match: Match, view: View, is_wanted: Callable[[Event], bool]) -> Position:
    """The true position before the last such event that the screen saw, or else the first one."""
    step = match.steps
    while step and not ((event := view._as_seen(step)) and is_wanted(event)):
        step = step.first(len(step) - 1)
    return match.game.at(max(len(step) - 1, 0)).position()


def _dice_along(match: Match, view: View, way: tuple[str, str]) -> Matchup:
    """The dice with which the latest attack along a way began."""

    def is_that_attack(event: Event) -> bool:
        move = event.move
        return isinstance(move, moves.Attack) and (move.source, move.target) == way

    if not view._engine().board.has_modifiers:
        return matchup(view.rules, (), ())
    return dice_between(_before_last(match, view, is_that_attack), *map(view.map.find, way))


def _face_chooser(view: View, way: tuple[str, str], rolls_back: int = 0) -> Random:
    """What picks the faces that are shown for the next roll along a way, or for an earlier one.

    Its seed is what both sides know, so every screen shows the same dice and none tells a secret.
    """
    events = _since(view.history, view.turn)
    rolled = sum(len(event.rolls) for event in events if event.battle == way)
    return Random(f"{view.turn} {way} {rolled - rolls_back}")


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
    source, target = view.battle
    dice = dice_between(position, source.number, target.number)
    chooser = _face_chooser(screen, (source.name, target.name))
    return faces.shown(dice, position.pending_roll.attack_dice, view.roll, chooser)


def battle(match: Match, view: View) -> dict[str, Any] | None:
    """This turn's latest attack, once a roll of it is complete.

    A balanced blitz has no dice, and of real dice only the losses are known.
    """
    game, events = match.game, _since_attack(view)
    rolls = [roll for event in events for roll in event.rolls]
    if not rolls or not events[0].battle or HIDDEN in events[0].battle:
        return None
    source, target = map(game.map.find, events[0].battle)
    dice = _dice_along(match, view, events[0].battle)
    blitz = is_balanced_blitz(events[0].move, game.rules, dice)
    last = dice_for(dice, rolls)[-1], rolls[-1], _face_chooser(view, events[0].battle, rolls_back=1)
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
    game, history = match.game, view.history
    if not history or not view.turn:
        return []
    seats = match.people if match.you is None else range(len(game.players))
    people = [seat for seat in seats if view.players[seat].alive]
    earliest = history[-1].turn - (len(game.players) if people else 0)

    def is_since(event: Event) -> bool:
        is_persons = event.player in people and not isinstance(event.move, moves.Defend)
        return event.turn >= earliest and not is_persons

    events = [*takewhile(is_since, reversed(history))][::-1]
    # Defences at the start answer a person's own attack.
    later = dropwhile(lambda event: isinstance(event.move, moves.Defend), events)
    ways = dict.fromkeys(event.battle for event in later if event.took)
    return arrows_in_sight(game.map, ways, "past")


def card_bonus(match: Match, view: View) -> dict[str, int] | None:
    """The armies that the last move, if it was a trade, put on a pictured territory."""
    events = view.history
    if not events or not isinstance(events[-1].move, moves.Trade):
        return None
    before = _before_last(match, view, lambda event: isinstance(event.move, moves.Trade)).armies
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


def _lines(match: Match, events: Iterable[Event]) -> list[Json]:
    return [
        {"turn": turn.number, "player": turn.player, "text": _in_brief(match, turn)}
        for turn in turns_in(events)
    ]


class _PastLog(NamedTuple):
    """The `lines` of the turns that a history had finished, as they are told to one `reader`."""

    reader: tuple[object, ...]
    reached: History
    lines: list[Json]


_past_logs: WeakKeyDictionary[Match, _PastLog] = WeakKeyDictionary()


def _past_lines(match: Match, view: View) -> list[Json]:
    """A finished turn is put into words once, and not again after every later move."""
    game = match.game
    reader, reached = (view.me, game.over, _names(match)), match.steps.up_to_turn(game.turns)
    first = game.turns - LOGGED_TURNS + 1
    kept, lines = _past_logs.get(match), []
    if kept and kept.reader == reader and reached.first(len(kept.reached)) is kept.reached:
        if reached is kept.reached:
            return kept.lines
        lines = [line for line in kept.lines if line["turn"] >= first]
        first = max(first, kept.reached.turn)
    lines += _lines(match, (e for e in _since(view.history, first) if e.turn < game.turns))
    _past_logs[match] = _PastLog(reader, reached, lines)
    return lines


def log(match: Match, view: View) -> list[Json]:
    return [*_past_lines(match, view), *_lines(match, _since(view.history, view.turn))]
