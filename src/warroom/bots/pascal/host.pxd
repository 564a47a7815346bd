cimport cython

from warroom.arrays cimport int_array, long_array
from warroom.game.pilot cimport Land, State

ctypedef long long n_t

cdef int _LANDS, _SEATS, _CONTINENTS, _BUFFERS, _ROW, _MOST_NEIGHBOURS, _MOST_ARMIES, _NO_PATH, _STEP
cdef int _FIELDS, _SHORTEST, _WEAKEST, _OWN

@cython.final
cdef class Host:
    cdef object view
    cdef State state
    cdef readonly tuple places
    cdef tuple continents
    cdef bint caching, begun
    cdef public bint aborted
    cdef int me, players, neutral, held, stationed
    cdef readonly double[::1] buffers
    cdef int[::1] place, degree, links, continent, entry, members, first, stop
    cdef int[::1] owner, armies, lands_of, armies_of
    cdef int[::1] before, queue, waiting, first_step, steps, toll
    cdef n_t[::1] cost, editions
    cdef n_t edition, ownership
    cdef object actions, draw
    cdef readonly int[::1] answers
    cdef int[::1] events
    cdef int answered, event_count

    @cython.locals(t=int, n=int)
    cdef _lay_out(self)
    @cython.locals(land=Land, p=int, t=int, seat=int, armies=int, changed=bint, hides_teammates=bint)
    cpdef refresh(self)
    @cython.locals(seat=int)
    cdef int _spare_number(self) noexcept
    cpdef bint may_roll(self, int source, int target) noexcept
    cdef inline int _neighbour(self, n_t t, n_t n) noexcept
    cdef inline void _answer(self, int count, int a, int b, int c, int d) noexcept

    cpdef TName(self, n_t t)
    cpdef int TOwner(self, n_t t) noexcept
    cpdef int TArmies(self, n_t t) noexcept
    cpdef int TContinent(self, n_t t) noexcept
    cpdef int TBordersCount(self, n_t t) noexcept
    cpdef int TBorder(self, n_t t, n_t n) noexcept
    @cython.locals(n=int)
    cpdef bint TIsBordering(self, n_t t, n_t other) noexcept
    cpdef bint TIsMine(self, n_t t) noexcept
    cpdef bint TIsFront(self, n_t t) noexcept
    cpdef bint TIsEntry(self, n_t t) noexcept
    @cython.locals(count=int, n=int)
    cpdef int TFrontsCount(self, n_t t) noexcept
    @cython.locals(count=int, at=int, other=int)
    cpdef int TFront(self, n_t t, n_t n) noexcept
    @cython.locals(armies=int, n=int, other=int)
    cpdef int TPressure(self, n_t t) noexcept
    @cython.locals(best=int, n=int, other=int)
    cpdef bint TStrongestFront(self, n_t t) noexcept
    @cython.locals(best=int, n=int, other=int, weaker=bint)
    cpdef bint TWeakestFront(self, n_t t) noexcept

    @cython.locals(t=int, head=int, tail=int, n=int, other=int, cost=n_t)
    cdef void _search(self, int kind, int start, int goal) noexcept
    @cython.locals(best=int, t=int, nearer=bint)
    cdef int _nearest_front(self) noexcept
    @cython.locals(at=int, edition=n_t, t=int)
    cdef int _path(self, int kind, int start, int goal) noexcept
    cpdef int TDistance(self, n_t start, n_t goal) noexcept
    @cython.locals(at=int)
    cpdef bint TShortestPath(self, n_t start, n_t goal) noexcept
    @cython.locals(at=int)
    cpdef bint TWeakestPath(self, n_t start, n_t goal) noexcept
    @cython.locals(at=int)
    cpdef int TPathToFront(self, n_t t) noexcept

    cdef bint _seated(self, n_t p) noexcept
    cpdef int PMe(self) noexcept
    cpdef bint PActive(self, n_t p) noexcept
    cpdef bint PAlive(self, n_t p) noexcept
    cdef bint _plays(self, n_t p) noexcept
    cpdef int PArmiesCount(self, n_t p) noexcept
    cpdef int PTerritoriesCount(self, n_t p) noexcept
    cpdef int PCardCount(self, n_t p) noexcept
    @cython.locals(armies=n_t)
    cpdef int PNewArmies(self, n_t p) noexcept
    @cython.locals(worth=n_t)
    cpdef int PCardTurnInValue(self, n_t p) noexcept

    @cython.locals(at=int)
    cpdef int COwner(self, n_t c) noexcept
    cpdef CBonus(self, n_t c)
    cpdef int CTerritoriesCount(self, n_t c) noexcept
    cpdef int CTerritory(self, n_t c, n_t n) noexcept
    cpdef int CEntriesCount(self, n_t c) except? -1
    cpdef int CEntry(self, n_t c, n_t n) except? -2
    cpdef int CBordersCount(self, n_t c) except? -1
    cpdef int CBorder(self, n_t c, n_t n) except? -2
    @cython.locals(at=int, t=int)
    cdef void _tally(self, n_t c, int p) noexcept
    @cython.locals(at=int, lands=int, armies=int, t=int)
    cpdef bint CAnalysis(self, n_t c) noexcept
    @cython.locals(best=int, held=int, stationed=int, p=int)
    cpdef bint CLeader(self, n_t c) noexcept

    cpdef bint SConquest(self) noexcept
    cpdef int SPlayersCount(self) noexcept
    @cython.locals(count=int, p=int)
    cpdef int SAlivePlayersCount(self) noexcept
    cpdef bint SCardsBasedOnCombo(self) noexcept
    cpdef void UBufferSet(self, n_t n, double value) noexcept
    cpdef double UBufferGet(self, n_t n) noexcept

    @cython.locals(fraction=double, whole=n_t)
    cpdef double URandom(self, int count) except? -1

    cpdef int HCount(self) except -1
    cdef _read_events(self)
    cdef bint has_event(self, n_t n, n_t field) except -1
    cdef int HGet(self, n_t n, n_t field) noexcept
