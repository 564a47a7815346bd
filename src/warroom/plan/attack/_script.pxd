cimport cython

from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._orders cimport Orders

cdef int ALL_DICE, KEEP, LAST_DICE, SHARES, SOFTEN, SOURCE, STOP_AT, TARGET, WIDTH
cdef double _WORD

cdef class Script(Orders):
    cdef list done
    cdef readonly list unsaid

    @cython.locals(order=int, column=int, c=int)
    cpdef write(self, rows, placed)
    @cython.locals(words=int, order=int)
    cdef double toll(self) noexcept
    @cython.locals(field=Battlefield, s=int, t=int)
    cdef bint _ready(self, int order) except -1
    @cython.locals(field=Battlefield, s=int, t=int, armies=int, defenders=int, least=int, moved=int, stayed=int)
    cdef _carry_out(self, int order)
    @cython.locals(field=Battlefield, order=int, least=int, s=int, t=int, stay=bint)
    cpdef bint trial(self, long long number) except -1
