"""A plan, as the library returns it and the command prints it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, floor
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from warroom.errors import InputError
from warroom.game.arrows import Json, Overlay, arrow, placing_labels
from warroom.game.game import Game
from warroom.game.moves import Move, Occupy, Pass, Place, Trade
from warroom.game.position import Position
from warroom.game.positions.telling import assumptions
from warroom.game.view import View
from warroom.maps.map import Map
from warroom.plan.attack import following
from warroom.plan.attack import trades as telling
from warroom.plan.attack.aims import has_the_land, is_met
from warroom.plan.attack.attempts import Attempt
from warroom.plan.attack.card_states import MOST_WEIGHED
from warroom.plan.attack.goal import PlanGoal, is_whole
from warroom.plan.attack.search import BestPlay
from warroom.plan.attack.steps import AttackStep, Instructions, in_fog, steps_of, to_stand
from warroom.plan.fills import fog_note
from warroom.reading import FilePath
from warroom.show.report import Report, Result
from warroom.show.words import armies, counted, listed, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class EngineCheck(NamedTuple):
    """The share of successes when the engine played a plan, with its 95% interval."""

    share: float
    low: float
    high: float
    trials: int
    seed: int


class Price(NamedTuple):
    """What following a plan comes to. The `interval` and the `trials` are those of a sample."""

    win: float
    lost: float | None
    interval: tuple[float, float] | None = None
    trials: int | None = None


def between(low: float, high: float) -> str:
    """An interval in words, rounded outward so that it never shrinks to a point."""
    ends = floor(low * 10_000) / 10_000, ceil(high * 10_000) / 10_000
    return " to ".join(f"{end:.0%}" if end in (0, 1) else f"{end:.2%}" for end in ends)


def likely(chance: float, low: float | None, high: float | None, digits: int = 2) -> str:
    """A chance that is not certain. Trials that all end alike show no more than their interval."""
    scale = 10 ** (digits + 2)
    if low is not None and chance == 1:
        return f">{floor(low * scale) / scale:.{digits}%}"
    if high is not None and chance == 0:
        return f"<{ceil(high * scale) / scale:.{digits}%}"
    return percent(chance, digits=digits)


@dataclass(frozen=True, repr=False, eq=False)
class Plan(Result):
    """The best way found to reach a goal in one turn. Get one from `plan_attack`."""

    _position: Position
    _player: int
    _goal: PlanGoal
    _attempt: Attempt
    _afresh: Callable[[View], "Plan"]
    _seek_win: Callable[[], "Plan | None"]
    _effort: float = 1.0
    _place: int = 0
    """The armies to place besides those of sets, or that a pending move-in shares out."""
    _conquest: tuple[int, int] | None = None
    """The source and target of a pending move-in."""
    _check: EngineCheck | None = None
    _income: int = 0
    """On a whole board that came with no armies to place, those that a turn would bring."""
    _price_in_fog: Callable[["Plan"], Price] | None = None
    """Set if the search's own figures rest on a guess at what the fog hides."""
    _promised: dict[int, int] = field(default_factory=dict)
    _detours: list["Plan"] = field(default_factory=list)

    @property
    def _found(self) -> BestPlay | None:
        return self._attempt.found

    @cached_property
    def _price(self) -> Price:
        if (found := self._found) is None:
            return Price(1.0, 0.0)
        if self._price_in_fog:
            return self._price_in_fog(self)
        return Price(found.win, found.lost, found.interval, found.trials)

    def _on_best_guess(self) -> "Plan":
        """For a bot, which has no time for trials over the fog."""
        return replace(self, _price_in_fog=None) if self._price_in_fog else self

    @property
    def _goals(self) -> tuple[int, ...]:
        """The territories of others that the goal names, or else those that the plan goes for."""
        owners, (aim, *others) = self._position.owners, self._goal.aims
        named = [t for quota in aim for t in quota.among if owners[t] != self._player]
        if others or any(1 < quota.need < len(quota.among) for quota in aim):
            named = [self._position.map.find(step.target) for step in self.steps]
        return () if self._found is None else tuple(dict.fromkeys(named))

    @property
    def win(self) -> float:
        """The chance that following `next_move` reaches the goal. Exact, unless `low` is set."""
        return self._price.win

    @cached_property
    def game_win(self) -> "Plan | None":
        """A plan to win the game this turn instead, if one has a chance of 1% or more."""
        return self._seek_win()

    @property
    def _offer(self) -> str:
        if (other := self.game_win) is None:
            return ""
        return f"You could win the game instead: {other._chance(digits=1)} to {other._goal.words}."

    def _won_at(self) -> str | None:
        """The conquest among the steps that wins the game while the goal is still open."""
        position = self._position
        known = [win for win in self._goal.wins if not (win.rivals and position.hidden_owners)]
        wins = [aim for win in known for aim in win.aims]
        # The armies that will stand on each territory are not known, so only land is looked at.
        wins = [aim for aim in wins if all(quota.armies == 1 for quota in aim)]
        held = set(self._own)
        for step in self.steps if wins else ():
            if step.move_in is None:
                continue
            held.add(position.map.find(step.target))
            if has_the_land(held, self._goal.aims):
                break
            if has_the_land(held, wins):
                return step.target
        return None

    @property
    def caveats(self) -> tuple[str, ...]:
        """What the answer had to guess or do without."""
        found = list(self._position.caveats)
        found += fog_note(self._position) if self._price_in_fog else []
        if self._income:
            sets = " but those of sets" if self.trades else ""
            found.append(
                f"No armies to place were given, so this plan places none{sets}. At the start of "
                f"a turn, the income would be {self._income:,}."
            )
        found += [f"{note[0].upper()}{note[1:]}." for note in assumptions(self._position)]
        if target := self._won_at():
            found.append(
                f"Taking {target} wins the game before this goal is reached. The chance is that "
                "of playing on."
            )
        return tuple(found)

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no play does better."""
        return self._found is None or self._found.optimal

    @property
    def low(self) -> float | None:
        """The lower end of the 95% interval of `win`, if that was sampled."""
        return self._price.interval[0] if self._price.interval else None

    @property
    def high(self) -> float | None:
        """The upper end of that interval."""
        return self._price.interval[1] if self._price.interval else None

    @property
    def simulated(self) -> float | None:
        """With `simulate`, the share of successes when the engine played the plan."""
        return self._check and self._check.share

    @property
    def placement(self) -> dict[str, int]:
        """The reinforcements for each territory that gets any."""
        return {} if self._conquest else self._placed

    @cached_property
    def _posted(self) -> dict[int, int]:
        posted = dict(self._attempt.topped_up)
        if (found := self._found) is not None:
            for t, n in zip(found.policy.field.problem.territories, found.placed, strict=True):
                posted[t] = posted.get(t, 0) + n
        return {t: n for t, n in posted.items() if n}

    @property
    def _placed(self) -> dict[str, int]:
        return {self._position.map.territories[t]: n for t, n in self._posted.items()}

    @property
    def trades(self) -> tuple[telling.SetTrade, ...]:
        """The sets to trade before placing. Their armies are in `placement`."""
        return telling.opening(self._position, self._attempt.trade_choice)

    @property
    def move_in(self) -> int | None:
        """If the game waits for a move-in, the armies to move in all."""
        if self._conquest is None:
            return None
        target = self._conquest[1]
        more = self._placed.get(self._position.map.territories[target], 0)
        return self._position.armies[target] + more

    @property
    def lost(self) -> float | None:
        """The armies lost on average when the plan succeeds. None if it never did."""
        return self._price.lost

    @property
    def left(self) -> float | None:
        """The armies then left of the stacks that the plan can call on, wherever they stand."""
        found = self._found
        if found is None or self.lost is None:
            return self.lost
        problem = found.policy.field.problem
        cells = zip(problem.own, problem.armies, found.placed, found.ways, strict=True)
        before = sum(n + more for own, n, more, ways in cells if own and ways and n + more > 1)
        gained = sum(capture.trade * capture.armies for capture in self._captures)
        return max(before + gained - self.lost, 0.0)

    @property
    def steps(self) -> tuple[AttackStep, ...]:
        """The attacks in order, for a person to follow. `next_move` also adapts to every roll."""
        return self._steps.steps

    @property
    def steps_win(self) -> float | None:
        """The chance of `steps` followed to the letter, sampled.

        None for a long shot, and where the fog bears on the plan.
        """
        return self._steps.win

    @cached_property
    def _steps(self) -> Instructions:
        if self._found is None:
            return Instructions((), None)
        told, position = steps_of(self._found, self._names, self._effort), self._position
        hidden = {position.map.territories[t] for t in position.hidden_armies}
        steps = tuple([in_fog(step) if step.target in hidden else step for step in told.steps])
        return Instructions(steps, None if self._price_in_fog else told.win)

    @cached_property
    def _captures(self) -> tuple[telling.Capture, ...]:
        return () if self._found is None else telling.captures(self._position, self._found)

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Plan cannot be copied or pickled. Keep its to_dict(), or plan again.")

    @property
    def _names(self) -> list[str]:
        cells = () if self._found is None else self._found.policy.field.problem.territories
        return [self._position.map.territories[t] for t in cells]

    def next_move(self, view: View | Game) -> Move | None:
        """The move to make in a game on the same map, or None once the goal is won or lost.

        It is a `Trade`, a `Place`, an `Attack` or an `Occupy`; or a `Pass`, to keep a set when
        there is nothing to place. If the game has left the plan, the same goal is planned afresh.
        """
        view = view.view() if isinstance(view, Game) else view
        if not isinstance(view, View) or view.map.borders != self._position.map.borders:
            raise InputError("next_move takes a game, or a view of one, on the plan's own map.")
        if view.phase not in ("reinforce", "attack", "occupy") or not view.to_move:
            return None
        if view.must_trade and view.conquered and len(view.hand) > MOST_WEIGHED:
            return Trade(view.best_set or ())
        # A detour that was planned in another game may take land for granted that is not held here.
        held = {t.number for t in view.mine} if self._detours else set()
        for plan in (self, *[plan for plan in self._detours if held.issuperset(plan._own)]):
            with suppress(following.OffPlanError):
                return plan._move(view)
        with suppress(InputError, following.OffPlanError):  # won, or out of reach by now
            self._detours[:] = [self._afresh(view)]
            return self._detours[0]._move(view)
        if view.must_trade and (cards := view.best_set):
            return Trade(cards)
        return Occupy(view.choices[-1]) if view.phase == "occupy" else None

    def _opening(self, view: View) -> Move | None:
        """The next of the trades and placings that come before any attack."""
        position, trade_choice = self._position, self._attempt.trade_choice
        if [t.number for t in view.mine] != self._own:
            return None
        sets = trade_choice.sets if trade_choice else ()
        if trade_choice and view.may_trade:
            left, odd = divmod(len(view.hand) - len(trade_choice.after.hand), 3)
            if odd or not 0 <= left <= len(sets):
                raise following.OffPlanError
            if left:
                return following.trade_of(sets[-left], view)
        if view.must_trade:
            raise following.OffPlanError
        if not view.reserve:
            return Pass()
        bonus, pictured = (
            position.rules.game.pictured_bonus,
            trade_choice.pictured if trade_choice else (),
        )
        wanted = {
            t: position.armies[t] + bonus * pictured.count(t) + n for t, n in self._posted.items()
        }
        move = following.placing(wanted, view)
        if move is None and wanted and view.reserve <= 3 * bonus * len(sets):
            return Place(
                view.territories[max(wanted, key=wanted.__getitem__)]
            )  # a bonus unforeseen
        return move

    @cached_property
    def _own(self) -> list[int]:
        return [t for t, owner in enumerate(self._position.owners) if owner == self._player]

    def _has_wrong_aims(self, view: View) -> bool:
        """Whether the fog has lifted on other owners than those that the goal was read from."""
        if not (self._position.hidden_owners and self._goal.aims_in and view.phase == "attack"):
            return False
        now, goal = view.position(), self._goal
        return goal.afresh(now).to_take(now, view.me) != goal.to_take(now, view.me)

    def _move(self, view: View) -> Move | None:
        if self._conquest and view.phase == "occupy":
            pending = tuple(t.number for t in view.battle or ()) == self._conquest
            if pending and (armies := self.move_in or 0) in view.choices:
                return Occupy(armies)
        if view.phase == "reinforce" and not self._conquest and (move := self._opening(view)):
            return move
        if self._found is None or self._has_wrong_aims(view):
            raise following.OffPlanError
        return following.next_move(self._found, view, self._promised)

    @property
    def assumed(self) -> str:
        """What the answer takes for granted, in words."""
        position, found = self._position, self._found
        notes = [position.rules.describe_dice(), *telling.assumed(position, self._player, found)]
        if position.phase == "defend":
            notes.append("the dice that the defender has yet to answer are thrown again")
        if any(quota.armies > 1 for aim in self._goal.aims for quota in aim):
            notes.append("armies are counted before any fortifying")
        if position.rules.game.has_missions:
            notes.append("no rival's mission ends the game first")
        notes += assumptions(position)
        if not is_whole(position):
            notes.append("territories left out take no part")
        return "; ".join(notes) + "."

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "win": self.win,
            "optimal": self.optimal,
            "low": self.low,
            "high": self.high,
            "goal": [self._position.map.territories[t] for t in self._goals],
            "trades": [trade._asdict() | {"cards": [*trade.cards]} for trade in self.trades],
            "captures": [capture._asdict() for capture in self._captures],
            "placement": self.placement,
            "move_in": self.move_in,
            "steps": [step._asdict() for step in self.steps],
            "steps_win": self.steps_win,
            "lost": self.lost,
            "left": self.left,
        }
        if self._check is not None:
            share, low, high, trials, seed = self._check
            data |= {"simulated": share, "simulated_low": low, "simulated_high": high}
            data |= {"trials": trials, "seed": seed}
        data["game_win"] = None
        if (other := self.game_win) is not None:
            data["game_win"] = {"text": self._offer} | other.to_dict()
        return data | {"caveats": list(self.caveats), "assumed": self.assumed}

    def _verdict(self) -> str:
        price = self._price
        if self.optimal:
            return "No play does better."
        if price.interval is None:
            return "The chance is exact for this plan. A better plan may exist."
        return (
            f"The chance is from {price.trials:,} trials of this plan (95% interval "
            f"{between(*price.interval)}). A better plan may exist."
        )

    def _lines(self) -> list[str]:
        placing = [f"{armies(n)} on {name}" for name, n in self.placement.items()]
        acts = self.steps or self.win == 1
        lines = [trade.text for trade in self.trades if acts]
        lines += [f"Place {listed(placing)}."] if placing and acts else []
        if self._conquest and acts:
            target = self._position.map.territories[self._conquest[1]]
            lines = [f"Move {self.move_in:,} into {target}."]
        lines += telling.woven(self._position, self.steps, self._captures)
        return [f"{number}. {line}" for number, line in enumerate(lines, 1)]

    def _arrows(self, map: Map, kind: str) -> list[Json]:
        """Each attack's arrow has the number of its line. Trading and placing have no arrow."""
        numbered = enumerate(self.steps, len(self._lines()) - len(self.steps) + 1)
        return [arrow(map, (s.source, s.target), kind) | {"label": str(n)} for n, s in numbered]

    def _overlay(self, map: Map) -> Overlay:
        lines = self._lines()
        labels = placing_labels({map.find(name): n for name, n in self.placement.items() if lines})
        return Overlay(self._arrows(map, "plan"), labels, self._headline(), lines)

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the board, with the placement and the numbered attacks.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        return self._position.plot(file, ax=ax, moves=self)

    def _footnote(self) -> str:
        note = "Numbers in brackets are typical."
        if self._found and max(to_stand(self._found.policy.field.problem)) > 1:
            note += (
                " Whatever a step says, leave the armies that are to stand, and risk none of them."
            )
        if self._price_in_fog:
            return f"{note} For the full chance, ask again as the fog lifts."
        literal = self.steps_win
        if literal is None:
            return f"{note} The steps show the likeliest way for it to work."
        note += " If anything is left, go for it with the strongest stack that can reach it."
        if literal < self.win - 0.01:
            note += (
                f" Followed to the letter, the steps give about {percent(literal, digits=0)}; for "
                "the full chance, ask again as the dice fall."
            )
        return note

    def _chance(self, digits: int = 2) -> str:
        if self.optimal and not (self.win and self.steps):
            return percent(self.win, sure=True, digits=digits)
        return likely(self.win, self.low, self.high, 0 if self._price_in_fog else digits)

    def _notes(self) -> list[str]:
        notes = [self._footnote()] if self.steps else []
        if self.steps and self.lost is not None and self.left is not None:
            notes.append(
                f"A success loses {self.lost:,.1f} armies on average, and leaves {self.left:,.1f} "
                f"of {round(self.left + self.lost):,}."
            )
        notes.append(self._verdict())
        if self._check is not None:
            share, low, high, trials, seed = self._check
            notes.append(
                f"Played {counted(trials, 'time')} in the engine: {percent(share, sure=True)} "
                f"({between(low, high)}; seed {seed})."
            )
        return notes

    @property
    def _is_idle(self) -> bool:
        return is_met(self._position, self._player, self._goal.aims) and not self._posted

    def _headline(self) -> str:
        who = self._position.labels[self._player]
        if self._is_idle:
            return f"{who}: nothing to do, as the goal to {self._goal.words} is met already"
        return f"{who}: {self._chance()} to {self._goal.words}"

    def _report(self) -> Report:
        offer = [self._offer] if self._offer else []
        if self._is_idle:
            return Report(self._headline(), offer, self.assumed)
        blocks = [*telling.unknown_cards(self._position, self._player), *offer]
        blocks.append("\n".join(self._lines()) or "No attack has a fair chance.")
        return Report(self._headline(), [*blocks, "\n".join(self._notes())], self.assumed)


def land_of(plan: Plan | None) -> frozenset[int]:
    """The territories that a plan may attack, or attack from."""
    if plan is None or (found := plan._found) is None:
        return frozenset()
    cells = found.policy.field.problem.territories
    return frozenset(cells[c] for s, row in enumerate(found.ways) for t in row for c in (s, t))
