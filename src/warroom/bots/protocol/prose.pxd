cimport cython

@cython.final
cdef class Prose:
    cdef object _seat, _setting
    cdef str _welcome
    cdef tuple _labels
    cdef dict _owners
    cdef list _land

    cdef update(self, position, list changed)
    @cython.locals(lines=list)
    cdef str escaped(self, view, position, news, legal, error)
    cdef list _players(self, view)
    cdef list _goal_and_cards(self, view, position)
    cdef list _news(self, events)
    cdef list _decision(self, view, legal)

cdef str _escaped(text)
cdef list _reinforcing(view, legal)
cdef list _attacking(view, legal)
