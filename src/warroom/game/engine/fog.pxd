cimport cython

from warroom.arrays cimport long_array
from warroom.dice._rng cimport Rng
from warroom.game.engine.battle cimport Battle
from warroom.game.engine.board cimport Board
from warroom.game.engine.guesses cimport Guesses
from warroom.game.engine.land cimport Land
from warroom.game.engine.sightings cimport Sightings
from warroom.game.engine.turns cimport Turns

ctypedef long long n_t

cdef int CLAIM, DEFEND, OVER, REINFORCE, SET_UP, _IN_FULL

@cython.final
cdef class Fog(Sightings):
    cdef n_t[::1] made
    cdef Guesses guesses
    cdef list beliefs
    cdef int fresh, watched

    @cython.locals(eye=int, seat=int)
    cpdef clear(self)
    cpdef look(self)
    @cython.locals(state=Turns, decider=int)
    cpdef look_afresh(self)
    cpdef changed(self)
    @cython.locals(place=int)
    cdef _renew_beliefs(self)
    @cython.locals(belief=Turns)
    cpdef reseeded(self)
    @cython.locals(belief=Turns)
    cpdef believed(self, int seat)
    @cython.locals(state=Turns, belief=Turns)
    cdef Turns _new_belief(self)
    @cython.locals(state=Turns)
    cdef bint _is_rivals_turn(self, int seat) noexcept
    @cython.locals(has_unclaimed=bint, t=int, owner=int, place=int)
    cdef void _believe_owners(self, Land land) noexcept
    @cython.locals(board=Board, real=Land, land=Land, row=int, is_ours=bint, t=int, is_shown=bint)
    cdef _believe_land(self, Turns belief, int seat)
    @cython.locals(state=Turns, is_ours=bint, other=int, place=int, real=Battle, battle=Battle, defends=bint)
    cdef _believe_turn(self, Turns belief, int seat)
    @cython.locals(board=Board, land=Land, battle=Battle, other=int, is_mover=int, reserve=n_t)
    cdef _guess_turn(self, Turns guessed, int seat)
    @cython.locals(eye=int, other=int)
    cpdef keep_only(self, int seat)
    @cython.locals(row=int, land=Land, t=int)
    cpdef hide(self, int seat, owners, armies)
    @cython.locals(land=Land, t=int)
    cpdef fill(self, int seat, seed)
