"""One game between bots, under the hang limit."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from warroom.arena.entrants import (
    Entrant,
    StuckHereError,
    as_list,
    enter,
    keeping_shared_generators,
    packed,
    seed_shared_generators,
)
from warroom.arena.guard import HANG_LIMIT, HangLimit, read_hang_limit, run_guarded
from warroom.arena.table import Doomed, Setup, doom, escaped
from warroom.bots.loading import BotLike, built_in_name
from warroom.errors import InputError
from warroom.game.faults import Fault
from warroom.game.game import Game, replayed
from warroom.game.seats import LONGEST_NAME
from warroom.maps.loading import MapLike
from warroom.reading import Count, FilePath, quote
from warroom.rules.loading import RulesLike

if TYPE_CHECKING:
    from warroom.arena.child import Child


def play_game(
    bots: Iterable[BotLike] = (),
    *,
    rules: RulesLike = None,
    map: MapLike = None,
    seed: Count | None = None,
    save: FilePath | None = None,
    resume: FilePath | None = None,
    hang_limit: HangLimit = HANG_LIMIT,
) -> Game:
    """Play one game to its end, with 2 to 10 `bots` seated in the order given.

    `save` writes the record move by move. `resume` plays on from a record, which changes only if
    it is also `save`; with no `bots`, its players must all be named after built-in ones.

    A bot of your own forfeits if one decision takes longer than `hang_limit` seconds (`None` for
    no limit). Files play in another process, which can always be stopped. If any bot is given as
    a class of yours, the game plays in this one, where a hang inside C code cannot be.
    """
    limit = read_hang_limit(hang_limit)
    game, entrants = set_up(bots, rules, map, seed, resume)
    apart = all(entrant.nameable for entrant in entrants)
    return finish(game, entrants, limit, save, apart=apart)


def set_up(
    bots: Iterable[BotLike],
    rules: RulesLike,
    map: MapLike,
    seed: Count | None,
    resume: FilePath | None,
) -> tuple[Game, list[Entrant]]:
    specs = as_list(bots)
    if resume is None:
        entrants = enter(specs)
        return new_game(entrants, rules, map, seed), entrants
    for flag, value in (("rules", rules), ("map", map), ("seed", seed)):
        if value is not None:
            raise InputError(f"A saved game has its own {flag}. Leave out --{flag} with --resume.")
    game = Game.load(resume)
    if not specs and game.over:
        return game, []
    for name in () if specs else game.players:
        # A record may come from anyone, so it must never decide which code runs.
        if built_in_name(name) is None:
            raise InputError(
                f"The saved game's player {quote(name)} is not a built-in bot. Name a bot for "
                f"each of its {len(game.players)} seats, in order."
            )
    if specs and len(specs) != len(game.players):
        raise InputError(
            f"The saved game has {len(game.players)} seats, not {len(specs)}. Name a bot for "
            "each, in order."
        )
    return game, enter(specs or game.players)


def new_game(seated: list[Entrant], rules: RulesLike, map: MapLike, seed: Count | None) -> Game:
    return Game([bot.name[-LONGEST_NAME:] for bot in seated], rules=rules, map=map, seed=seed)


def finish(
    game: Game, seated: list[Entrant], limit: float | None, save: FilePath | None, *, apart: bool
) -> Game:
    """The game played out. `apart` allows another process for that, and so gives a new object."""
    trusted = all(entrant.built_in for entrant in seated)
    if apart and limit and not trusted:
        try:
            travelling = [packed(entrant) for entrant in seated]
        except StuckHereError:
            pass
        else:
            return _apart(game, Setup(travelling, game.map, game.rules, game.seed, limit), save)
    bots = [entrant.load(timed=limit is not None) for entrant in seated]
    if save is not None:
        game.save(save)
    with ExitStack() as stack:
        if not trusted:
            stack.enter_context(keeping_shared_generators())
            seed_shared_generators(game.seed)
        if not game.over:
            run_guarded(game, bots, hang_limit=limit)
    return game


def _apart(start: Game, setup: Setup, save: FilePath | None) -> Game:
    from warroom.arena.worker import Death, Worker

    doomed: Doomed = {}
    with closing(Worker(setup, single=True)) as worker:
        while isinstance(answer := worker.ask(_in_child, start.record(), save, doomed), Death):
            if answer.seat >= 0:
                doom(doomed, answer.seat, answer.move, (answer.reason, answer.traceback))
    record, faults = answer
    game = replayed(record)
    game._referee.faults += faults
    return game


def _in_child(
    child: "Child", record: str, save: FilePath | None, doomed: Doomed
) -> tuple[str, tuple[Fault, ...]]:
    from warroom.arena.slate import GAME

    child.slate.marks[GAME] = 0
    while True:
        game = replayed(record)
        if save is not None:
            game.save(save)
        child.referee = game._referee
        child.referee.pulse, child.referee.doomed = child.slate.pulse, doomed
        seed_shared_generators(game.seed)
        game.run(child.bots)
        if not escaped(doomed, game.faults):
            return game.record(), game.faults
