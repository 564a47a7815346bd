"""Exact odds, plans and bots for Risk and its kin.

The names in `__all__` are the public interface. Each loads on first use, so that the command
starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from warroom.arena.balance.estimates import Estimate as Estimate
    from warroom.arena.balance.result import Balance as Balance
    from warroom.arena.balance.result import ContinentBalance as ContinentBalance
    from warroom.arena.balance.running import balance as balance
    from warroom.arena.batches import TournamentFault as TournamentFault
    from warroom.arena.checking import BotCheck as BotCheck
    from warroom.arena.checking import CheckedBot as CheckedBot
    from warroom.arena.checking import check_bots as check_bots
    from warroom.arena.compare import Comparison as Comparison
    from warroom.arena.compare import compare as compare
    from warroom.arena.intervals import Share as Share
    from warroom.arena.league import HeadToHead as HeadToHead
    from warroom.arena.league import League as League
    from warroom.arena.league import RatedBot as RatedBot
    from warroom.arena.league import league as league
    from warroom.arena.lengths import Lengths as Lengths
    from warroom.arena.single import play_game as play_game
    from warroom.arena.tournament import Standing as Standing
    from warroom.arena.tournament import Tournament as Tournament
    from warroom.arena.tournament import tournament as tournament
    from warroom.bots.base import Bot as Bot
    from warroom.bots.catalogue import BotList as BotList
    from warroom.bots.catalogue import BotSummary as BotSummary
    from warroom.bots.catalogue import list_bots as list_bots
    from warroom.bots.loading import load_bot as load_bot
    from warroom.bots.naming import BotLike as BotLike
    from warroom.bots.starter import new_bot as new_bot
    from warroom.dice.catalogue import ListedRule as ListedRule
    from warroom.dice.catalogue import RuleList as RuleList
    from warroom.dice.catalogue import list_rules as list_rules
    from warroom.dice.matchup import RollOutcome as RollOutcome
    from warroom.dice.roll import Roll as Roll
    from warroom.dice.roll import Working as Working
    from warroom.dice.roll import roll as roll
    from warroom.errors import IllegalMoveError as IllegalMoveError
    from warroom.errors import InputError as InputError
    from warroom.errors import LimitError as LimitError
    from warroom.formats.loading import PositionLike as PositionLike
    from warroom.formats.loading import load_position as load_position
    from warroom.game.faults import Fault as Fault
    from warroom.game.faults import Slip as Slip
    from warroom.game.game import Game as Game
    from warroom.game.game import Outcome as Outcome
    from warroom.game.history import Event as Event
    from warroom.game.last_seen import LastSeen as LastSeen
    from warroom.game.moves import Attack as Attack
    from warroom.game.moves import Capital as Capital
    from warroom.game.moves import Claim as Claim
    from warroom.game.moves import Correct as Correct
    from warroom.game.moves import Defend as Defend
    from warroom.game.moves import EndTurn as EndTurn
    from warroom.game.moves import Forfeit as Forfeit
    from warroom.game.moves import Fortify as Fortify
    from warroom.game.moves import Move as Move
    from warroom.game.moves import Occupy as Occupy
    from warroom.game.moves import Pass as Pass
    from warroom.game.moves import Place as Place
    from warroom.game.moves import Rolled as Rolled
    from warroom.game.moves import Trade as Trade
    from warroom.game.pieces import Continent as Continent
    from warroom.game.pieces import Player as Player
    from warroom.game.pieces import Territory as Territory
    from warroom.game.position import PendingRoll as PendingRoll
    from warroom.game.position import Position as Position
    from warroom.game.view import View as View
    from warroom.judge.analysis import analyse as analyse
    from warroom.judge.analysis import analyze as analyze
    from warroom.judge.chances import win_chances as win_chances
    from warroom.judge.inaccuracies import Inaccuracy as Inaccuracy
    from warroom.judge.results import AnalysedTurn as AnalysedTurn
    from warroom.judge.results import Analysis as Analysis
    from warroom.judge.results import PlayerChance as PlayerChance
    from warroom.judge.review import review as review
    from warroom.judge.reviewed import Mistake as Mistake
    from warroom.judge.reviewed import Review as Review
    from warroom.judge.reviewed import ReviewedTurn as ReviewedTurn
    from warroom.judge.telling import TurnStep as TurnStep
    from warroom.judge.threats import RivalThreat as RivalThreat
    from warroom.maps.check import MapCheck as MapCheck
    from warroom.maps.check import check_map as check_map
    from warroom.maps.generating.world import generate_map as generate_map
    from warroom.maps.loading import MapLike as MapLike
    from warroom.maps.loading import load_map as load_map
    from warroom.maps.map import Card as Card
    from warroom.maps.map import Map as Map
    from warroom.maps.map import MapContinent as MapContinent
    from warroom.maps.missions import Mission as Mission
    from warroom.odds.advice import Advice as Advice
    from warroom.odds.advice import advise as advise
    from warroom.odds.blitz_advice import BlitzAdvice as BlitzAdvice
    from warroom.odds.blitz_advice import blitz as blitz
    from warroom.odds.campaign import battle as battle
    from warroom.odds.campaign import campaign as campaign
    from warroom.odds.defence import Defence as Defence
    from warroom.odds.defence import Reply as Reply
    from warroom.odds.defence import defend as defend
    from warroom.odds.distribution import Distribution as Distribution
    from warroom.odds.legacy.firing import MissileAdvice as MissileAdvice
    from warroom.odds.legacy.firing import Shot as Shot
    from warroom.odds.legacy.firing import missile_advice as missile_advice
    from warroom.odds.need import Hold as Hold
    from warroom.odds.need import Need as Need
    from warroom.odds.need import hold as hold
    from warroom.odds.need import need as need
    from warroom.odds.policy import DefencePolicy as DefencePolicy
    from warroom.odds.policy import Pick as Pick
    from warroom.odds.policy import defence_policy as defence_policy
    from warroom.odds.result import Odds as Odds
    from warroom.odds.result import Stage as Stage
    from warroom.odds.rolls import OddsAfterRolls as OddsAfterRolls
    from warroom.odds.rolls import after_rolls as after_rolls
    from warroom.odds.simulation import simulate as simulate
    from warroom.odds.table import WinTable as WinTable
    from warroom.odds.table import win_table as win_table
    from warroom.plan.attack.planner import plan_attack as plan_attack
    from warroom.plan.attack.result import Plan as Plan
    from warroom.plan.attack.steps import AttackStep as AttackStep
    from warroom.plan.attack.trades import SetTrade as SetTrade
    from warroom.plan.cards import CardOdds as CardOdds
    from warroom.plan.cards import card_odds as card_odds
    from warroom.plan.guard.planner import guard as guard
    from warroom.plan.guard.replies import RivalHand as RivalHand
    from warroom.plan.guard.result import Guard as Guard
    from warroom.plan.guard.result import Rival as Rival
    from warroom.rules.loading import RulesLike as RulesLike
    from warroom.rules.loading import load_rules as load_rules
    from warroom.rules.modifiers import Dice as Dice
    from warroom.rules.modifiers import Modifier as Modifier
    from warroom.rules.values import GameRules as GameRules
    from warroom.rules.values import Rules as Rules
    from warroom.web.site.writing import write_site as write_site

_EXPORTS = {
    "arena.balance.estimates": "Estimate",
    "arena.balance.result": "Balance ContinentBalance",
    "arena.balance.running": "balance",
    "arena.batches": "TournamentFault",
    "arena.checking": "BotCheck CheckedBot check_bots",
    "arena.compare": "Comparison compare",
    "arena.intervals": "Share",
    "arena.league": "HeadToHead League RatedBot league",
    "arena.lengths": "Lengths",
    "arena.single": "play_game",
    "arena.tournament": "Standing Tournament tournament",
    "bots.base": "Bot",
    "bots.catalogue": "BotList BotSummary list_bots",
    "bots.loading": "load_bot",
    "bots.naming": "BotLike",
    "bots.starter": "new_bot",
    "dice.catalogue": "ListedRule RuleList list_rules",
    "dice.matchup": "RollOutcome",
    "dice.roll": "Roll Working roll",
    "errors": "IllegalMoveError InputError LimitError",
    "game.faults": "Fault Slip",
    "game.game": "Game Outcome",
    "game.history": "Event",
    "game.last_seen": "LastSeen",
    "game.moves": "Attack Capital Claim Correct Defend EndTurn Forfeit Fortify Move Occupy Pass "
    "Place Rolled Trade",
    "game.pieces": "Continent Player Territory",
    "game.position": "PendingRoll Position",
    "formats.loading": "PositionLike load_position",
    "game.view": "View",
    "judge.analysis": "analyse analyze",
    "judge.inaccuracies": "Inaccuracy",
    "judge.results": "AnalysedTurn Analysis PlayerChance",
    "judge.threats": "RivalThreat",
    "judge.chances": "win_chances",
    "judge.review": "review",
    "judge.reviewed": "Mistake Review ReviewedTurn",
    "judge.telling": "TurnStep",
    "maps.check": "MapCheck check_map",
    "maps.generating.world": "generate_map",
    "maps.loading": "MapLike load_map",
    "maps.map": "Card Map MapContinent",
    "maps.missions": "Mission",
    "odds.advice": "Advice advise",
    "odds.blitz_advice": "BlitzAdvice blitz",
    "odds.campaign": "battle campaign",
    "odds.defence": "Defence Reply defend",
    "odds.distribution": "Distribution",
    "odds.legacy.firing": "MissileAdvice Shot missile_advice",
    "odds.need": "Hold Need hold need",
    "odds.policy": "DefencePolicy Pick defence_policy",
    "odds.result": "Odds Stage",
    "odds.rolls": "OddsAfterRolls after_rolls",
    "odds.simulation": "simulate",
    "odds.table": "WinTable win_table",
    "plan.attack.planner": "plan_attack",
    "plan.attack.result": "Plan",
    "plan.attack.steps": "AttackStep",
    "plan.attack.trades": "SetTrade",
    "plan.cards": "CardOdds card_odds",
    "plan.guard.planner": "guard",
    "plan.guard.result": "Guard Rival",
    "plan.guard.replies": "RivalHand",
    "rules.loading": "RulesLike load_rules",
    "rules.modifiers": "Dice Modifier",
    "rules.values": "GameRules Rules",
    "web.site.writing": "write_site",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name == "rl":
            return import_module("warroom.rl")
        if name not in _HOMES:
            raise AttributeError(f"module 'warroom' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"warroom.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
