cimport cython

from warroom.game.pilot cimport State
from warroom.game.sight cimport Sight
from warroom.rl.choices cimport Choices
from warroom.rl.feature_columns cimport FeatureColumns

cdef int _COLUMNS, _PLAYER, _STAGES, _KINDS, _DEFEND
cdef int _NEUTRAL, _FROZEN, _ARMIES, _MOVABLE, _FRONT, _SOURCE, _TARGET, _CONTINENT_HELD
cdef int _CONTINENT_BONUS, _PICTURED, _CAPITAL, _IN_MISSION, _PORTAL, _MODIFIED
cdef int _ALIVE, _MOVER, _TERRITORIES, _TOTAL_ARMIES, _INCOME, _RESERVE
cdef int _CARDS, _SET_VALUE, _MISSION_TARGET
cdef int _LEAST, _MOST, _CARD_EARNED, _ROUND, _SET_UP, _ROLL_FIRST
cdef int _MISSION_TERRITORIES, _MISSION_ARMIES, _MISSION_CONTINENTS

cdef double _squashed(double count) noexcept

@cython.final
cdef class Observer:
    cdef readonly Choices choices
    cdef State state
    cdef FeatureColumns features
    cdef int columns
    cdef unsigned char[::1] portals

    cpdef mask(self, int seat, signed char[::1] out, Py_ssize_t start)
    cpdef observe(self, int seat, float[::1] out, Py_ssize_t start)
    @cython.locals(at=Py_ssize_t)
    cdef _territories(self, int seat, float[::1] out, Py_ssize_t row)
    @cython.locals(at=Py_ssize_t)
    cdef _fog(self, int seat, float[::1] out, Py_ssize_t start, int width)
    cdef _marks(self, int seat, float[::1] out, Py_ssize_t start, int width)
    cdef _player(self, int seat, int player, float[::1] out, Py_ssize_t at)
    cdef _table(self, int seat, float[::1] out, Py_ssize_t start)
    @cython.locals(place=int)
    cdef _roll(self, float[::1] out, Py_ssize_t at)
