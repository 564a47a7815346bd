cimport cython

from warroom.bots.pascal.host cimport Host
from warroom.bots.pascal.machine.run cimport Run
from warroom.game.pilot cimport Cards, Land, State

ctypedef long long n_t

cdef int _LANDS, _SEATS, _BUFFERS, ATTACK, FORTIFY, OCCUPY, REINFORCE
cdef int _ASSIGNMENT, _PLACEMENT, _ATTACK, _OCCUPATION, _FORTIFICATION
cdef list _SETS

@cython.final
cdef class ScriptSeat:
    cdef object _program, _file_name, _view, _memory, _edition
    cdef readonly Host _host
    cdef Run _run
    cdef State _state
    cdef int _seat, _stored_neutral
    cdef n_t _turn
    cdef bint _lasting, _main_has_run, _named
    cdef int[::1] _places
    cdef double[::1] _stored

    cdef _join(self)
    @cython.locals(state=State)
    cdef _ask_again(self, move)
    @cython.locals(host=Host, n=int)
    cdef _recall_buffers(self)
    @cython.locals(host=Host, n=int, changes=dict)
    cdef _store_buffers(self)
    cdef _note_error(self)
    cdef _slip(self, int procedure, str cause)
    cdef _catch_up(self)
    @cython.locals(turn=n_t)
    cdef int _ask(self, int procedure, int source, int target) except? -1
    cdef inline int _place_of(self, n_t t) noexcept
    @cython.locals(t=int)
    cdef int _number_of(self, int place) noexcept
    cdef inline bint _is_held(self, int place, int owner) noexcept
    @cython.locals(land=Land)
    cdef bint _is_friendly(self, int place) noexcept
    @cython.locals(land=Land, named=int, best=int, least=int, t=int, away=int)
    cdef int _own_front_near(self, int place) noexcept
    @cython.locals(place=int)
    cpdef tuple claim(self)
    @cython.locals(cards=Cards, hand=list, by_kind=list, own=bint, card=int, most=n_t, value=n_t, a=int, b=int, c=int, second=int, third=int)
    cpdef tuple trade(self)
    @cython.locals(place=int)
    cpdef tuple place(self)
    @cython.locals(land=Land, first=int, source=int, target=int)
    cpdef tuple attack(self)
    @cython.locals(land=Land)
    cdef bint _is_enemy_neighbour(self, int source, int target) noexcept
    @cython.locals(state=State, more=n_t, armies=n_t)
    cpdef tuple occupy(self)
    @cython.locals(land=Land, first=int, source=int, target=int, armies=n_t)
    cpdef tuple fortify(self)
    @cython.locals(land=Land)
    cdef bint _reaches(self, int source, int target) except -1
