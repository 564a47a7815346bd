cimport cython

from warroom.game.engine.rolls cimport RollTables

@cython.final
cdef class Board:
    cdef readonly object map, rules
    cdef readonly tuple names, modifiers, stacks
    cdef readonly list lookups
    cdef readonly int size, players, continents, grounds, deck_size, starting_armies
    cdef int[::1] first_target, targets, first_source, sources, first_member, members
    cdef int[::1] bonus, sizes, part, continent, ground, deck, set_values
    cdef unsigned char[::1] links
    cdef int link_row
    cdef RollTables tables
    cdef readonly bint one_way, forbids, picking, has_neutral, dealt, has_cards, endless, shared_count, fixed_values
    cdef readonly bint trade_down, move_in_dice, may_fortify, fortify_far
    cdef readonly int territories_per_army, least_reinforcements, set_step, forced_trade
    cdef readonly int pictured_bonus, round_limit

    @cython.locals(number=int, territory=int, source=int, target=int)
    cdef _lay_out_map(self, map)
    cpdef bint borders(self, int source, int target) noexcept
    cpdef card(self, int code)
