"""How a game stands, for people and as JSON."""

from typing import TYPE_CHECKING, Any

from warroom.game.moves import Forfeit
from warroom.show.report import Grid, Report
from warroom.show.words import counted

if TYPE_CHECKING:
    from warroom.game.game import Game


def _forfeits(game: "Game") -> list[dict[str, Any]]:
    traces = {fault.seat: fault.traceback for fault in game.faults}
    return [
        {"seat": move.player, "reason": move.reason, "traceback": traces.get(move.player)}
        for _, move, *_ in game._events
        if isinstance(move, Forfeit)
    ]


def as_dict(game: "Game") -> dict[str, Any]:
    view = game.view(0)
    return {
        "winner": game.winner,
        "turns": game.turns,
        "over": game.over,
        "moves": game._state.moves,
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
    }


def _headline(game: "Game") -> str:
    turns = counted(game.turns, "turn")
    if game.winner is not None:
        return f"{game.players[game.winner]} (seat {game.winner}) wins after {turns}"
    if game.over:
        limit = counted(game.rules.game.round_limit, "round")
        return f"Unfinished: nobody has won at the limit of {limit} ({turns})"
    when = f"In turn {game.turns:,}" if game.turns else "In set-up"
    return f"{when}, with {game.players[game.player]} (seat {game.player}) to move"


def as_report(game: "Game") -> Report:
    data = as_dict(game)
    left = {forfeit["seat"]: forfeit["reason"] for forfeit in data["forfeits"]}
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
    return Report(
        _headline(game),
        [
            Grid("", header, rows, text_columns=(1, 5)),
            *(f"{game.players[seat]} (seat {seat}) forfeited: {why}" for seat, why in left.items()),
        ],
        f"{game.rules.describe_dice()}; the {game.map.name} map; seed {game.seed}.",
    )
