"""Exact odds, plans and bots for Risk and its kin.

The names in `__all__` are the public interface. Each loads on first use, so that the command
starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from warroom.dice.catalogue import RuleList as RuleList
    from warroom.dice.catalogue import list_rules as list_rules
    from warroom.dice.roll import Roll as Roll
    from warroom.dice.roll import roll as roll
    from warroom.errors import InputError as InputError
    from warroom.errors import LimitError as LimitError
    from warroom.odds.advice import Advice as Advice
    from warroom.odds.advice import advise as advise
    from warroom.odds.campaign import battle as battle
    from warroom.odds.campaign import campaign as campaign
    from warroom.odds.defence import Defence as Defence
    from warroom.odds.defence import defend as defend
    from warroom.odds.distribution import Distribution as Distribution
    from warroom.odds.need import Hold as Hold
    from warroom.odds.need import Need as Need
    from warroom.odds.need import hold as hold
    from warroom.odds.need import need as need
    from warroom.odds.policy import DefencePolicy as DefencePolicy
    from warroom.odds.policy import defence_policy as defence_policy
    from warroom.odds.result import Odds as Odds
    from warroom.odds.simulation import simulate as simulate
    from warroom.odds.table import WinTable as WinTable
    from warroom.odds.table import win_table as win_table
    from warroom.rules.loading import load_rules as load_rules
    from warroom.rules.values import Rules as Rules
    from warroom.web.site import write_site as write_site

_EXPORTS = {
    "dice.catalogue": "RuleList list_rules",
    "dice.roll": "Roll roll",
    "errors": "InputError LimitError",
    "odds.advice": "Advice advise",
    "odds.campaign": "battle campaign",
    "odds.defence": "Defence defend",
    "odds.distribution": "Distribution",
    "odds.need": "Hold Need hold need",
    "odds.policy": "DefencePolicy defence_policy",
    "odds.result": "Odds",
    "odds.simulation": "simulate",
    "odds.table": "WinTable win_table",
    "rules.loading": "load_rules",
    "rules.values": "Rules",
    "web.site": "write_site",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'warroom' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"warroom.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
