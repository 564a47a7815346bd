cimport cython

from warroom.game.pilot cimport State, n_t

cdef int _CLAIM, _CAPITAL, _PLACE, _PLACE_AMOUNT, _ATTACK, _ATTACK_FROM, _ATTACK_AMOUNT
cdef int _DEFEND, _OCCUPY, _FORTIFY, _FORTIFY_TO, _FORTIFY_AMOUNT
cdef int _LEAST, _MOST, _TRADE, _DONE, _WORDS, _REINFORCE
cdef dict _STAGE_OF

@cython.final
cdef class Choices:
    cdef readonly State state
    cdef readonly int size, seat, stage, source, target
    cdef n_t least, most
    cdef signed char[::1] allowed

    cpdef begin(self)
    cpdef stop(self)
    cdef void _ask(self, int stage) noexcept
    cdef void _allow_land_of(self, int owner) noexcept
    cdef void _allow_places(self) noexcept
    cdef void _ask_amount(self, int stage, n_t least, n_t most) noexcept
    cdef bint _may_attack(self, int source, int target) noexcept
    @cython.locals(found=bint)
    cdef void _ask_attack(self) noexcept
    cdef void _ask_fortify(self) noexcept
    @cython.locals(count=int, source=int)
    cdef tuple _pick_target(self, int target)
    cdef tuple _pick_attacker(self, int source)
    @cython.locals(target=int, reach=list)
    cdef tuple _pick_giver(self, int source)
    cdef tuple _pick_taker(self, int target)
    cdef tuple _finish(self, int word)
    cpdef bint allows(self, long long action) noexcept
    cpdef tuple choose(self, int action)
