cdef object _INT, _LONG, _FLOAT

cpdef int_array(size)
cpdef long_array(size)
cpdef float_array(size)
