"""The machine's instructions, each with the operands that follow it in the code.

Memory is one row of 64-bit cells. An operand in capitals is the address of a cell, so that any
variable, constant or intermediate value is a register. One in small letters is a plain number.
`D` takes the result, and `to` is a place in the code.

Four ways reach a cell whose address is not known in advance:

    FIELD    POINTER offset
    ITEM     INDEX low count stride first     in a fixed array at a known address
    DYNAMIC  ARRAY INDEX                      an item of one cell; an array begins with its length
    FACT     INDEX table                      in one of the host's tables; see `layout`

`core.pxd` lists the same names in the same order, which lets Cython make a C switch of them.
"""

(
    MOVE,  # D A
    JUMP,  # to, which lies ahead, as it does for every IF
    AGAIN,  # to fuel: a jump that may go back
    IF_EQUAL,  # A B to
    IF_UNEQUAL,
    IF_LESS,
    IF_AT_MOST,
    IF_REAL,  # A B orders to: `orders` is a sum of LESS, EQUAL and GREATER
    IF_FIELD,  # B orders to FIELD
    IF_ITEM,
    IF_DYNAMIC,
    IF_FACT,
    COUNT_UP,  # COUNTER LIMIT to fuel: step the counter, and go back unless it is past the limit
    COUNT_DOWN,
    BEGIN_LIST,  # COUNTER START LIMIT to FACT: set both, and jump if there is no pass to make
    NEXT_IN_LIST,  # as COUNT_UP, and also carries out a GET_PAIR by COUNTER at `to`
    GET_FIELD,  # D FIELD
    GET_ITEM,
    GET_DYNAMIC,
    GET_FACT,
    GET_PAIR,  # D INDEX INDEX table
    PUT_FIELD,  # A FIELD
    PUT_ITEM,
    PUT_DYNAMIC,
    FIND_ITEM,  # D ITEM POINTER: the item's address, counted from the pointer
    FIND_DYNAMIC,  # D DYNAMIC stride
    COPY,  # TARGET SOURCE cells: both hold addresses
    ADD,  # D A B, in 32 bits
    ADD_ITEM,  # D A ITEM
    ADD_DYNAMIC,
    ADD_FACT,
    SUBTRACT,
    MULTIPLY,
    DIV,
    MOD,
    AND,
    OR,
    XOR,
    ADD_REAL,  # D A B
    SUBTRACT_REAL,
    MULTIPLY_REAL,
    DIVIDE_REAL,
    TO_REAL,  # D A
    TRUNC,
    ROUND,
    ABS,
    CALL,  # to link cells D: keep the way back at `link`, and zero so many cells after it
    RETURN,  # LINK RESULT fuel
    RECALL,  # STAMP key A B D to: jump if the answer to this question is remembered
    REMEMBER,  # STAMP key A B D
    # The host's functions that no table holds. D A B C E F: any `var` argument is an address.
    GET_BUFFER,
    SET_BUFFER,
    FRONT,
    PRESSURE,
    STRONGEST_FRONT,
    WEAKEST_FRONT,
    DISTANCE,
    SHORTEST_PATH,
    WEAKEST_PATH,
    PATH_TO_FRONT,
    CARD_COUNT,
    NEW_ARMIES,
    TURN_IN_VALUE,
    ANALYSIS,
    LEADER,
    EVENT_COUNT,
    EVENT,
    # `core` leaves the rest to `run`.
    STOP,
    APPLY,  # D application
    RANDOM,  # D A
    RESIZE,  # D ARRAY LENGTH cells values: the last two measure one item
    SAVE,  # routine: put its variables aside, since it may be running already
    REDIRECT,  # POINTER: if it points to what was just put aside, make it follow
    RESTORE,
    TRY,  # ERROR to
    END_TRY,
    RAISE,  # ERROR
    LOST,  # a `goto` has jumped into a `with`
) = range(78)

LESS, EQUAL, GREATER = 1, 2, 4

FUEL = 1
"""The cell with the work left before the next pause. Whatever can repeat code or move many cells
spends some: one for each number of that code, or for each cell."""
MEMORIES, MEMORY_COUNT = 16, 1024
"""Where remembered answers begin, and how many there is room for. Each takes four cells."""
SPAN = 43
"""The length of one of the host's tables. Place 0 has the answer to anything out of range."""
