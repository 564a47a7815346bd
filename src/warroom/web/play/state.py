"""All that the page is told of a game. It holds neither the seed nor a bot's cards."""

from typing import Any

from warroom.show.words import counted
from warroom.web.play import choices, recent
from warroom.web.play.moving import sets_of
from warroom.web.play.table import Table


def _headline(table: Table) -> str:
    game = table.game
    if game.winner is not None:
        return f"{game.players[game.winner]} won after {counted(game.turns, 'turn')}"
    if game.over:
        return f"Nobody has won at the limit of {counted(game.rules.game.round_limit, 'round')}"
    when = f"Turn {game.turns:,}" if game.turns else "Set-up"
    return f"{when}: {game.players[game.player]} to move"


def _cards(table: Table) -> dict[str, Any]:
    game = table.game
    people = [seat for seat, bot in enumerate(table.bots) if bot is None]
    deciding = table.waiting == "person"
    seat = game.player if deciding else people[0] if len(people) == 1 else None
    hand = [] if seat is None else game.view(seat).hand
    return {
        "hand": [
            {"kind": kind, "territory": None if name is None else game.map.find(name)}
            for kind, name in hand
        ],
        "sets": [] if seat is None else sets_of(game, seat),
        # Whether a bot could trade would tell of its cards.
        "may_trade": deciding and game._state.may_trade(),
        "must_trade": deciding and game._state.must_trade(),
    }


def _choices(table: Table) -> dict[str, Any]:
    found: dict[str, Any] = {"places": [], "attacks": [], "fortify": {}}
    found |= dict.fromkeys(("fortify_advice", "occupy", "defend"))
    view = table.game.view()
    match view.phase if table.waiting == "person" else None:
        case "claim":
            found["places"] = [t.number for t in view.unclaimed]
        case "set-up" | "reinforce":
            found["places"] = [t.number for t in view.mine]
        case "attack":
            found["attacks"] = choices.attacks(view)
            found["fortify"] = choices.fortifications(view)
            found["fortify_advice"] = choices.fortify_advice(view)
        case "occupy":
            found["occupy"] = choices.occupation(view)
        case "defend":
            found["defend"] = choices.defence(table.game) | {"roll": recent.roll_to_answer(table)}
    return found


def state_of(table: Table) -> dict[str, Any]:
    game, view, forfeits = table.game, table.game.view(0), table.forfeits
    return {
        "id": table.id,
        "version": table.version,
        "rules": game.rules.describe_dice(),
        "notices": table.notices,
        "phase": view.phase,
        "turn": view.turn,
        "round": view.round,
        "player": game.player,
        "mover": game._state.player,
        "waiting": table.waiting,
        "over": game.over,
        "winner": game.winner,
        "headline": _headline(table),
        "owners": [t.owner for t in view.territories],
        "armies": [t.armies for t in view.territories],
        "modifiers": {t.number: ", ".join(t.modifiers) for t in view.territories if t.modifiers},
        "players": [
            {
                "name": name,
                "bot": bot,
                "alive": player.alive,
                "forfeited": forfeits.get(player.seat),
                "territories": len(player.territories),
                "armies": player.armies,
                "income": player.income if player.alive else 0,
                "cards": player.cards,
                "set_value": player.set_value,
                "reserve": player.reserve,
            }
            for name, bot, player in zip(game.players, table.bots, view.players, strict=True)
        ],
        **_cards(table),
        "conquered": view.conquered,
        "can_undo": table.can_undo,
        **_choices(table),
        "battle": recent.battle(table),
        "arrows": recent.arrows(table),
        "log": recent.log(table),
    }
