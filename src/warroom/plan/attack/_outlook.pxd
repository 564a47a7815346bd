cimport cython

from warroom.plan.attack._field cimport Battlefield

cdef int OUT, _NEVER

@cython.final
cdef class Outlook:
    cdef Battlefield field
    cdef int stages, stacks, missing
    cdef double teamwork
    cdef readonly long long work
    cdef int[::1] posts, parent, waiting, head, end, forked, active, partner, due, stage, open
    cdef double[::1] roots, risks, cost, spread, mean, variance, tail, slack, share, alone, width
    cdef double[::1] to_place, standing, unsure

    @cython.locals(field=Battlefield, at=int)
    cdef bint borders(self, int source, int target) noexcept
    @cython.locals(scale=double, n=int)
    cdef double root(self, double square) noexcept
    @cython.locals(at=double, n=int)
    cdef double _risk(self, double slack, double width) noexcept
    @cython.locals(side=int, apart=double, width=double)
    cdef void _fold(self, int c, int above) noexcept
    @cython.locals(end=int)
    cdef double backing(self, int side, int fork, int onward) noexcept
    @cython.locals(field=Battlefield, at=int, c=int)
    cdef bint passes(self, int stack, int end) noexcept
    @cython.locals(field=Battlefield, c=int)
    cdef void tally(self) noexcept
    @cython.locals(field=Battlefield, c=int, taken=bint, leaf=int, above=int)
    cdef void _sum_up(self, int stage) noexcept
    @cython.locals(level=double, before=double, armies=double, widths=double, n=int, c=int)
    cdef void _reinforce(self, double place) noexcept
    @cython.locals(helps_a=double, helps_b=double, width=double, risk=double)
    cdef double _saved_together(self, int a, int b) noexcept
    @cython.locals(most=double, one=int, other=int, n=int, m=int, a=int, b=int, saved=double)
    cdef double _pair_up(self) noexcept
    @cython.locals(n=int, c=int, end=int, spare=double)
    cdef void _carry_over(self) noexcept
    @cython.locals(field=Battlefield, at=int)
    cdef bint _is_leaf(self, int c) noexcept
    @cython.locals(field=Battlefield, risk=double, c=int, n=int, held=bint, saved=double)
    cdef double judge_stage(self, int stage) noexcept
    @cython.locals(risk=double, stage=int)
    cdef double judge(self) noexcept
