# The compiled form of `curves.py`, which is not itself compiled. Change the two together.

cdef inline int truncate(double x) noexcept:
    return <int>x

cdef inline double root(double x) noexcept:
    cdef double guess = 1.0 + x / (4.0 + x / 40.0)
    guess = 0.5 * (guess + x / guess)
    return 0.5 * (guess + x / guess)

cdef inline double exp(double x) noexcept:
    cdef double y = max(x, -32.0) / 32.0
    y = 1.0 + y + 0.5 * y * y
    y *= y
    y *= y
    y *= y
    y *= y
    return y * y

cdef inline double logistic(double x) noexcept:
    return 1.0 / (1.0 + exp(-x)) if x > 0.0 else 1.0 - 1.0 / (1.0 + exp(x))

cdef inline double upper_hand(double ours, double theirs) noexcept:
    return ours * ours / (ours * ours + theirs * theirs + 1e-9)

cdef inline double relative_gap(double ours, double theirs) noexcept:
    return 2.0 * (ours - theirs) / (ours + theirs + 1e-9)
