# cython: infer_types=True
"""The numbers that the win chance is learned from. They suit any map, table and mode.

Armies are counted against `scale`, which is what the average living player has and has coming.
"""

from warroom.arrays import float_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.goal import Goal
from warroom.evaluate.threats import Threats
from warroom.game import pilot

OF_THE_TABLE = (
    *("few_players", "set_worth", "set_rise", "mean_income", "large_armies", "large_map"),
    *("dear_battles", "secret_goals", "last_rounds", "shared_sets", "trades_at_once"),
    *("far_fortify", "strangers"),
)
OF_A_PLAYER = (
    *("strength", "armies", "against_best", "stack", "land", "income", "bonus", "coming"),
    *("cards", "hand", "sets", "waits", "moves_next", "parts", "land_lead", "last_turn"),
    *("idle", "stranded", "exposed", "outgunned", "land_at_risk", "contact", "easy_card"),
    *("doors", "massed"),
    *("bonus_held", "bonus_guarded", "prospect", "footing"),
    *("peril", "peril_cards", "weakness", "kills", "loot", "late_loot", "best_hunt", "sweep"),
    *("has_goal", "goal_near", "goal_ready", "goal_sure", "chooser"),
)
"""The last of each list is 0 where all are taken to play as marshal. The judge sets both."""
_WIDTH = len(OF_A_PLAYER)
_IDLE, _BONUS_HELD = OF_A_PLAYER.index("idle"), OF_A_PLAYER.index("bonus_held")
_PERIL, _HAS_GOAL = OF_A_PLAYER.index("peril"), OF_A_PLAYER.index("has_goal")


class Features:
    """`table` is laid out as `OF_THE_TABLE`, and `players` by seat and then as `OF_A_PLAYER`.

    `winner` is the seat that has already won, or -1.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        self.threats, self.goal = Threats(board), Goal(board)
        self.table = float_array(len(OF_THE_TABLE))
        self.players = float_array(self.board.players * _WIDTH)
        self.spared = float_array(self.board.players)
        self.winner = -1

    def measure(self, position: AveragePosition, first: int, reserve: float) -> None:
        """The arguments are those of `Threats.survey`."""
        threats = self.threats
        threats.survey(position, first, reserve)
        self.winner = threats.order[0] if threats.living == 1 else -1
        for at in range(len(self.players)):
            self.players[at] = 0.0
        self._table(position)
        for place in range(threats.living):
            self._holdings(position, place)
        self._borders(position)
        self._continents(position)
        self._hunts(position)
        self._goals(position)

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
        counts = board.leader_wins and not self.goal.ignored
        self.urgency = 1.0 / (2.0 + self.rounds_left) if counts else 0.0
        self.table[0] = 2.0 / threats.living
        self.table[1] = 2.0 * worth / (armies + worth)
        self.table[2] = 8.0 * rise / (armies + 4.0 * rise)
        self.table[3] = 3.0 * income / armies
        self.table[4] = curves.relative_gap(self.scale, 40.0)
        self.table[5] = curves.relative_gap(float(board.in_play), 42.0)
        self.table[6] = curves.relative_gap(threats.price[0], 0.85)
        self.table[7] = board.has_missions
        self.table[8] = 2.0 * self.urgency
        self.table[9] = board.shared_count and rise > 0.0
        self.table[10] = not board.trade_down and not board.cards_wait
        self.table[11] = board.fortify_far

    def _holdings(self, position: AveragePosition, place: int) -> None:
        board, threats = self.board, self.threats
        seat = threats.order[place]
        best = most_land = 0.0
        for at in range(threats.living):
            other = threats.order[at]
            if other != seat:
                best = max(best, threats.total[other] + threats.coming[other])
                most_land = max(most_land, float(position.count[other]))
        own, land = threats.total[seat] + threats.coming[seat], float(position.count[seat])
        # Income counts in thirds too, since the next territory may complete an army.
        paid = threats.income[seat] + 0.5 * (
            max(land / 3.0, 3.0) - board.land_income[position.count[seat]]
        )
        row, scale = seat * _WIDTH, self.scale
        self.players[row] = curves.relative_gap(own, scale)
        self.players[row + 1] = threats.total[seat] / scale - 0.8
        self.players[row + 2] = curves.relative_gap(own, best)
        self.players[row + 3] = 2.0 * threats.stack[seat] / scale
        self.players[row + 4] = land / self.land - 1.0
        self.players[row + 5] = 4.0 * paid / scale
        self.players[row + 6] = 6.0 * threats.bonus[seat] / scale
        self.players[row + 7] = 2.0 * threats.coming[seat] / scale
        self.players[row + 8] = position.hand(seat) * position.worth[seat] / scale
        self.players[row + 9] = min(position.hand(seat), 6.0) / 3.0
        self.players[row + 10] = min(position.sets(seat), 2.0)
        self.players[row + 11] = (place + 0.5) / threats.living
        self.players[row + 12] = place == 0
        self.players[row + 13] = threats.parts[seat] / (threats.parts[seat] + 3.0) * 2.0
        self.players[row + 14] = 4.0 * self.urgency * curves.relative_gap(land, most_land)
        turns = (seat - position.state.first_seat + board.players) % board.players
        late = (
            turns >= (threats.order[0] - position.state.first_seat + board.players) % board.players
        )
        self.players[row + 15] = 2.0 * self.urgency * late * (self.rounds_left >= 0)

    def _borders(self, position: AveragePosition) -> None:
        board, threats = self.board, self.threats
        share = 2.0 / self.scale
        for t in range(board.size):
            seat = position.owner[t]
            if seat >= board.players:
                continue
            row, spare, toll = seat * _WIDTH + _IDLE, position.armies[t] - 1.0, threats.toll[t]
            if not threats.facing[t]:
                if spare > 0.0:
                    stranded = True
                    for at in range(board.first_target[t], board.first_target[t + 1]):
                        stranded = stranded and not threats.facing[board.targets[at]]
                    self.players[row] += 2.0 * share * spare
                    self.players[row + 1] += 2.0 * share * spare * stranded
                continue
            falls = curves.upper_hand(threats.near[t], 1.2 * toll)
            self.players[row + 2] += share * spare * falls
            self.players[row + 3] += share * spare * curves.upper_hand(threats.standing[t], toll)
            self.players[row + 4] += falls / self.land
            self.players[row + 8] += share * spare * spare / threats.total[seat]
            self.players[row + 5] += share * min(spare, threats.standing[t])
            if spare >= 1.0 or t == threats.stack_at[seat]:
                cheapest, doors = 1e18, 0.0
                for at in range(board.first_target[t], board.first_target[t + 1]):
                    if position.owner[board.targets[at]] != seat:
                        cheapest = min(cheapest, threats.toll[board.targets[at]])
                        doors += curves.upper_hand(
                            0.4 * (spare + 3.0), threats.toll[board.targets[at]]
                        )
                easy = curves.upper_hand(spare + 2.0, 1.5 * cheapest) * 3.0 / (1.5 + cheapest)
                self.players[row + 6] = max(self.players[row + 6], easy)
                if t == threats.stack_at[seat]:
                    self.players[row + 7] = 2.0 * doors / (doors + 1.0)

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
                self.players[holder * _WIDTH + _BONUS_HELD + 1] += bonus / (1.0 + 0.3 * far)
            for place in range(threats.living):
                seat = threats.order[place]
                cost = threats.missing[continent * board.players + seat]
                ready, worth = 1.0, float(max(board.bonus[continent], 0))
                if seat != holder:
                    ready = curves.upper_hand(
                        threats.entering[continent * board.players + seat], cost
                    )
                    ready *= worth / (worth + 0.3 * cost + 0.1 * board.sizes[continent])
                    row = seat * _WIDTH + _BONUS_HELD + 2
                    self.players[row] = max(self.players[row], 1.5 * bonus * ready)
                own = 1.0 - cost / threats.whole[continent]
                self.players[seat * _WIDTH + _BONUS_HELD + 3] += bonus * own * own * own

    def _hunts(self, position: AveragePosition) -> None:
        """Who can put out whom. A hunter gets what those who move earlier have spared."""
        threats, seats = self.threats, self.board.players
        for seat in range(seats):
            self.spared[seat] = 1.0
        for place in range(threats.living):
            hunter = threats.order[place]
            row, force, cost = hunter * _WIDTH + _PERIL, 0.0, 0.0
            for later in range(threats.living):
                prey = threats.order[later]
                if prey == hunter:
                    continue
                cell, other = hunter * seats + prey, prey * _WIDTH + _PERIL
                chance = threats.kill_chance(hunter, prey) * self.spared[prey]
                cards = (position.hand(prey) + 0.3) * position.worth[hunter] / 3.0
                will = curves.upper_hand(
                    cards + 0.3 * self.scale / threats.living, 0.7 * threats.cost[cell]
                )
                will = 1.0 if threats.living == 2 else will
                ready = curves.upper_hand(threats.force[cell], threats.cost[cell])
                loot = 3.0 * chance * will * cards / self.scale
                self.players[other + 2] = max(self.players[other + 2], ready)
                self.players[row + 6] = max(self.players[row + 6], ready * will)
                if later > place:
                    self.players[other] += chance * (1.0 - self.players[other])
                    self.players[other + 1] += 2.0 * chance * will
                    self.players[row + 3] += chance
                    self.players[row + 4] += loot
                    self.spared[prey] -= chance * will
                else:
                    self.players[row + 5] += loot
                force += chance * cards
                cost += threats.cost[cell]
            force += threats.stack[hunter] + threats.coming[hunter]
            self.players[row + 7] = 2.0 * curves.upper_hand(force, cost) * self.spared[hunter]

    def _goals(self, position: AveragePosition) -> None:
        threats, goal = self.threats, self.goal
        for place in range(threats.living if self.board.has_goals else 0):
            seat = threats.order[place]
            if goal.price(position, threats, seat):
                row = seat * _WIDTH + _HAS_GOAL
                self.players[row] = self.board.has_missions
                self.players[row + 1] = 2.0 * self.scale / (self.scale + 2.0 * goal.cost)
                self.players[row + 2] = 2.0 * curves.upper_hand(goal.force, goal.cost)
                margin = (goal.force - goal.cost) / (1.0 + curves.root(goal.cost))
                self.players[row + 3] = 2.0 * curves.logistic(margin) / (1.0 + place)
                if goal.cost < 1e-6:
                    self.winner = seat
        if self.urgency and self.rounds_left < 0 and self.winner < 0:
            most = 0.0
            for place in range(threats.living):
                seat = threats.order[place]
                if position.count[seat] + 1e-9 * threats.total[seat] > most:
                    self.winner, most = seat, position.count[seat] + 1e-9 * threats.total[seat]
