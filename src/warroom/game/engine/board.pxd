cimport cython

from warroom.game.sides cimport Sides

@cython.final
cdef class Board(Sides):
    cdef readonly object map, rules
    cdef readonly tuple names, modifiers, stacks, blizzards, missions
    cdef readonly list lookups, steps
    cdef readonly int size, in_play, players, continents, grounds, deck_size, starting_armies, hand_room
    cdef int[::1] first_target, targets, first_source, sources, first_member, members
    cdef int[::1] bonus, sizes, part, continent, ground, ground_as, uses, deck, sets, land_income
    cdef long long[::1] set_values, plain_bounds
    cdef unsigned char[::1] links
    cdef int link_row
    cdef readonly bint one_way, plain_dice, forbids, picking, has_neutral, dealt, has_cards, endless, shared_count, fixed_values
    cdef readonly bint one_by_one, random_first, cards_wait, trade_down, move_in_dice, may_fortify, fortify_far, has_modifiers
    cdef readonly bint wears, ground_changes, balanced, slider, fortify_once, bonus_per_set, bonus_per_card
    cdef readonly bint has_goals, has_missions, has_capitals, leader_wins
    cdef readonly int forced_trade, elimination_trade, pictured_bonus, round_limit, fortify_moves
    cdef readonly bint has_fog, trench, assassin, place_on_teammate, bonus_per_territory, armies_lead
    cdef readonly int capital_bonus, even_deal

    # The compiled form of `Sides.is_enemy`. Change the two together.
    cdef inline bint is_enemy(self, int seat, int owner) noexcept:
        return self.team[seat] != self.team[owner]

    @cython.locals(number=int, territory=int, source=int, target=int)
    cdef _lay_out_map(self, map)
    cdef long long set_value(self, int traded) noexcept
    cpdef bint borders(self, int source, int target) noexcept
    cpdef card(self, int code)
