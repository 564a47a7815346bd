"""Pairs of games that differ only in what one viewer may not see, and all that a viewer is told.

What is hidden is worked out here from the rules in the manual, and not by the code under test.
"""

import json
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import permutations

import warroom
from warroom.errors import InputError
from warroom.game import moves
from warroom.match import cover, fog
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.game import hints, plans, winning
from warroom.screens.game.state import game_screen
from warroom.screens.plan_goals import PlanGoals
from warroom.screens.review.look_back import look_back_over
from warroom.screens.review.verdicts import Verdicts
from warroom.screens.seat_state import seat_state
from warroom.web.request import Request
from warroom.web.respond import respond
from warroom.web.routes import IN_ROOMS
from warroom.web.store import Store

NAMES = ["Ann", "Bob", "Cy", "Di"]
OFFER = Offer()


def played(rules, seed, turns=0):
    game = warroom.Game(NAMES, rules=rules, seed=seed)
    return game.run("greedy", turns) if turns else game


def table(game, bots=(None, None, None, "greedy")):
    game.notes["bots"] = list(bots)
    return Match("room", game, OFFER)


def team_of(game, viewer):
    players = game.public_view().players
    return [p.seat for p in players if viewer is not None and p.team == players[viewer].team]


def in_sight(game, viewer):
    """The territories that the viewer's team holds or could attack."""
    team, owners = team_of(game, viewer), game.position().owners
    own = {t for t, owner in enumerate(owners) if owner in team}
    return own | {beside for t in own for beside in game.map.borders[t]}


def _other_missions(position, viewer, random):
    """The others swap missions, in a way that the rules could have dealt."""
    others = [seat for seat in range(len(position.missions)) if seat != viewer]
    orders = list(permutations(others))[1:]
    for order in random.sample(orders, len(orders)):
        given = dict(zip(others, [position.missions[seat] for seat in order], strict=True))
        missions = tuple(given.get(seat, own) for seat, own in enumerate(position.missions))
        with suppress(InputError):
            return replace(position, missions=missions).missions
    return position.missions


def with_other_secrets(game, viewer, random, from_the_deck):
    """The position with the rivals' cards, the others' missions and the hidden land changed."""
    position, team = game.position(), team_of(game, viewer)
    hands = [list(hand) for hand in position.hands]
    places = [(s, n) for s, hand in enumerate(hands) if s not in team for n in range(len(hand))]
    cards = [hands[seat][n] for seat, n in places]
    if from_the_deck:
        gone = [*position.discards, *[card for hand in hands for card in hand]]
        cards += [card for card in game.map.cards if card not in gone]
    random.shuffle(cards)
    for (seat, n), card in zip(places, cards, strict=False):
        hands[seat][n] = card
    missions = _other_missions(position, viewer, random)
    owners, armies = list(position.owners), list(position.armies)
    if game.rules.game.has_fog:
        seen = in_sight(game, viewer)
        hidden = [t for t in range(len(owners)) if t not in seen and t not in position.capitals]
        for t in hidden:
            armies[t] = random.randint(1, 9)
        if game.rules.game.fog_owners != "all":
            shuffled = random.sample([owners[t] for t in hidden], len(hidden))
            for t, owner in zip(hidden, shuffled, strict=True):
                owners[t] = owner
    changes = {"hands": hands, "missions": missions, "owners": owners, "armies": armies}
    return replace(position, **{key: tuple(value) for key, value in changes.items()})


def hidden_moves(game, viewer):
    """The legal moves, short of ending the turn, that touch nothing in the viewer's sight."""
    view, seen = game.view(), {game.map.territories[t] for t in in_sight(game, viewer)}
    found = []
    for move in view.legal_moves():
        if isinstance(move, moves.Place) and move.territory.name not in seen:
            found.append(moves.Place(move.territory, min(view.reserve, 2)))
        elif isinstance(move, moves.Attack) and not {move.source.name, move.target.name} & seen:
            # A conquest may earn a card or put a player out, which everyone learns.
            if move.target.armies > 2:
                found.append(moves.Attack(move.source, move.target, once=True))
        elif isinstance(move, moves.Defend):
            found.append(move)
    return found


def answer(ask, *given):
    try:
        return ask(*given)
    except InputError as error:
        return f"Refused: {error}"


def _refusals(screen):
    """What is said to moves that the viewer's own sight shows to be illegal."""
    view, names = screen.view, screen.game.map.territories
    tried = [moves.Place(names[t], 10**6) for t in range(0, len(names), 5)]
    tried += [moves.Forfeit((view.me or 0) - 1), moves.Correct(), moves.Occupy(10**6)]
    tried += [moves.Defend(9), moves.Trade([warroom.Card("wild")] * 3), moves.Claim("Siam")]
    for source in view.territories[::7]:
        for target in view.territories[::4]:
            tried.append(moves.Fortify(source.name, target.name, 10**6))
            if (source, target) not in view.attacks:
                tried.append(moves.Attack(source.name, target.name))
    said = [answer(screen.play, move) for move in tried]
    said += [answer(screen.undo, None), answer(fog.expect_lifted, screen)]
    assert all(text.startswith("Refused") for text in said)
    return said


def replies(match, viewer):
    """The bytes of all that comes with every move."""
    screen = match.at_seat(viewer)
    told = [game_screen(screen, show) for show in (None, match.game.player)]
    told += [seat_state(match, viewer, since) for since in (None, 0, screen.version - 1)]
    return [json.dumps(each) for each in (*told, _refusals(screen))]


class _OneScreen(Store):
    def __init__(self, screen):
        self.screen, self.offer = screen, OFFER

    @contextmanager
    def match(self, id):
        yield self.screen

    def begin_change(self, match):
        pass

    def download(self, id):
        return self.screen.game.record().encode()


def page_routes(match, viewer):
    """The answer of each of the page's routes that a room serves, to a request that misleads.

    It names another seat wherever it can. Routes that throw dice are asked for the impossible.
    """
    rival = 1 if viewer == 0 else 0
    asked = {"id": "room", "show": rival, "page": "0", "start": "0", "what": "trade", "armies": 1}
    asked |= {"source": 0, "target": 1, "take": [99], "move": {"move": "trade", "cards": [0, 1, 1]}}
    in_path = {"turn": str(match.game.turns), "moves": "1", "eyes": str(rival)}
    answers = []
    for name in IN_ROOMS:
        if "play/games/" in name and not name.endswith(("/hint", "/settled", "/map")):
            screen = match.at_seat(viewer).copy()
            request = Request(
                asked | {key: in_path[key] for key in in_path if f"{{{key}}}" in name}
            )
            request.values["version"], request.store = screen.version, _OneScreen(screen)
            answers.append((name, respond(name, request=request)))
    return answers


def advice(match, viewer):
    """The bytes of all that a viewer may ask for."""
    screen, game = match.at_seat(viewer).copy(), match.game
    now = fog.start_of_turn(game.turns) if screen.is_fogged else len(game.history)
    look_back = look_back_over(screen, fog.moves_until(screen, now))
    verdicts, pieces, bookmark = Verdicts(look_back, screen.people), [], "0"
    while bookmark is not None:
        pieces.append(piece := verdicts.piece(bookmark))
        bookmark = piece["next"]
    enemies = [target.number for _, target in screen.view.attacks[:1]]
    told = [
        answer(hints.hint, screen),
        answer(plans.show, screen, PlanGoals(take=enemies)),
        answer(plans.show, screen, PlanGoals(mission=True)),
        winning.live_chances(screen),
        cover.position_to_study(screen).to_dict(),
        answer(lambda: cover.position_to_study(screen, "1").to_dict()),
        look_back.summary(),
        look_back.pages,
        [win for piece in pieces for win in piece["wins"]],
        [turn for piece in pieces for turn in piece["turns"]],
        [pieces[0][key] for key in ("first_guesses", "notes", "seats", "to_judge")],
    ]
    return [json.dumps(each) for each in told]
