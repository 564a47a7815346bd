cimport cython

from warroom.game.pieces cimport Pieces
from warroom.game.pilot cimport Pilot
from warroom.game.engine.board cimport Board
from warroom.game.engine.state cimport State
from warroom.game.view cimport View

ctypedef long long n_t

cdef int ATTACK, CAPITAL, CLAIM, DEFEND, FORTIFY, OCCUPY, OVER
cdef int _CLAIM, _TRADE, _PLACE, _ATTACK, _DEFEND, _OCCUPY, _FORTIFY, _CAPITAL
cdef tuple _DECISIONS
cdef n_t _STEP_WORK, _REPORT_AT, _LONG_BATTLE

cdef bint _attack(Pilot pilot, State known, State state) except -1

@cython.final
cdef class _Seat:
    cdef Pilot pilot
    cdef readonly int own, coded
    cdef readonly bint reads_history
    cdef readonly object program

@cython.final
cdef class Referee:
    cdef readonly State state
    cdef public n_t[::1] pulse
    cdef public dict doomed
    cdef public list faults
    cdef readonly dict slips
    cdef Pieces _pieces
    cdef list _views, _seats, _bots, _coders
    cdef dict _known
    cdef tuple _mirrored
    cdef object _game
    cdef public bint quiet_pilots
    cdef n_t _untold
    cdef int _asked

    cpdef Pieces pieces(self)
    @cython.locals(view=View)
    cdef _name_programs(self)
    cdef inline State _known_to(self, int seat)
    cpdef View view(self, int seat)
    @cython.locals(seats=list)
    cpdef seat(self, bots)
    @cython.locals(view=View)
    cpdef went_back(self)
    cpdef run(self, n_t last_turn=*)
    @cython.locals(state=State, seat=int, seated=_Seat)
    cdef _play_until(self, n_t last_turn)
    @cython.locals(size=n_t, work=n_t)
    cdef inline int _count_step(self) except -1
    @cython.locals(ends=list)
    cpdef list run_afresh(self, list games)
    cdef _guarded_step(self, _Seat seated, int seat)
    cdef _quiet_step(self, _Seat seated, int seat)
    cdef inline int _step(self, _Seat seated, int seat) except -1
    @cython.locals(state=State, pilot=Pilot, is_own=bint)
    cdef inline bint _attacks(self, _Seat seated, int seat) except -1
    @cython.locals(state=State)
    cdef bint _attacks_unchecked(self, Pilot pilot) except -1
    @cython.locals(known=State, pilot=Pilot)
    cdef inline bint _decide(self, _Seat seated, int seat, int decision) except -1
    @cython.locals(state=State, moves=n_t, name=str, code=tuple)
    cdef bint _ask(self, int seat, int decision) except -1
    @cython.locals(name=str, code=tuple, seated=_Seat)
    cdef tuple _answer(self, int seat, int decision)
    cdef _bot(self, int seat)
    cdef bint _refuse(self, int seat, int decision, why) except -1
    cdef bint _fail(self, int seat, why) except -1
    cdef bint _put_out(self, int seat, why) except -1

@cython.locals(pilot=Pilot, own=int, coded=int, seated=_Seat)
cdef _Seat _seat_for(kind, Board board)
