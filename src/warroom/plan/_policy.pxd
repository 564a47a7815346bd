cimport cython

from warroom.plan._field cimport Field

cdef class Policy:
    cdef readonly Field field
    cdef readonly int source, target, dice, stop_at
    cdef readonly bint once

    @cython.locals(field=Field, c=int)
    cpdef bint covers(self) except -1
    cpdef bint choose(self) except -1
    cpdef int move_in(self, int source, int target, int least) except -1
