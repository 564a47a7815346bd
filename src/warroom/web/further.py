"""The calculator's answers that are folded away until asked for."""

import warroom
from warroom.web.calculator import _drawn, _placing, _question, _typed
from warroom.web.request import Json, Request


@_placing("armies")
def stop(request: Request) -> Json:
    """Whether to roll on against the first territory. Rolls by hand are fair in any edition."""
    question = _question(request)
    sides, (rules, fighting, leave, *_) = (question.attacker, question.defenders[0]), question.terms
    attacker, defender = map(str, sides)
    worth = request.text("worth") or 0
    advice = warroom.advise(attacker, defender, worth, rules=rules, fighting=fighting, leave=leave)
    return _drawn(advice._report())


@_placing("armies")
def hold(request: Request) -> Json:
    """The defenders needed to hold. Of the territory's field, only the modifiers count."""
    modifiers = (request.text("vs") or "").partition(":")[2]
    needed = warroom.hold(
        _typed(request, "armies"),
        defender=modifiers,
        rules=request.rules(),
        fighting=request.flag("fighting"),
        blitz=request.flag("blitz"),
    )
    return _drawn(needed._report())
