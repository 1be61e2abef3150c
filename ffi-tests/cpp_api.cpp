// midq.hpp, for every spelling of every element type. Expected values follow from the definitions.
#include "check.h"
#include <math.h>
#include <midq.hpp>

using midq::Focus;
using midq::Method;
using midq::Ratio;

#define CHECK_FAILS(result, error) CHECK_STATUS((result).code(), error)

// Stands for std::array and std::vector, which RISC-V's C library lacks.
template <class T, size_t N> struct Container {
    T items[N];
    T *data() { return items; }
    const T *data() const { return items; }
    size_t size() const { return N; }
};

// The extremes show that size and sign chose the right function.
template <class T> static void orders(T least, T most) {
    T data[] = {7, most, least, 9, 5};
    CHECK(midq::sort(data).ok());
    CHECK(data[0] == least && data[1] == 5 && data[2] == 7 && data[3] == 9 && data[4] == most);
    Container<T, 3> container{{most, least, 6}};
    CHECK(*midq::select(container, 2) == most);
    CHECK(*midq::select(midq::Span(data + 1, 3), 0) == 5);
    CHECK_FAILS(midq::select(midq::Span(data, 0), 0), MIDQ_ERROR_EMPTY);
}

template <class T> static void arrays() {
    T data[] = {512, 513, 512, 512, 900, 513, 512, 512, 513, 512};
    CHECK(*midq::median(data) == 512);
    CHECK_NEAR(*midq::quantile(data, 0.5, Method::mid), 512 + 4.0 / 9, 1e-12);
    CHECK(*midq::quantile(data, Ratio{9, 10}, Method::left) == 513);
    CHECK(*midq::quantile_element(data, 0.9, Method::right) == 900);
    CHECK_NEAR(midq::quartiles(data)->q2, 512 + 4.0 / 9, 1e-12);
    const double levels[] = {0, 1};
    double ends[2], too_few[1];
    CHECK(midq::quantiles(data, levels, Method::linear, ends) && ends[0] == 512 && ends[1] == 900);
    CHECK_FAILS(midq::quantiles(data, levels, Method::linear, too_few), MIDQ_ERROR_BUFFER_TOO_SMALL);

    static const Container<T, 4> constant{{40, 10, 30, 20}};
    T scratch[MIDQ_MIN_SCRATCH];
    CHECK(*midq::quantile_read_only(constant, 0.5, Method::linear, scratch) == 25);
    CHECK(midq::quantiles_read_only(constant, levels, Method::left, scratch, ends) && ends[0] == 10 && ends[1] == 40);
    CHECK(*midq::loss(constant.items, 10, 40) == 0.5);

    const auto refused = midq::quantile(data, 1.5, Method::left);
    CHECK(!refused && refused.value_or(-1) == -1);
    CHECK(strcmp(refused.message(), midq_status_message(MIDQ_ERROR_INVALID_PROBABILITY)) == 0);
}

static void floats_and_integers() {
    float gappy[] = {3, NAN, 1};
    CHECK_FAILS(midq::sort(gappy), MIDQ_ERROR_NAN);
    CHECK(*midq::drop_nan(gappy) == 1 && *midq::median(midq::Span(gappy, 2)) == 2);
    int counts[] = {1, 2};
    const auto middle = *midq::quantile_fixed(counts, {1, 2}, Method::linear);
    CHECK(middle.whole == 1 && middle.fraction == 0x80000000u);
}

template <class T> static void sorts_with_scratch(T least) {
    T data[300], scratch[MIDQ_SORT_SCRATCH_LEN(300)];
    for (int i = 0; i < 300; i++) data[i] = T(least + i * 7 % 300 * 200);
    CHECK(midq::sort_with_scratch(data, scratch).ok());
    for (int i = 0; i < 300; i++) CHECK(data[i] == least + i * 200);
    CHECK_FAILS(midq::sort_with_scratch(data, data), MIDQ_ERROR_OVERLAP);
}

template <class T> static void summary() {
    midq::Summary<T, 512> first;
    static_assert(sizeof first == 512 && __is_trivially_copyable(decltype(first)));
    CHECK_FAILS(first.quantile(0.5), MIDQ_ERROR_EMPTY);
    const T data[] = {4, 1, 3, 2};
    CHECK(first.extend(data) && first.push(9, 2));
    CHECK(*first.exact_quantile(0.5, Method::linear) == 3.5 && first.cdf(3)->least == 3);
    CHECK(first.quartiles()->q2 > 3 && first.quartiles()->q2 < 4);

    auto copy = first;
    for (int value = 10; value < 1004; value++) CHECK(copy.push(T(value)).ok());
    CHECK(first.info()->count == 6 && copy.info()->count == 1000 && !copy.info()->is_exact);
    // The 500th value comes 494 after the first six.
    const auto median = *copy.quantile(Ratio{1, 2});
    CHECK(median.lower <= 503 && 503 <= median.upper && median.upper - median.lower < 200);

    uint8_t payload[51];
    const size_t written = *copy.encode(payload);
    midq::Summary<T, 1024> gateway(Focus::tails);
    CHECK(gateway.info()->focus == MIDQ_FOCUS_TAILS);
    CHECK(!gateway.decode({payload, written - 1}) && gateway.decode({payload, written}) && gateway.merge(first));
    CHECK(gateway.info()->count == 1006 && gateway.quantile(1.0)->value == 1003);
    CHECK(gateway.reset() && gateway.info()->count == 0);
    CHECK((midq::Summary<T, midq::summary_bytes<T>(20)>().info()->capacity == 20));
}

static midq::Window<int, 3> spikes;

static void window() {
    CHECK_FAILS(spikes.median(), MIDQ_ERROR_EMPTY);
    CHECK(spikes.push(20) && spikes.push(21) && *spikes.median() == 20.5 && *spikes.left_median() == 20);
    CHECK(spikes.quantile_fixed({1, 2}, Method::linear)->fraction == 0x80000000u);
    const auto before = spikes;
    CHECK(spikes.push(900) && spikes.push(22));
    CHECK(*before.count() == 2 && *spikes.count() == 3 && *spikes.position(21) == 1.0 / 6);
    CHECK(*spikes.quantile(1, Method::left) == 900 && *spikes.quantile_element({0, 1}, Method::left) == 21);
    CHECK(*spikes.push_left_median(30) == 30);

    int readings[] = {5, 900, 7, 6};
    double medians[4];
    CHECK_FAILS(spikes.filter(readings, 0.5, Method::linear, {medians, 3}), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK(spikes.reset() && *spikes.filter(readings, 0.5, Method::linear, medians) == 0);
    CHECK(medians[0] == 5 && medians[1] == 452.5 && medians[2] == 7 && medians[3] == 7);
    CHECK(spikes.reset() && *spikes.filter_in_place(readings, {1, 2}, Method::left) == 0);
    CHECK(readings[0] == 5 && readings[1] == 5 && readings[2] == 7 && readings[3] == 7);

    midq::MedianFilter<long long, 4> filter;
    CHECK(*filter.push(20) == 20 && *filter.push(900) == 20 && *filter.push(22) == 22);
    auto copy = filter;
    CHECK(*filter.push(1) == 20 && *copy.push(30) == 22);

    // An overlap shows that the scratch is passed on.
    midq::Window<uint64_t, 3> wide;
    uint64_t ticks[] = {5, 900, 7, 6}, scratch[4];
    CHECK_FAILS(wide.filter_with_scratch(ticks, 0.5, Method::left, ticks, medians), MIDQ_ERROR_OVERLAP);
    CHECK_FAILS(wide.filter_in_place_with_scratch(ticks, {1, 2}, Method::left, ticks), MIDQ_ERROR_OVERLAP);
    CHECK(*wide.filter_with_scratch(ticks, 1, Method::left, scratch, medians) == 0 && medians[3] == 900);
    CHECK(*wide.filter_in_place_with_scratch(ticks, {0, 1}, Method::left, scratch) == 0 && ticks[3] == 6);
}

static void robust() {
    int readings[] = {21, 20, 25, 1, 900};
    midq::Window<int, 5> latest;
    CHECK(*latest.filter_hampel({readings, 4}, {3, 1}, 20) == 0);
    const auto step = latest.push_hampel(readings[4], {3, 1}, 20);
    CHECK(step->is_replaced && step->value == 21);
    CHECK(*latest.mad() == 4 && *latest.trimmed_mean(0.2) == 22 && *latest.winsorised_mean(0.2) == 22.2);
    CHECK(*midq::mad(readings) == 4 && *midq::trimmed_mean(readings, 0.2) == 22);
    CHECK(*midq::winsorised_mean(readings, 0.2) == 22.2);
    CHECK(latest.mad_fixed()->whole == 4 && midq::mad_fixed(readings)->whole == 4);
    CHECK(latest.trimmed_mean_fixed({1, 5})->fraction == 0 && midq::trimmed_mean_fixed(readings, {1, 5})->whole == 22);
    CHECK(latest.winsorised_mean_fixed({1, 5})->fraction == UINT32_MAX / 5);
    CHECK(midq::winsorised_mean_fixed(readings, {1, 5})->fraction == UINT32_MAX / 5);
}

template <class T> static void the_rest_of_the_c_api() {
    const T sorted[] = {1, 2, 3, 4};
    const MIDQ_STRUCT(T, distribution) data = *midq::call(MIDQ_FUNCTION(T, distribution_from_sorted), sorted, 4);
    CHECK(*midq::call(MIDQ_FUNCTION(T, distribution_cdf), &data, 3) == 0.75);
    CHECK(*midq::call(midq_uniform_quantile, 0, 8, 0.25) == 2);
}

static void summaries_answer_many_questions() {
    midq::Summary<int32_t, 256> summary, total;
    const int32_t values[] = {5, 1, 9, 1};
    for (int32_t value : values) CHECK(summary.push(value).ok());
    uint8_t payload[64];
    CHECK(total.merge_payload({payload, *summary.encode(payload)}).ok());
    CHECK((*total.quantiles({0.5, 1.0}))[1].value == 9);
    const midq::Ratio levels[] = {{1, 2}, {3, 4}};
    CHECK((*total.quantiles(levels))[1].value == 5);
    CHECK((*total.cdfs({1, 8}))[1].most == 3);
    CHECK(total.mean()->value == 4);
    CHECK(!total.quantiles({0.5, 2.0}).ok());
}

static void bare_payloads_and_frames() {
    // The example in docs/format.md.
    const uint8_t example[] = {0x81, 0x15, 0x28, 0x03, 0x84, 0x0C, 0xA8, 0x99, 0x40};
    midq::Summary<uint16_t, 256> first, received;
    midq::Summary<uint16_t, 128> second;
    midq::Summary<float, 128> third;
    CHECK(first.push(512, 6) && first.push(513, 3) && first.push(900) && second.push(7, 20) && third.push(-1.5f));
    uint8_t frame[51];
    CHECK(*first.encode_bare(frame) == sizeof example && memcmp(frame, example, sizeof example) == 0);
    CHECK(received.decode_bare(example) && received.quantile(Ratio{9, 10})->value == 513);
    CHECK_FAILS(first.encode_bare({frame, 2}), MIDQ_ERROR_BUFFER_TOO_SMALL);

    size_t len = *midq::encode_frame({frame, 30}, first, second);
    len += *midq::encode_frame({frame + len, sizeof frame - len}, third);
    const auto payloads = *midq::split_frame<uint16_t, uint16_t, float>({frame, len});
    CHECK(payloads[0].data() == frame && payloads[0].size() == sizeof example);
    CHECK(received.decode_bare(payloads[1]) && received.info()->count == 20 && received.quantile(1.0)->value == 7);
    CHECK(third.reset() && third.decode_bare(payloads[2]) && third.quantile(0.5)->value == -1.5f);
    CHECK_FAILS((midq::split_frame<uint16_t, uint16_t>({frame, len})), MIDQ_ERROR_CORRUPT);
    CHECK_FAILS(midq::encode_frame({frame, 5}, first, second), MIDQ_ERROR_BUFFER_TOO_SMALL);
}

template <class T> static void rolling_and_movement() {
    midq::Rolling<T, 3, midq::rolling_bytes<T>(3, 16 + 2 * sizeof(T))> recent;
    midq::Summary<T, 256> before;
    CHECK_FAILS(recent.total().quantile(0.5), MIDQ_ERROR_EMPTY);
    for (T period = 1; period <= 5; period++) {
        CHECK(recent.push(10 * period) && recent.current().push(10 * period, 3) && recent.end_period());
        if (period == 3) CHECK(before.merge(recent.total()).ok());
    }
    const auto copy = recent;
    CHECK(recent.end_period() && recent.total().info()->count == 8);
    CHECK(copy.total().info()->count == 12 && copy.total().quantile(0.0)->value == 30);

    // From 10, 20 and 30 to 30, 40 and 50.
    const midq::Limits<T> limits = {700000, {1, 2}, 19};
    uint8_t whole[64], bare[64];
    const auto total = copy.total();
    const decltype(total.movement(before, limits)) answers[] = {
        total.movement(before, limits), total.movement_since_payload({whole, *before.encode(whole)}, limits),
        total.movement_since_bare({bare, *before.encode_bare(bare)}, limits)};
    for (const auto &moved : answers) {
        CHECK(moved->least_shift == 20 && moved->most_shift == 20 && moved->direction == MIDQ_DIRECTION_UP);
        CHECK(moved->least_distance == 666666 && moved->most_distance == 666667);
        CHECK(moved->shift_verdict == MIDQ_VERDICT_DRIFTED && moved->distance_verdict == MIDQ_VERDICT_NOT_DRIFTED);
    }
    CHECK_FAILS(recent.current().movement(before, limits), MIDQ_ERROR_EMPTY);
}

int main() {
    bare_payloads_and_frames();
    rolling_and_movement<short>();
    rolling_and_movement<double>();
    summaries_answer_many_questions();
    orders<short>(-32768, 32767);
    orders<unsigned short>(0, 65535);
    orders<int>(-__INT_MAX__, __INT_MAX__);
    orders<unsigned>(0, ~0u);
    orders<long>(-__LONG_MAX__, __LONG_MAX__);
    orders<unsigned long>(0, ~0ul);
    orders<long long>(INT64_MIN, INT64_MAX);
    orders<unsigned long long>(0, UINT64_MAX);
    orders<float>(-1e30f, 1e30f);
    orders<double>(-1e300, 1e300);
    arrays<uint16_t>();
    arrays<long long>();
    floats_and_integers();
    sorts_with_scratch<short>(-30000);
    sorts_with_scratch<unsigned short>(0);
    summary<int>();
    summary<double>();
    window();
    robust();
    the_rest_of_the_c_api<float>();
    puts("ok");
}
