"""A user's own turn, read from words and checked before it is priced."""

from collections.abc import Sequence

from warroom.errors import IllegalMoveError, InputError, LimitError
from warroom.game.game import Game
from warroom.game.moves import EndTurn, Fortify, Place
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.judge.teams import are_allies
from warroom.judge.turn_plans import Conquer, MoveIn, Order, PlayOn, TurnPlan, in_words, read_plan
from warroom.reading import blaming, quote

MOST_TRIES = 8


def read_tries(tries: Sequence[str] | str, view: View) -> list[TurnPlan]:
    texts = [tries] if isinstance(tries, str) else tries
    with blaming(argument="tries"):
        if not isinstance(texts, list | tuple) or not all(isinstance(t, str) for t in texts):
            raise InputError(f"The turns to try are a list of texts, not {quote(tries)}.")
        if len(texts) > MOST_TRIES:
            raise LimitError(
                f"There are {len(texts):,} turns to try, past the limit of {MOST_TRIES}."
            )
        plans = [read_plan(text, view) for text in texts]
        for plan in plans:
            _check(plan, view)
    return plans


def _check(plan: TurnPlan, view: View) -> None:
    """Refuse a plan that no dice could make legal, so that a slip is not priced as a quiet turn.

    The orders before the first attack must be legal as they stand. Later ones are checked as if
    every attack succeeded without loss.
    """
    game = view.sample(0)
    first = next(
        (n for n, order in enumerate(plan) if isinstance(order, Conquer | PlayOn)), len(plan)
    )
    for order in plan[:first]:
        if game.over:
            return
        with blaming(_named(order)):
            if game.turns != view.turn:
                raise IllegalMoveError("The turn is over by then.")
            game.play(in_words((order,)))
    if game.over or plan[first : first + 1] == (PlayOn(),):
        return
    if first < len(plan):
        _check_attacks(plan[first:], game, view.turn)
    elif game.turns == view.turn:
        game.play(EndTurn())


def _named(order: Order) -> str:
    return quote(in_words((order,)).partition(";")[0])


def _check_attacks(plan: TurnPlan, game: Game, turn: int) -> None:
    view = game.view()
    assert isinstance(plan[0], Conquer)
    with blaming(_named(plan[0])):
        if game.turns != turn:
            raise IllegalMoveError("The turn is over by then.")
        game.at().play(plan[0].attack)
    held, fortified = set(view.mine), 0
    dug_in = held - {view.territories[t] for t in view.position().taken}
    for order in plan:
        with blaming(_named(order)):
            match order:
                case Conquer(attack):
                    source, target = view[attack.source], view[attack.target]
                    _expect_held(held, source)
                    if fortified:
                        raise IllegalMoveError("No attack may follow the fortifying.")
                    if _is_ours(view, target) or target not in source.neighbours:
                        raise IllegalMoveError(f"{source} cannot attack {target}.")
                    if view.rules.game.trench and source not in dug_in:
                        raise IllegalMoveError(
                            f"{source} is taken in this turn, so cannot attack yet."
                        )
                    held.add(target)
                case Place(territory):
                    if not (view.rules.game.place_on_teammate and _is_ours(view, view[territory])):
                        _expect_held(held, view[territory])
                    if not any(held >= set(rival.territories) for rival in view.rivals):
                        raise IllegalMoveError("Armies are placed before the attacks.")
                case Fortify(source_name, target_name):
                    fortified += 1
                    _check_fortifying(view, held, view[source_name], view[target_name], fortified)
                case MoveIn():
                    raise IllegalMoveError("A move-in must follow its attack.")


def _is_ours(view: View, territory: Territory) -> bool:
    return are_allies(view, view.me, territory.owner)


def _expect_held(held: set[Territory], territory: Territory) -> None:
    if territory not in held:
        raise IllegalMoveError(f"{territory} is not yours, and no earlier attack takes it.")


def _check_fortifying(
    view: View, held: set[Territory], source: Territory, target: Territory, number: int
) -> None:
    rules = view.rules.game
    _expect_held(held, source)
    if not _is_ours(view, target):
        _expect_held(held, target)
    if rules.fortify == "none" or number > rules.fortify_moves:
        raise IllegalMoveError("These rules allow no more fortifying.")
    reached = [source]
    for here in reached:
        if here == source or (rules.fortify == "connected" and here in held):
            friendly = [t for t in here.neighbours if t in held or _is_ours(view, t)]
            reached += [t for t in friendly if t not in reached]
    if target not in reached[1:]:
        raise IllegalMoveError(f"These rules let no armies move from {source} to {target}.")
