cimport cython

@cython.final
cdef class Legal:
    cdef public list rows, sets, attacks, fortifying

    cdef _add_fortifying(self, view)
    cdef _add_reinforcing(self, view)
