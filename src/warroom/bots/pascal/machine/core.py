"""The machine's inner loop: every instruction that needs no Python object.

Compiled code checks no bounds. Addresses in the code are the generator's own and can be trusted,
and so can pointers, which only the machine makes. Each index that a script works out is checked.

Compiled, the chain of tests is one C switch. Its order is for the interpreter: commonest first.
"""
# ruff: noqa: F403, F405

from typing import Any

from warroom.bots.pascal.host import Host
from warroom.bots.pascal.machine.opcodes import *


def _wrapped(number: int) -> int:
    """In 32 bits. Compiled, passing the argument has done that, and the rest comes to nothing."""
    return number - ((((number >> 31) + 1) >> 1) << 16 << 16)


def _truncated(real: float) -> int:
    if not -1e18 < real < 1e18:  # it is whole, and only its last 32 bits count
        real %= 4294967296.0
    whole = int(real)
    return _wrapped(whole)


def _rounded(real: float) -> float:
    """Adding 2**52 leaves no bits for a fraction, so the sum is rounded, half to even."""
    shift = 4503599627370496.0
    if not -shift < real < shift:
        return real
    return real + shift - shift if real > 0 else real - shift + shift


def _holds(orders: int, a: int, b: int) -> int:
    return (orders >> ((a >= b) + (a > b))) & 1


def _is_below(index: int, count: int) -> bool:
    """Compiled, both are unsigned, so this is one comparison."""
    return 0 <= index < count


def _in_table(index: int) -> int:
    return index if _is_below(index, SPAN) else 0


def _memory_of(key: int, a: int, b: int) -> int:
    return MEMORIES + 4 * ((key * 53 + a + b * 43) & (MEMORY_COUNT - 1))


def _ask(host: Host, op: int, a: int, b: int) -> int:
    if op == FRONT:
        return host.TFront(a, b)
    elif op == PRESSURE:  # noqa: RET505
        return host.TPressure(a)
    elif op == STRONGEST_FRONT:
        return host.TStrongestFront(a)
    elif op == WEAKEST_FRONT:
        return host.TWeakestFront(a)
    elif op == DISTANCE:
        return host.TDistance(a, b)
    elif op == SHORTEST_PATH:
        return host.TShortestPath(a, b)
    elif op == WEAKEST_PATH:
        return host.TWeakestPath(a, b)
    elif op == PATH_TO_FRONT:
        return host.TPathToFront(a)
    elif op == CARD_COUNT:
        return host.PCardCount(a)
    elif op == NEW_ARMIES:
        return host.PNewArmies(a)
    elif op == TURN_IN_VALUE:
        return host.PCardTurnInValue(a)
    elif op == ANALYSIS:
        return host.CAnalysis(a)
    return host.CLeader(a)


def execute(code: Any, at: int, cells: Any, reals: Any, host: Host) -> int:
    """Run until the fuel is spent, or to an instruction that fails or that `run` must carry out.

    Returns the place of that instruction, which has had no effect. `reals` is `cells`, as doubles.
    """
    fuel = cells[FUEL]
    while True:
        op = code[at]
        if op == COUNT_UP:
            a = cells[code[at + 1]] + 1
            cells[code[at + 1]] = _wrapped(a)
            if a <= cells[code[at + 2]]:
                fuel -= code[at + 4]
                at = code[at + 3]
                if fuel <= 0:
                    break
            else:
                at += 5
        elif op == NEXT_IN_LIST:
            a = cells[code[at + 1]] + 1
            cells[code[at + 1]] = _wrapped(a)
            if a <= cells[code[at + 2]]:
                fuel -= code[at + 4]
                at = code[at + 3]
                a = _in_table(cells[code[at + 2]]) * SPAN + _in_table(a)
                cells[code[at + 1]] = cells[code[at + 4] + a]
                at += 5
                if fuel <= 0:
                    break
            else:
                at += 5
        elif op == ADD_DYNAMIC:
            a, index = cells[code[at + 3]], cells[code[at + 4]]
            if not _is_below(index, cells[a]):
                break
            cells[code[at + 1]] = _wrapped(cells[code[at + 2]] + cells[a + 1 + index])
            at += 5
        elif op == MOVE:
            cells[code[at + 1]] = cells[code[at + 2]]
            at += 3
        elif op == GET_DYNAMIC:
            a, index = cells[code[at + 2]], cells[code[at + 3]]
            if not _is_below(index, cells[a]):
                break
            cells[code[at + 1]] = cells[a + 1 + index]
            at += 4
        elif op == IF_UNEQUAL:
            if cells[code[at + 1]] != cells[code[at + 2]]:
                at = code[at + 3]
            else:
                at += 4
        elif op == ADD:
            cells[code[at + 1]] = _wrapped(cells[code[at + 2]] + cells[code[at + 3]])
            at += 4
        elif op == IF_FACT:
            a = cells[code[at + 5] + _in_table(cells[code[at + 4]])]
            if _holds(code[at + 2], a, cells[code[at + 1]]):
                at = code[at + 3]
            else:
                at += 6
        elif op == GET_FACT:
            cells[code[at + 1]] = cells[code[at + 3] + _in_table(cells[code[at + 2]])]
            at += 4
        elif op == IF_EQUAL:
            if cells[code[at + 1]] == cells[code[at + 2]]:
                at = code[at + 3]
            else:
                at += 4
        elif op == IF_AT_MOST:
            if cells[code[at + 1]] <= cells[code[at + 2]]:
                at = code[at + 3]
            else:
                at += 4
        elif op == IF_LESS:
            if cells[code[at + 1]] < cells[code[at + 2]]:
                at = code[at + 3]
            else:
                at += 4
        elif op == GET_PAIR:
            a = _in_table(cells[code[at + 2]]) * SPAN + _in_table(cells[code[at + 3]])
            cells[code[at + 1]] = cells[code[at + 4] + a]
            at += 5
        elif op == GET_ITEM:
            index = cells[code[at + 2]] - code[at + 3]
            if not _is_below(index, code[at + 4]):
                break
            cells[code[at + 1]] = cells[index * code[at + 5] + code[at + 6]]
            at += 7
        elif op == IF_ITEM:
            index = cells[code[at + 4]] - code[at + 5]
            if not _is_below(index, code[at + 6]):
                break
            a = cells[index * code[at + 7] + code[at + 8]]
            if _holds(code[at + 2], a, cells[code[at + 1]]):
                at = code[at + 3]
            else:
                at += 9
        elif op == IF_DYNAMIC:
            a, index = cells[code[at + 4]], cells[code[at + 5]]
            if not _is_below(index, cells[a]):
                break
            if _holds(code[at + 2], cells[a + 1 + index], cells[code[at + 1]]):
                at = code[at + 3]
            else:
                at += 6
        elif op == PUT_DYNAMIC:
            a, index = cells[code[at + 2]], cells[code[at + 3]]
            if not _is_below(index, cells[a]):
                break
            cells[a + 1 + index] = cells[code[at + 1]]
            at += 4
        elif op == PUT_ITEM:
            index = cells[code[at + 2]] - code[at + 3]
            if not _is_below(index, code[at + 4]):
                break
            cells[index * code[at + 5] + code[at + 6]] = cells[code[at + 1]]
            at += 7
        elif op == BEGIN_LIST:
            a = cells[code[at + 2]]
            cells[code[at + 1]] = a
            b = cells[code[at + 6] + _in_table(cells[code[at + 5]])]
            cells[code[at + 3]] = b
            if b < a:
                at = code[at + 4]
            else:
                at += 7
        elif op == ADD_ITEM:
            index = cells[code[at + 3]] - code[at + 4]
            if not _is_below(index, code[at + 5]):
                break
            a = cells[index * code[at + 6] + code[at + 7]]
            cells[code[at + 1]] = _wrapped(cells[code[at + 2]] + a)
            at += 8
        elif op == ADD_FACT:
            a = cells[code[at + 4] + _in_table(cells[code[at + 3]])]
            cells[code[at + 1]] = _wrapped(cells[code[at + 2]] + a)
            at += 5
        elif op == JUMP:
            at = code[at + 1]
        elif op == AGAIN:
            fuel -= code[at + 2]
            at = code[at + 1]
            if fuel <= 0:
                break
        elif op == SUBTRACT:
            cells[code[at + 1]] = _wrapped(cells[code[at + 2]] - cells[code[at + 3]])
            at += 4
        elif op == GET_FIELD:
            cells[code[at + 1]] = cells[cells[code[at + 2]] + code[at + 3]]
            at += 4
        elif op == PUT_FIELD:
            cells[cells[code[at + 2]] + code[at + 3]] = cells[code[at + 1]]
            at += 4
        elif op == IF_FIELD:
            a = cells[cells[code[at + 4]] + code[at + 5]]
            if _holds(code[at + 2], a, cells[code[at + 1]]):
                at = code[at + 3]
            else:
                at += 6
        elif op == RECALL:
            a, b = cells[code[at + 3]], cells[code[at + 4]]
            n = _memory_of(code[at + 2], a, b)
            stamp = cells[code[at + 1]] + code[at + 2]
            if cells[n] == stamp and cells[n + 1] == a and cells[n + 2] == b:
                cells[code[at + 5]] = cells[n + 3]
                at = code[at + 6]
            else:
                at += 7
        elif op == FIND_ITEM:
            index = cells[code[at + 2]] - code[at + 3]
            if not _is_below(index, code[at + 4]):
                break
            cells[code[at + 1]] = cells[code[at + 7]] + index * code[at + 5] + code[at + 6]
            at += 8
        elif op == CALL:
            a, b = code[at + 2], code[at + 3]
            cells[a] = at + 5
            for n in range(a + 1, a + 1 + b):
                cells[n] = 0
            fuel -= b
            at = code[at + 1]
        elif op == RETURN:
            a = cells[code[at + 2]]
            fuel -= code[at + 3]
            at = cells[code[at + 1]]
            cells[code[at - 1]] = a
            if fuel <= 0:
                break
        elif op == MULTIPLY:
            cells[code[at + 1]] = _wrapped(cells[code[at + 2]] * cells[code[at + 3]])
            at += 4
        elif op == TO_REAL:
            reals[code[at + 1]] = cells[code[at + 2]]
            at += 3
        elif op == IF_REAL:
            x, y = reals[code[at + 1]], reals[code[at + 2]]
            if _holds(code[at + 3], x > y, x < y):
                at = code[at + 4]
            else:
                at += 5
        elif op == GET_BUFFER:
            reals[code[at + 1]] = host.UBufferGet(cells[code[at + 2]])
            at += 7
        elif op == ADD_REAL:
            x = reals[code[at + 2]] + reals[code[at + 3]]
            if x - x != 0:
                break
            reals[code[at + 1]] = x
            at += 4
        elif op == SUBTRACT_REAL:
            x = reals[code[at + 2]] - reals[code[at + 3]]
            if x - x != 0:
                break
            reals[code[at + 1]] = x
            at += 4
        elif op == MULTIPLY_REAL:
            x = reals[code[at + 2]] * reals[code[at + 3]]
            if x - x != 0:
                break
            reals[code[at + 1]] = x
            at += 4
        elif op == DIVIDE_REAL:
            if reals[code[at + 3]] == 0:
                break
            x = reals[code[at + 2]] / reals[code[at + 3]]
            if x - x != 0:
                break
            reals[code[at + 1]] = x
            at += 4
        elif op in (DIV, MOD):
            a, b = cells[code[at + 2]], cells[code[at + 3]]
            if b == 0:
                break
            n = int(float(a) / b)  # exact for 32 bits, and towards zero compiled or not
            cells[code[at + 1]] = _wrapped(n if op == DIV else a - n * b)
            at += 4
        elif op == TRUNC:
            cells[code[at + 1]] = _truncated(reals[code[at + 2]])
            at += 3
        elif op == ROUND:
            cells[code[at + 1]] = _truncated(_rounded(reals[code[at + 2]]))
            at += 3
        elif op == ABS:
            reals[code[at + 1]] = abs(reals[code[at + 2]])
            at += 3
        elif op == AND:
            cells[code[at + 1]] = cells[code[at + 2]] & cells[code[at + 3]]
            at += 4
        elif op == OR:
            cells[code[at + 1]] = cells[code[at + 2]] | cells[code[at + 3]]
            at += 4
        elif op == XOR:
            cells[code[at + 1]] = cells[code[at + 2]] ^ cells[code[at + 3]]
            at += 4
        elif op == COUNT_DOWN:
            a = cells[code[at + 1]] - 1
            cells[code[at + 1]] = _wrapped(a)
            if a >= cells[code[at + 2]]:
                fuel -= code[at + 4]
                at = code[at + 3]
                if fuel <= 0:
                    break
            else:
                at += 5
        elif op == REMEMBER:
            a, b = cells[code[at + 3]], cells[code[at + 4]]
            n = _memory_of(code[at + 2], a, b)
            cells[n], cells[n + 3] = cells[code[at + 1]] + code[at + 2], cells[code[at + 5]]
            cells[n + 1], cells[n + 2] = a, b
            at += 6
        elif op == FIND_DYNAMIC:
            a, index = cells[code[at + 2]], cells[code[at + 3]]
            if not _is_below(index, cells[a]):
                break
            cells[code[at + 1]] = a + 1 + index * code[at + 4]
            at += 5
        elif op == COPY:
            a, b = cells[code[at + 1]], cells[code[at + 2]]
            for n in range(code[at + 3]):
                cells[a + n] = cells[b + n]
            fuel -= code[at + 3]
            at += 4
            if fuel <= 0:
                break
        elif op == SET_BUFFER:
            host.UBufferSet(cells[code[at + 2]], reals[code[at + 3]])
            at += 7
        elif op == EVENT_COUNT:
            cells[code[at + 1]] = host.HCount()
            at += 7
        elif op == EVENT:
            a, b = cells[code[at + 2]], cells[code[at + 3]]
            if not host.has_event(a, b):
                break
            cells[code[at + 1]] = host.HGet(a, b)
            at += 7
        else:
            if op >= STOP:
                break
            host.answered = 0
            a = _ask(host, op, cells[code[at + 2]], cells[code[at + 3]])
            b = at + (4 if op in (SHORTEST_PATH, WEAKEST_PATH) else 3)
            for n in range(host.answered):
                cells[cells[code[b + n]]] = host.answers[n]
            cells[code[at + 1]] = a
            at += 7
    cells[FUEL] = fuel
    return at
