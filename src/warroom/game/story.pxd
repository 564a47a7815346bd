cimport cython

@cython.final
cdef class TurnStory:
    cdef public object number, player, sets, placed, lost, killed
    cdef public bint passed, attacked_unseen
    cdef public dict taken, held, corrected
    cdef public list eliminated, fortified, forfeits, corrected_out

    cpdef add(self, event)
    @cython.locals(deeds=list)
    cpdef str told(self, names)

cdef list _by_holder(dict holders, names)
@cython.locals(turns=list)
cpdef list turns_in(events)
