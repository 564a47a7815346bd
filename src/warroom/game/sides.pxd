cdef class Sides:
    pass
