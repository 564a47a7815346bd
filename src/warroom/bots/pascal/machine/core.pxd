cimport cython

from warroom.bots.pascal.host cimport Host

ctypedef long long cell

# As in opcodes.py.
cdef enum:
    MOVE, JUMP, AGAIN, IF_EQUAL, IF_UNEQUAL, IF_LESS, IF_AT_MOST, IF_REAL, IF_FIELD, IF_ITEM
    IF_DYNAMIC, IF_FACT, COUNT_UP, COUNT_DOWN, BEGIN_LIST, NEXT_IN_LIST, GET_FIELD, GET_ITEM
    GET_DYNAMIC, GET_FACT, GET_PAIR, PUT_FIELD, PUT_ITEM, PUT_DYNAMIC, FIND_ITEM, FIND_DYNAMIC
    COPY, ADD, ADD_ITEM, ADD_DYNAMIC, ADD_FACT, SUBTRACT, MULTIPLY, DIV, MOD, AND, OR, XOR
    ADD_REAL, SUBTRACT_REAL, MULTIPLY_REAL, DIVIDE_REAL, TO_REAL, TRUNC, ROUND, ABS, CALL
    RETURN, RECALL, REMEMBER, GET_BUFFER, SET_BUFFER, FRONT, PRESSURE, STRONGEST_FRONT
    WEAKEST_FRONT, DISTANCE, SHORTEST_PATH, WEAKEST_PATH, PATH_TO_FRONT, CARD_COUNT, NEW_ARMIES
    TURN_IN_VALUE, ANALYSIS, LEADER, EVENT_COUNT, EVENT, STOP, APPLY, RANDOM, RESIZE, SAVE, REDIRECT
    RESTORE, TRY, END_TRY, RAISE, LOST

cdef enum:
    FUEL = 1
    MEMORIES = 16
    MEMORY_COUNT = 1024
    SPAN = 43

cdef inline int _wrapped(int number) noexcept
@cython.locals(whole=cell)
cdef inline int _truncated(double real) noexcept
@cython.locals(shift=double)
cdef inline double _rounded(double real) noexcept
cdef inline int _holds(int orders, cell a, cell b) noexcept
cdef inline bint _is_below(unsigned long long index, unsigned long long count) noexcept
cdef inline Py_ssize_t _in_table(cell index) noexcept
cdef inline Py_ssize_t _memory_of(cell key, cell a, cell b) noexcept
cdef int _ask(Host host, int op, cell a, cell b) noexcept

@cython.locals(fuel=cell, op=int, a=cell, b=cell, n=cell, stamp=cell, index=cell, x=double, y=double)
cpdef Py_ssize_t execute(
    const int[::1] code, size_t at, cell[::1] cells, double[::1] reals, Host host
) except -1
