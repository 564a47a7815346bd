cimport cython

from warroom.dice._rng cimport Rng
from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._policy cimport Policy

cdef int ALL_DICE, KEEP, LAST_DICE, OUT, SHARES, SOFTEN, SOURCE, STOP_AT, TARGET, WIDTH, _FAR

cdef class Orders(Policy):
    cdef int room, down_to, mopped
    cdef readonly int count
    cdef int[::1] table, placed, first_from, next_from, distance
    cdef unsigned long long[::1] streams
    cdef Rng rng
    cdef object taken

    @cython.final
    cdef int get(self, int order, int column) noexcept
    @cython.final
    cdef void put(self, int order, int column, int value) noexcept
    @cython.locals(at=int)
    cdef void insert(self, int order, int source, int target, int keep) noexcept
    @cython.locals(at=int)
    cdef void remove(self, int order) noexcept
    @cython.locals(column=int, value=int)
    cdef void swap(self, int order, int other) noexcept
    @cython.locals(at=int, c=int)
    cpdef copy_from(self, Orders other)
    @cython.locals(c=int, order=int)
    cdef void link(self) noexcept
    @cython.locals(c=int)
    cpdef placement(self)
    @cython.final
    @cython.locals(order=int, target=int)
    cdef bint _has_work(self, int c, int besides) noexcept
    @cython.final
    @cython.locals(field=Battlefield, s=int, t=int, dead_end=bint)
    cdef bint _obeys(self, int order) except -1
    @cython.final
    @cython.locals(d=int)
    cdef _soften(self, int how)
    @cython.final
    cdef void _spare(self, int last_dice) noexcept
    @cython.final
    @cython.locals(most=int)
    cdef int _share(self, int order, int least) noexcept
    @cython.final
    @cython.locals(field=Battlefield, spare=int, c=int, changed=bint, at=int, through=int, best=int, s=int, t=int, merit=int)
    cdef bint _mops_up(self) except -1
    @cython.final
    cdef int _next(self, int order) except -2
    @cython.locals(order=int)
    cpdef bint choose(self) except -1
    @cython.final
    @cython.locals(field=Battlefield, at=int)
    cdef bint _goal_beside(self, int c) noexcept
    @cython.locals(most=int, ahead=bint, behind=bint, stay=bint, order=int)
    cpdef int move_in(self, int source, int target, int least) except -1
    @cython.final
    @cython.locals(field=Battlefield, chained=bint, wanted=int, c=int, order=int, s=int, t=int, useful=bint)
    cdef bint _claim(self) except -1
    @cython.final
    @cython.locals(field=Battlefield, c=int)
    cdef bint _brings_set(self, int victim) except -1
    @cython.final
    cdef _spread(self, int reserve)
    @cython.final
    @cython.locals(field=Battlefield, due_trades=list)
    cdef bint _trade(self) except -1
    @cython.final
    @cython.locals(field=Battlefield)
    cdef bint _march(self, int source, int target, int armies) except -1
    @cython.locals(field=Battlefield, order=int, s=int, t=int, least=int, traded=bint)
    cpdef bint trial(self, long long number) except -1
    cdef double toll(self) noexcept
    @cython.final
    @cython.locals(c=int)
    cdef _begin(self, long long number)
    @cython.final
    @cython.locals(field=Battlefield, s=int, t=int, before=int)
    cdef int _fight(self) except -1
