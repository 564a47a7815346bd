"""All that the page is told of a game. It holds neither the seed nor a bot's cards."""

from typing import Any

from warroom.match import choices, recent
from warroom.match.match import Match
from warroom.match.notation import sets_of
from warroom.show.words import counted


def _headline(match: Match) -> str:
    game = match.game
    if game.winner is not None:
        return f"{game.players[game.winner]} won after {counted(game.turns, 'turn')}"
    if game.over:
        return f"Nobody has won at the limit of {counted(game.rules.game.round_limit, 'round')}"
    when = f"Turn {game.turns:,}" if game.turns else "Set-up"
    return f"{when}: {game.players[game.player]} to move"


def _cards(match: Match) -> dict[str, Any]:
    game = match.game
    people = [seat for seat, bot in enumerate(match.bots) if bot is None]
    deciding = match.waiting == "person"
    seat = game.player if deciding else people[0] if len(people) == 1 else None
    hand = [] if seat is None else game.view(seat).hand
    return {
        "hand": [
            {"kind": kind, "territory": None if name is None else game.map.find(name)}
            for kind, name in hand
        ],
        "sets": [] if seat is None else sets_of(game.view(seat)),
        # Whether a bot could trade would tell of its cards.
        "may_trade": deciding and game.view().may_trade,
        "must_trade": deciding and game.view().must_trade,
    }


def _choices(match: Match) -> dict[str, Any]:
    found: dict[str, Any] = {"places": [], "attacks": [], "fortify": {}}
    found |= dict.fromkeys(("fortify_advice", "occupy", "defend"))
    view = match.game.view()
    match view.phase if match.waiting == "person" else None:
        case "claim":
            found["places"] = [t.number for t in view.unclaimed]
        case "set-up" | "reinforce":
            found["places"] = [t.number for t in view.mine]
        case "attack":
            found["attacks"] = choices.attacks(view, match.game.position())
            found["fortify"] = choices.fortifications(view)
            found["fortify_advice"] = choices.fortify_advice(view)
        case "occupy":
            found["occupy"] = choices.occupation(view)
        case "defend":
            found["defend"] = choices.defence(view, match.game.position())
            found["defend"]["roll"] = recent.roll_to_answer(match)
    return found


def state_of(match: Match) -> dict[str, Any]:
    game, view, forfeits = match.game, match.game.view(0), match.forfeits
    return {
        "id": match.id,
        "version": match.version,
        "rules": game.rules.describe_dice(),
        "notices": match.notices,
        "phase": view.phase,
        "turn": view.turn,
        "round": view.round,
        "player": game.player,
        "mover": game.mover,
        "waiting": match.waiting,
        "over": game.over,
        "winner": game.winner,
        "headline": _headline(match),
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
            for name, bot, player in zip(game.players, match.bots, view.players, strict=True)
        ],
        **_cards(match),
        "conquered": view.conquered,
        "can_undo": match.moves_to_undo() > 0,
        **_choices(match),
        "battle": recent.battle(match),
        "arrows": recent.arrows(match),
        "log": recent.log(match),
    }
