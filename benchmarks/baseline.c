/* The textbook methods that Warroom is timed against. Attackers are those that can fight. */
#include <stdint.h>
#include <stdlib.h>

/* CHANCE[attack dice][defence dice][attackers lost] */
static const double CHANCE[4][3][3] = {
    {{0}},
    {{0}, {15 / 36., 21 / 36.}, {55 / 216., 161 / 216.}},
    {{0}, {125 / 216., 91 / 216.}, {295 / 1296., 420 / 1296., 581 / 1296.}},
    {{0}, {855 / 1296., 441 / 1296.}, {2890 / 7776., 2611 / 7776., 2275 / 7776.}},
};

static inline int least(int a, int b) { return a < b ? a : b; }

/* Push the chance of each state of an A x D table to the states after it.
   Fills survivors[0..attackers] and returns the chance of a win. */
double table_battle(int attackers, int defenders, double *survivors) {
    size_t width = (size_t)defenders + 1;
    double *table = calloc((attackers + 1) * width, sizeof(double));
    if (!table) return -1;
    table[attackers * width + defenders] = 1;
    double win = 0;
    for (int a = attackers; a > 0; a--) {
        double *row = table + a * width;
        for (int d = defenders; d > 0; d--) {
            double here = row[d];
            /* Half of the states cannot be reached, and denormals would slow the rest. */
            if (here < 1e-300) continue;
            const double *chance = CHANCE[least(a, 3)][least(d, 2)];
            if (a > 1 && d > 1) {
                row[d - 2] += here * chance[0];
                (row - width)[d - 1] += here * chance[1];
                (row - 2 * width)[d] += here * chance[2];
            } else {
                row[d - 1] += here * chance[0];
                (row - width)[d] += here * chance[1];
            }
        }
        win += survivors[a] = row[0];
    }
    survivors[0] = 1 - win;
    free(table);
    return win;
}

/* 53 bits of SplitMix64 */
static inline uint64_t draw(uint64_t *state) {
    uint64_t z = *state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (z ^ z >> 31) >> 11;
}

/* Play battles with one draw a roll, and return the share won. */
double play_battles(int attackers, int defenders, int trials, uint64_t state) {
    uint64_t first[4][3], second[4][3];
    for (int a = 1; a <= 3; a++)
        for (int d = 1; d <= 2; d++) {
            first[a][d] = CHANCE[a][d][0] * 0x1p53;
            second[a][d] = least(a, d) == 2 ? (1 - CHANCE[a][d][2]) * 0x1p53 : UINT64_MAX;
        }
    int wins = 0;
    for (int trial = 0; trial < trials; trial++) {
        int a = attackers, d = defenders;
        while (a >= 3 && d >= 2) {
            uint64_t z = draw(&state);
            int lost = (z >= first[3][2]) + (z >= second[3][2]);
            a -= lost;
            d -= 2 - lost;
        }
        while (a > 0 && d > 0) {
            uint64_t z = draw(&state);
            int i = least(a, 3), j = least(d, 2);
            int lost = (z >= first[i][j]) + (z >= second[i][j]);
            a -= lost;
            d -= least(i, j) - lost;
        }
        wins += d == 0;
    }
    return (double)wins / trials;
}
