# Compiled because the interpreter's work here would outweigh a small battle's arithmetic.
cimport cython

from warroom.odds._steps cimport Steps

@cython.locals(total=double, i=Py_ssize_t)
cdef double _total(double[::1] chances) noexcept

cdef tuple _fight(Steps steps, Py_ssize_t floor, tuple start, Py_ssize_t defenders, double cutoff)
cdef tuple _move_on(tuple won, leave)
