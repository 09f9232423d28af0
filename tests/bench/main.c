/* Times all that users call, beside a plain read of the same bytes and beside plain C, which takes
 * the scores of one snapshot at a time with a fixed weight. Arguments pick tables by name. */
#include "bench/timing.h"

#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } tables[] = {
        {"formats", time_formats},   {"sizes", time_sizes},       {"lengths", time_lengths},
        {"calls", time_calls},       {"features", time_features}, {"streams", time_streams},
        {"growth", time_growth},     {"threads", time_threads},   {"huber", time_huber},
        {"programs", time_programs},
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        bool wanted = argc == 1;
        for (int word = 1; word < argc; word++)
            wanted |= strcmp(argv[word], tables[i].name) == 0;
        if (wanted)
            tables[i].print();
    }
    return 0;
}
