"""Who is winning, and the best few turns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import fsum
from statistics import fmean

from warroom.bots.marshal.bot import Marshal
from warroom.errors import InputError
from warroom.formats.loading import PositionLike, load_position
from warroom.game.game import Game
from warroom.game.moves import Capital, Claim, Place
from warroom.game.position import Position
from warroom.game.positions.telling import assumptions
from warroom.judge import chances, limits, telling
from warroom.judge.choosing import Choice, choose, price_alone
from warroom.judge.estimator import Chances
from warroom.judge.look_ahead import mean_chances
from warroom.judge.pricing import Contender, gap_noise
from warroom.judge.reasons import Reasoner
from warroom.judge.rehearsal import step_figures
from warroom.judge.results import AnalysedTurn, Analysis, PlayerChance
from warroom.judge.samples import Samples, knows_hand, knows_mission
from warroom.judge.teams import teams_at
from warroom.judge.telling import TurnStep
from warroom.judge.threats import threats_in
from warroom.judge.tries import read_tries
from warroom.judge.turn_plans import TurnPlan, in_words
from warroom.pace import Progress
from warroom.plan.fills import fog_note, in_clear, known_to
from warroom.reading import Count, blaming

_SHOWN = 4
_DEALS = 50
_STEP_RUNS = 24


def told(turn: Contender, choice: Choice, names: Sequence[str]) -> tuple[str, tuple[TurnStep, ...]]:
    """One of the turns chosen, in a sentence and in steps."""
    ahead, rehearsal = choice.ahead, turn.rehearsal
    seat, baseline = ahead.view.me, choice.if_nothing_is_done
    before = [trial.chances for trial in baseline] or ahead.if_stopping()
    figures = step_figures(turn.plan, ahead, min(_STEP_RUNS, len(rehearsal.runs)))
    steps = telling.steps(rehearsal, figures, turn.win - fmean(row[seat] for row in before), names)
    return telling.summary(rehearsal, steps, names), steps


def _analysed(choice: Choice, names: Sequence[str]) -> tuple[AnalysedTurn, ...]:
    best, seat = choice.turns[0], choice.ahead.view.me
    reasoner, turns = Reasoner(choice.turns, choice.if_nothing_is_done, names), []
    for turn in choice.turns:
        summary, steps = told(turn, choice, names)
        turns.append(
            AnalysedTurn(
                summary=summary,
                win=turn.win,
                noise=turn.noise,
                close=best.win - turn.win <= gap_noise(best, turn),
                success=turn.rehearsal.success,
                steps=steps,
                tried=turn.tried,
                reasons=reasoner.reasons(turn),
                threats=threats_in(turn.trials, names, seat),
                words=in_words(turn.plan),
            )
        )
    return tuple(turns)


def _chances_after(turn: Contender, choice: Choice) -> Chances:
    """The player's side has the turn's price, and the rivals share the rest as in its trials."""
    ahead, view = choice.ahead, choice.ahead.view
    team_size, team = view.rules.game.team_size, view.players[view.me].team
    if turn.trials:
        shares = list(mean_chances(turn.trials, team_size))
    else:
        guesses = [ahead.estimator.now(run.view) for run in turn.rehearsal.runs]
        shares = [fmean(column) for column in zip(*guesses, strict=True)]
    ours = [player.team == team for player in view.players]
    shares = [share * (not is_ours) for share, is_ours in zip(shares, ours, strict=True)]
    if not fsum(shares):
        rivals = {rival.team for rival in view.rivals}
        shares = [float(player.team in rivals) for player in view.players]
    rest = team_size * (1 - turn.win) / (fsum(shares) or 1)
    return tuple(turn.win if ours[n] else rest * share for n, share in enumerate(shares))


def _set_up_move(game: Game) -> AnalysedTurn:
    """Marshal's next move. The network is too rough in set-up to rank several."""
    view = game.view()
    before = chances.first_guess(Samples(view))
    made = game.run(Marshal, until=lambda _: True).history[-1].move
    assert isinstance(made, Claim | Place | Capital)
    after = chances.first_guess(Samples(view))
    target, armies = str(made.territory), getattr(made, "armies", isinstance(made, Claim) + 0)
    text = {
        Claim: f"Claim {target}.",
        Place: f"Place {armies:,} on {target}.",
        Capital: f"Make {target} the capital.",
    }[type(made)]
    gain = after[view.me] - before[view.me]
    step = TurnStep(type(made).__name__.lower(), None, target, armies, None, gain, text)
    return AnalysedTurn(text, after[view.me], 0.0, True, 1.0, (step,))


def _game_for(position: Position, seat: int, guesses: list[str]) -> Game:
    """A game in which the seat is to move, and has no mission or set that was only guessed.

    In fog it stands on the seat's best guess, in the clear.
    """
    name, known = position.labels[seat], chances.playable(position, seat)
    if position.to_move not in (None, seat):
        guesses.append(f"It is not the turn of {name}, so it is judged as if that began now.")
    with blaming(argument="player"):
        known = in_clear(load_position(known, to_move=seat))
        if known.rules.game.has_missions and not knows_mission(known, seat):
            guesses.append(f"The mission of {name} is not known, so the turns play for conquest.")
            plain = replace(known.rules.game, missions=False, assassin=False)
            rules = replace(known.rules, game=plain)
            known = replace(known, rules=rules, missions=(), eliminated_by=())
        game = known.game(seed=0)
    if not knows_hand(known, seat) and game.view(seat).best_set:
        deals = (known.game(seed=seed) for seed in range(1, _DEALS))
        game = next((deal for deal in deals if not deal.view(seat).best_set), game)
    if not knows_hand(known, seat) and known.cards[seat] >= 3:
        held = "a set" if game.view(seat).best_set else "no set"
        guesses.append(f"The cards of {name} are not known, and are taken to hold {held}.")
    return game


def analyse(
    position: PositionLike,
    player: Count | None = None,
    *,
    effort: float | str = 1,
    tries: Sequence[str] = (),
    progress: Progress | None = None,
) -> Analysis:
    """Each player's chance to win, the rivals' threats, and the best few turns for `player`.

    `position` is anything that `load_position` takes. `player` is by default a view's own seat,
    or else the mover, and the answer uses only what that player may see. With no player and no
    mover, there are chances but no turns.

    In fog the turns are found on the player's best guess. Each is then priced as it stands, over
    what the fog may hide, and its `noise` allows for that.

    Each turn is played out through the rivals' replies, with the same dice for all. `tries` are up
    to 8 turns of your own to price beside them, such as `"place 8 on Siam; attack India from
    Siam; move in all"`. An `effort` of 1 takes about two seconds. More, up to 100, searches wider
    and has less noise, and 0 takes the network's first guess. `progress` is told how much is done,
    and of how much.

    Input that cannot be used raises `InputError`, and more than 100,000 armies `LimitError`.
    """
    work = limits.read_effort(effort)

    def choosing(samples: Samples) -> Choice:
        return choose(samples, work, _SHOWN, read_tries(tries, samples.guess), progress)

    return _analysis(position, player, work, choosing, bool(tries))


def analyse_rest(position: Position, seat: int, rest: TurnPlan, effort: float) -> Analysis:
    """As `analyse`, but its only turn is the `rest` of one that the seat is playing."""
    return _analysis(position, seat, effort, lambda start: price_alone(start, effort, rest), False)


def _analysis(
    position: PositionLike,
    player: Count | None,
    work: float,
    choosing: Callable[[Samples], Choice],
    has_tries: bool,
) -> Analysis:
    board = load_position(position)
    seat = chances.viewer(position, board, player)
    seat = board.to_move if seat is None else seat
    if board.rules.game.has_fog:
        board = known_to(board, seat)
    warnings = [*chances.weaknesses(board)]
    guesses = [f"Assumed: {guess}." for guess in assumptions(board)]
    game = None
    if board.phase == "over":
        warnings, guesses = [], []
    elif seat is None:
        warnings.insert(0, "Say whose turn it is to see the best turns, and surer chances.")
    elif seat not in board.owners and board.phase != "claim":
        problem = f"{board.labels[seat]} holds no territory, so has no turn."
        raise InputError(problem, argument="player")
    else:
        game = _game_for(board, seat, guesses)
    if game and game.turns and not game.over:
        limits.check_size(game.position())
        samples = Samples(game.view(seat), chances.playable(board, seat))
        found = _best_turns(choosing(samples), board.labels)
    elif has_tries:
        problem = (
            "There is no turn to try: the game is over or in set-up, or the mover is not known."
        )
        raise InputError(problem, argument="tries", see_also=("player",))
    else:
        found = _without_a_turn(board, seat, game, work)
    caveats = (*board.caveats, *fog_note(board), *chances.left_out(board), *guesses)
    found = replace(found, teams=teams_at(board.rules, len(board.labels)), _position=board)
    return replace(found, warnings=(*warnings, *guesses), caveats=caveats, first_guess=not work)


def _best_turns(choice: Choice, names: Sequence[str]) -> Analysis:
    best, view = choice.turns[0], choice.ahead.view
    return Analysis(
        players=tuple(map(PlayerChance, names, _chances_after(best, choice))),
        player=view.me,
        turns=_analysed(choice, names),
        trials=len(best.trials or best.rehearsal.runs),
        warnings=(),
        threats=threats_in(choice.if_nothing_is_done, names, view.me),
    )


def _without_a_turn(
    board: Position, seat: int | None, game: Game | None, effort: float
) -> Analysis:
    if game is None or game.over:
        wins = chances.win_chances(board, seat, effort)
        return Analysis(tuple(map(PlayerChance, board.labels, wins)), None, (), 0, ())
    view = game.view()
    move = _set_up_move(game)
    wins = chances.chances_in(Samples(view, chances.playable(board, seat)), effort)
    players = tuple(map(PlayerChance, board.labels, wins))
    return Analysis(players, seat, (move._replace(win=wins[view.me]),), 0, ())


analyze = analyse
"""Another spelling of `analyse`."""
