"""How near a player is to each goal, and why a game ended, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from warroom.game import goals
from warroom.game.game import Game
from warroom.game.positions.ways import WayToWin, ways_to_win
from warroom.game.view import View
from warroom.maps.missions import Mission
from warroom.show.words import counted

YOU = "You"
"""The name that the form gives a person, which needs a grammar of its own."""
_NEAR_LIMIT = 10
"""A round limit that names no winner is shown only for so many rounds before it."""


def _territories(count: int) -> str:
    return counted(count, "territory", "territories")


def _owners_show(view: View) -> bool:
    return view.rules.game.fog_owners == "all" or view.phase == "over"


def _ways(view: View) -> dict[int, WayToWin]:
    return ways_to_win(view.position(), view.me)


def _team(view: View) -> list[int]:
    return [player.seat for player in view.players if player.team == view.players[view.me].team]


def _land_progress(way: WayToWin) -> str:
    return f"{way.held:,} of {_territories(way.quota)}"


def _capitals_progress(view: View, way: WayToWin) -> str:
    team = _team(view)
    own_lost = any(view.territories[t].owner not in team for t in way.required)
    note = ", without your own" if own_lost and way.quota < len(way.places) else ""
    return f"{way.held} of {way.quota}{note}"


def _lead(view: View) -> tuple[int, int]:
    """What decides at the round limit, for the viewer's team and for the best other."""
    by_armies, scores = view.rules.game.at_round_limit == "most-armies", Counter[int]()
    for player in view.players:
        scores[player.team] += player.armies if by_armies else len(player.territories)
    own = scores.pop(view.players[view.me].team)
    return own, max(scores.values(), default=0)


def open_goals(view: View) -> Iterator[dict[str, str]]:
    """What wins for everyone, each with how far the viewer has come. None of it is secret."""
    rules = view.rules.game
    ways = _ways(view) if rules.capitals != "none" or rules.win_percent < 100 else {}
    if rules.capitals != "none":
        way = ways.get(goals.HOLD_CAPITALS)
        count = len(way.places) if way else sum(player.alive for player in view.players)
        text = goals.capitals_told(rules, count)
        progress = _capitals_progress(view, way) if way else ""
        yield {"text": f"{text.capitalize()}.", "progress": progress}
    if way := ways.get(goals.HOLD_SHARE):
        yield {"text": f"Hold {rules.win_percent}% of the board.", "progress": _land_progress(way)}
    rounds = f"round {view.round:,} of {rules.round_limit:,}" if view.round else ""
    if goals.is_race(rules, view.round):
        own, best = _lead(view)
        by_armies = rules.at_round_limit == "most-armies"
        is_known = not rules.has_fog if by_armies else _owners_show(view)
        progress = f"{own:,}" + f" against {best:,}" * is_known + f", {rounds}" * bool(rounds)
        most = "Have most armies" if by_armies else "Hold most land"
        yield {"text": f"{most} at the end.", "progress": progress}
    elif rounds and rules.round_limit - view.round < _NEAR_LIMIT:
        yield {"text": "Conquer all before the rounds run out.", "progress": rounds}


def _mission_parts(view: View, mission: Mission) -> Iterator[str]:
    ways = _ways(view)
    target = None if mission.target is None else view.players[mission.target]
    if way := ways.get(goals.HOLD_TERRITORIES):
        yield _land_progress(way)
    elif target is not None and target.alive:
        has = "you have" if target.name == YOU else f"{target.name} has"
        land = _territories(len(target.territories)) if _owners_show(view) else "land left"
        yield f"{has} {land}"
    elif target is not None:
        yield "you are out" if target.name == YOU else f"{target.name} is out"
    if way := ways.get(goals.HOLD_CONTINENTS):
        for continent in map(view.continent, mission.continents):
            held = len(continent) - len(continent.missing(view.me))
            yield f"{continent} {held} of {len(continent)}"
        if way.quota > len(way.required):
            yield f"{way.held} of {counted(way.quota, 'continent')}"


def mission_of(view: View) -> dict[str, str] | None:
    """The viewer's secret mission, and how far they have come."""
    if (mission := view.mission) is None:
        return None
    text = mission.text.replace(f"Destroy {YOU}.", "Destroy you.")
    if view.rules.game.assassin and view.phase != "over":
        text = f"{text.removesuffix('.')}, and nobody else."
    return {"text": text, "progress": ", ".join(_mission_parts(view, mission))}


def _why(game: Game) -> str:
    assert game.outcome
    rules, (winner, reason) = game.rules.game, game.outcome
    last = f"after round {rules.round_limit:,}"
    if winner is None:
        if reason == "round-limit" and rules.at_round_limit != "unfinished":
            return f"The leaders were level in territories and armies {last}."
        return f"Play stopped {last}." if reason == "round-limit" else "Every player has left."
    view = game.view(winner)
    if rules.assassin and reason == "mission":
        return "The winner's target is out of the game."
    team = _team(view)
    land = sum(t.owner in team for t in view.territories)
    capitals = sum(t.owner in team for t in view.capitals)
    most = goals.lead_is_in(rules)
    tie = f", and won the tie on {'territories' if most == 'armies' else 'armies'}"
    own, best = _lead(view)
    deed = {
        "conquest": f"is the last {'one' if len(team) > 1 else 'player'} left",
        "mission": "met their mission",
        "capitals": f"holds {capitals} of the {len(view.capitals)} capitals",
        "percent": f"holds {_territories(land)}, at least {rules.win_percent}% of the board",
        "round-limit": f"had most {most} {last}" + tie * (own == best),
    }
    return f"The {'winning team' if len(team) > 1 else 'winner'} {deed[reason]}."


def ending(game: Game) -> dict[str, Any] | None:
    """Why the game ended, and every seat's mission. None while the missions are still secret."""
    if game.outcome is None:
        return None
    missions = [mission_of(game.view(seat)) for seat in range(len(game.players))]
    return {"why": _why(game), "missions": missions if any(missions) else []}
