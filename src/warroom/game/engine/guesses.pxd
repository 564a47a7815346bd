cimport cython

from warroom.arrays cimport int_array, long_array
from warroom.dice._rng cimport Rng
from warroom.game.engine.board cimport Board
from warroom.game.engine.sightings cimport Sightings
from warroom.game.engine.turns cimport Turns

ctypedef long long n_t

cdef int SET_UP, _UNSEEN, _IN_FULL, _MOST_ROUNDS, _CHANGES_ONE_ROUND_IN, _ROUNDS_AN_ARMY

@cython.final
cdef class Guesses:
    cdef Sightings seen
    cdef Turns state
    cdef Rng rng
    cdef int[::1] owner, count, holders
    cdef n_t[::1] armies
    cdef int usual, row, enemies, holder_count
    cdef bint open_capitals

    @cython.locals(seen=Sightings, owner=int, t=int, place=int, is_hidden=bint)
    cdef make(self, int seat, Rng rng)
    @cython.locals(board=Board, other=int)
    cdef void _list_holders(self, int seat) noexcept
    @cython.locals(place=int)
    cdef bint _may_hold(self, int owner) noexcept
    @cython.locals(players=int, turns=n_t)
    cdef int _rounds_since(self, int t) noexcept
    @cython.locals(_=int)
    cdef bint _has_changed(self, int t) noexcept
    @cython.locals(last=int, holders=int)
    cdef int _owner(self, int t) noexcept
    @cython.locals(state=Turns, seat=int)
    cdef int _chooser_of(self, int t) noexcept
    @cython.locals(seen=Sightings, best=int, oldest=n_t, start=int, step=int, t=int, owner=int, at=int, is_spare=bint, turn=n_t)
    cdef void _find_home(self, int seat) noexcept
    @cython.locals(state=Turns, at=int, known=n_t, rounds=int, has_moved=bint)
    cdef n_t _armies(self, int t) noexcept
    @cython.locals(first=double, second=double)
    cdef n_t _about(self, n_t mean) noexcept
