"""The rules done the slow, obvious way, over real dice and in fractions. No Warroom code."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

NAMED = {
    "bunker": "high=1,clamp",
    "ammo-shortage": "high=-1,clamp",
    "fortified": "each=1,clamp",
    "capital": "extra=1",
    "wall": "extra=1",
    "leader": "high=1",
    "stronghold": "high=1",
    "commander": "big-die=8",
    "space-station": "sides=8",
}


def settings(modifiers, attacking):
    zombie = "extra=-1" if attacking else "loses-ties"
    found = Counter()
    for name in modifiers:
        for part in (zombie if name == "zombie" else NAMED.get(name, name)).split(","):
            key, _, value = part.partition("=")
            if key in ("sides", "big-die", "dice"):
                found[key] = int(value)
            else:
                found[key] += int(value or 1)
    return found


@cache
def hands(modifiers, attacking, kept):
    rule = settings(modifiers, attacking)
    sides = [rule["sides"] or 6] * (kept + rule["bonus-die"])
    sides[0] = rule["big-die"] or sides[0]

    def die(n):
        faces = range(1, n + 1)
        if not rule["reroll-ones"]:
            return Counter(faces)
        return Counter(again if first == 1 else first for first in faces for again in faces)

    found = Counter()
    for roll in product(*(die(n).items() for n in sides)):
        ways = 1
        for _, times in roll:
            ways *= times
        dice = sorted(zip((face for face, _ in roll), sides, strict=True))[-kept:]
        values = []
        for place, (face, faces) in enumerate(dice):
            face += rule["each"] + rule["low"] * (place == 0) + rule["high"] * (place == kept - 1)
            values.append(min(max(face, 1), faces) if rule["clamp"] else face)
        found[tuple(sorted(values, reverse=True))] += ways
    return {hand: Fraction(ways, found.total()) for hand, ways in found.items()}


@cache
def against(hand, attacker, defender, dice):
    """Chances by (attackers lost, defenders lost), when this hand meets so many dice."""
    ties = settings(attacker, True)["wins-ties"] or settings(defender, False)["loses-ties"]
    found = defaultdict(Fraction)
    for other, chance in hands(defender, False, dice).items():
        wins = [a > d or (a == d and bool(ties)) for a, d in zip(hand, other, strict=False)]
        found[wins.count(False), wins.count(True)] += chance
    return found


@cache
def roll(attacker, attack_dice, defender, defence_dice):
    found = defaultdict(Fraction)
    for hand, chance in hands(attacker, True, attack_dice).items():
        for losses, given in against(hand, attacker, defender, defence_dice).items():
            found[losses] += chance * given
    return dict(found)


class Battle:
    """States count the board: `a` includes those that stay behind."""

    def __init__(self, attacker=(), defender=(), rules="classic", leave=1, stop_at=0):
        self.attacker, self.defender, self.rules = attacker, defender, rules
        self.leave, self.stop_at = leave, stop_at
        attack, defence = settings(attacker, True), settings(defender, False)
        self.attack_dice = (attack["dice"] or 3) + attack["extra"]
        self.defence_dice = (defence["dice"] or 2 + ("risiko" in rules)) + defence["extra"]
        self.ends, self.step = cache(self.ends), cache(self.step)

    def step(self, a, d):
        i, j = min(a - self.leave, self.attack_dice), min(d, self.defence_dice)
        if i < 1 or j < 1 or a <= self.stop_at or ("tournament" in self.rules and i < j):
            return {}
        if "dutch" not in self.rules:
            return roll(self.attacker, i, self.defender, j)
        found = defaultdict(Fraction)
        for hand, chance in hands(self.attacker, True, i).items():
            replies = [against(hand, self.attacker, self.defender, n) for n in range(j, 0, -1)]
            best = min(
                replies, key=lambda r: sum(p * self.win(a - x, d - y) for (x, y), p in r.items())
            )
            for losses, given in best.items():
                found[losses] += chance * given
        return found

    def ends(self, a, d):
        found = defaultdict(Fraction)
        for (lost, killed), chance in self.step(a, d).items():
            for end, given in self.ends(a - lost, d - killed).items():
                found[end] += chance * given
        return found or {(a, d): Fraction(1)}

    def win(self, a, d):
        return sum(chance for (_, left), chance in self.ends(a, d).items() if not left)


def blitzed(battle, a, d):
    """The published steps, on the whole list of outcomes. Returns the chances by armies left."""
    ends = sorted(battle.ends(a, d).items(), key=lambda end: (end[0][1], -end[0][0]))
    wins = [not left for (_, left), _ in ends]

    def total(chances):
        return sum(p for p, won in zip(chances, wins, strict=True) if won)

    def set_to(win, chances):
        now = {True: total(chances), False: sum(chances) - total(chances)}
        wanted = {True: win, False: 1 - win}
        return [
            p and p * wanted[won] / (now[won] or 1) for p, won in zip(chances, wins, strict=True)
        ]

    chances = [float(p) for _, p in ends]
    win = total(chances)
    win = 1 if win >= 0.95 else 0 if win <= 0.05 else win
    chances = set_to(win**1.3 / (win**1.3 + (1 - win) ** 1.3), chances)
    chances = [
        max(min(sum(chances[: n + 1]), 0.9) - max(sum(chances[:n]), 0.1), 0) / 0.8
        for n in range(len(chances))
    ]
    chances = set_to(total(chances), [p**1.8 for p in chances])
    return dict(zip((end for end, _ in ends), chances, strict=True))


def campaign(armies, territories, attacker=(), leave=1, **options):
    """Chances by survivors, and for each territory by defenders left after a failure there."""
    stacks, failures = {armies: Fraction(1)}, []
    for defenders, modifiers in territories:
        battle = Battle(attacker, modifiers, leave=leave, **options)
        moved, failed = defaultdict(Fraction), defaultdict(Fraction)
        for stack, chance in stacks.items():
            for (a, d), given in battle.ends(stack, defenders).items():
                if d:
                    failed[d] += chance * given
                else:
                    moved[a - leave] += chance * given
        stacks = moved
        failures.append(failed)
    return stacks, failures


def side(number, modifiers):
    return f"{number}:{','.join(modifiers)}"
