cimport cython

cdef int _FAR

cdef class Ledger:
    cdef readonly object problem, card_states
    cdef readonly int size, goals, wanted, aims, victims
    cdef public int card_state
    cdef readonly bint any_one, counts_armies
    cdef int[::1] first, targets, goal, keep, own, armies, quotas, victim, cards, pictured, posted, root, way, need

    @cython.locals(short=int, c=int, least=int, at=int, _=int, quotas=int, most=int, each=int, end=int, place=int)
    cdef int shortfall(self, bint hoping=*) noexcept
    @cython.locals(c=int, standing=int)
    cdef bint is_out(self, int victim) noexcept
    @cython.locals(victim=int, cards=int)
    cpdef int later(self) except -2
    @cython.locals(c=int, short=int)
    cdef int _short_after(self, int victim) noexcept
    @cython.locals(owned=int, n=int)
    cdef int _pictured(self) except -1
    @cython.locals(victim=int)
    cdef tuple captures(self, int target)
    cdef capture(self, int target, long long draw)
    cpdef list due_trades(self)
    @cython.locals(c=int)
    cpdef int trade(self, due_trade) except -1
    @cython.locals(c=int, changed=bint, at=int, t=int, through=int)
    cdef void _share_goals(self) noexcept
    @cython.locals(c=int, best=int, least=double, spare=int, margin=double, some=int)
    cdef meet_needs(self, int reserve)
    cpdef spread(self, int reserve)
    cpdef int posted_on(self, int c) noexcept
    cpdef int armies_on(self, int c) noexcept
    cpdef uncaptured(self)
