// The ways to spoil a valid call, one argument at a time.
#pragma once
#include "rules.hpp"

struct Change {
    Text what;
    // The argument that it changes.
    int index;
    midq_status expected;
    std::function<void(Call &)> apply;
};

struct Trial {
    Number value;
    midq_status expected;
};

// The values to try in place of a number.
inline std::vector<Trial> trials(const Type &type, Range range) {
    const auto refused_if = [](bool is_bad, midq_status status = ANY_ERROR) { return is_bad ? status : ANYTHING; };
    const Number most = highest(type);
    std::vector<Trial> all;
    if (range == IGNORED) return all;
    if (const std::vector<Number> codes = codes_of(type); !codes.empty()) {
        const auto [first, last] = std::minmax_element(codes.begin(), codes.end());
        for (const Number code : codes) all.push_back({code, ANYTHING});
        for (const Number code : {*first - 1, *last + 1, *last + 256, most}) {
            if (code >= lowest(type)) all.push_back({code, MIDQ_ERROR_UNKNOWN_CODE});
        }
    } else if (type.kind != REAL) {
        for (const Number value : {lowest(type), 1.0L, 1000.0L, 0x1p31L, 0x1p53L, 0x1p60L, 0x1p60L + 1, most}) {
            const bool is_bad = (range == COUNT && value > 0x1p60L) || (range == WORK && value > 0x1p40L) ||
                                (range == POSITIVE && value == 0);
            if (value <= most && (range != WORK || is_bad || value <= 1)) all.push_back({value, refused_if(is_bad)});
        }
    } else if (range == PROBABILITY) {
        const Number tiny = type.size == 4 ? FLT_TRUE_MIN : DBL_TRUE_MIN, step = type.size == 4 ? 0x1p-24 : 0x1p-53;
        for (const Number p : {0.0L, -0.0L, tiny, 1e-14L, 0.5L, 1 - step, 1.0L}) all.push_back({p, ANYTHING});
        for (const Number p : std::initializer_list<Number>{NAN, -tiny, 1.5, 1 + 2 * step, INFINITY, -INFINITY}) {
            all.push_back({p, MIDQ_ERROR_INVALID_PROBABILITY});
        }
    } else {
        const Number tiny = type.size == 4 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
        for (const Number nan : {NAN, -NAN}) all.push_back({nan, range == ELEMENT ? MIDQ_ERROR_NAN : ANY_ERROR});
        for (const Number value :
             std::initializer_list<Number>{-INFINITY, -most, -1, -0.0, tiny, 1e-6, 1e16, most, INFINITY}) {
            const bool is_finite_only = range == FINITE || range == POSITIVE;
            all.push_back(
                {value, refused_if((is_finite_only && std::isinf(value)) || (range == POSITIVE && value <= 0) ||
                                   (range == NOT_NEGATIVE && value < 0))});
        }
    }
    return all;
}

class Changes {
  public:
    std::vector<Change> all;

    explicit Changes(const Call &valid) : valid(valid) {
        for (index = 0; index < int(valid.arguments.size()); index++) {
            const Argument &argument = valid.arguments[index];
            name = argument.name();
            if (argument.is_pointer()) pointers(argument), overlaps(argument);
            if (argument.role == Role::Input && !argument.is_written() && argument.length < 0) fillings(ANY_ERROR);
            if (argument.object) {
                objects_in_place_of(argument);
            } else if (is_length(valid, index)) {
                lengths(argument);
            } else if (argument.role < Role::Scratch) {
                for (const Leaf &leaf : argument.leaves) leaf.is_pointer() ? callbacks(leaf) : numbers(argument, leaf);
            }
        }
    }

  private:
    const Call &valid;
    // The argument in hand.
    int index;
    Text name;

    template <class Edit>
    void add(const Text &what, midq_status expected, Edit edit) {
        all.push_back(
            {what, index, expected, [edit, index = index](Call &call) { edit(call, call.arguments[index]); }});
    }

    void pointers(const Argument &argument) {
        add(name + " null", MIDQ_ERROR_NULL_POINTER, [](Call &, Argument &it) { it.is_null = true; });
        for (size_t shift = 1; shift < argument.align(); shift *= 2) {
            // The storage of narrower elements may need less than MIDQ_ALIGN.
            const bool may_suit =
                argument.type().kind == OPAQUE && shift == 4 && !matches(valid.function->name, "*64_*");
            add(name + " misaligned by " + text_of(shift), may_suit ? SAME_ANSWER_OR_ERROR : MIDQ_ERROR_MISALIGNED,
                [shift](Call &, Argument &it) { it.shift = shift; });
        }
    }

    // One answer is written last, so it may replace an input. All other sharing of written memory is refused.
    void overlaps(const Argument &argument) {
        const auto is_one_answer = [](const Argument &it) { return it.role == Role::Output && it.length < 0; };
        const auto is_view = [](const Argument &it) {
            return std::any_of(it.leaves.begin(), it.leaves.end(), [](const Leaf &leaf) { return leaf.is_pointer(); });
        };
        if (!argument.is_written() || argument.role == Role::Input) return;
        // A new view points to the last array.
        int viewed = valid.arguments.size() - 1;
        while (viewed >= 0 && valid.arguments[viewed].length < 0) viewed--;
        for (int other = 0; other < int(valid.arguments.size()); other++) {
            const Argument &under = valid.arguments[other];
            // It is the answer that moves, so that the other argument stays valid.
            if (other == index || !under.is_pointer() || (is_one_answer(under) && !is_one_answer(argument))) continue;
            // Two inputs cannot both be valid in one place, unless they are the same.
            const bool spoils =
                argument.role < Role::Scratch && under.role < Role::Scratch && argument.object != under.object;
            // An object must outlast the call, and so must the array that a new view points to.
            const bool must_last =
                under.role == Role::Object ? under.is_written() : is_view(argument) && other == viewed;
            const bool may_replace = is_one_answer(argument) && under.role != Role::Output && !must_last;
            add(name + " over " + under.name(),
                may_replace ? SAME_ANSWER_OR_ERROR
                : spoils    ? ANY_ERROR
                            : MIDQ_ERROR_OVERLAP,
                [other](Call &, Argument &it) { it.over = other; });
            if (under.object && under.object->viewed && !is_one_answer(argument) && argument.length >= 0) {
                add(name + " over what " + under.name() + " views", MIDQ_ERROR_OVERLAP,
                    [other](Call &, Argument &it) { it.over_viewed = other; });
            }
        }
    }

    // As cleared or erased memory would be.
    void fillings(midq_status refusal) {
        for (const Byte filling : {Byte(0), BLANK}) {
            add(name + " filled with " + text_of(filling), refusal,
                [filling](Call &, Argument &it) { std::fill(it.bytes.begin(), it.bytes.end(), filling); });
        }
    }

    void objects_in_place_of(const Argument &argument) {
        const bool is_untagged = is_one_of(argument.object->type.c_str(), UNTAGGED), is_array = argument.length >= 0;
        const midq_status refusal = is_untagged || is_array ? ANY_ERROR : MIDQ_ERROR_UNINITIALIZED;
        if (argument.role != Role::Data) fillings(refusal);
        if (is_array) return;
        for (const Object &object : objects) {
            const bool has_same_element = object.type.compare(0, 3, argument.object->type, 0, 3) == 0;
            if (object.type == argument.object->type) {
                add(name + " " + object.state, ANYTHING, [&object](Call &, Argument &it) { use(it, object); });
            } else if ((object.is_usual || has_same_element) && !is_untagged) {
                add(name + " a " + object.type + ", " + object.state, refusal, [&object](Call &, Argument &it) {
                    const size_t size = std::max(it.bytes.size(), object.bytes.size());
                    use(it, object), it.bytes.resize(size);
                });
            }
        }
        if (is_untagged || matches(argument.type().name, "*_second_pass")) {
            for (const Leaf &leaf : argument.leaves) numbers(argument, leaf);
        }
    }

    void lengths(const Argument &length) {
        bool has_input = false, has_data = false, has_fixed_contents = false, has_room = false, has_answer = false,
             is_counted = false;
        for (const Argument &other : valid.arguments) {
            has_answer |= other.role == Role::Output && other.length < 0 && !strcmp(other.name(), "out");
            is_counted |= other.role == Role::Output && is_one_of(other.name(), "written");
            if (other.length != index) continue;
            has_input |= other.role < Role::Scratch, has_room |= other.role == Role::Scratch;
            has_data |= is_one_of(other.name(), "data|values");
            has_fixed_contents |= other.object != nullptr;
        }
        const bool is_room = !has_input && (has_room || is_counted);
        const auto expected = [&](size_t count) -> midq_status {
            if (has_fixed_contents && count < length.number()) return ANY_ERROR;
            if (count == 0 && has_data && has_answer) return MIDQ_ERROR_EMPTY;
            return is_room ? SAME_ANSWER_OR_ERROR : ANYTHING;
        };
        std::vector<size_t> counts = {
            0, 1, 2, 3, 5, 7, 8, 9, 15, 17, 31, 32, 33, 63, 65, 129, 300, 1001, size_t(length.number() - 1)};
        if (is_room) {
            const size_t least = least_that_serves(length);
            counts.insert(counts.end(), {least, least + 1, std::max<size_t>(least, 1) - 1});
        }
        for (const size_t count : counts) {
            add(name + " = " + text_of(count), expected(count),
                [count, length = index](Call &call, Argument &) { resize(call, length, count); });
        }
        Call empty = valid;
        resize(empty, index, 0);
        const midq_status status = perform(empty, Flush::End).status;
        add(name + " = 0 with null", status == MIDQ_OK || has_data ? status : ANY_ERROR,
            [length = index](Call &call, Argument &) {
                resize(call, length, 0);
                for (Argument &array : call.arguments) array.is_null |= array.length == length;
            });
        for (const size_t count : {SIZE_MAX, SIZE_MAX / 2 + 1}) {
            add(name + " = " + text_of(count), MIDQ_ERROR_OVERFLOW,
                [count](Call &, Argument &it) { put(it.bytes.data(), count); });
        }
    }

    size_t least_that_serves(const Argument &length) const {
        size_t low = 0, high = length.number();
        while (low < high) {
            Call call = valid;
            resize(call, index, (low + high) / 2);
            perform(call, Flush::End).status == MIDQ_OK ? high = (low + high) / 2 : low = (low + high) / 2 + 1;
        }
        return high;
    }

    void callbacks(const Leaf &leaf) {
        if (leaf.type().kind != CALLBACK) return;
        const Text field = leaf.member->name;
        const bool is_optional = is_one_of(field.c_str(), OPTIONAL);
        add(field + " null", is_optional ? SAME_ANSWER_OR_ERROR : MIDQ_ERROR_NULL_POINTER,
            [leaf](Call &, Argument &it) { put<void *>(&it.bytes[leaf.offset], nullptr); });
        if (is_optional) return;
        for (const Trial trial : trials({"double", REAL, 8, 8, nullptr, nullptr}, ELEMENT)) {
            add(field + " returns " + text_of(trial.value), trial.expected,
                [trial](Call &call, Argument &) { call.callback_result = trial.value; });
        }
    }

    // Replaces a number; in an array, the first, one in the middle, the last or all.
    void numbers(const Argument &argument, const Leaf &leaf) {
        const Text field = leaf.owner ? Text(".") + leaf.member->name : "";
        const size_t size = argument.item_size();
        for (const Trial trial : trials(leaf.type(), convention_of(*valid.function, leaf).range)) {
            for (const Text place : {"", "[first]", "[middle]", "[last]"}) {
                if (!place.empty() && argument.length < 0) break;
                add(name + place + field + " = " + text_of(trial.value), trial.expected, [=](Call &, Argument &it) {
                    const size_t count = it.bytes.size() / size;
                    const size_t only = place == "[first]" ? 0 : place == "[middle]" ? count / 2 : count - 1;
                    for (size_t item = 0; item < count; item++) {
                        if (place.empty() || item == only)
                            store(leaf.type(), &it.bytes[item * size + leaf.offset], trial.value);
                    }
                });
            }
        }
    }
};
