/* Edits a sound saved state and seals it again, so that the checksum stops nothing. Whatever then
 * loads must bear being used. */
#include "fuzz.h"
#include "support/seal.h"
#include "support/setups.h"

#include <string.h>

enum { VARIANTS = 6, COUNT = 90, SPARE = 256 };

static struct specimen {
    mtgqst_test *test;
    struct record record;
    unsigned char *bytes;
    size_t size;
} specimens[SETUP_COUNT][VARIANTS];

/* Tuned or not; with no window, one not yet full, or one that has gone round. */
static void make(struct specimen *specimen, const struct setup *setup, size_t variant)
{
    const struct record record = specimen->record = setup_record(setup, 1, COUNT);
    const size_t window = (const size_t[]){0, 120, 24}[variant / 2];
    EXPECT(!setup_create(&specimen->test, setup, NULL));
    mtgqst_test *test = specimen->test;
    EXPECT(!mtgqst_test_set_window(test, window, window / 3));
    if (variant % 2 || setup_needs_tuning(setup))
        EXPECT(!mtgqst_test_tune(test, VIEW(setup, record)));
    EXPECT(!mtgqst_test_push(test, VIEW(setup, record_part(record, 0, window ? 45 : 5))));
    EXPECT(!mtgqst_test_save(test, NULL, 0, &specimen->size));
    specimen->bytes = calloc(specimen->size + SPARE, 1);
    EXPECT(!mtgqst_test_save(test, specimen->bytes, specimen->size, &specimen->size));
}

static void use(const struct specimen *specimen, const struct setup *setup)
{
    mtgqst_result result;
    size_t size = 0;
    EXPECT(!mtgqst_test_save(specimen->test, NULL, 0, &size));
    unsigned char *again = malloc(size);
    EXPECT(!mtgqst_test_save(specimen->test, again, size, &size));
    EXPECT(!mtgqst_test_load(specimen->test, again, size));
    free(again);
    for (int i = 0; i < 2; i++) {
        if (mtgqst_test_result(specimen->test, &result) == MTGQST_OK)
            EXPECT(result.verdict >= MTGQST_INCONCLUSIVE && result.verdict <= MTGQST_NO_SOURCE);
        mtgqst_test_push(specimen->test, VIEW(setup, specimen->record));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct input input = {bytes, size};
    const size_t index = take_below(&input, SETUP_COUNT);
    const size_t variant = take_below(&input, VARIANTS);
    struct specimen *specimen = &specimens[index][variant];
    if (!specimen->test)
        make(specimen, &SETUPS[index], variant);
    const size_t resized = take_below(&input, 4) == 1
                               ? 32 + take_below(&input, specimen->size + SPARE - 32)
                               : specimen->size;
    unsigned char *edited = memcpy(malloc(resized), specimen->bytes, resized);
    while (input.left > 0) {
        const size_t word = (size_t)take_bytes(&input, 2) % (resized / 8);
        const size_t width = take_below(&input, 4);
        /* A small count, any word, or a double with only its leading bits. */
        put_word(edited, word,
                 width < 3 ? take_bytes(&input, width == 2 ? 8 : 1 + width)
                           : take_bytes(&input, 2) << 48);
    }
    seal(edited, resized);
    const mtgqst_status status = mtgqst_test_load(specimen->test, edited, resized);
    free(edited);
    if (status == MTGQST_OK)
        use(specimen, &SETUPS[index]);
    else
        EXPECT(*mtgqst_last_error());
    return 0;
}
