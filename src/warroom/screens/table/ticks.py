"""The steps of a piece of advice that can be ticked off before any dice are needed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.game.game import Game
from warroom.game.view import View
from warroom.judge.following import Follower
from warroom.judge.turn_plans import TurnPlan
from warroom.plan.attack.result import Plan
from warroom.plan.guard.result import Guard
from warroom.screens import Json
from warroom.screens.game.hints import advised
from warroom.screens.notation import move_data
from warroom.show.words import armies, listed


def own_set(view: View) -> moves.Trade:
    """The best set among the named cards, or else one that is not named."""
    return moves.Trade(view.best_set or ())


def make(game: Game, move: moves.Move) -> Json:
    """Make a move that needs no dice in a copy of the game, and give it as a tick."""
    before = game.at().view()
    game.play(move)
    event = game.history[-1]
    text = advised(event.move, before)
    if isinstance(event.move, moves.Trade):
        cards = listed([card.kind for card in event.move.cards] or ["a set"])
        text = f"Trade {cards} for {armies(game.view().reserve - before.reserve)}."
    return {"text": text, "move": move_data(event, before)}


def _attack(attack: moves.Attack, view: View) -> Json:
    way = {"source": view[attack.source].number, "target": view[attack.target].number}
    move = {"move": "attack", "stop_at": attack.stop_at} | way
    return {"text": advised(attack, view), "move": move}


def _ticks(game: Game, coming: Iterable[moves.Move]) -> list[Json]:
    """As far as the first attack, the end of the turn, or a move that hangs on an unknown card."""
    ticks, turn = list[Json](), game.turns
    with suppress(IllegalMoveError):
        for move in coming:
            if isinstance(move, moves.Attack):
                return [*ticks, _attack(move, game.view())]
            ticks.append(make(game, move))
            if game.over or game.turns != turn:
                break
    return ticks


def of_turn(game: Game, turn: TurnPlan) -> list[Json]:
    trial, game = game.view().sample(0), game.at()
    follower = Follower(trial)
    if not follower.follow(turn):
        follower.end_turn()
    # The trial has dealt itself the cards that are not named, and those cannot be laid down.
    coming = (
        own_set(game.view()) if isinstance(event.move, moves.Trade) else event.move
        for event in trial.history
    )
    return _ticks(game, coming)


def _planned(plan: Plan, view: View) -> Iterator[moves.Move]:
    """The attack is the first of the steps shown, since a player at a table follows those."""
    while (move := plan.next_move(view)) and not isinstance(move, moves.Attack):
        yield move
    for step in plan.steps:
        source, target = view[step.source], view[step.target]
        if (source, target) in view.attacks and source.armies > (step.stop_at or 1):
            yield moves.Attack(step.source, step.target, step.stop_at or 1, once=step.soften)
    if move:
        yield move


def of_plan(game: Game, plan: Plan) -> list[Json]:
    game = game.at()
    return _ticks(game, _planned(plan, game.view()))


def of_guard(game: Game, guard: Guard) -> list[Json]:
    """A guard's chance is for the board that it leaves, so it ends the turn with no attack."""
    placing: list[moves.Move] = [moves.Place(*each) for each in guard.placement.items()]
    if not placing and game.view().phase == "reinforce":
        placing = [moves.Pass()]
    return _ticks(game.at(), [*placing, *guard.fortify, moves.EndTurn()])
