cimport cython

from warroom.bots.protocol.prose cimport Prose

@cython.final
cdef class _PositionWriter:
    cdef tuple _keys
    cdef list _values, _members, _land

    @cython.locals(keys=tuple, fields=dict, fresh=bint, place=Py_ssize_t)
    cdef str write(self, position, list changed)
    cdef str _territories(self, position, list changed)

cdef class Conversation:
    cdef Py_ssize_t _told
    cdef tuple _news
    cdef object _last
    cdef _PositionWriter _position
    cdef Prose _prose

@cython.locals(owners=tuple, armies=tuple, old_owners=tuple, old_armies=tuple, changed=list, t=Py_ssize_t)
cdef list _changed_land(old, position)
cdef bint _differs(value, old) except -1
cdef str _event_json(event)
