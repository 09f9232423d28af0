/* A GNU Radio block that tests whether a distant source is still at a given bearing. */
#ifndef MTGQST_GNURADIO_BEARING_TEST_HPP
#define MTGQST_GNURADIO_BEARING_TEST_HPP

#include <gnuradio/io_signature.h>
#include <gnuradio/sync_block.h>
#include <mtgqst/mtgqst.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>

/* One complex input per sensor. After every hop, the port "verdict" gets a dictionary about the
 * latest window. Angles are in degrees, anticlockwise from the x axis. */
class bearing_test : public gr::sync_block
{
public:
    bearing_test(const mtgqst::positions &positions, double wavelength, double bearing,
                 double tolerance, size_t window, size_t hop, double alpha)
        : gr::sync_block("bearing_test", inputs_for(positions), gr::io_signature::make(0, 0, 0)),
          test_(mtgqst::model::far_field(positions, {wavelength}), {bearing * degree}), hop_(hop),
          channels_(positions.size())
    {
        if (window == 0)
            throw std::invalid_argument("window is 0; it must be a whole number of hops");
        test_.set_alpha(alpha);
        if (tolerance != 0)
            test_.set_tolerance({tolerance * degree});
        test_.set_window(window, hop);
        message_port_register_out(port_);
    }

    /* The window starts afresh at the next hop. */
    void set_bearing(double bearing)
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        test_.set_theta0({bearing * degree});
        broken_ = true;
    }

    int work(int count, gr_vector_const_void_star &inputs,
             gr_vector_void_star & /*outputs*/) override
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        for (size_t done = 0; done < static_cast<size_t>(count);) {
            if (position_ % hop_ == 0 && broken_)
                restart();
            const size_t step = std::min<size_t>(count - done, hop_ - position_ % hop_);
            if (!broken_)
                push(inputs, done, step);
            done += step;
            position_ += step;
            if (position_ % hop_ == 0)
                publish(broken_ ? nothing_known() : test_.result());
        }
        return count;
    }

private:
    static constexpr double degree = M_PI / 180;

    static gr::io_signature::sptr inputs_for(const mtgqst::positions &positions)
    {
        const int count = static_cast<int>(positions.size());
        return gr::io_signature::make(count, count, sizeof(gr_complex));
    }

    void restart()
    {
        test_.reset();
        origin_ = position_;
        broken_ = false;
    }

    /* A NaN costs its hop, and must not stop the radio. */
    void push(const gr_vector_const_void_star &inputs, size_t first, size_t count)
    {
        for (size_t k = 0; k < channels_.size(); k++)
            channels_[k] = static_cast<const gr_complex *>(inputs[k]) + first;
        try {
            test_.push(mtgqst::pointers(channels_.data(), count, channels_.size()));
        } catch (const mtgqst::error &error) {
            d_logger->warn("dropping the hop with item {}: {}", position_, error.what());
            broken_ = true;
        }
    }

    mtgqst_result nothing_known() const
    {
        mtgqst_result result{};
        result.verdict = MTGQST_INCONCLUSIVE;
        result.p_value = 1;
        result.start = position_ - origin_;
        result.offset_error[0] = INFINITY;
        return result;
    }

    void publish(const mtgqst_result &result)
    {
        pmt::pmt_t message = pmt::make_dict();
        const auto add = [&message](const char *key, const pmt::pmt_t &value) {
            message = pmt::dict_add(message, pmt::mp(key), value);
        };
        add("offset_error", pmt::from_double(result.offset_error[0] / degree));
        add("offset", pmt::from_double(result.offset[0] / degree));
        add("p_value", pmt::from_double(result.p_value));
        add("statistic", pmt::from_double(result.statistic));
        add("count", pmt::from_uint64(result.count));
        add("start", pmt::from_uint64(origin_ + result.start));
        add("verdict", pmt::mp(mtgqst_verdict_string(result.verdict)));
        message_port_pub(port_, message);
    }

    const pmt::pmt_t port_ = pmt::mp("verdict");
    std::mutex mutex_; /* set_bearing() comes from another thread */
    mtgqst::test test_;
    size_t hop_;
    std::vector<const gr_complex *> channels_;
    uint64_t position_ = 0; /* items seen */
    uint64_t origin_ = 0;   /* the item at which the test's stream starts */
    bool broken_ = false;   /* the stream must start again at the next hop */
};

#endif
