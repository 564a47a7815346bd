"""A position for people to read, and as a CSV file."""

import re
from collections.abc import Iterator, Sequence

from warroom.game import goals
from warroom.game.phases import Outcome
from warroom.game.positions.bare import BarePosition, grounds
from warroom.game.positions.players import OUT, UNSEEN
from warroom.show.report import Grid, Report
from warroom.show.sheet import as_csv
from warroom.show.words import counted, listed

ESCAPED = re.compile(r"'+[=+\-@]")
"""A cell whose apostrophe keeps a spreadsheet from running it as a formula."""
HOW_WON = {
    "conquest": "",
    "mission": " by mission",
    "capitals": " by holding the capitals",
    "percent": " by holding enough of the board",
    "round-limit": " with most territories",
}


def _rows(position: BarePosition) -> list[tuple[int, str]]:
    """The territories that take part, and their owners. By seat, so that seats read back."""
    names = (*position.labels, "neutral")
    seats = [len(position.players) if owner is None else owner for owner in position.owners]
    order = sorted(range(len(seats)), key=seats.__getitem__)
    return [(t, names[seats[t]]) for t in order if position.armies[t]]


def _seated(position: BarePosition) -> list[int]:
    """The seats on a sheet. Teams go by seat, so with them the fallen keep theirs."""
    seats = range(len(position.players))
    return [seat for seat in seats if position._sides.has_teams or seat in position.owners]


def _marks(position: BarePosition) -> dict[int, list[str]]:
    """The words for each territory's capital and portals, as `split_marks` reads them."""
    marks: dict[int, list[str]] = {}
    seated = _seated(position)
    for seat, t in enumerate(position.capitals):
        if t is not None:
            name = position.labels[seat] if seat in seated else "nobody"
            name = f"seat {seated.index(seat)}" if re.search("[,;|]", name) else name
            marks[t] = [f"capital of {name}"]
    for number, group in enumerate(position.map.portals, 1):
        for t in group:
            marks.setdefault(t, []).append(f"portal={number}")
    return marks


def _sheet_rows(position: BarePosition) -> Iterator[tuple[int | str, str]]:
    """As `_rows`, with no guess at an owner. A player with no land in sight has a word instead."""
    hidden = set(position.hidden_owners)
    shown = [row for row in _rows(position) if row[0] not in hidden]
    for seat in _seated(position):
        own: list[tuple[int | str, str]] = [row for row in shown if position.owners[row[0]] == seat]
        yield from own or [(UNSEEN if seat in position.owners else OUT, position.labels[seat])]
    yield from [row for row in shown if position.owners[row[0]] is None]
    yield from [(t, UNSEEN) for t in position.hidden_owners]


def as_sheet(position: BarePosition) -> str:
    map, marks = position.map, _marks(position)
    usual = grounds(map, position.rules)
    width = 4 if any(position.modifiers) or any(usual) or marks else 3
    empty = [(t, "") for t in sorted(marks) if not position.armies[t]]
    rows: list[Sequence[object]] = [("territory", "owner", "armies", "modifiers")]
    for t, owner in (*_sheet_rows(position), *empty, *((t, "blizzard") for t in map.blizzards)):
        if isinstance(t, str):
            name = f"'{owner}" if ESCAPED.match(owner) else owner
            rows.append((t, name, 0 if t == OUT else UNSEEN, ""))
            continue
        names = [f"'{n}" if ESCAPED.match(n) else n for n in (map.territories[t], owner)]
        own = (position.modifiers[t] or ("none",) * bool(usual[t])) if position.armies[t] else ()
        armies = UNSEEN if t in position.hidden_armies else position.armies[t]
        rows.append((*names, armies, ",".join([*own, *marks.get(t, ())])))
    return as_csv(row[:width] for row in rows)


def as_report(position: BarePosition, outcome: Outcome | None) -> Report:
    map, armies = position.map, position.armies
    owner_marks = dict.fromkeys(position.hidden_owners, "?")
    army_marks = dict.fromkeys(position.hidden_armies, "?")
    rows = [
        (
            map.territories[t],
            owner + owner_marks.get(t, ""),
            f"{armies[t]:,}{army_marks.get(t, '')}",
            ",".join(position.modifiers[t]),
        )
        for t, owner in _rows(position)
    ]
    header = ("Territory", "Owner", "Armies", "Modifiers" * any(row[3] for row in rows))
    playing = counted(len(set(position.owners) - {None}), "player")
    headline = f"{playing} on {counted(len(rows), 'territory', 'territories')}"
    if position.to_move is not None:
        headline += f", in the turn of {position.labels[position.to_move]}"
    board = f"the {map.name} map"
    if absent := armies.count(0) - len(map.blizzards):
        board += f", with {counted(absent, 'territory', 'territories')} left out"
    notes = [*_cards_told(position), *mode_told(position), *win_told(position, outcome)]
    if position.hidden_armies:
        notes.append("A question mark follows each guess at what the fog hides.")
    return Report(
        headline,
        [Grid("", header, rows, text_columns=(0, 1, 3)), *["\n".join(notes)] * bool(notes)],
        "; ".join([position.rules.describe_dice(), board, *assumptions(position)]) + ".",
    )


def _cards_told(position: BarePosition) -> list[str]:
    held = [
        f"{name} has {listed(c.kind for c in hand) if hand else counted(count, 'card')}"
        for name, count, hand in zip(position.labels, position.cards, position.hands, strict=False)
        if count
    ]
    return [f"Cards: {'; '.join(held)}."] if held else []


def goals_told(position: BarePosition) -> Iterator[str]:
    """What wins short of conquest."""
    map, rules = position.map, position.rules.game
    if rules.has_missions:
        yield "see your secret target put out" if rules.assassin else "meet your secret mission"
    if rules.capitals != "none":
        there = sum(t is not None for t in position._all_capitals) or len(position.players)
        yield goals.capitals_told(rules, there)
    if rules.win_percent < 100:
        land = counted(goals.territories_needed(map, rules), "territory", "territories")
        yield f"hold {land} ({rules.win_percent}%)"
    if goals.is_race(rules, position.round):
        yield f"hold most {goals.lead_is_in(rules)} after {counted(rules.round_limit, 'round')}"


def mode_told(position: BarePosition) -> Iterator[str]:
    """The teams, the goal and the weather, with the position's capitals and missions."""
    names, labels = position.map.territories, position.labels
    if (sides := position._sides).has_teams:
        teams = [listed(labels[n] for n in sides.seats_with(team)) for team in range(sides.teams)]
        yield f"Teams: {'; '.join(teams)}."
    if ways := list(goals_told(position)):
        yield f"Goal: {', or '.join(ways)}."
    capitals = [
        f"{names[t]} of {labels[seat] if seat < len(labels) else 'a player who is out'}"
        for seat, t in enumerate(position.capitals)
        if t is not None
    ]
    if capitals:
        yield f"Capitals: {'; '.join(capitals)}."
    if position.map.blizzards:
        yield f"Blizzards: {listed(names[t] for t in position.map.blizzards)}."
    if position.map.portals:
        groups = (listed(names[t] for t in group) for group in position.map.portals)
        yield f"Portals link {'; '.join(groups)}."
    for label, mission in zip(labels, position.missions, strict=False):
        if mission:
            yield f"The mission of {label}: {mission.text}"


def has_goal(position: BarePosition) -> bool:
    """Whether anything short of conquest wins."""
    return any(goals_told(position))


def win_told(position: BarePosition, outcome: Outcome | None) -> list[str]:
    if outcome is None or outcome.winner is None:
        return []
    names = listed(position.labels[seat] for seat in outcome.winners)
    who = f"The team of {names}" if len(outcome.winners) > 1 else names
    return [f"{who} has won{HOW_WON[outcome.reason]}."]


def assumptions(position: BarePosition) -> Iterator[str]:
    """What the rules call for and the position does not say, and what stands in for it."""
    map, rules = position.map, position.rules.game
    guessed = [
        f"{map.territories[t]} for {position.labels[seat]}"
        for seat, t in enumerate(position._all_capitals)
        if t is not None and t not in position.capitals
    ]
    if guessed:
        yield f"capitals that were not named are taken to be {listed(guessed)}"
    missing = [kind for kind in ("blizzards", "portals") if getattr(rules, kind)]
    if missing := [kind for kind in missing if not getattr(map, kind)]:
        yield f"no {listed(missing, 'or')}, as the position names none"
