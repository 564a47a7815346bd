"""Seeded mixtures of the presets, and every kind of advice that can be asked under them."""

from dataclasses import replace
from functools import partial
from random import Random

import warroom
from warroom.game import phases
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.rules.presets import PRESETS
from warroom.screens.game import hints

ATTACKERS = ("", "", "", ":leader", ":zombie", ":commander", ":missiles=1")
DEFENDERS = ("", "", "", ":bunker", ":fortification=3", ":capital", ":zombie", ":missiles=1")
GROUND = ("",) * 8 + (":bunker", ":fortification=3", ":wall")
STACKS = (1, 2, 3, 4, 8, 25, 44)
AFRICA = ("North Africa", "Egypt", "East Africa", "Congo", "Madagascar", "South Africa")


def mixture(seed):
    """Successive seeds lead with each preset in turn, and add up to three more."""
    random, names = Random(seed), list(PRESETS)
    chosen = [names[seed % len(names)], *random.sample(names, random.randint(1, 3))]
    random.shuffle(chosen)
    return ",".join(dict.fromkeys(chosen))


def about_dice(rules, random):
    attacker = f"{random.randint(2, 30)}{random.choice(ATTACKERS)}"
    defender = f"{random.randint(1, 20)}{random.choice(DEFENDERS)}"
    armies, defenders = random.randint(4, 20), random.randint(2, 12)
    questions = {
        "odds": partial(warroom.campaign, attacker, [defender, random.randint(1, 5)]),
        "simulate": partial(warroom.simulate, attacker, defender, trials=200, seed=1),
        "need": partial(warroom.need, defender),
        "hold": partial(warroom.hold, attacker),
        "advise": partial(warroom.advise, attacker, defender),
        "blitz": partial(warroom.blitz, attacker, defender),
        "defend": partial(warroom.defend, [6, 4, 2]),
        "policy": partial(warroom.defence_policy, attacker, defender),
        "missile": partial(
            warroom.missile_advice, f"{armies}:missiles=1", defenders, "5-2-1", "4-3"
        ),
        "table": partial(warroom.win_table, armies, defenders),
    }
    return {kind: partial(ask, rules=rules) for kind, ask in questions.items()}


def about_a_corner(rules, random):
    """Lopsided stacks on a part of a board, where a plan has to wear a defender down."""
    owners = ["me", "Bob", *random.choices(["me", "me", "Bob"], k=len(AFRICA) - 2)]
    random.shuffle(owners)
    board = {
        name: (owner, f"{random.choice(STACKS)}{random.choice(GROUND)}")
        for name, owner in zip(AFRICA, owners, strict=True)
    }
    place, effort = random.randint(0, 15), random.choice([0.01, 0.05])
    asked = {"place": place, "effort": effort, "rules": rules}
    return {
        "plan": partial(warroom.plan_attack, board, "me", eliminate="Bob", simulate=20, **asked),
        "guard": partial(warroom.guard, board, "Bob", survive=True, **asked),
        "analyse": lambda: warroom.analyse(
            warroom.load_position(board, rules=rules), "me", effort=0
        ),
    }


def _moment(rules, random):
    """A game, and any moment of it from its first claim to its end."""
    players, team_size = random.randint(3, 5), warroom.load_rules(rules).game.team_size
    names = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"][
        : players if team_size == 1 else 2 * team_size
    ]
    played = warroom.Game(names, rules=rules, seed=random.randrange(1000))
    played.run("greedy", turns=random.choice([1, 8, 20, 60]))
    moves = len(played.history)
    early, anywhere = random.randint(0, min(moves, 60)), random.randint(0, moves)
    near_the_end = max(moves - random.randrange(9), 0)
    return played, played.at(random.choice([early, anywhere, near_the_end]))


def about_a_game(rules, random):
    played, game = _moment(rules, random)
    view = game.view()
    own = [t.name for t in view.mine] or [view.territories[0].name]
    others = [t.name for front in view.fronts for t in front.enemies] or own
    take = random.sample(others, min(len(others), 3))
    questions = {
        "plan": partial(warroom.plan_attack, view, take=take, effort=0.02, simulate=5),
        "mission": partial(warroom.plan_attack, view, mission=True, effort=0.01),
        "guard": partial(warroom.guard, view, keep=random.choice(own), place=5, effort=0.01),
        "analyse": partial(warroom.analyse, view, effort=0),
        "win_chances": partial(warroom.win_chances, game, effort=0.1),
        "review": lambda: warroom.review(played.at(turn=min(played.turns, 3)), effort=0),
    }
    if not game.over:
        questions["hint"] = lambda: hints.hint(Match("id", game, Offer()), show=game.player)
    return questions


def _changes(position, random):
    seats, pair = len(position.players), tuple(random.sample(range(len(position.owners)), 2))
    return {
        "phase": random.choice([None, *phases.NAMES]),
        "to_move": random.choice([None, *range(seats)]),
        "turn": random.choice([0, 1, 10**6, 10**9]),
        "round": random.choice([0, 1, 10**6, 10**9]),
        "reserves": tuple(random.choices([0, 0, 3, 10**12], k=seats)),
        "cards": tuple(random.choices([0, 4, 8, 250], k=seats)),
        "set_values": (random.choice([1, 60, 10**9]),) * seats,
        "armies": tuple(n * random.choice([1, 10**9]) for n in position.armies),
        "conquest": random.choice([None, pair]),
        "battle": random.choice([None, pair]),
        "pending_roll": None,
        "capitals": (),
        "outcome": None,
        "passes": random.choice([1, 10**9]),
        "fortified": random.choice([1, 10**9]),
        "first_seat": random.randrange(seats),
        **dict.fromkeys(["card_earned", "placing", "cards_captured"], True),
    }


def about_an_edited_game(rules, random):
    """A saved position with some fields changed, so that its phase and its state may disagree."""
    position = _moment(rules, random)[1].position()
    changes = _changes(position, random)
    chosen = ["phase"] * random.randint(0, 1) + random.sample(list(changes), random.randint(1, 2))
    position = replace(position, **{field: changes[field] for field in chosen})
    seat = position.to_move or 0
    rival = (seat + 1) % len(position.players)
    return {
        "plan": partial(warroom.plan_attack, position, seat, eliminate=rival, effort=0),
        "guard": partial(warroom.guard, position, seat, survive=True, place=3, effort=0),
        "analyse": partial(warroom.analyse, position, seat, effort=0),
        "win_chances": partial(warroom.win_chances, position, effort=0.1),
    }
