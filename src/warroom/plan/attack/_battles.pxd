cimport cython

from warroom.odds._steps cimport Steps
from warroom.plan.attack._areas cimport Areas
from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._memo cimport Memo
from warroom.plan.attack._rolls cimport BlitzEnds, RollTable

ctypedef unsigned long long u64

cdef u64 _MASK, _ONE
cdef double _TIE
cdef int _DEEPEST, _HEAD

cdef class Battles(Areas):
    cdef readonly Memo memo
    cdef dict memos
    cdef u64[::1] trail
    cdef u64 area, key
    cdef int moved, depth, width
    cdef public long long allowed
    cdef public bint rough
    cdef readonly double lost

    @cython.final
    @cython.locals(field=Battlefield, at=int, c=int, cell=u64)
    cdef void _note(self, u64 area, u64 key) noexcept
    @cython.final
    @cython.locals(field=Battlefield, c=int, cell=u64)
    cdef _return_to(self, u64[::1] notes, Py_ssize_t at)
    @cython.final
    cdef catch_up(self)
    @cython.final
    @cython.locals(number=int, memo=Memo)
    cdef Memo _memo_for(self, int source)
    cdef double _best_post(self, u64 area) except -1
    @cython.final
    @cython.locals(field=Battlefield, rolls=RollTable, memo=Memo, ends=BlitzEnds, armies=int, d=int, rest=u64, after=u64,
                   best=double, least_lost=double, slider=int, behind=int, chance=double, lost=double, i=int, left=int,
                   slot=Py_ssize_t, ahead=double)
    cdef double _best_blitz(self, int s, int t, u64 area, u64 key) except -1
    @cython.final
    cdef double _join(self, double chance, double lost, double other) noexcept
    @cython.final
    cdef double _nothing(self) noexcept
    @cython.final
    @cython.locals(chance=double, lost=double, other=double, part=u64)
    cdef double _parts(self, u64 area) except -1
    @cython.final
    @cython.locals(memo=Memo, slot=Py_ssize_t, chance=double)
    cdef double _value(self, u64 area, u64 key) except -1
    @cython.final
    cdef bint _better(self, double chance, double lost, double best, double least_lost) noexcept
    @cython.final
    @cython.locals(field=Battlefield, stop_at=int, best=double, least_lost=double, chance=double,
                   source=int, target=int, dice=int, s=int, t=int, at=int, hopeless=bint)
    cdef double _best_attack(self, u64 area, u64 key) except -1
    @cython.final
    @cython.locals(field=Battlefield, rolls=RollTable, steps=Steps, a=int, d=int, rest=u64, after=u64, best=double,
                   least_lost=double, best_dice=int, won=double, won_lost=double, tried=int, dice=int, kind=int,
                   wear=int, least=int, chance=double, lost=double, i=int, loses=int, kills=int, ahead=double)
    cdef double _best_roll(self, int s, int t, u64 area, u64 key) except -1
    @cython.locals(field=Battlefield, armies=int, defenders=int, stack=int, own=u64, chance=double)
    cdef double _conquest(self, int s, int t, u64 area, int least, int most) except -1
    @cython.final
    @cython.locals(field=Battlefield, behind=u64, ahead=u64, behind_key=u64, ahead_key=u64, key=u64, best=double,
                   least_lost=double, moved=int, k=int, chance=double, lost=double, other=double)
    cdef double _best_split(self, int s, int t, u64 area, int armies, int least, int most) except -1
