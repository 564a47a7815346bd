"""The calculator's advice on a missile: the dice to tap, and the answer once all are tapped."""

from warroom.dice.missiles import MISSILE
from warroom.odds.legacy.firing import advise_firing, check_firing, most_dice, shown_faces
from warroom.web.calculator import _drawn, _placing, _question
from warroom.web.request import Json, Request


@_placing("armies", attacker="armies")
def advice(request: Request) -> Json:
    """A die that is not compared is not asked for. It stands in as a copy of the last that is."""
    question = _question(request)
    check_firing(question)
    dice, rolled = question.matchups[0], most_dice(question)
    size = min(rolled)
    faces = [
        shown_faces(side, n) for side, n in zip((dice.attacker, dice.defender), rolled, strict=True)
    ]
    tapped = [request.all("dice")[start : start + size] for start in (0, size)]
    shown: Json = {"faces": faces, "size": size, "advice": None}
    hands = [
        sorted((face for die in side for face in allowed if str(face) == die), reverse=True)
        for side, allowed in zip(tapped, faces, strict=True)
    ]
    if any(len(hand) < size for hand in hands):
        return shown
    attack, defence = (hand + hand[-1:] * (n - size) for hand, n in zip(hands, rolled, strict=True))
    answer = advise_firing(question, attack, defence)
    headline = answer._verdict().capitalize()
    for shot, hand in zip((answer.attacker, answer.defender), hands, strict=True):
        if shot and shot.action == "fire":
            headline += f", turning its {hand[-1]} into a {MISSILE}"
            break
    report = answer._report()._replace(headline=headline, assumed="")
    return shown | {"advice": _drawn(report)}
