/* Runs the block in real flowgraphs. */
#include "bearing_test.hpp"

#include <gnuradio/blocks/message_debug.h>
#include <gnuradio/blocks/vector_source.h>
#include <gnuradio/top_block.h>

#include <check.h>
#include <random>
extern "C" {
#include "support/suite.h"
}

namespace
{

constexpr size_t WINDOW = 2000, HOP = 500;
constexpr double NO_SOURCE = NAN;
using channels = std::vector<std::vector<gr_complex>>;

mtgqst::positions square()
{
    return {{0, 0}, {0.4, 0}, {0.4, 0.4}, {0, 0.4}};
}

/* Two windows from each bearing, in Cauchy noise. */
channels record(const std::vector<double> &bearings)
{
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    const mtgqst::positions sensors = square();
    channels samples(sensors.size());
    for (size_t n = 0; n < bearings.size() * 2 * WINDOW; n++) {
        const double angle = bearings[n / (2 * WINDOW)] * M_PI / 180;
        const float scale = 1 / std::abs(normal(random)), symbol = random() % 2 ? 2 : -2;
        for (size_t k = 0; k < sensors.size(); k++) {
            const double lead = sensors[k][0] * cos(angle) + sensors[k][1] * sin(angle);
            samples[k].push_back(scale * gr_complex{normal(random), normal(random)});
            if (!std::isnan(angle))
                samples[k].back() += symbol * gr_complex(std::polar(1.0, 2 * M_PI * lead));
        }
    }
    return samples;
}

std::shared_ptr<bearing_test> make_block(size_t window = WINDOW, size_t hop = HOP)
{
    return gnuradio::make_block_sptr<bearing_test>(square(), 1, 40, 1, window, hop, 0.01);
}

struct row {
    std::string verdict;
    uint64_t start, count;
    double statistic, offset;
};

std::vector<row> run(const gr::block_sptr &block, const channels &samples, int most_items = 100000)
{
    const auto graph = gr::make_top_block("test");
    const auto store = gr::blocks::message_debug::make();
    for (size_t k = 0; k < samples.size(); k++)
        graph->connect(gr::blocks::vector_source_c::make(samples[k]), 0, block, int(k));
    graph->msg_connect(block, "verdict", store, "store");
    graph->run(most_items);
    std::vector<row> rows;
    for (size_t i = 0; i < store->num_messages(); i++) {
        const auto field = [&](const char *key) {
            return pmt::dict_ref(store->get_message(i), pmt::mp(key), pmt::PMT_NIL);
        };
        rows.push_back({pmt::symbol_to_string(field("verdict")), pmt::to_uint64(field("start")),
                        pmt::to_uint64(field("count")), pmt::to_double(field("statistic")),
                        pmt::to_double(field("offset"))});
    }
    return rows;
}

void assert_verdicts(const std::vector<row> &rows, size_t first, size_t end, const char *verdict)
{
    for (size_t i = first; i < end; i++)
        ck_assert_msg(rows.at(i).verdict == verdict, "row %zu is %s", i, rows[i].verdict.c_str());
}

START_TEST(a_verdict_every_hop)
{
    const auto rows = run(make_block(), record({40, 46, NO_SOURCE}));
    ck_assert_uint_eq(rows.size(), 24);
    for (size_t i = 0; i < rows.size(); i++) {
        const size_t end = (i + 1) * HOP;
        ck_assert(rows[i].start + rows[i].count == end && rows[i].count == std::min(end, WINDOW));
    }
    assert_verdicts(rows, 0, 8, "consistent");
    assert_verdicts(rows, 11, 16, "rejected");
    assert_verdicts(rows, 19, 24, "no_source");
    ck_assert_double_eq_tol(rows[15].offset, 6, 1.5);
}
END_TEST

START_TEST(the_scheduler_changes_only_rounding)
{
    const auto large = run(make_block(), record({46})), small = run(make_block(), record({46}), 37);
    ck_assert(large.size() == 8 && small.size() == 8);
    for (size_t i = 0; i < large.size(); i++)
        ASSERT_CLOSE(small[i].statistic, large[i].statistic, 1e-3);
}
END_TEST

START_TEST(a_nan_costs_one_hop)
{
    channels samples = record({40});
    samples[1][2 * HOP + 7] = NAN;
    const auto rows = run(make_block(), samples);
    assert_verdicts(rows, 0, 2, "consistent");
    assert_verdicts(rows, 2, 3, "inconclusive");
    assert_verdicts(rows, 3, 8, "consistent");
    ck_assert(rows[3].start == 3 * HOP && rows[3].count == HOP);
}
END_TEST

START_TEST(the_bearing_can_be_moved)
{
    const auto block = make_block();
    block->set_bearing(100);
    assert_verdicts(run(block, record({100})), 0, 8, "consistent");
}
END_TEST

START_TEST(a_bad_window_is_named)
{
    const size_t windows[] = {1000, 1000, 0}, hops[] = {300, 0, 100};
    std::string cause;
    try {
        make_block(windows[_i], hops[_i]);
    } catch (const std::exception &error) {
        cause = error.what();
    }
    ck_assert_ptr_nonnull(strstr(cause.c_str(), "hop"));
}
END_TEST

} // namespace

Suite *test_suite(void)
{
    TCase *tests = nullptr;
    Suite *suite = suite_with_case("gnuradio", &tests);
    tcase_add_test(tests, a_verdict_every_hop);
    tcase_add_test(tests, the_scheduler_changes_only_rounding);
    tcase_add_test(tests, a_nan_costs_one_hop);
    tcase_add_test(tests, the_bearing_can_be_moved);
    tcase_add_loop_test(tests, a_bad_window_is_named, 0, 3);
    return suite;
}
