"""All that the page is told of a game. It holds no seed, and one person's secrets at most."""

from typing import Any

from warroom.bots.levels import level_of
from warroom.game.game import Game
from warroom.game.pieces import Player
from warroom.game.positions.players import labels_of
from warroom.game.view import View
from warroom.match import cover, fog
from warroom.match.match import Match
from warroom.screens.board import board_data
from warroom.screens.game import choices, recent
from warroom.screens.game.options import fixed_sets
from warroom.screens.goal_words import ending, mission_of, open_goals
from warroom.screens.notation import sets_of
from warroom.screens.plan_goals import has_quick_win
from warroom.screens.table.corrections import correctable
from warroom.screens.table.guessed import guessed_counts
from warroom.screens.table.rival import rival_turn
from warroom.screens.teams import teammates_hands, teams_data
from warroom.show.words import counted, listed


def _headline(match: Match) -> str:
    game = match.game
    labels = labels_of(game.players)
    if game.outcome and game.outcome.winners:
        names = listed(labels[seat] for seat in game.outcome.winners)
        return f"{names} won after {counted(game.turns, 'turn')}"
    if game.over:
        return f"Nobody has won at the limit of {counted(game.rules.game.round_limit, 'round')}"
    when = f"Turn {game.turns:,}" if game.turns else "Set-up"
    return f"{when}: {labels[match.decider]} to move"


def _hand(game: Game, view: View) -> list[dict[str, Any]]:
    spent = view.me == game.mover and view.phase == "reinforce" and view.position().bonus_taken
    bonus = 0 if spent else game.rules.game.pictured_bonus
    return [
        {
            "kind": kind,
            "territory": None if name is None else view[name].number,
            "bonus": bonus if name is not None and view[name].owner == view.me else 0,
        }
        for kind, name in view.hand
    ]


def _secrets(match: Match, show: int | None) -> dict[str, Any]:
    game, seat = match.game, cover.secret_holder(match)
    found: dict[str, Any] = {"hand": [], "sets": [], "mission": None, "capital": None}
    found |= dict.fromkeys(("covered", "could_trade", "may_trade", "must_trade"), False)
    found["teammates_hands"] = []
    if seat is None:
        return found
    if match.is_fogged and fog.eyes(match, show) is None:
        return found | {"covered": True}
    view = game.view(seat)
    # A trade that the rules force cannot be hidden, since no army may be placed before it.
    found["must_trade"] = view.must_trade
    if cover.is_covered(match, show):
        could = cover.could_trade(match)
        return found | {"covered": True, "could_trade": could, "may_trade": view.must_trade}
    found |= {"hand": _hand(game, view), "sets": sets_of(view), "mission": mission_of(view)}
    found["teammates_hands"] = teammates_hands(view)
    if view.phase == "capital" and (chosen := view.position().capitals):
        found["capital"] = None if chosen[seat] is None else (chosen[seat], seat)
    return found | {"could_trade": view.may_trade, "may_trade": view.may_trade}


def _goal(match: Match, screen: View) -> dict[str, Any]:
    """The open goals of a person who plays alone, or else of the player whose turn it is."""
    game = match.game
    seat = game.mover if match.lone_person is None else match.lone_person
    if match.is_fogged:
        if screen.me is None:
            # What wins is no secret, but how near the mover has come is.
            goals = open_goals(game.view(seat)) if match.has_own_screen else ()
            return {"seat": seat, "parts": [goal | {"progress": ""} for goal in goals]}
        seat = seat if match.team_of(seat) == match.team_of(screen.me) else screen.me
    return {"seat": seat, "parts": [] if game.over else list(open_goals(game.view(seat)))}


def _choices(match: Match, screen: View) -> dict[str, Any]:
    found: dict[str, Any] = {"places": [], "most_to_place": 0, "attacks": [], "fortify": {}}
    found |= dict.fromkeys(("fortify_advice", "fortify_left", "occupy", "defend"))
    view = match.game.view()
    found |= {"movable": {}, "spare": {}}
    found["real_turn"] = choices.real_turn(view) if match.game.dice == "real" else None
    is_covered = match.is_fogged and screen.me is None
    match view.phase if match.waiting == "person" and not is_covered else None:
        case "claim":
            found["places"] = [t.number for t in view.unclaimed]
        case "capital":
            found["places"] = [t.number for t in view.mine]
        case "set-up" | "reinforce":
            found["places"] = [t.number for t in view._places() if view.reserve]
            found["most_to_place"] = choices.most_to_place(view)
        case "attack" | "fortify":
            position = view.position()
            found["attacks"] = choices.attacks(view, position) if view.phase == "attack" else []
            found["fortify_left"] = choices.fortify_moves_left(view, position)
            found["movable"] = {t.number: t.movable for t in view.mine}
            found["spare"] = {t.number: choices.spare(view, t) for t in view.mine}
            found["fortify"] = choices.fortifications(view)
            found["fortify_advice"] = choices.fortify_advice(view)
        case "occupy":
            found["occupy"] = choices.occupation(view)
        case "defend":
            found["defend"] = choices.defence(view, view.position())
            found["defend"]["roll"] = recent.roll_to_answer(match, screen)
    return found


def _strength(view: View, player: Player) -> dict[str, int | None]:
    """A player's totals, with None for each that fog hides."""
    rules = view.rules.game
    is_open = view.phase == "over" or not player.alive
    is_open |= view.me is not None and view.players[view.me].team == player.team
    land_shows = is_open or rules.fog_owners == "all" or view.phase == "claim"
    armies_show = is_open or not rules.has_fog
    return {
        "territories": len(player.territories) if land_shows else None,
        "armies": player.armies if armies_show else None,
        "income": (player.income if player.alive else 0) if land_shows else None,
        "reserve": player.reserve if armies_show else None,
    }


def game_screen(match: Match, show: int | None = None) -> dict[str, Any]:
    """Where people share the screen, secrets come only if `show` is the seat whose turn it is."""
    game, view, forfeits = match.game, fog.screen_view(match, show), match.forfeits
    position = view.position()
    in_fog = game.rules.game.has_fog and not game.over
    return {
        "id": match.id,
        "version": match.version,
        "rules": game.rules.describe_dice(),
        "notices": match.notices,
        "phase": view.phase,
        "turn": view.turn,
        "round": view.round,
        "player": match.decider,
        "mover": game.mover,
        "waiting": match.waiting,
        "you": match.you,
        "seat": match.lone_person,
        "own_screen": match.has_own_screen,
        "colours": match.colours,
        "rival": rival_turn(match),
        "guessed": guessed_counts(match),
        "correctable": correctable(match),
        "over": game.over,
        "winner": game.winner,
        **teams_data(game),
        "headline": _headline(match),
        **board_data(position),
        "goal": _goal(match, view),
        "ending": ending(game),
        "has_missions": game.rules.game.has_missions,
        "quick_win": has_quick_win(game.rules.game),
        "secret_capitals": game.rules.game.capitals == "secret",
        "slider": choices.has_slider(view),
        "fixed_sets": fixed_sets(game.rules.game),
        "pictured_per": game.rules.game.pictured_per,
        "players": [
            {
                "name": name,
                "bot": bot,
                "level": level_of(bot),
                "alive": player.alive,
                "forfeited": forfeits.get(player.seat),
                **_strength(view, player),
                "cards": player.cards,
                "set_value": player.set_value,
            }
            for name, bot, player in zip(
                labels_of(game.players), match.bots, view.players, strict=True
            )
        ],
        **_secrets(match, show),
        "sight": {"seat": view.me, "handed_over": fog.is_handed_over(match)} if in_fog else None,
        "fogged": match.is_fogged,
        "shared": len(match.people) > 1,
        "card_bonus": recent.card_bonus(match, view),
        "conquered": view.conquered,
        "taken": list(position.taken) if game.rules.game.trench else [],
        "can_undo": not (in_fog and view.me is None) and match.moves_to_undo() > 0,
        **_choices(match, view),
        "battle": recent.battle(match, view),
        "arrows": recent.arrows(match, view),
        "news": recent.news(match, view),
        "log": recent.log(match, view),
    }
