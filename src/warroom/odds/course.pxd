# Compiled because the interpreter's work here would outweigh a small battle's arithmetic.
from warroom.odds._steps cimport Steps

cdef tuple _fight(Steps steps, Py_ssize_t floor, tuple start, Py_ssize_t defenders, double cutoff)
cdef tuple _move_on(tuple won, leave)
