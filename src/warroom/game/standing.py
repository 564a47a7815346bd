"""How a game stands, for people and as JSON."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from warroom.game.moves import Forfeit
from warroom.game.position import Position
from warroom.game.positions.telling import HOW_WON, assumptions, mode_told
from warroom.show.report import Grid, Report
from warroom.show.words import counted

if TYPE_CHECKING:
    from warroom.game.game import Game


def _forfeits(game: "Game") -> list[dict[str, Any]]:
    traces = {fault.seat: fault.traceback for fault in game.faults}
    return [
        {"seat": m.player, "turn": e.turn, "reason": m.reason, "traceback": traces.get(m.player)}
        for e in game.history
        if isinstance(m := e.move, Forfeit)
    ]


def _in_public(game: "Game") -> Position:
    """Missions are shown at the end, and secret capitals once all are chosen."""
    position = game.position()
    if position.phase == "capital" and game.rules.game.capitals == "secret":
        position = replace(position, capitals=())
    return position if game.over or not position.missions else replace(position, missions=())


def _mode(game: "Game") -> dict[str, Any]:
    """Only the keys that this game has a use for."""
    position, names = _in_public(game), game.map.territories
    mode = {
        "missions": [mission and mission.text for mission in position.missions],
        "capitals": [None if t is None else names[t] for t in position.capitals],
        "blizzards": [names[t] for t in game.map.blizzards],
        "portals": [[names[t] for t in group] for group in game.map.portals],
    }
    return {key: value for key, value in mode.items() if value}


def as_dict(game: "Game") -> dict[str, Any]:
    view = game.view(0)
    return {
        "winner": game.winner,
        "reason": game.outcome and game.outcome.reason,
        "turns": game.turns,
        "over": game.over,
        "moves": len(game.history),
        "seed": game.seed,
        "rules": game.rules.name,
        "map": game.map.name,
        "players": [
            {
                "name": name,
                "alive": player.alive,
                "territories": len(player.territories),
                "armies": player.armies,
                "cards": player.cards,
            }
            for name, player in zip(game.players, view.players, strict=True)
        ],
        "forfeits": _forfeits(game),
        **_mode(game),
    }


def when(turn: int) -> str:
    return f"in turn {turn:,}" if turn else "in set-up"


def _headline(game: "Game") -> str:
    turns = counted(game.turns, "turn")
    if game.outcome and game.winner is not None:
        how = HOW_WON[game.outcome.reason]
        return f"{game.players[game.winner]} (seat {game.winner}) wins{how} after {turns}"
    if game.over:
        limit = counted(game.rules.game.round_limit, "round")
        if game.rules.game.at_round_limit != "unfinished":
            return f"Drawn: the leaders are level at the limit of {limit} ({turns})"
        return f"Unfinished: nobody has won at the limit of {limit} ({turns})"
    mover = f"{game.players[game.player]} (seat {game.player})"
    return f"{when(game.turns).capitalize()}, with {mover} to move"


def as_report(game: "Game") -> Report:
    data = as_dict(game)
    left = {
        forfeit["seat"]: f"{when(forfeit['turn'])}: {forfeit['reason']}"
        for forfeit in data["forfeits"]
    }
    rows = [
        (
            str(seat),
            player["name"],
            *(f"{player[key]:,}" for key in ("territories", "armies", "cards")),
            "forfeited" if seat in left else "" if player["alive"] else "out",
        )
        for seat, player in enumerate(data["players"])
    ]
    header = ("Seat", "Player", "Territories", "Armies", "Cards", "")
    position = _in_public(game)
    mode = "\n".join(mode_told(position))
    assumed = [game.rules.describe_dice(), f"the {game.map.name} map"]
    if game._header and game._header.start:
        assumed += assumptions(game._header.start)
    return Report(
        _headline(game),
        [
            Grid("", header, rows, text_columns=(1, 5)),
            *[mode] * bool(mode),
            *(f"{game.players[seat]} (seat {seat}) forfeited {why}" for seat, why in left.items()),
        ],
        f"{'; '.join(assumed)}; seed {game.seed}.",
    )
