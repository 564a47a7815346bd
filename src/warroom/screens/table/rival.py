"""A rival's turn in a followed game: what the page shows of it, and the moves that a tap makes."""

from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.game.game import Game
from warroom.game.positions.players import labels_of
from warroom.maps.map import Card
from warroom.match.actions import Deed, noted_actions
from warroom.match.match import Match
from warroom.screens import Json
from warroom.screens.notation import read_number
from warroom.screens.table.guess import Guess, starts_of
from warroom.show.words import counted

_KINDS = ("infantry", "cavalry", "artillery")
_FIXED_SETS = {"one of each": _KINDS} | {kind: (kind,) * 3 for kind in _KINDS}
_SURE_OF_A_SET = 5


def _so_far(game: Game) -> tuple[int, list[Deed]]:
    """What was told of this turn, and the place in the history where the telling began.

    Any other change to the board makes the counts before it facts, which are guessed no more.
    """
    actions, history = noted_actions(game), game.history
    place, deeds = len(history), list[Deed]()
    while place and history[place - 1].turn == game.turns:
        move = history[place - 1].move
        if place in actions and actions[place].deeds:
            deeds[:0] = actions[place].deeds
            place = actions[place].start
        elif isinstance(move, moves.Correct) and not move.land and _keeps_the_turn(move):
            place -= 1
        else:
            break
    return place, deeds


def _keeps_the_turn(move: moves.Correct) -> bool:
    return move.to_move is None and move.to_place is None


def _sets(game: Game) -> list[tuple[str, tuple[Card, ...], int]]:
    """The sets that the mover may have traded: a name if it matters, the cards, and the value."""
    view = game.view(game.mover)
    player = view.players[game.mover]
    if player.cards < 3:
        return []
    if not game.rules.game.fixed_values:
        known = view.best_set if len(view.hand) == player.cards else ()
        return [] if known is None else [("", known, player.set_value)]
    sets = {name: tuple(Card(kind, None) for kind in kinds) for name, kinds in _FIXED_SETS.items()}
    return [
        (name, cards, value) for name, cards in sets.items() if (value := view.set_value(cards))
    ]


def rival_turn(match: Match) -> Json | None:
    game = match.game
    if match.you in (None, game.mover) or game.over or not game.turns:
        return None
    start, deeds = _so_far(game)
    before = game.at(start).view(game.mover)
    guess = Guess(before, deeds) if deeds else None
    sets, view = _sets(game), game.view(game.mover)
    gets = [before.reserve, *(deed.armies for deed in deeds if deed.did == "trade")]
    must_trade = view.must_trade and sets
    if must_trade:
        gets.append(sets[0][2])
    summary = [f"gets {' + '.join(f'{n:,}' for n in gets if n)}"] if any(gets) else []
    if game.rules.game.cards != "none":
        summary.append(counted(view.players[game.mover].cards, "card"))
    if must_trade and len(sets) == 1:
        sets = []
    return {
        "title": f"{labels_of(game.players)[game.mover]}’s turn",
        "summary": " · ".join(summary + ["must trade"] * bool(must_trade)),
        "trades": [
            {"label": f"Traded {name}".strip() + f": +{value:,}", "kind": kind}
            for kind, (name, _, value) in enumerate(sets)
        ],
        "arrows": [
            {"source": source.number, "target": target.number, "kind": "past"}
            for source, target in (guess.ways if guess else ())
            if target in source.neighbours
        ],
    }


class Telling:
    """One tap in a rival's turn. `told` gathers its deeds, and the trades that the rules force."""

    def __init__(self, match: Match, told: list[Deed]) -> None:
        game = match.game
        if match.you in (None, game.mover) or game.over or not game.turns:
            raise IllegalMoveError("It is not a rival's turn in a game at a real table.")
        self.game, self.told, self.view = game, told, game.view(game.mover)
        start, self.earlier = _so_far(game)
        self.before = game.at(start).view(game.mover)

    def trade(self, kind: int) -> None:
        if not (sets := _sets(self.game)):
            raise IllegalMoveError(f"{self.game.players[self.view.me]} holds no set.")
        self._lay_down(read_number(kind, len(sets), "kind of set"))
        self._trade_if_forced()
        self._show()

    def attack(self, t: int, took: bool) -> None:
        target = self.view.territories[t]
        if target.frozen or not self.view._engine().board.is_enemy(self.view.me, target.owner):
            raise IllegalMoveError(f"{self.game.players[self.view.me]} cannot attack {target}.")
        beside = {each.number for start in starts_of(self.before) for each in start.neighbours}
        if self.game.rules.game.trench and t not in beside:
            raise IllegalMoveError(
                f"Under trench, {self.game.players[self.view.me]} cannot reach {target} in this "
                "turn. If the board is wrong, correct it first."
            )
        self._trade_if_forced()
        self.told.append(Deed("took" if took else "failed", t))
        self._show(attacked=t, card_earned=took or self.view.conquered)
        if self.game.history[-1].eliminated is not None and not self.game.over:
            self._trade_captured_cards()

    def count(self, t: int, armies: int) -> None:
        self._trade_if_forced()
        self.told.append(Deed("count", t, armies))
        self._show()

    def end(self) -> None:
        self._trade_if_forced()
        if self.view.phase != "attack":
            self._show()
        if not self.game.over:
            self.game.play(moves.EndTurn())
        self.told.clear()  # the next turn's guesses start from here

    def _lay_down(self, kind: int) -> None:
        """A set may be told late, once the attacks that it paid for have been."""
        _, cards, value = _sets(self.game)[kind]
        if not self.view.may_trade:
            self.game.play(moves.Correct(to_place=self.view.reserve or 1))
        self.game.play(moves.Trade(cards))
        self.told.append(Deed("trade", armies=value))

    def _trade_if_forced(self) -> None:
        while self.view.must_trade and _sets(self.game):
            self._lay_down(0)

    def _trade_captured_cards(self) -> None:
        rules, player = self.game.rules.game, self.view.players[self.view.me]
        least = rules.elimination_trade if rules.elimination == "trade-down" else _SURE_OF_A_SET
        if player.cards >= max(least, _SURE_OF_A_SET):
            while player.cards >= _SURE_OF_A_SET and _sets(self.game):
                self._lay_down(0)
            self._show()

    def _show(self, attacked: int | None = None, card_earned: bool | None = None) -> None:
        """Guess the whole turn anew, and put the board right."""
        guess = Guess(self.before, self.earlier + self.told)
        land = []
        for now, (t, armies) in zip(self.view.territories, guess.armies.items(), strict=True):
            owner = self.view.me if t in guess.taken else t.owner
            if (owner, armies) != (now.owner, now.armies) or now.number == attacked:
                land.append((now.name, owner, armies))
        self.game.play(moves.Correct(land, to_place=0, card_earned=card_earned))
