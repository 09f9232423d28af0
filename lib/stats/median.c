#include "stats/median.h"

#include <math.h>
#include <stdbool.h>

enum { GROUP = 5 };

static double select_rank(double *values, size_t count, size_t rank);

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

static double middle_of_three(const double *values, size_t step)
{
    const double a = values[0], b = values[step], c = values[2 * step];
    return greater(lesser(a, b), lesser(greater(a, b), c));
}

static double quick_pivot(const double *values, size_t count)
{
    if (count < 32)
        return middle_of_three(values, (count - 1) / 2);
    const size_t step = (count - 1) / 8;
    const double middles[] = {middle_of_three(values, step),
                              middle_of_three(values + 3 * step, step),
                              middle_of_three(values + 6 * step, step)};
    return middle_of_three(middles, 1);
}

/* The median of medians, which has three tenths of the values on either side. */
static double sure_pivot(double *values, size_t count) /* NOLINT(misc-no-recursion) */
{
    const size_t groups = count / GROUP;
    for (size_t i = 0; i < groups; i++) {
        const double middle = select_rank(values + i * GROUP, GROUP, GROUP / 2);
        values[i * GROUP + GROUP / 2] = values[i];
        values[i] = middle;
    }
    return select_rank(values, groups, groups / 2);
}

/* Moves the values below the pivot to the front and counts them, with no branch to mispredict. */
static inline size_t partition(double *values, size_t count, double pivot, bool with_ties)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        values[i] = values[front];
        values[front] = value;
        front += with_ties ? !(value > pivot) : value < pivot;
    }
    return front;
}

/* Puts the value of this rank in its sorted place, with none greater before it. */
static double select_rank(double *values, size_t count, size_t rank) /* NOLINT(misc-no-recursion) */
{
    const size_t patience = 4 * count;
    for (size_t work = 0; count > 1; work += count) {
        const double pivot = work > patience && count > GROUP ? sure_pivot(values, count)
                                                              : quick_pivot(values, count);
        size_t front = partition(values, count, pivot, false);
        if (rank < front) {
            count = front;
            continue;
        }
        if (front <= count / 4) { /* ties may be why so little was split off */
            front += partition(values + front, count - front, pivot, true);
            if (rank < front)
                break;
        }
        values += front;
        count -= front;
        rank -= front;
    }
    return values[rank];
}

double mtg_median(double *values, size_t count)
{
    if (count == 0)
        return NAN;
    const double upper = select_rank(values, count, count / 2);
    if (count % 2)
        return upper;
    double lower = values[0];
    for (size_t i = 1; i < count / 2; i++)
        lower = greater(lower, values[i]);
    return isinf(lower + upper) ? lower / 2 + upper / 2 : (lower + upper) / 2;
}
