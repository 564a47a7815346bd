import warroom
from warroom.cli import options
from warroom.cli.output import one_format, show


def command(
    attacker: options.Attacker,
    chance: options.Chance = None,
    defender: options.DefenderModifiers = None,
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    leave: options.Leave = "1",
    stop_at: options.StopAt = None,
    blitz: options.Blitz = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """The fewest defenders that hold against this attack."""
    one_format(json, csv)
    result = warroom.hold(
        attacker,
        chance,
        defender=defender or [],
        rules=rules,
        fighting=fighting,
        leave=leave,
        stop_at=stop_at,
        blitz=blitz,
    )
    show(result, json, csv)
