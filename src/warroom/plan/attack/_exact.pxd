cimport cython

from warroom.odds._steps cimport Steps
from warroom.plan.attack._field cimport Battlefield, RollTable
from warroom.plan.attack._memo cimport Memo
from warroom.plan.attack._policy cimport Policy

ctypedef unsigned long long u64

cdef u64 _MASK, _ONE
cdef double _TIE

cdef class Exact(Policy):
    cdef u64[::1] ways, weight
    cdef u64 goals, own
    cdef int span, enemy_code, moved
    cdef readonly bint sure
    cdef readonly Memo memo
    cdef public long long work, allowed
    cdef readonly double lost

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
    @cython.locals(key=u64, c=int)
    cdef u64 _key(self, u64 area) noexcept
    @cython.final
    cdef double _join(self, double chance, double lost, double other) noexcept
    @cython.final
    cdef double _nothing(self) noexcept
    @cython.final
    @cython.locals(chance=double, lost=double, other=double, part=u64)
    cdef double _parts(self, u64 area) except -1
    @cython.final
    @cython.locals(slot=Py_ssize_t, chance=double)
    cdef double _value(self, u64 area, u64 key) except -1
    @cython.final
    cdef bint _better(self, double chance, double lost, double best, double least_lost) noexcept
    @cython.final
    @cython.locals(best=double, least_lost=double, chance=double, source=int, target=int, dice=int, s=int, t=int, at=int)
    cdef double _best_attack(self, u64 area, u64 key) except -1
    @cython.final
    @cython.locals(field=Battlefield, rolls=RollTable, steps=Steps, a=int, d=int, rest=u64, after=u64, best=double,
                   least_lost=double, best_dice=int, won=double, won_lost=double, tried=int, dice=int, kind=int,
                   least=int, chance=double, lost=double, i=int, loses=int, kills=int, ahead=double)
    cdef double _best_roll(self, int s, int t, u64 area, u64 key) except -1
    @cython.final
    @cython.locals(field=Battlefield, armies=int, defenders=int, stack=int, own=u64, chance=double)
    cdef double _conquest(self, int s, int t, u64 area, int least, int most) except -1
    @cython.final
    @cython.locals(field=Battlefield, behind=u64, ahead=u64, behind_key=u64, ahead_key=u64, key=u64, best=double,
                   least_lost=double, moved=int, k=int, chance=double, lost=double, other=double)
    cdef double _best_split(self, int s, int t, u64 area, int armies, int least, int most) except -1
    @cython.final
    @cython.locals(area=u64, c=int)
    cdef u64 _look(self) noexcept
    @cython.locals(field=Battlefield, c=int)
    cpdef bint covers(self) except -1
    cpdef double chance(self) except -1
    @cython.locals(area=u64, part=u64)
    cpdef bint choose(self) except -1
    @cython.locals(armies=int)
    cpdef int move_in(self, int source, int target, int least) except -1
