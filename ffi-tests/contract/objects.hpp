// Objects of every kind and element type, in ordinary and extreme states.
#pragma once
#include "memory.hpp"

struct Object {
    // The type's name without "midq_", such as f32_summary.
    Text type;
    Text state;
    Bytes bytes;
    // The array that a view points to.
    Byte *viewed;
    // The first of each type is the one that valid calls take.
    bool is_usual;
};

inline std::vector<Object> objects;

inline const Object *find_object(const Text &type, const char *state = nullptr) {
    for (const Object &object : objects) {
        if (object.type == type && (!state || object.state == state)) return &object;
    }
    return nullptr;
}

namespace making {

using Numbers = std::vector<Number>;

// An argument, which is converted to the parameter's type.
struct Given {
    Number number = 0;
    const void *pointer = nullptr;

    template <class T>
    Given(T *pointer) : pointer(pointer) {}
    template <class T>
    Given(T number) : number(number) {}
};

inline void call(const Text &name, std::initializer_list<Given> arguments) {
    const Function *function = find_function("midq_" + name);
    uint64_t words[8];
    void *at[8];
    size_t index = 0;
    for (; function && function->parameters[index].name && index < arguments.size(); index++) {
        const Member &parameter = function->parameters[index];
        const Given &given = arguments.begin()[index];
        Byte *word = static_cast<Byte *>(at[index] = &words[index]);
        parameter.stars ? put(word, given.pointer) : store(*parameter.type, word, given.number);
    }
    if (index != arguments.size() || function->parameters[index].name || function->call(at) != MIDQ_OK) {
        throw Unknown{"objects.hpp calls midq_" + name + " wrongly"};
    }
}

// Lasting room for what a view points to, which ends at a forbidden page.
inline Byte *room(size_t size) { return Fenced().place(size, 8, Flush::End); }

inline Byte *array(const Type &type, const Numbers &values) {
    Byte *bytes = room(values.size() * type.size);
    for (size_t index = 0; index < values.size(); index++) store(type, bytes + index * type.size, values[index]);
    return bytes;
}

inline void add(const Text &type, const Text &state, const void *bytes, size_t size, Byte *viewed = nullptr) {
    const Byte *start = static_cast<const Byte *>(bytes);
    objects.push_back({type, state, Bytes(start, start + size), viewed, !find_object(type)});
}

// Whole numbers from 1 to `distinct`, with ties and in no order.
inline Numbers scattered(size_t len, size_t distinct = 23) {
    Numbers values(len);
    for (size_t index = 0; index < len; index++) values[index] = index * 7 % distinct + 1;
    return values;
}

inline std::vector<std::pair<Text, Numbers>> data_sets(const Type &element) {
    const Number low = lowest(element), high = highest(element);
    const Number step = element.kind == REAL ? high / 16 : 1, tiny = element.size == 4 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    std::vector<std::pair<Text, Numbers>> sets = {
        {"ordinary", scattered(48)},
        {"of one value", {8}},
        {"of two values", {8, 9}},
        {"all tied", Numbers(20, 8)},
        {"nearly all tied", {1, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 9}},
        {"of extremes", {low, low, low + step, 0, 1, high - step, high, high}},
        {"near the greatest", {high - 9 * step, high - 5 * step, high - 2 * step, high - step, high}},
    };
    if (element.kind == REAL) {
        sets.push_back({"with infinite ends", {-INFINITY, 1, 2, 3, 4, 5, 6, 7, 8, 9, INFINITY}});
        sets.push_back({"of infinities", {-INFINITY, -INFINITY, INFINITY, INFINITY}});
        sets.push_back({"of tiny values", {-tiny, -0.0, 0, tiny, 2 * tiny, 5 * tiny}});
    }
    return sets;
}

constexpr uint64_t MOST = uint64_t(1) << 60;

inline void distributions(const Text &T, const Type &element) {
    const Text type = T + "_distribution";
    const size_t size = find_function("midq_" + type + "_mean")->parameters->type->size;
    uint64_t view[8];
    for (const auto &[state, values] : data_sets(element)) {
        Byte *data = array(element, values);
        call(type + "_from_unsorted", {data, values.size(), view});
        add(type, state, view, size, data);
    }
    const auto tabulate = [&, values = array(element, {1, 8, 9, 15, 22})](Text state, Text from, size_t entry,
                                                                          Given by) {
        Byte *table = room(5 * entry);
        call(type + from, {values, by, 5, table, 5 * entry, view});
        add(type, state, view, size, table);
    };
    const uint64_t counts[][5] = {
        {3, 9, 0, 20, 5}, {1, MOST / 2, MOST / 4, MOST / 4 - 2, 1}, {MOST >> 30, 1, 1, 1, MOST >> 22}};
    const double weights[][5] = {
        {0.5, 2, 0, 1, 0.25}, {1e-300, 1, 1e300, 1, 1e-300}, {1e-320, 1e-320, 1e-320, 0, 1e-320}};
    for (int set = 0; set < 3; set++) {
        tabulate("of counts " + text_of(set), "_from_counts", MIDQ_F64_COUNTS_BYTES(1), counts[set]);
        tabulate("of weights " + text_of(set), "_from_weights", MIDQ_F64_WEIGHTS_BYTES(1), weights[set]);
    }
    if (element.kind == REAL) return;
    for (const Number first : {1.0L, lowest(element), highest(element) - 5}) {
        Byte *bins =
            array({"uint32_t", UNSIGNED, 4, 4, nullptr, nullptr}, {0, 7, 0, first == 1 ? 9.0 : UINT32_MAX, 2, 1});
        call(type + "_from_histogram", {first, bins, 6, view});
        add(type, "of a histogram from " + text_of(first), view, size, bins);
    }
}

// Adds each state of a kind that lives in the caller's storage.
inline void streams(const Text &T, const Type &element) {
    auto sets = data_sets(element);
    sets.insert(sets.end(), {{"empty", {}}, {"that has seen much", scattered(128, 101)}});
    // Used again and again, so that each object lies on the remains of one of another kind.
    uint64_t storage[1024];
    void *handle;
    for (auto &[state, values] : sets) {
        Bytes bytes(values.size() * element.size + 1);
        for (size_t index = 0; index < values.size(); index++)
            store(element, &bytes[index * element.size], values[index]);
        const auto fill = [&, &state = state, len = values.size()](Text kind, const char *adding, size_t size) {
            call(T + kind + adding, {storage, bytes.data(), len});
            add(T + kind, state, storage, size);
        };
        size_t size = element.size == 8 ? MIDQ_F64_SAMPLE_BYTES(128) : MIDQ_F64_SAMPLE_BYTES(16 * element.size);
        call(T + "_sample_init", {storage, size, &handle});
        fill("_sample", "_extend", size);

        size = element.size == 8 ? MIDQ_F64_SUMMARY_BYTES(32) : MIDQ_F32_SUMMARY_BYTES(32);
        call(T + "_summary_init", {storage, size, MIDQ_FOCUS_EVEN, &handle});
        fill("_summary", "_extend", size);

        size = MIDQ_WINDOW_BYTES(16, element.size);
        call(T + "_window_init", {storage, size, 16, &handle});
        for (const Number value : values) call(T + "_window_push", {storage, value});
        add(T + "_window", state, storage, size);

        size = element.size == 8   ? MIDQ_F64_MEDIAN_FILTER_BYTES(13)
               : element.size == 4 ? MIDQ_F32_MEDIAN_FILTER_BYTES(13)
                                   : MIDQ_I16_MEDIAN_FILTER_BYTES(13);
        uint64_t median;
        call(T + "_median_filter_init", {storage, size, 13, &handle});
        for (const Number value : values) call(T + "_median_filter_push", {storage, value, &median});
        add(T + "_median_filter", state, storage, size);

        size = MIDQ_F64_COARSENING_BYTES(4 * element.size);
        call(T + "_coarsening_init", {storage, size, 4, &handle});
        fill("_coarsening", "_add_block", size);
    }
    const size_t size = find_object(T + "_summary")->bytes.size();
    for (const uint64_t count : {uint64_t(1) << 31, MOST}) {
        call(T + "_summary_init", {storage, size, MIDQ_FOCUS_TAILS, &handle});
        for (int value = 0; value < 64; value++) call(T + "_summary_push_count", {storage, value, count / 64});
        add(T + "_summary", "with a count of " + text_of(count), storage, size);
    }
}

inline void payloads(const Text &T) {
    const Byte *summary = find_object(T + "_summary")->bytes.data(), *channels[] = {summary, summary, summary};
    Byte payload[1024];
    size_t len;
    call(T + "_summary_encode", {summary, payload, sizeof payload, &len});
    add(T + "_payload", "ordinary", payload, len);
    add(T + "_payload_length", "ordinary", &len, sizeof len);
    call(T + "_summary_encode_bare", {summary, payload, sizeof payload, &len});
    add(T + "_bare", "ordinary", payload, len);
    call(T + "_frame_encode", {channels, 3, payload, sizeof payload, &len});
    add(T + "_frame", "ordinary", payload, len);
}

// Each state of a summary is that of the period in progress, and of as many before it as can be counted.
inline void rollings(const Text &T) {
    // Four periods leave none of these bytes unused.
    uint64_t storage[131];
    void *rolling, *current;
    for (const Object &summary : std::vector<Object>(objects)) {
        if (summary.type != T + "_summary") continue;
        call(T + "_rolling_init", {storage, sizeof storage, 4, MIDQ_FOCUS_EVEN, &rolling});
        call(T + "_rolling_current", {rolling, &current});
        for (int ends = summary.state == "with a count of " + text_of(MOST) ? 1 : 5; ends >= 0; ends--) {
            call(T + "_summary_merge", {current, summary.bytes.data()});
            if (ends > 0) call(T + "_rolling_end_period", {rolling});
        }
        add(T + "_rolling", summary.state, storage, sizeof storage);
    }
}

// Wide windows keep their readings differently.
inline void wide_window(const Text &T, const Type &element) {
    const size_t width = 4200, size = MIDQ_WINDOW_BYTES(width, element.size);
    std::vector<uint64_t> storage(size / 8 + 1);
    void *window;
    call(T + "_window_init", {storage.data(), size, width, &window});
    for (const Number value : scattered(4500, 101)) call(T + "_window_push", {window, value});
    add(T + "_window", "wide", window, size);
}

// The summary is coarse, so that its bounds have values between them.
inline void second_passes(const Text &T, const Type &element) {
    const size_t size = find_function("midq_" + T + "_second_pass_merge")->parameters->type->size;
    const Byte *data = array(element, scattered(128, 101));
    uint64_t storage[32], pass[32], between[128];
    void *summary;
    size_t len;
    call(T + "_summary_init", {storage, MIDQ_F64_SUMMARY_BYTES(MIDQ_SUMMARY_MIN_CAPACITY), MIDQ_FOCUS_EVEN, &summary});
    call(T + "_summary_extend", {summary, data, 128});
    call(T + "_second_pass_plan", {summary, 0.3, MIDQ_METHOD_LEFT, pass});
    add(T + "_second_pass", "planned", pass, size);
    call(T + "_second_pass_scan", {pass, data, 128, between, 128, &len});
    add(T + "_second_pass", "finished", pass, size);
    add(T + "_gathered", "ordinary", between, len * element.size);
}

// Each has two lanes, unless it fits no array.
inline void lanes() {
    const auto add_lanes = [](const Text &state, std::vector<midq_axis> axes, uint32_t skip_nan = 0) {
        Byte *copy = room(axes.size() * sizeof(midq_axis));
        memcpy(copy, axes.data(), axes.size() * sizeof(midq_axis));
        const midq_lanes lanes = {reinterpret_cast<midq_axis *>(copy), 1, axes.size() - 1, skip_nan};
        add("lanes", state, &lanes, sizeof lanes, copy);
    };
    add_lanes("of rows", {{2, 24}, {24, 1}});
    add_lanes("of columns", {{2, 1}, {24, 2}});
    add_lanes("without NaNs", {{2, 1}, {3, 16}, {8, 2}}, 1);
    add_lanes("of one value", {{2, 47}});
    add_lanes("of one value repeated", {{2, 0}, {24, 0}});
    add_lanes("of no values", {{2, 1}, {0, 2}});
    add_lanes("that end too late", {{2, 25}, {24, 1}});
    add_lanes("with a negative stride", {{2, 24}, {24, SIZE_MAX}});
    add_lanes("without end", {{2, 0}, {SIZE_MAX, 0}});
}

inline void models() {
    const auto add_model = [](midq_model model) {
        Text state = midq_family_name(model.family);
        for (const double number : {model.location, model.scale, model.shape, model.second_shape})
            state += " " + text_of(number);
        add("model", state, &model, sizeof model);
    };
    add_model({MIDQ_FAMILY_NORMAL, 10, 5, 0, 0});
    for (midq_family family = 1; family <= MIDQ_FAMILIES; family++) {
        const bool has_shape = family >= MIDQ_FAMILY_WEIBULL, has_two = family == MIDQ_FAMILY_BETA;
        add_model({family, 0, 30, has_shape * 3.0, has_two * 4.0});
        if (!has_shape) continue;
        for (const double shape : {1e-6, 1e16}) add_model({family, 0, 30, shape, has_two * shape});
    }
    add_model({MIDQ_FAMILY_BETA, 0, 30, 1e-6, 1e16});
}

inline void relations() {
    midq_scores scores, x;
    midq_dependence dependence;
    uint64_t scratch[48];
    for (const size_t order : {2, 1, MIDQ_MAX_ORDER}) {
        double column[48];
        for (size_t row = 0; row < 48; row++) column[row] = row * 7 % 23;
        Byte *ranks = room(sizeof column);
        call("f64_scores", {column, 48, order, scratch, 48, ranks, sizeof column, &scores});
        add("scores", "of order " + text_of(order), &scores, sizeof scores, ranks);
        if (order == 2) x = scores;
    }
    for (const size_t classes : {3, 23}) {
        const size_t bytes = MIDQ_DEPENDENCE_BYTES(classes, 2);
        Byte *storage = room(bytes);
        call("dependence_fit", {&x, &scores, classes, storage, bytes, &dependence});
        add("dependence", "of " + text_of(classes) + " classes", &dependence, sizeof dependence, storage);
    }
    midq_bisection search;
    call("bisection_init", {0.5, -10, 10, &search});
    for (int round = 0; !search.is_done; round++) {
        call("bisection_report", {&search, search.point});
        if (round == 2 || search.is_done) add("bisection", "after round " + text_of(round), &search, sizeof search);
    }
}

} // namespace making

inline void make_objects() {
    for (const Text T : {"f32", "f64", "i16", "u16", "i32", "u32", "i64", "u64"}) {
        const Type &element = *find_function("midq_" + T + "_sort")->parameters->type;
        making::distributions(T, element);
        making::streams(T, element);
        making::payloads(T);
        making::rollings(T);
        making::wide_window(T, element);
        making::second_passes(T, element);
    }
    making::lanes();
    making::models();
    making::relations();
}
