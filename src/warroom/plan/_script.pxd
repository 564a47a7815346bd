cimport cython

from warroom.plan._field cimport Field
from warroom.plan._orders cimport Orders

cdef int ALL_DICE, KEEP, LAST_DICE, SHARES, SOFTEN, SOURCE, STOP_AT, TARGET, WIDTH
cdef double _WORD

cdef class Script(Orders):
    cdef int mopped
    cdef list done

    @cython.locals(order=int, column=int, c=int)
    cpdef write(self, rows, placed)
    @cython.locals(words=int, order=int)
    cdef double toll(self) noexcept
    @cython.locals(field=Field, s=int, t=int)
    cdef bint _ready(self, int order) except -1
    @cython.locals(field=Field, s=int, t=int, armies=int, defenders=int, least=int)
    cdef _carry_out(self, int order, long long number)
    @cython.locals(field=Field, order=int, least=int, s=int, t=int, stay=bint)
    cpdef bint trial(self, long long number) except -1
