"""Why a turn is better or worse than the others that are shown.

Each fact is counted in the turn's own runs or trials. A fact is a reason only as far as it sets
the turn apart, and its weight is a rough guess at the chance to win that hangs on it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median_low
from typing import NamedTuple

from warroom.game.moves import Trade
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.judge.look_ahead import Trial
from warroom.judge.pricing import Contender
from warroom.judge.teams import are_allies, named_sides, teams_at
from warroom.judge.threats import ThreatKey, as_rivals, deed, how_often, threat_chances
from warroom.show.words import armies, counted

_MOST_REASONS = 3
_APART = 0.25
"""Chances that differ by less set no turn apart."""
_SURE = 0.95
_WEIGHTS = {"win": 1.0, "eliminate": 0.4, "break": 0.06}
_OWN_END, _CARD, _SET, _AN_ARMY_A_TURN, _AN_ARMY, _MENTION = 0.9, 0.05, 0.07, 0.015, 0.004, 0.001
_MANY_ARMIES, _LARGE_PART = 10, 0.3


class _Reason(NamedTuple):
    weight: float
    text: str


def stranded(view: View) -> Territory | None:
    """A large stack of the viewer's that has no enemy next to it, and guards no capital."""
    stack = max(view.mine, key=lambda t: t.armies * (not t.enemies), default=None)
    if stack is None or stack.enemies or stack in view.capitals:
        return None
    large = max(_MANY_ARMIES, _LARGE_PART * view.players[view.me].armies)
    return stack if stack.armies >= large else None


def _often(chance: float) -> str:
    return "" if chance >= _SURE else f" {how_often(chance)}"


class _Facts:
    """What one turn does, on average."""

    def __init__(self, turn: Contender) -> None:
        start, runs = turn.rehearsal.start, turn.rehearsal.runs
        self.turn, self.wins = turn, turn.rehearsal.wins
        self.out: dict[object, float] = {
            p.seat: fmean(p.seat in run.out for run in runs) for p in start.rivals
        }
        self.card = turn.rehearsal.card
        self.trades = any(isinstance(order, Trade) for order in turn.plan)
        self.changed = {
            continent: fmean(
                run.view.continents[n].owner != run.start.continents[n].owner for run in runs
            )
            for n, continent in enumerate(start.continents)
            if continent.bonus > 0
        }
        self.armies = fmean(run.view.players[start.me].armies for run in runs)
        self.threats = threat_chances(turn.trials) if turn.trials else {}
        self.next_turns = [trial.next_turn for trial in turn.trials if trial.next_turn]


class Reasoner:
    """Gives the reasons for each of the `turns`, against the others and against doing nothing."""

    def __init__(
        self, turns: Sequence[Contender], if_nothing_is_done: Sequence[Trial], names: Sequence[str]
    ) -> None:
        self._view, self._names = turns[0].rehearsal.start, as_rivals(names)
        self._first = turns[0]
        self._facts = {turn: _Facts(turn) for turn in turns}
        self._threats_now = threat_chances(if_nothing_is_done)

    def reasons(self, turn: Contender) -> tuple[str, ...]:
        """The weightiest first."""
        own = self._facts[turn]
        others = [facts for other, facts in self._facts.items() if other is not turn]
        if own.wins >= _SURE:
            return (f"It wins the game at once{' ' + how_often(own.wins)}.",)
        if not own.wins and any(other.wins >= _SURE for other in others):
            return ("It passes up a win that is all but sure.",)
        found = [*self._kills(own, others), *self._threats(own, others)]
        if self._is_last_turn():
            found += self._land(own)
        elif not turn.rehearsal.hoped_for().won:
            found += [*self._continents(own), *self._cards(own, others), *self._armies(own, others)]
            found += self._gifts(own)
        found.sort(key=lambda reason: -reason.weight)
        weighty = [reason for reason in found if reason.weight > _MENTION] or found[:2]
        return tuple(reason.text for reason in weighty[:_MOST_REASONS])

    def _is_last_turn(self) -> bool:
        rules = self._view.rules.game
        return rules.at_round_limit != "unfinished" and self._view.round >= rules.round_limit

    def _land(self, own: _Facts) -> Iterator[_Reason]:
        end, fog = own.turn.rehearsal.hoped_for().view, own.turn.rehearsal.fog
        if fog and fog.hidden_owners:
            return
        by_armies = end.rules.game.at_round_limit == "most-armies"
        if fog and by_armies:
            return
        teams, held = teams_at(end.rules, len(end.players)), Counter[int]()
        for player in end.players:
            held[player.team] += player.armies if by_armies else len(player.territories)
        count = held.pop(end.players[end.me].team)
        ours = armies(count) if by_armies else counted(count, "territory", "territories")
        ends = "your team ends" if teams else "you end"
        for leader, most in (+held).most_common(1):
            theirs = f"{most:,} of {named_sides(self._names, teams)[leader]}"
            yield _Reason(_SET, f"If it all succeeds, {ends} with {ours}, to the {theirs}.")

    def _kills(self, own: _Facts, others: Sequence[_Facts]) -> Iterator[_Reason]:
        if own.wins:
            yield _Reason(own.wins, f"It wins the game at once {how_often(own.wins)}.")
        elif (missed := max((other.wins for other in others), default=0)) > _APART:
            yield _Reason(missed, f"It passes up a win that comes off {how_often(missed)}.")
        for rival in self._view.rivals:
            if (chance := own.out[rival.seat]) > own.wins:
                seat, cards = rival.seat, rival.cards
                loot = f", and takes their {counted(cards, 'card')}" if cards else ""
                text = f"It eliminates {self._names[seat]}{_often(chance)}{loot}."
                yield _Reason(_WEIGHTS["eliminate"] * (1 + chance), text)

    def _threats(self, own: _Facts, others: Sequence[_Facts]) -> Iterator[_Reason]:
        for key in {**self._threats_now, **own.threats} if own.turn.trials else ():
            chance, now = own.threats.get(key, 0.0), self._threats_now.get(key, 0.0)
            if isinstance(key[2], str) and self._view.continent(key[2]).owner != self._view.me:
                continue  # whether a new continent holds is told with its conquest
            if key[1] == "break" and self._is_last_turn():
                continue
            elsewhere = [other.threats.get(key, 0.0) for other in others]
            weight = _OWN_END if key[2] == self._view.me else _WEIGHTS[key[1]]
            # The first turn says which threats it meets, even if the others meet them too.
            otherwise = now if own.turn is self._first else min(now, max(elsewhere))
            if chance - min(elsewhere, default=chance) >= _APART:
                yield _Reason(weight * (chance - min(elsewhere)), self._allows(key, chance))
            elif otherwise - chance >= _APART:
                # A threat that ends with an elimination is told by that.
                killed = [seat for seat in (key[0], key[2]) if own.out.get(seat)]
                if not killed:
                    yield _Reason(weight * (now - chance), self._stops(key, now, chance))

    def _allows(self, key: ThreatKey, chance: float) -> str:
        rival, _, target = key
        if isinstance(target, int) and target != self._view.me:
            prey, hunter = self._names[target], self._names[rival]
            return f"It leaves {prey} open to {hunter}, who makes the kill {how_often(chance)}."
        return f"After it, {deed(key, self._names, self._view.me)} {how_often(chance)}."

    def _stops(self, key: ThreatKey, now: float, chance: float) -> str:
        threat = deed(key, self._names, self._view.me)
        after = f"{chance:.0%}" if chance else "almost nothing"
        return f"It cuts the chance that {threat} from {min(now, 0.99):.0%} to {after}."

    def _continents(self, own: _Facts) -> Iterator[_Reason]:
        view, hoped = self._view, own.turn.rehearsal.hoped_for()
        for continent, chance in own.changed.items():
            weight = _AN_ARMY_A_TURN * continent.bonus * chance
            if chance < _APART or continent.owner in hoped.out:
                continue
            if hoped.view.continent(continent.name).owner == view.me:
                text = f"It wins the bonus of {continent.bonus} for {continent}{_often(chance)}"
                yield _Reason(weight, f"{text}{_still_held(continent.name, own.turn.trials)}.")
            elif continent.owner is not None and own.turn.rehearsal.shows(continent):
                holder = self._names[continent.owner]
                text = f"It breaks the bonus of {continent.bonus} that {holder} has for {continent}"
                yield _Reason(weight, f"{text}{_often(chance)}.")

    def _cards(self, own: _Facts, others: Sequence[_Facts]) -> Iterator[_Reason]:
        view = self._view
        value = view.set_value(view.best_set) if view.best_set else 0
        gaps = [own.card - other.card for other in others]
        if own.card > _APART:
            weight = _CARD * own.card if max(gaps, default=1) > _APART else _MENTION
            yield _Reason(weight, f"It earns a card{_often(own.card)}.")
        elif not own.card and min(gaps, default=0) < -_APART:
            yield _Reason(_CARD, "It earns no card.")
        if own.trades and any(not other.trades for other in others):
            yield _Reason(_SET, f"It trades a set now, for {armies(value)}.")
        elif view.may_trade and not own.trades:
            later = _middle(next_turn.set_value for next_turn in own.next_turns)
            if (
                later > value
                and 2 * len(own.next_turns) > len(own.turn.trials)
                and not view.rules.game.fixed_values
            ):
                text = f"It holds a set that brings {value:,} now, and about {later:,} next turn."
            else:
                text = f"It holds a set worth {value:,} for a later turn."
            yield _Reason(_SET, text)

    def _gifts(self, own: _Facts) -> Iterator[_Reason]:
        view, end = self._view, own.turn.rehearsal.hoped_for().view
        for player in view.players:
            if player.seat == view.me or not are_allies(view, view.me, player.seat):
                continue
            if (given := end.players[player.seat].armies - player.armies) > 0:
                text = f"It hands {armies(given)} to your teammate {self._names[player.seat]}."
                yield _Reason(_AN_ARMY * given, text)

    def _armies(self, own: _Facts, others: Sequence[_Facts]) -> Iterator[_Reason]:
        hoped = own.turn.rehearsal.hoped_for()
        if hoped.plays_on or hoped.won:
            return
        if stack := stranded(hoped.view):
            text = f"It leaves about {stack.armies:,} armies on {stack}, which borders no enemy."
            yield _Reason(_AN_ARMY * stack.armies / 2, text)
        alike = [
            other.armies
            for other in others
            if other.trades == own.trades and not any(other.out.values())
        ]
        if (cost := round(max(alike, default=0) - own.armies)) >= _MANY_ARMIES / 3:
            text = f"It loses about {armies(cost)} more than the most careful of these turns."
            yield _Reason(_AN_ARMY * cost, text)
        me = hoped.view.me
        income, now = hoped.view.players[me].income, self._view.players[me].income
        if income > now and not any(chance > _APART for chance in own.changed.values()):
            text = f"If it succeeds, it raises your income from {now:,} to {income:,}."
            yield _Reason(_AN_ARMY_A_TURN * (income - now), text)
        stack = max(hoped.view.mine, key=lambda t: t.armies)
        text = f"It ends with your largest stack, of about {stack.armies:,}, on {stack}."
        ends = {_main_stack(other.turn) for other in others}
        yield _Reason(_MENTION if ends - {stack.name} else 0.0, text)


def _main_stack(turn: Contender) -> str:
    return max(turn.rehearsal.hoped_for().view.mine, key=lambda t: t.armies).name


def _middle(values: Iterable[int]) -> int:
    return median_low([*values] or [0])


def _still_held(continent: str, trials: Sequence[Trial]) -> str:
    turns = [trial.next_turn for trial in trials if trial.next_turn]
    if 2 * len(turns) <= len(trials):  # the game is mostly decided by then
        return ""
    held = fmean(continent in turn.continents for turn in turns)
    return f". You start your next turn with it {how_often(held) if held else 'almost never'}"
