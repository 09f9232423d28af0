/* Short ways to the handles and results that most tests need. Each fails the test if a call does.
 */
#ifndef TESTS_SUPPORT_FIXTURES_H
#define TESTS_SUPPORT_FIXTURES_H

#include "support/scene.h"
#include "support/setups.h"
#include "support/suite.h"

mtgqst_model *model_of(const struct design *design, int derivatives);
/* The built-in model of scene_of_paper. */
mtgqst_model *paper_model(size_t channels);

mtgqst_mt *constant_mt(void);
mtgqst_mt *gaussian_mt(double width);
mtgqst_mt *cauchy_mt(double sigma);
mtgqst_mt *search_mt(double low, double high);
/* gaussian_log_weight, with its width in this range. */
mtgqst_mt *custom_mt(double low, double high);

/* Destroys the model and the MT-function, which may be NULL. */
mtgqst_test *test_of(mtgqst_model *model, mtgqst_mt *mt, const double *theta0);
mtgqst_test *clone_of(const mtgqst_test *test);

mtgqst_result run_on(mtgqst_test *test, struct record record);
mtgqst_result run_packed(mtgqst_test *test, struct record record, struct packing packing);
mtgqst_result result_of(mtgqst_test *test);

/* Adds a test that runs once with each index into SETUPS as `_i`. */
#define ADD_FOR_SETUPS(tests, test) tcase_add_loop_test(tests, test, 0, SETUP_COUNT)

mtgqst_test *setup_test(const struct setup *setup);
/* With its stream tuned on the record. */
mtgqst_test *setup_tuned(const struct setup *setup, struct record record);
/* Tuned only if it must be. */
mtgqst_test *setup_ready(const struct setup *setup, struct record record);
mtgqst_result setup_run(mtgqst_test *test, const struct setup *setup, struct record record);
/* Pushes the snapshots from `first` to `end`. */
void setup_push(mtgqst_test *test, const struct setup *setup, struct record record, size_t first,
                size_t end);

/* The caller frees the bytes. */
struct saved {
    unsigned char *bytes;
    size_t size;
};
struct saved saved_of(mtgqst_test *test);

/* A tolerance of 0 asks for the same bits. */
void assert_same_result(mtgqst_result got, mtgqst_result want, double tolerance);
/* Each entry, to within `tolerance` times the largest that is wanted. */
void assert_all_close(size_t count, const double *got, const double *want, double tolerance);

#endif
