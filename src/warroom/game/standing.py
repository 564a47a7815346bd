"""How a game stands, for people and as JSON."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warroom.game.faults import Fault
from warroom.game.history import Event
from warroom.game.moves import Forfeit
from warroom.game.pieces import Player
from warroom.game.positions.bare import BarePosition
from warroom.game.positions.telling import HOW_WON, assumptions, mode_told
from warroom.show.report import Grid, Report
from warroom.show.words import counted, listed


def when(turn: int) -> str:
    return f"in turn {turn:,}" if turn else "in set-up"


def _count(number: int | None) -> str:
    return "hidden" if number is None else f"{number:,}"


class Summary(NamedTuple):
    """How a game stands, for whoever runs it.

    They may be playing too, so the `position` holds no secrets while the game goes on.
    """

    position: BarePosition
    players: Sequence[Player]
    to_decide: int
    history: Sequence[Event]
    faults: Sequence[Fault]
    seed: int
    start: BarePosition | None
    real_dice: bool

    def _forfeits(self) -> list[dict[str, Any]]:
        traces = {fault.seat: fault.traceback for fault in self.faults}
        return [
            {
                "seat": m.player,
                "turn": e.turn,
                "reason": m.reason,
                "traceback": traces.get(m.player),
            }
            for e in self.history
            if isinstance(m := e.move, Forfeit)
        ]

    def _mode(self) -> dict[str, Any]:
        """Only the keys that this game has a use for."""
        position, map = self.position, self.position.map
        names = map.territories
        mode = {
            "missions": [mission and mission.text for mission in position.missions],
            "capitals": [None if t is None else names[t] for t in position.capitals],
            "blizzards": [names[t] for t in map.blizzards],
            "portals": [[names[t] for t in group] for group in map.portals],
            "caveats": [*map.caveats, *(self.start.caveats if self.start else ())],
        }
        return {key: value for key, value in mode.items() if value}

    def as_dict(self) -> dict[str, Any]:
        position, outcome = self.position, self.position.outcome
        return {
            "winner": outcome and outcome.winner,
            "winners": list(outcome.winners) if outcome else [],
            "reason": outcome and outcome.reason,
            "turns": position.turn,
            "over": outcome is not None,
            "moves": len(self.history),
            "seed": self.seed,
            "dice": "real" if self.real_dice else "seed",
            "rules": position.rules.name,
            "map": position.map.name,
            "players": [
                {
                    "name": player.name,
                    **({"team": player.team} if position._sides.has_teams else {}),
                    "alive": player.alive,
                    "territories": None if position.hidden_owners else len(player.territories),
                    "armies": None if position.hidden_armies else player.armies,
                    "cards": player.cards,
                }
                for player in self.players
            ],
            "forfeits": self._forfeits(),
            **self._mode(),
        }

    def _seated(self, seat: int) -> str:
        return f"{self.players[seat].name} (seat {seat})"

    def _headline(self) -> str:
        position, outcome = self.position, self.position.outcome
        turns = counted(position.turn, "turn")
        if outcome is None:
            return (
                f"{when(position.turn).capitalize()}, with {self._seated(self.to_decide)} to move"
            )
        if len(outcome.winners) > 1:
            team = listed(map(self._seated, outcome.winners))
            return f"The team of {team} wins{HOW_WON[outcome.reason]} after {turns}"
        if outcome.winner is not None:
            return f"{self._seated(outcome.winner)} wins{HOW_WON[outcome.reason]} after {turns}"
        limit = counted(position.rules.game.round_limit, "round")
        if position.rules.game.at_round_limit != "unfinished":
            return f"Drawn: the leaders are level at the limit of {limit} ({turns})"
        return f"Unfinished: nobody has won at the limit of {limit} ({turns})"

    def as_report(self) -> Report:
        data, position = self.as_dict(), self.position
        left = {
            forfeit["seat"]: f"{when(forfeit['turn'])}: {forfeit['reason']}"
            for forfeit in data["forfeits"]
        }
        rows = [
            (
                str(seat),
                player["name"],
                *(_count(player[key]) for key in ("territories", "armies", "cards")),
                "forfeited" if seat in left else "" if player["alive"] else "out",
            )
            for seat, player in enumerate(data["players"])
        ]
        header = ("Seat", "Player", "Territories", "Armies", "Cards", "")
        blocks: list[str | Grid] = [Grid("", header, rows, text_columns=(1, 5))]
        if mode := "\n".join(mode_told(position)):
            blocks.append(mode)
        blocks += [f"{self._seated(seat)} forfeited {why}" for seat, why in left.items()]
        assumed = [position.rules.describe_dice(), f"the {position.map.name} map"]
        if self.start:
            assumed += assumptions(self.start)
        assumed.append("real dice" if self.real_dice else f"seed {self.seed}")
        return Report(self._headline(), blocks, f"{'; '.join(assumed)}.")
