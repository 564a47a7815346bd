cimport cython

from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._policy cimport Policy

ctypedef unsigned long long u64

cdef u64 _MASK, _ONE

cdef class Areas(Policy):
    cdef u64[::1] ways, weight
    cdef int[::1] each
    cdef u64 goals, own
    cdef int span, enemy_code, reserve
    cdef bint plain, any_one, tangled
    cdef readonly bint sure

    @cython.final
    @cython.locals(useful=u64, before=u64, c=int)
    cdef u64 _useful(self, u64 area) noexcept
    @cython.final
    cdef bint _strikes(self, int c, u64 area) noexcept
    @cython.final
    @cython.locals(before=u64, bit=u64, c=int)
    cdef u64 _part(self, u64 part, u64 area) noexcept
    @cython.final
    @cython.locals(reach=u64, before=u64, spare=int, goals=int, c=int)
    cdef bint _hopeless(self, u64 area) noexcept
    @cython.final
    @cython.locals(armies=int, code=u64)
    cdef u64 _own_key(self, int c) noexcept
    @cython.final
    @cython.locals(field=Battlefield, key=u64, c=int)
    cdef u64 _key(self, u64 area) noexcept
    @cython.final
    cdef u64 _use_weight(self, int c) noexcept
