cimport cython

from warroom.dice._rng cimport Rng
from warroom.plan.attack._orders cimport Orders
from warroom.plan.attack._outlook cimport Outlook

cdef int OUT, SHARES, SOFTEN

@cython.locals(left=int, most=int, c=int)
cdef _place(Outlook outlook, Orders orders)
@cython.locals(margin=double, backing=double, ahead=double, behind=double, variance=double, other=int)
cdef int _keep(Outlook outlook, int c, list later) except -1
@cython.locals(target=int)
cdef _wear_down(Outlook outlook, Orders orders, list targets)
@cython.locals(end=int)
cdef _pick_up(Outlook outlook, Orders orders, int c, list ends, set told)
@cython.locals(c=int)
cdef _write_tree(Outlook outlook, Orders orders, int stack, list branches, list ends)
cdef bint _has_room(Orders orders) noexcept
@cython.locals(stage=int, _=int)
cdef void _help(Outlook outlook, Orders orders, int source, int target) noexcept
@cython.locals(size=int, stage=int, c=int, above=int)
cpdef Orders write_orders(Outlook outlook, Rng rng, double doubt)
