# cython: boundscheck=True, wraparound=True, cdivision=False
"""A seat's decision in prose that is enough to play from, with no memory of earlier ones.

It reads only the seat's view and what came from that. The lines that never change come first,
so that a model's service can cache them.
"""

from collections.abc import Sequence
from functools import lru_cache
from json.encoder import encode_basestring_ascii
from typing import NamedTuple

from warroom.bots.protocol.rule_book import rule_book
from warroom.game import moves
from warroom.game.history import Event
from warroom.game.legal import Legal
from warroom.game.position import Position
from warroom.game.positions.bare import Modifiers
from warroom.game.positions.telling import goals_told
from warroom.game.standing import when
from warroom.game.story import turns_in
from warroom.game.view import View
from warroom.maps.map import Card, Map
from warroom.rules.values import Rules
from warroom.show.words import armies, counted, listed, percent, printable

MOST_TURNS = 20
"""Of those since the seat was last asked, the latest so many are told."""

_KEPT = 1 << 14
_armies = lru_cache(maxsize=_KEPT)(armies)
_counted = lru_cache(maxsize=_KEPT)(counted)
_number = lru_cache(maxsize=_KEPT)("{:,}".format)
_FROZEN = "frozen out of the game by a blizzard"
_HOW_TO_ANSWER = (
    '\nAnswer with one move in words, in double quotes, on one line and with nothing else: "{}", '
    "for example. You will be asked again for each further move. The answer null leaves this one "
    "move to a simple built-in player."
)


class _Setting(NamedTuple):
    """What a map and rules fix. `names`, `borders` and `places` go by territory."""

    opening: str
    names: tuple[str, ...]
    borders: tuple[str, ...]
    places: tuple[int, ...]
    """Where each territory comes when they are listed continent by continent."""


@lru_cache(maxsize=8)
def _setting(map: Map, rules: Rules) -> _Setting:
    names = [f"- {name}" for name in map.territories]
    borders = [
        f"borders {', '.join(map.territories[t] for t in targets) or 'nothing'}"
        for targets in map.borders
    ]
    for t in map.blizzards:
        borders[t] = _FROZEN
    for continent in map.continents:
        for first in continent.territories[:1]:
            names[first] = f"{continent.name} (bonus {continent.bonus:,}):\n{names[first]}"
    opening = "\n".join(["\nRULES", *rule_book(rules)])
    opening += "\n\nBOARD (each territory's owner, its armies, and where its borders lead)"
    order = [t for continent in map.continents for t in continent.territories]
    order += sorted({*range(len(names))} - {*order})  # frozen land is in no continent
    places = sorted(range(len(order)), key=order.__getitem__)
    return _Setting(_escaped(opening), tuple(names), tuple(borders), tuple(places))


def _escaped(text: str) -> str:
    return encode_basestring_ascii(text)[1:-1]


class Prose:
    """The text for one seat in one game, as the inside of a JSON string.

    Most of it is the rules and the board, which are kept in that form.
    """

    def __init__(self, position: Position, seat: int) -> None:
        self._seat = seat
        self._setting = _setting(position.map, position.rules)
        labels = [*map(printable, position.labels)]
        team = [labels[other] for other in position._sides.seats_with(seat) if other != seat]
        conquest = f"put every {'enemy' if team else 'other player'} out"
        goals = listed([*goals_told(position), conquest], "or")
        who = f"{labels[seat]}, in a team with {listed(team)}" if team else labels[seat]
        self._welcome = _escaped(f"You are playing Risk as {who}. To win, {goals}.")
        # A rival who is called "you" must not be taken for the reader.
        labels = [
            f"{name} (seat {n})" if "you" in name.lower() else name for n, name in enumerate(labels)
        ]
        for other in position._sides.seats_with(seat):
            labels[other] += " (teammate)"
        labels[seat] = "you"
        self._labels = tuple(labels)
        self._owners: dict[int | None, str] = {None: "neutral", **dict(enumerate(labels))}
        self._land = [""] * len(position.owners)

    def update(self, position: Position, changed: list[int]) -> None:
        """Bring the lines of these territories up to date."""
        _, names, borders, places = self._setting
        owners, counts, modifiers = position.owners, position.armies, position.modifiers
        for t in changed:
            owner = self._owners[owners[t]]
            self._land[places[t]] = _territory(names[t], owner, counts[t], modifiers[t], borders[t])
        for t in position.hidden_armies:
            held = ", ".join([self._in_fog(position, t), *modifiers[t]])
            self._land[places[t]] = _escaped(f"{names[t]}: {held}; {borders[t]}")

    def _in_fog(self, position: Position, t: int) -> str:
        seen, told = position.last_seen[t], "hidden by fog"
        if t not in position.hidden_owners:
            told = f"{self._owners[position.owners[t]]}, armies hidden by fog"
            seen = seen if seen and seen.armies else None
        if seen is None:
            return told
        count = f", {armies(seen.armies)}" if seen.armies else ""
        return f"{told} (last seen {when(seen.turn)}: {self._owners[seen.owner]}{count})"

    def escaped(
        self, view: View, position: Position, news: Sequence[Event], legal: Legal, error: str | None
    ) -> str:
        lines = self._players(view)
        lines += self._goal_and_cards(view, position)
        lines += self._news(news)
        lines.append(_when(position.round))
        if position.hidden_armies and position.turn:
            lines.append(f"This is turn {position.turn:,}, counting every player's.")
        if error is not None:
            lines.append(f"Your last answer was refused: {error}")
        lines += self._decision(view, legal)
        rest = _escaped("\n".join(lines))
        return "\\n".join([self._welcome, self._setting.opening, *self._land, rest])

    def _players(self, view: View) -> list[str]:
        held = [""] * len(self._labels)
        for continent in view.continents:
            if (owner := continent.owner) is not None:
                held[owner] += f"; holds {continent.name}"
        lines = ["\nPLAYERS (in the order of play)"]
        for seat, player in enumerate(view.players):
            if player.alive and _is_fogged(view, seat):
                cards = _counted(player.cards, "card")
                lines.append(f"- {self._labels[seat]}: {cards}; totals hidden by fog")
            elif player.alive:
                land = _counted(len(player.territories), "territory", "territories")
                lines.append(
                    f"- {self._labels[seat]}: {land}, {_armies(player.armies)}, "
                    f"{_counted(player.cards, 'card')}, income {_number(player.income)}{held[seat]}"
                )
            else:
                lines.append(f"- {self._labels[seat]}: out")
        return lines

    def _goal_and_cards(self, view: View, position: Position) -> list[str]:
        lines, names = [], position.map.territories
        for seat, t in enumerate(position.capitals):
            if t is not None:
                chooser = self._owners.get(seat, "a player who is out")
                lines.append(f"The capital chosen by {chooser} is {names[t]}.")
        for t, stack in enumerate(position.stacks):
            if stack:
                lines.append(f"Attacks from {names[t]} have {listed(stack)}.")
        if mission := view.mission:
            lines.append(f"Your secret mission: {mission.text}")
        if position.rules.game.cards != "none":
            rising = None if position.rules.game.fixed_values else position.set_values[self._seat]
            lines.append(_hand(position.hands[self._seat] or (), rising))
        if position._sides.has_teams:
            for seat, hand in enumerate(position.hands):
                if hand and seat != self._seat:
                    lines.append(f"Cards of {self._labels[seat]}: {listed(c.kind for c in hand)}.")
        return lines

    def _news(self, events: Sequence[Event]) -> list[str]:
        lines = [
            f"- {self._labels[turn.player]}: {told}."
            for turn in turns_in(events)[-MOST_TURNS:]
            if (told := turn.told(self._labels))
        ]
        if events and isinstance(last := events[-1].move, moves.Occupy):
            lines.append(f"- Then {_armies(last.armies)} moved in.")
        return ["\nSINCE YOU WERE LAST ASKED", *lines] if lines else []

    def _decision(self, view: View, legal: Legal) -> list[str]:
        phase = view.phase
        if phase in ("attack", "fortify"):
            return _attacking(view, legal)
        if phase in ("set-up", "reinforce"):
            return _reinforcing(view, legal)
        if phase in ("claim", "capital"):
            task = "Claim an unclaimed territory"
            if phase == "capital":
                task = "Choose a territory of yours as your capital"
            return [f'{task}: "{phase} TERRITORY".', _answer(f"{phase} {legal.rows[0][1]}")]
        assert view.battle is not None
        (source, target), least, most = view.battle, view.choices[0], view.choices[-1]
        if phase == "occupy":
            return [
                f'You have taken {target} from {source}. "move in N" brings its armies to N, '
                f"which may be from {least} to {most}.",
                _answer(f"move in {most}"),
            ]
        return [
            f"{target} is attacked from {source}, and the attacker's highest dice show "
            f'{listed(map(str, view.roll))}. "defend with N" rolls N dice, from {least} to {most}. '
            "Each die that you roll can kill one army or lose one.",
            _answer(f"defend with {most}"),
        ]


def _is_fogged(view: View, seat: int) -> bool:
    return view.rules.game.has_fog and view.players[seat].team != view.players[view.me].team


def _reinforcing(view: View, legal: Legal) -> list[str]:
    lines = []
    if legal.sets:
        duty = (
            "must trade a set now"
            if view.must_trade
            else "may trade a set, but only before placing"
        )
        lines.append(f'You {duty}. "trade" picks the best of these:')
        lines += [_set(cards, view.set_value(cards)) for cards in legal.sets if cards]
    last = legal.rows[-1]
    if last[0] == "trade":
        return [*lines, _answer("trade")]
    if last[0] == "pass":
        return [*lines, 'You have no armies to place. "pass" goes on.', _answer("pass")]
    singly = view.phase == "set-up" and view.rules.game.set_up == "one"
    lines.append(_placing(view.reserve, singly))
    if view.rules.game.team_size > 1 and len(view._places()) > len(view.mine):
        lines.append("You may also place on a teammate's territories.")
    return [*lines, _answer(f"place {1 if singly else view.reserve} on {last[1]}")]


def _attacking(view: View, legal: Legal) -> list[str]:
    lines = []
    if legal.attacks:
        lines.append(
            'You may attack. An attack goes on until it wins or has 1 army left; add " until 4" to '
            'stop at 4 armies, or " once" for a single roll. The chances are for an attack '
            "to the end:"
        )
        for source, target in legal.attacks:
            strength = _strength(source.armies, target.armies, view.odds(source, target))
            if not target.visible:
                strength = f"{source.armies:,} against an unseen stack"
            lines.append(f'- "attack {target.name} from {source.name}": {strength}')
    if legal.fortifying:
        lines.append(
            'You may fortify, which ends your attacks. "fortify TARGET from SOURCE with N" moves N '
            "armies:"
        )
        for source, targets in legal.fortifying:
            most = _number(source.movable)
            lines.append(f"- up to {most} from {source.name} to {_either(targets)}")
    if view.rules.game.cards != "none":
        lines.append(f"You have {'' if view.conquered else 'not yet '}earned this turn's card.")
    return [*lines, '"end turn" ends your turn.', _answer("end turn")]


@lru_cache(maxsize=_KEPT)
def _territory(name: str, owner: str, count: int, modifiers: Modifiers, borders: str) -> str:
    held = f"{owner}, {armies(count)}" if count or owner != "neutral" else "unclaimed"
    if borders == _FROZEN:
        return _escaped(f"{name}: {_FROZEN}")
    return _escaped(f"{name}: {', '.join([held, *modifiers])}; {borders}")


@lru_cache(maxsize=_KEPT)
def _hand(cards: Sequence[Card], next_set: int | None) -> str:
    held = [f"{card.kind} ({card.territory})" if card.territory else card.kind for card in cards]
    value = "" if next_set is None else f" Your next set would bring {armies(next_set)}."
    return f"Your cards: {', '.join(held) or 'none'}.{value}"


def _set(cards: Sequence[Card], value: int) -> str:
    return f'- "trade {", ".join(card.territory or card.kind for card in cards)}": {armies(value)}'


@lru_cache(maxsize=_KEPT)
def _when(round: int) -> str:
    return f"\nYOUR MOVE ({f'round {round:,}' if round else 'set-up'})"


@lru_cache(maxsize=_KEPT)
def _placing(reserve: int, singly: bool) -> str:
    how = "one at a time" if singly else "on one or several of your territories"
    return f'You have {armies(reserve)} to place, {how}: "place N on TERRITORY".'


@lru_cache(maxsize=_KEPT)
def _strength(attackers: int, defenders: int, chance: float) -> str:
    return f"{attackers:,} against {defenders:,}, wins {percent(chance, digits=0)}"


@lru_cache(maxsize=_KEPT)
def _either(names: tuple[str, ...]) -> str:
    return listed(names, "or")


@lru_cache(maxsize=_KEPT)
def _answer(example: str) -> str:
    return _HOW_TO_ANSWER.format(example)
