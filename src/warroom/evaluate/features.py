# cython: infer_types=True
"""The numbers that the win chance is learned from. They suit any map, table and mode.

Armies are counted against `scale`, which is what the average living player has and has coming.
The factors in the formulas bring each feature to about the same size. The weights were learned
with them, so a change to any of them calls for training again.
"""

from warroom.arrays import float_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.capitals import CapitalWatch
from warroom.evaluate.goal import GoalPrice
from warroom.evaluate.habits import HABITS
from warroom.evaluate.threats import Threats
from warroom.game import pilot
from warroom.game.goals import RACE_ROUNDS

OF_THE_TABLE = (
    "few_players",  # larger as fewer are left
    "set_worth",  # the next set, against the armies
    "set_rise",  # how fast sets grow
    "mean_income",  # income, against the armies
    "large_armies",  # armies, against a usual game
    "large_map",  # territories, against the classic map
    "dear_battles",  # the cost of a defender, against classic dice
    "secret_goals",  # whether there are missions
    "last_rounds",  # how near the round limit is
    "shared_sets",  # whether one trade raises everyone's next
    "trades_at_once",  # whether captured cards can be traded freely
    "far_fortify",  # whether armies fortify along a chain
    "strangers",  # whether rivals may play unlike marshal
    "trench",  # whether conquests may attack no further
    "teams",  # whether there are teams
    "fog",  # whether the board is a guess
    "capitals",  # whether capitals win
    "neutral_land",  # the share of the board that no player holds
)
OF_A_PLAYER = (
    "strength",  # armies and reinforcements, against the average
    "armies",  # those on the board
    "against_best",  # strength, against the strongest rival
    "stack",  # the largest stack on a front
    "land",  # territories, against the average
    "income",  # armies a turn
    "bonus",  # the part of the income that is bonuses
    "coming",  # the next reinforcements, with sets
    "cards",  # the hand, in armies
    "hand",  # the hand, in cards
    "sets",  # the sets in it
    "waits",  # how late it moves
    "moves_next",  # whether it moves next
    "parts",  # the separate pieces of its land
    "land_lead",  # its lead in land as the round limit nears
    "last_turn",  # whether it has a turn left in this round
    "idle",  # armies behind the front
    "stranded",  # armies two or more steps behind it
    "exposed",  # armies that a reinforced neighbour can beat
    "outgunned",  # armies that a neighbour can beat as it stands
    "land_at_risk",  # the territories that may fall
    "contact",  # armies that face a rival's
    "easy_card",  # how cheap its easiest conquest is
    "doors",  # the ways out for its largest stack
    "massed",  # how much its armies stand together
    "bonus_held",  # bonuses that are safe from neighbours
    "bonus_guarded",  # bonuses that are safe from a march
    "prospect",  # the best bonus in reach
    "footing",  # bonuses, by how much of each it holds
    "peril",  # its chance to be put out before it moves
    "peril_cards",  # the same, where a hunter would gain by it
    "weakness",  # how easily any rival could put it out
    "kills",  # the rivals it can put out before they move
    "loot",  # the cards that those kills bring
    "late_loot",  # the cards of rivals who move before it
    "best_hunt",  # its most promising elimination
    "sweep",  # its force, against the cost of beating everyone
    "has_goal",  # whether its mission is known
    "goal_near",  # how little its goal costs
    "goal_ready",  # its force, against that cost
    "goal_sure",  # its chance to meet the goal first
    "chooser",  # whether it is choosing a move
    "capital_march",  # its chance to take the capitals that it lacks
    "capital_danger",  # what it stands to lose with its own
    "team_strength",  # its team's share of all strength, if there are teams
    "sweep_sure",  # its chance to beat everyone in its next turn
    "overwhelms",  # all its armies, against the cost of all enemy land
    "peril_hunters",  # its peril from those who have put players out, or conquer much
    "restless_border",  # its land at risk from those who spend their armies
    *HABITS,  # those of a rival of the chooser
)

# Each feature's place, as a C integer. The names are in the order of the two lists above.
# fmt: off
(
    _FEW_PLAYERS, _SET_WORTH, _SET_RISE, _MEAN_INCOME, _LARGE_ARMIES, _LARGE_MAP, _DEAR_BATTLES,
    _SECRET_GOALS, _LAST_ROUNDS, _SHARED_SETS, _TRADES_AT_ONCE, _FAR_FORTIFY, _STRANGERS,
    _TRENCH, _TEAMS, _FOG, _CAPITALS, _NEUTRAL_LAND,
) = range(len(OF_THE_TABLE))
(
    _STRENGTH, _ARMIES, _AGAINST_BEST, _STACK, _LAND, _INCOME, _BONUS, _COMING, _CARDS, _HAND,
    _SETS, _WAITS, _MOVES_NEXT, _PARTS, _LAND_LEAD, _LAST_TURN, _IDLE, _STRANDED, _EXPOSED,
    _OUTGUNNED, _LAND_AT_RISK, _CONTACT, _EASY_CARD, _DOORS, _MASSED, _BONUS_HELD,
    _BONUS_GUARDED, _PROSPECT, _FOOTING, _PERIL, _PERIL_CARDS, _WEAKNESS, _KILLS, _LOOT,
    _LATE_LOOT, _BEST_HUNT, _SWEEP, _HAS_GOAL, _GOAL_NEAR, _GOAL_READY, _GOAL_SURE, _CHOOSER,
    _CAPITAL_MARCH, _CAPITAL_DANGER, _TEAM_STRENGTH, _SWEEP_SURE, _OVERWHELMS, _PERIL_HUNTERS,
    _RESTLESS_BORDER, _SEEN, _ACTIVE, _RAIDS, _PACE, _SPENDS, _MASSES, _HUNTS,
) = range(len(OF_A_PLAYER))
# fmt: on
_WIDTH, _HABITS = len(OF_A_PLAYER), len(HABITS)

_USUAL_ARMIES, _CLASSIC_SIZE, _CLASSIC_PRICE = 40.0, 42.0, 0.85
"""A player's armies, the territories and the cost of a defender in a typical classic game."""
_FAR = 1e18
_MET = 1e-6
"""A goal that costs less than this is met."""
_TIE_BREAK = 1e-9
"""At the round limit most land or most armies win, and the other counts only in a tie."""


class Features:
    """`table` is laid out as `OF_THE_TABLE`, and `players` by seat and then as `OF_A_PLAYER`.

    `winner` is a seat of the team that has already won, or -1. `sides` counts the living teams.
    If the position's own seat is choosing a move `among_strangers`, their `habits` count, which are
    laid out as `Habits.features`.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        self.threats, self.goal = Threats(board), GoalPrice(board)
        self.watch = CapitalWatch(board)
        self.among_strangers, self.habits = False, float_array(self.board.players * _HABITS)
        self.table = float_array(len(OF_THE_TABLE))
        self.players = float_array(self.board.players * _WIDTH)
        self.spared = float_array(self.board.players)
        self.winner = -1

    def measure(self, position: AveragePosition, first: int, reserve: float) -> None:
        """The arguments are those of `Threats.survey`."""
        threats = self.threats
        threats.survey(position, first, reserve)
        self.sides = self._living_teams() if self.board.has_teams else threats.living
        self.winner = threats.order[0] if self.sides == 1 else -1
        for at in range(len(self.players)):
            self.players[at] = 0.0
        self._table(position)
        if self.among_strangers:
            self._strangers(position.me)
        for place in range(threats.living):
            self._holdings(position, place)
        self._borders(position)
        self._continents(position)
        self._hunts(position)
        if self.board.has_goals:
            self._goals(position)
        if self.board.has_capitals and not self.goal.ignored:
            self._capitals(position)
        self._leader(position)

    def _living_teams(self) -> int:
        seen = count = 0
        for place in range(self.threats.living):
            team = self.board.team[self.threats.order[place]]
            count += 1 - (seen >> team & 1)
            seen |= 1 << team
        return count

    def _strangers(self, chooser: int) -> None:
        self.players[chooser * _WIDTH + _CHOOSER] = 1.0
        for seat in range(self.board.players):
            if seat != chooser:
                for at in range(_HABITS):
                    self.players[seat * _WIDTH + _SEEN + at] = self.habits[seat * _HABITS + at]

    def _table(self, position: AveragePosition) -> None:
        board, threats = self.board, self.threats
        armies = income = worth = rise = land = 0.0
        for place in range(threats.living):
            seat = threats.order[place]
            armies += threats.total[seat] + threats.coming[seat]
            income += threats.income[seat]
            worth += position.worth[seat]
            rise += position.rise(seat)
            land += position.count[seat]
        self.scale, self.land = armies / threats.living, land / threats.living
        state = position.state
        # A round ends when the turn passes the first seat.
        ahead = (threats.order[0] - state.first_seat + board.players) % board.players
        now = (state.player - state.first_seat + board.players) % board.players
        self.rounds_left = board.round_limit - state.round - (ahead < now)
        counts = board.leader_wins and not self.goal.ignored and self.rounds_left <= RACE_ROUNDS
        self.urgency = 1.0 / (2.0 + self.rounds_left) if counts else 0.0
        self.table[_FEW_PLAYERS] = 2.0 / threats.living
        self.table[_SET_WORTH] = 2.0 * worth / (armies + worth)
        self.table[_SET_RISE] = 8.0 * rise / (armies + 4.0 * rise)
        self.table[_MEAN_INCOME] = 3.0 * income / armies
        self.table[_LARGE_ARMIES] = curves.relative_gap(self.scale, _USUAL_ARMIES)
        self.table[_LARGE_MAP] = curves.relative_gap(float(board.in_play), _CLASSIC_SIZE)
        self.table[_DEAR_BATTLES] = curves.relative_gap(threats.price[0], _CLASSIC_PRICE)
        self.table[_SECRET_GOALS] = board.has_missions
        self.table[_LAST_ROUNDS] = 2.0 * self.urgency
        self.table[_SHARED_SETS] = board.shared_count and rise > 0.0
        self.table[_TRADES_AT_ONCE] = not board.trade_down and not board.cards_wait
        self.table[_FAR_FORTIFY] = board.fortify_far
        self.table[_STRANGERS] = self.among_strangers
        self.table[_TRENCH], self.table[_TEAMS] = board.trench, board.has_teams
        self.table[_FOG], self.table[_CAPITALS] = board.has_fog, board.has_capitals
        self.table[_NEUTRAL_LAND] = 2.0 * (1.0 - land / board.in_play)

    def _holdings(self, position: AveragePosition, place: int) -> None:
        board, threats = self.board, self.threats
        seat = threats.order[place]
        best = most_land = enemies = tolls = 0.0
        for at in range(threats.living):
            other = threats.order[at]
            if board.is_enemy(seat, other):
                best = max(best, threats.total[other] + threats.coming[other])
                most_land = max(most_land, float(position.count[other]))
                enemies += threats.total[other] + threats.coming[other]
                tolls += threats.price[0] * threats.total[other] + position.count[other]
        own, land = threats.total[seat] + threats.coming[seat], float(position.count[seat])
        # Income counts in thirds too, since the next territory may complete an army.
        paid = threats.income[seat] + 0.5 * (
            max(land / 3.0, 3.0) - board.land_income[position.count[seat]]
        )
        row, scale = seat * _WIDTH, self.scale
        self.players[row + _STRENGTH] = curves.relative_gap(own, scale)
        self.players[row + _ARMIES] = threats.total[seat] / scale - 0.8
        self.players[row + _AGAINST_BEST] = curves.relative_gap(own, best)
        self.players[row + _OVERWHELMS] = 2.0 * curves.upper_hand(own - land, tolls)
        if board.has_teams:
            self.players[row + _TEAM_STRENGTH] = 2.0 - 4.0 * enemies / (scale * threats.living)
        self.players[row + _STACK] = 2.0 * threats.stack[seat] / scale
        self.players[row + _LAND] = land / self.land - 1.0
        self.players[row + _INCOME] = 4.0 * paid / scale
        self.players[row + _BONUS] = 6.0 * threats.bonus[seat] / scale
        self.players[row + _COMING] = 2.0 * threats.coming[seat] / scale
        self.players[row + _CARDS] = position.hand(seat) * position.worth[seat] / scale
        self.players[row + _HAND] = min(position.hand(seat), 6.0) / 3.0
        self.players[row + _SETS] = min(position.sets(seat), 2.0)
        self.players[row + _WAITS] = (place + 0.5) / threats.living
        self.players[row + _MOVES_NEXT] = place == 0
        self.players[row + _PARTS] = threats.parts[seat] / (threats.parts[seat] + 3.0) * 2.0
        ours, theirs = (own, best) if board.armies_lead else (land, most_land)
        self.players[row + _LAND_LEAD] = 4.0 * self.urgency * curves.relative_gap(ours, theirs)
        turns = (seat - position.state.first_seat + board.players) % board.players
        late = (
            turns >= (threats.order[0] - position.state.first_seat + board.players) % board.players
        )
        self.players[row + _LAST_TURN] = 2.0 * self.urgency * late * (self.rounds_left >= 0)

    def _borders(self, position: AveragePosition) -> None:
        board, threats = self.board, self.threats
        share = 2.0 / self.scale
        for t in range(board.size):
            seat = position.owner[t]
            if seat >= board.players:
                continue
            row, spare, toll = seat * _WIDTH, position.armies[t] - 1.0, threats.toll[t]
            if not threats.facing[t]:
                if spare > 0.0:
                    stranded = True
                    for at in range(board.first_target[t], board.first_target[t + 1]):
                        stranded = stranded and not threats.facing[board.targets[at]]
                    self.players[row + _IDLE] += 2.0 * share * spare
                    self.players[row + _STRANDED] += 2.0 * share * spare * stranded
                continue
            falls = curves.upper_hand(threats.near[t], 1.2 * toll)
            self.players[row + _EXPOSED] += share * spare * falls
            self.players[row + _OUTGUNNED] += (
                share * spare * curves.upper_hand(threats.standing[t], toll)
            )
            self.players[row + _LAND_AT_RISK] += falls / self.land
            if self.among_strangers:
                self.players[row + _RESTLESS_BORDER] += falls * self._restlessness(t) / self.land
            self.players[row + _MASSED] += share * spare * spare / threats.total[seat]
            self.players[row + _CONTACT] += share * min(spare, threats.standing[t])
            if spare >= 1.0 or t == threats.stack_at[seat]:
                cheapest, doors = _FAR, 0.0
                for at in range(board.first_target[t], board.first_target[t + 1]):
                    if board.is_enemy(seat, position.owner[board.targets[at]]):
                        cheapest = min(cheapest, threats.toll[board.targets[at]])
                        doors += curves.upper_hand(
                            0.4 * (spare + 3.0), threats.toll[board.targets[at]]
                        )
                easy = curves.upper_hand(spare + 2.0, 1.5 * cheapest) * 3.0 / (1.5 + cheapest)
                self.players[row + _EASY_CARD] = max(self.players[row + _EASY_CARD], easy)
                if t == threats.stack_at[seat]:
                    self.players[row + _DOORS] = 2.0 * doors / (doors + 1.0)

    def _restlessness(self, t: int) -> float:
        """How freely the most restless enemy next to a territory spends its armies."""
        most, facing = 0.0, self.threats.facing[t]
        for seat in range(self.board.players):
            most = max(most, self.players[seat * _WIDTH + _SPENDS] * (facing >> seat & 1))
        return 2.0 * most

    def _continents(self, position: AveragePosition) -> None:
        board, threats = self.board, self.threats
        for continent in range(board.continents):
            bonus, holder = 6.0 * board.bonus[continent] / self.scale, threats.holder[continent]
            if holder >= 0:
                near = far = 0.0
                for at in range(board.first_member[continent], board.first_member[continent + 1]):
                    t = board.members[at]
                    if threats.facing[t] or threats.far[t]:
                        danger = 0.5 * (threats.near[t] + threats.standing[t]) / threats.toll[t]
                        near += danger * danger * danger
                        danger = threats.far[t] / threats.toll[t] * (threats.facing[t] != 0)
                        far += danger * danger * danger
                self.players[holder * _WIDTH + _BONUS_HELD] += bonus / (1.0 + 0.5 * near)
                self.players[holder * _WIDTH + _BONUS_GUARDED] += bonus / (1.0 + 0.3 * far)
            for place in range(threats.living):
                seat = threats.order[place]
                cost = threats.missing[continent * board.players + seat]
                ready, worth = 1.0, float(max(board.bonus[continent], 0))
                if seat != holder:
                    ready = curves.upper_hand(
                        threats.entering[continent * board.players + seat], cost
                    )
                    ready *= worth / (worth + 0.3 * cost + 0.1 * board.sizes[continent])
                    row = seat * _WIDTH + _PROSPECT
                    self.players[row] = max(self.players[row], 1.5 * bonus * ready)
                own = 1.0 - cost / threats.whole[continent]
                self.players[seat * _WIDTH + _FOOTING] += bonus * own * own * own

    def _hunts(self, position: AveragePosition) -> None:
        """Who can put out whom. A hunter gets what those who move earlier have spared."""
        threats, seats = self.threats, self.board.players
        for seat in range(seats):
            self.spared[seat] = 1.0
        for place in range(threats.living):
            hunter = threats.order[place]
            row, force, cost = hunter * _WIDTH, 0.0, 0.0
            for later in range(threats.living):
                prey = threats.order[later]
                if not self.board.is_enemy(hunter, prey):
                    continue
                cell, prey_row = hunter * seats + prey, prey * _WIDTH
                chance = threats.kill_chance(hunter, prey) * self.spared[prey]
                cards = (position.hand(prey) + 0.3) * position.worth[hunter] / 3.0
                will = curves.upper_hand(
                    cards + 0.3 * self.scale / threats.living, 0.7 * threats.cost[cell]
                )
                will = 1.0 if self.sides == 2 else will
                ready = curves.upper_hand(threats.force[cell], threats.cost[cell])
                loot = 3.0 * chance * will * cards / self.scale
                self.players[prey_row + _WEAKNESS] = max(self.players[prey_row + _WEAKNESS], ready)
                self.players[row + _BEST_HUNT] = max(self.players[row + _BEST_HUNT], ready * will)
                if later > place:
                    self.players[prey_row + _PERIL] += chance * (
                        1.0 - self.players[prey_row + _PERIL]
                    )
                    self.players[prey_row + _PERIL_CARDS] += 2.0 * chance * will
                    habit = self.players[row + _HUNTS] + self.players[row + _PACE]
                    self.players[prey_row + _PERIL_HUNTERS] += chance * habit
                    self.players[row + _KILLS] += chance
                    self.players[row + _LOOT] += loot
                    self.spared[prey] -= chance * will
                else:
                    self.players[row + _LATE_LOOT] += loot
                force += chance * cards
                cost += threats.cost[cell]
            force += threats.stack[hunter] + threats.coming[hunter]
            self.players[row + _SWEEP] = 2.0 * curves.upper_hand(force, cost) * self.spared[hunter]
            margin = (force - cost) / (1.0 + curves.root(cost))
            self.players[row + _SWEEP_SURE] = 2.0 * curves.logistic(margin) * self.spared[hunter]

    def _goals(self, position: AveragePosition) -> None:
        threats, goal = self.threats, self.goal
        for place in range(threats.living):
            seat = threats.order[place]
            if goal.price(position, threats, seat):
                row = seat * _WIDTH
                self.players[row + _HAS_GOAL] = self.board.has_missions
                self.players[row + _GOAL_NEAR] = 2.0 * self.scale / (self.scale + 2.0 * goal.cost)
                self.players[row + _GOAL_READY] = 2.0 * curves.upper_hand(goal.force, goal.cost)
                margin = (goal.force - goal.cost) / (1.0 + curves.root(goal.cost))
                self.players[row + _GOAL_SURE] = 2.0 * curves.logistic(margin) / (1.0 + place)
                if goal.cost < _MET:
                    self.winner = seat
        if self.board.assassin:
            self._other_assassins(position)

    def _capitals(self, position: AveragePosition) -> None:
        self.watch.survey(position, self.threats)
        for seat in range(self.board.players):
            self.players[seat * _WIDTH + _CAPITAL_MARCH] = 2.0 * self.watch.wins[seat]
            self.players[seat * _WIDTH + _CAPITAL_DANGER] = 3.0 * (1.0 - self.watch.kept[seat])

    def _other_assassins(self, position: AveragePosition) -> None:
        """To put out anyone but one's own target wins the game for some rival."""
        target = position.state.goals.target[position.me]
        for seat in range(self.board.players if target >= 0 and position.knows_mission else 0):
            if seat != target and position.state.plays(seat) and not position.count[seat]:
                self.winner = target

    def _leader(self, position: AveragePosition) -> None:
        """Past the round limit, the game is the leader's."""
        board, threats = self.board, self.threats
        if not self.urgency or self.rounds_left >= 0 or self.winner >= 0:
            return
        most = 0.0
        for team in range(board.teams):
            land = armies = 0.0
            for seat in range(board.players):
                if board.team[seat] == team:
                    land += position.count[seat]
                    armies += threats.total[seat]
            lead = armies + _TIE_BREAK * land if board.armies_lead else land + _TIE_BREAK * armies
            if lead > most:
                self.winner, most = team, lead
