cimport cython

from warroom.arrays cimport float_array, int_array

cdef double _LARGEST, _INPUT_STEPS
cdef int _WEIGHT_BITS, _INPUTS_AT_ONCE, _UNITS_AT_ONCE

@cython.final
cdef class LayerWeights:
    cdef readonly Py_ssize_t width, units
    cdef readonly short[::1] weights
    cdef readonly int[::1] bias

@cython.final
cdef class Layer:
    cdef Py_ssize_t width, count
    cdef short[::1] weights, steps
    cdef int[::1] bias, sums
    cdef readonly double[::1] inputs, units

    @cython.locals(a=int, b=int, c=int, d=int, total=int, step=short)
    @cython.locals(at=Py_ssize_t, unit=Py_ssize_t, row=Py_ssize_t)
    cpdef void fire(self) noexcept
