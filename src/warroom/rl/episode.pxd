cimport cython

from warroom.game.pilot cimport State
from warroom.rl.choices cimport Choices
from warroom.rl.observer cimport Observer

cdef int _OVER, _BY_ROUND_LIMIT

cpdef bint is_cut_short(State state)
cpdef bint may_win(State state, int seat)
cpdef double reward_of(State state, int seat)

@cython.final
cdef class Episode:
    cdef readonly State state
    cdef readonly Choices choices
    cdef readonly Observer observer
    cdef public int seat
    cdef public bint ended
    cdef object play_on

    cpdef await_turn(self)
    cpdef step(self, int action)
    cpdef tuple result(self)

@cython.locals(episode=Episode)
cpdef Py_ssize_t first_refused(list episodes, const long long[::1] actions) except -2
@cython.locals(episode=Episode)
cpdef list step_all(list episodes, const long long[::1] actions, list ended)
@cython.locals(episode=Episode)
cpdef observe_all(list episodes, float[::1] observations, signed char[::1] masks)
