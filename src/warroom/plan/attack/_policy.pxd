cimport cython

from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._meter cimport Meter

cdef class Policy:
    cdef readonly Battlefield field
    cdef readonly int source, target, dice, stop_at
    cdef readonly bint once
    cdef public long long work
    cdef Meter meter

    @cython.locals(field=Battlefield, c=int)
    cpdef bint covers(self, int reserve=*) except -1
    cpdef bint choose(self) except -1
    cpdef int move_in(self, int source, int target, int least) except -1
    cpdef list post(self, int reserve)
