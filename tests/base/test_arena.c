#include "base/arena.h"
#include "support/suite.h"

START_TEST(pieces_are_aligned_and_apart)
{
    struct mtg_arena arena = {0};
    unsigned char *pieces[200];
    for (size_t i = 0; i < 200; i++) {
        pieces[i] = MTG_TAKE(&arena, i * i + 1, unsigned char);
        ck_assert_uint_eq((uintptr_t)pieces[i] % 64, 0);
        memset(pieces[i], (int)i, i * i + 1);
    }
    ASSERT_OK(mtg_arena_status(&arena));
    for (size_t i = 0; i < 200; i++)
        ck_assert(pieces[i][0] == i && pieces[i][i * i] == i);
    mtg_arena_free(&arena);
}
END_TEST

START_TEST(a_failure_sticks)
{
    struct mtg_arena arena = {0};
    ck_assert_ptr_null(MTG_TAKE(&arena, SIZE_MAX / 4, double));
    ck_assert_ptr_null(MTG_TAKE(&arena, 1, double));
    ASSERT_REFUSED(mtg_arena_status(&arena), MTGQST_ERROR_MEMORY, "out of memory");
    mtg_arena_free(&arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("arena", &tests);
    tcase_add_test(tests, pieces_are_aligned_and_apart);
    tcase_add_test(tests, a_failure_sticks);
    return suite;
}
