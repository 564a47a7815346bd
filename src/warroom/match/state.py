"""All that the page is told of a game. It holds no seed, and one person's cards at most."""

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


def _card_holder(match: Match) -> int | None:
    """Whose cards the page gets. Of several people, each has theirs only in their own turn."""
    if len(match.people) == 1:
        return match.people[0]
    game = match.game
    return game.player if match.waiting == "person" and game.player == game.mover else None


def _cards(match: Match) -> dict[str, Any]:
    game, seat = match.game, _card_holder(match)
    if seat is None:
        return {"hand": [], "sets": [], "may_trade": False, "must_trade": False}
    view = game.view(seat)
    spent = seat == game.mover and view.phase == "reinforce" and game.position().bonus_taken
    bonus = 0 if spent else game.rules.game.pictured_bonus
    return {
        "hand": [
            {
                "kind": kind,
                "territory": None if name is None else view[name].number,
                "bonus": bonus if name is not None and view[name].owner == seat else 0,
            }
            for kind, name in view.hand
        ],
        "sets": sets_of(view),
        "may_trade": view.may_trade,
        "must_trade": view.must_trade,
    }


def _choices(match: Match) -> dict[str, Any]:
    found: dict[str, Any] = {"places": [], "most_to_place": 0, "attacks": [], "fortify": {}}
    found |= dict.fromkeys(("fortify_advice", "occupy", "defend"))
    view = match.game.view()
    match view.phase if match.waiting == "person" else None:
        case "claim":
            found["places"] = [t.number for t in view.unclaimed]
        case "set-up" | "reinforce":
            found["places"] = [t.number for t in view.mine]
            found["most_to_place"] = choices.most_to_place(view)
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
        "shared": len(match.people) > 1,
        "card_bonus": recent.card_bonus(match),
        "conquered": view.conquered,
        "can_undo": match.moves_to_undo() > 0,
        **_choices(match),
        "battle": recent.battle(match),
        "arrows": recent.arrows(match),
        "news": recent.news(match),
        "log": recent.log(match),
    }
