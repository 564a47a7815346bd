cimport cython

from warroom.bots.pascal.host cimport Host
from warroom.bots.pascal.machine.core cimport (
    ADD_REAL, APPLY, DIV, DIVIDE_REAL, END_TRY, FUEL, LOST, MEMORIES, MEMORY_COUNT, MOD,
    MULTIPLY_REAL, RAISE, RANDOM, REDIRECT, RESIZE, RESTORE, SAVE, STOP, SUBTRACT_REAL, TRY, execute,
)
from warroom.bots.pascal.machine.facts cimport write_armies, write_map, write_owners
from warroom.bots.pascal.machine.memory cimport Memory

cdef int _STRETCH, _SLOW_STEP, _ANSWERS, _CALL_STAMP, _TURN_STAMP, _STAMP_STEP, _MAIN
cdef dict _NUMBERS, _EMPTY

@cython.final
cdef class Run:
    cdef object image, file_name, boxes
    cdef readonly object error
    cdef Host host
    cdef Memory memory
    cdef const int[::1] code
    cdef list entries, applications, handlers, caught
    cdef Py_ssize_t at, first_global, last_global
    cdef long long ownership
    cdef int neutral

    cpdef zero_globals(self)
    cpdef int answer(self, int place) noexcept
    @cython.locals(memory=Memory, has_ended=bint)
    cpdef bint ask(self, int procedure, int a, int b, int c) except -1
    @cython.locals(host=Host, memory=Memory)
    cdef void _read_board(self) noexcept
    @cython.locals(memory=Memory)
    cdef bint _stretch(self) except -1
    @cython.locals(at=Py_ssize_t)
    cdef bint _catch(self, error) except -1
    @cython.locals(memory=Memory, op=int, old=Py_ssize_t, length=Py_ssize_t, new=Py_ssize_t)
    cdef _step(self, Py_ssize_t at)
    cdef _cause(self, int op, Py_ssize_t at)
    @cython.locals(memory=Memory)
    cdef _apply(self, Py_ssize_t target, application)
    cdef _read(self, Py_ssize_t register, str kind)
    cdef _write(self, Py_ssize_t register, str kind, value)
