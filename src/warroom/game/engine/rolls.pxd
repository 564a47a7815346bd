cimport cython

@cython.final
cdef class RollTables:
    cdef int stride
    cdef int[::1] attack_dice, defence_dice, start, attacker_loses, defender_loses, reply
    cdef long long[::1] bound
