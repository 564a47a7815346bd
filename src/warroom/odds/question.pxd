# Compiled because reading a small battle in the interpreter takes as long as solving it.
cpdef read_attacker(terms, attacker, argument=*)
cpdef tuple read_defenders(defenders, argument=*)
cpdef ask(terms, attacker, slots, argument=*)
