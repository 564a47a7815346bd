cimport cython

from warroom.arrays cimport float_array
from warroom.evaluate cimport curves
from warroom.evaluate.capitals cimport CapitalWatch
from warroom.evaluate.goal cimport GoalPrice
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board

cdef int _WIDTH, _HABITS
cdef int _FEW_PLAYERS, _SET_WORTH, _SET_RISE, _MEAN_INCOME, _LARGE_ARMIES, _LARGE_MAP
cdef int _DEAR_BATTLES, _SECRET_GOALS, _LAST_ROUNDS, _SHARED_SETS, _TRADES_AT_ONCE
cdef int _FAR_FORTIFY, _STRANGERS, _STRENGTH, _ARMIES, _AGAINST_BEST, _STACK, _LAND, _INCOME
cdef int _BONUS, _COMING, _CARDS, _HAND, _SETS, _WAITS, _MOVES_NEXT, _PARTS, _LAND_LEAD
cdef int _LAST_TURN, _IDLE, _STRANDED, _EXPOSED, _OUTGUNNED, _LAND_AT_RISK, _CONTACT
cdef int _EASY_CARD, _DOORS, _MASSED, _BONUS_HELD, _BONUS_GUARDED, _PROSPECT, _FOOTING, _PERIL
cdef int _PERIL_CARDS, _WEAKNESS, _KILLS, _LOOT, _LATE_LOOT, _BEST_HUNT, _SWEEP, _HAS_GOAL
cdef int _GOAL_NEAR, _GOAL_READY, _GOAL_SURE, _CHOOSER, _TRENCH, _TEAMS, _FOG, _CAPITALS
cdef int _NEUTRAL_LAND, _CAPITAL_MARCH, _CAPITAL_DANGER, _TEAM_STRENGTH, _SWEEP_SURE, _OVERWHELMS
cdef int _PERIL_HUNTERS, _RESTLESS_BORDER, _SEEN, _ACTIVE, _RAIDS, _PACE, _SPENDS, _MASSES, _HUNTS
cdef double _USUAL_ARMIES, _CLASSIC_SIZE, _CLASSIC_PRICE, _FAR, _MET, _TIE_BREAK

@cython.final
cdef class Features:
    cdef Board board
    cdef Threats threats
    cdef readonly GoalPrice goal
    cdef readonly double[::1] table, players
    cdef double[::1] spared
    cdef CapitalWatch watch
    cdef public double[::1] habits
    cdef public bint among_strangers
    cdef readonly double scale, land
    cdef double urgency
    cdef readonly int winner
    cdef int rounds_left, sides

    cdef void measure(self, AveragePosition position, int first, double reserve) noexcept
    @cython.locals(seen=int, count=int)
    cdef int _living_teams(self) noexcept
    cdef void _strangers(self, int chooser) noexcept
    @cython.locals(counts=bint)
    cdef void _table(self, AveragePosition position) noexcept
    @cython.locals(late=bint, turns=int)
    cdef void _holdings(self, AveragePosition position, int place) noexcept
    cdef void _borders(self, AveragePosition position) noexcept
    cdef inline double _restlessness(self, int t) noexcept
    @cython.locals(danger=double, near=double, far=double)
    cdef void _continents(self, AveragePosition position) noexcept
    cdef void _hunts(self, AveragePosition position) noexcept
    cdef void _goals(self, AveragePosition position) noexcept
    cdef void _capitals(self, AveragePosition position) noexcept
    @cython.locals(target=int, seat=int)
    cdef void _other_assassins(self, AveragePosition position) noexcept
    cdef void _leader(self, AveragePosition position) noexcept
