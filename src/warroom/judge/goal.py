"""How near a player is to each goal, and why a game ended, in words."""

from collections.abc import Iterator
from typing import Any

from warroom.game import goals
from warroom.game.game import Game
from warroom.game.view import View
from warroom.maps.missions import Mission
from warroom.show.words import counted

_NEAR_LIMIT = 10
"""A round limit that names no winner is shown only for so many rounds before it."""


def _territories(count: int) -> str:
    return counted(count, "territory", "territories")


def open_goals(view: View) -> Iterator[dict[str, str]]:
    """What wins for everyone, each with how far the viewer has come. None of it is secret."""
    rules, land = view.rules.game, len(view.mine)
    if rules.capitals != "none":
        count = len(view.capitals) or sum(player.alive for player in view.players)
        needed = goals.capitals_needed(rules, count)
        text = (
            "Hold every capital."
            if needed == count
            else f"Hold your capital and {needed - 1} more."
        )
        held = sum(t.owner == view.me for t in view.capitals)
        own = view.players[view.me].capital
        lost = ", without your own" if own and own.owner != view.me and needed < count else ""
        yield {"text": text, "progress": f"{held} of {needed}{lost}" if view.turn else ""}
    if rules.win_percent < 100:
        progress = f"{land:,} of {_territories(goals.territories_needed(view.map, rules))}"
        yield {"text": f"Hold {rules.win_percent}% of the board.", "progress": progress}
    rounds = f"round {view.round:,} of {rules.round_limit:,}" if view.round else ""
    if rules.at_round_limit == "most-territories":
        best = max((len(player.territories) for player in view.rivals), default=0)
        progress = f"{land:,} against {best:,}" + f", {rounds}" * bool(rounds)
        yield {"text": "Hold most land at the end.", "progress": progress}
    elif rounds and rules.round_limit - view.round < _NEAR_LIMIT:
        yield {"text": "Conquer all before the rounds run out.", "progress": rounds}


def _mission_parts(view: View, mission: Mission) -> Iterator[str]:
    target = None if mission.target is None else view.players[mission.target]
    if target is not None and target.alive:
        yield f"{target.name} has {_territories(len(target.territories))}"
    elif mission.territories:
        held = sum(t.armies >= mission.armies for t in view.mine)
        yield f"{held:,} of {_territories(mission.territories)}"
    elif target is not None:
        yield f"{target.name} is out"
    for continent in map(view.continent, mission.continents):
        yield f"{continent} {len(continent) - len(continent.missing(view.me))} of {len(continent)}"
    if mission.continents_in_all > len(mission.continents):
        whole = len(view.players[view.me].continents)
        yield f"{whole} of {counted(mission.continents_in_all, 'continent')}"


def mission_of(view: View) -> dict[str, str] | None:
    """The viewer's secret mission, and how far they have come."""
    if (mission := view.mission) is None:
        return None
    return {"text": mission.text, "progress": ", ".join(_mission_parts(view, mission))}


def capitals_of(view: View) -> dict[int, int | None]:
    """The capitals that have been shown, each with the seat that chose it, if it still has one."""
    founders = {player.capital: player.seat for player in view.players}
    return {t.number: founders.get(t) for t in view.capitals}


def _why(game: Game) -> str:
    assert game.outcome
    rules, (winner, reason) = game.rules.game, game.outcome
    last = f"after round {rules.round_limit:,}"
    if winner is None:
        if reason == "round-limit" and rules.at_round_limit == "most-territories":
            return f"The leaders were level in territories and armies {last}."
        return f"Play stopped {last}." if reason == "round-limit" else "Every player has left."
    view = game.view(winner)
    land, capitals = len(view.mine), sum(t.owner == winner for t in view.capitals)
    tied = any(len(player.territories) == land for player in view.rivals)
    deed = {
        "conquest": "is the last player left",
        "mission": "met their mission",
        "capitals": f"holds {capitals} of the {len(view.capitals)} capitals",
        "percent": f"holds {_territories(land)}, at least {rules.win_percent}% of the board",
        "round-limit": f"had most territories {last}" + ", and won the tie on armies" * tied,
    }
    return f"The winner {deed[reason]}."


def ending(game: Game) -> dict[str, Any] | None:
    """Why the game ended, and every seat's mission. None while the missions are still secret."""
    if game.outcome is None:
        return None
    missions = [mission_of(game.view(seat)) for seat in range(len(game.players))]
    return {"why": _why(game), "missions": missions if any(missions) else []}
