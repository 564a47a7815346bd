cimport cython

from warroom.arrays cimport int_array, long_array
from warroom.game.engine.battle cimport Battle
from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land
from warroom.game.engine.turns cimport Turns

ctypedef long long n_t

cdef int CLAIM, DEFEND, OVER, _UNSEEN, _OWNER_ONLY, _IN_FULL, _NEVER

cdef class Sightings:
    cdef Turns state
    cdef int size, eyes, far, near
    cdef int[::1] shown, owner, surveyed_owner
    cdef n_t[::1] armies, turn, surveyed_armies
    cdef n_t surveyed_turn
    cdef readonly tuple arrays

    cpdef int eye_of(self, int seat) noexcept
    @cython.locals(at=int)
    cdef void forget(self, int eye) noexcept
    cdef void survey_all_next(self) noexcept
    @cython.locals(state=Turns, land=Land, is_clear=bint, is_whole=bint, t=int)
    cdef void survey(self) noexcept
    @cython.final
    @cython.locals(board=Board, border=int)
    cdef void _look_from(self, int t) noexcept
    @cython.final
    @cython.locals(board=Board, land=Land, level=int, eye=int, border=int, owner=int)
    cdef void _find_shown(self, int t, bint is_clear) noexcept
    @cython.final
    @cython.locals(land=Land, eye=int, at=int)
    cdef void _note_sightings(self, int t) noexcept
    @cython.final
    @cython.locals(battle=Battle, eye=int, end=int, t=int, at=int)
    cdef void _meet(self, int seat) noexcept
    @cython.final
    @cython.locals(at=int, owner=int)
    cdef void _note_owner(self, int eye, int t) noexcept
    cpdef int showing(self, int seat, int t) noexcept
    @cython.locals(at=int)
    cpdef n_t age(self, int seat, int t) noexcept
    @cython.locals(at=int, land=Land)
    cpdef last_seen(self, int seat, int t)
