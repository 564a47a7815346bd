cdef class Sides:
    cdef readonly bint has_teams
    cdef readonly int teams
    cdef int[16] team, teammates
