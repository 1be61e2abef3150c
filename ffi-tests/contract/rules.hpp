// Makes a call in fenced memory, and compares what happened with the rules of docs/c-api.md.
#pragma once
#include "call.hpp"

// What a call must return: a status, or one of these.
enum : midq_status { ANY_ERROR = -10, ANYTHING = -11, SAME_ANSWER_OR_ERROR = -12 };

constexpr size_t MOST_ARGUMENTS = 12;

// A call's arguments, laid out in memory.
struct Frame {
    Byte *blocks[MOST_ARGUMENTS] = {}, *pointers[MOST_ARGUMENTS] = {};
    void *at[MOST_ARGUMENTS] = {};

    Frame(const Call &call, const Fenced *places, Flush flush) {
        const size_t count = call.arguments.size();
        if (count > MOST_ARGUMENTS) throw Unknown{"raise MOST_ARGUMENTS in rules.hpp"};
        for (size_t index = 0; index < count; index++) {
            const Argument &argument = call.arguments[index];
            const Fenced &place = places[argument.over < 0 ? index : argument.over];
            const size_t size = argument.bytes.size();
            blocks[index] = place.place(size + argument.shift, argument.align(), flush) + argument.shift;
            place.guard(blocks[index], size);
            pointers[index] = argument.is_written() ? blocks[index] : place.for_reading(blocks[index]);
            at[index] = argument.is_pointer() ? static_cast<void *>(&pointers[index]) : blocks[index];
        }
        // Where two overlap, an input's values win.
        for (const bool is_blank : {true, false}) {
            for (size_t index = 0; index < count; index++) {
                const Argument &argument = call.arguments[index];
                if ((argument.role >= Role::Scratch) != is_blank) continue;
                std::copy(argument.bytes.begin(), argument.bytes.end(), blocks[index]);
            }
        }
        for (size_t index = 0; index < count; index++) {
            const Argument &argument = call.arguments[index];
            if (argument.over >= 0) pointers[argument.over] = blocks[argument.over];
            if (argument.over_viewed >= 0) pointers[index] = call.arguments[argument.over_viewed].object->viewed;
            if (argument.is_null) pointers[index] = nullptr;
        }
    }
};

struct Outcome {
    midq_status status = ANY_ERROR;
    // What each argument held before the call and after it.
    std::vector<Bytes> before, after;
    std::vector<Text> complaints;
};

inline size_t calls_made = 0;

inline Outcome perform(const Call &call, Flush flush) {
    static const Fenced places[MOST_ARGUMENTS];
    const Frame frame(call, places, flush);
    const auto contents = [&] {
        std::vector<Bytes> all(call.arguments.size());
        for (size_t index = 0; index < all.size(); index++) {
            all[index].assign(frame.blocks[index], frame.blocks[index] + call.arguments[index].bytes.size());
        }
        return all;
    };
    Outcome outcome;
    outcome.before = contents();
    callback_result = call.callback_result, calls_made++;
    if (const char *ending = trap::call(*call.function, frame.at, outcome.status)) outcome.complaints.push_back(ending);
    outcome.after = contents();
    const bool overlaps =
        std::any_of(call.arguments.begin(), call.arguments.end(), [](auto &it) { return it.over >= 0; });
    for (size_t index = 0; index < call.arguments.size() && !overlaps; index++) {
        if (places[index].is_guarded(frame.blocks[index], call.arguments[index].bytes.size())) continue;
        outcome.complaints.push_back(Text("wrote outside ") + call.arguments[index].name());
    }
    return outcome;
}

// Whether two arrays have the same values, bit for bit, in any order.
inline bool is_reordering(const Bytes &before, const Bytes &after, size_t size) {
    const auto sorted = [size](const Bytes &bytes) {
        std::vector<uint64_t> values(bytes.size() / size);
        for (size_t index = 0; index < values.size(); index++) memcpy(&values[index], &bytes[index * size], size);
        std::sort(values.begin(), values.end());
        return values;
    };
    return before == after || sorted(before) == sorted(after);
}

// The numbers that a call which succeeded says it wrote to an output, with 0 for each pointer.
inline std::vector<Number> answer(const Call &call, const Outcome &outcome, size_t index) {
    const Argument &output = call.arguments[index];
    size_t count = output.bytes.size() / output.item_size();
    for (size_t other = 0; other < call.arguments.size() && output.length >= 0; other++) {
        const Argument &written = call.arguments[other];
        if (written.role != Role::Output || !is_one_of(written.name(), "written")) continue;
        count = std::min(count, get<size_t>(outcome.after[other].data()));
    }
    std::vector<Number> numbers;
    for (size_t item = 0; item < count; item++) {
        for (const Leaf &leaf : output.leaves) {
            const Byte *at = &outcome.after[index][item * output.item_size() + leaf.offset];
            numbers.push_back(leaf.is_pointer() ? 0 : load(leaf.type(), at));
        }
    }
    return numbers;
}

// What is wrong with an output's numbers, whatever the question was; or null.
inline const char *absurdity(const Function &function, const Argument &output, const std::vector<Number> &numbers) {
    const bool gives_share = output.type().kind == REAL && matches(function.name, GIVES_SHARE);
    Number lower = -INFINITY;
    for (size_t index = 0; index < numbers.size(); index++) {
        const char *name = output.leaves[index % output.leaves.size()].member->name;
        const Number number = numbers[index];
        if (std::isnan(number)) return " is NaN";
        if ((number < 0 || number > 1) && (gives_share || is_one_of(name, SHARES))) return " is not a probability";
        if (!strcmp(name, "lower")) lower = number;
        if (!strcmp(name, "upper") && number < lower) return " has its upper limit below its lower";
    }
    return nullptr;
}

// Whether a failed call left an argument alone, but for what the rules allow.
inline bool is_kept(const Call &call, const Outcome &outcome, size_t index) {
    const Argument &argument = call.arguments[index];
    const Bytes &before = outcome.before[index], &after = outcome.after[index];
    if (before == after) return true;
    // A simulation records its progress, and keeps the draws that it made.
    if (!strcmp(call.arguments[0].type().name, "midq_simulation")) {
        const size_t draws = get<midq_simulation>(outcome.after[0].data()).progress.done * argument.item_size();
        if (index == 0) return !memcmp(before.data(), after.data(), offsetof(midq_simulation, progress));
        return argument.length >= 0 && draws <= after.size() &&
               std::equal(after.begin() + draws, after.end(), before.begin() + draws);
    }
    // A summary counts the NaNs that it refuses, in one word.
    size_t words = 0;
    for (size_t at = 0; at + 8 <= after.size(); at += 8) words += memcmp(&before[at], &after[at], 8) != 0;
    return outcome.status == MIDQ_ERROR_NAN && matches(argument.type().name, "*_summary") && words == 1;
}

inline Text quoted(midq_status status) { return Text("\"") + midq_status_message(status) + "\""; }

// Makes the call, and lists the rules that it broke. `valid` is the call from which it was derived.
inline Outcome judge(const Call &call, Flush flush, midq_status expected, const Call &valid, const Outcome &usual) {
    Outcome outcome = perform(call, flush);
    std::vector<Text> &complaints = outcome.complaints;
    const midq_status status = outcome.status;
    if (!complaints.empty() || status == NO_STATUS) return outcome;
    if (status == MIDQ_OK && (expected == ANY_ERROR || expected > 0)) return complaints.push_back("succeeded"), outcome;
    if (status != MIDQ_OK && expected >= 0 && status != expected) {
        complaints.push_back("failed with " + quoted(status) + ", not " + quoted(expected));
    }
    if (quoted(status) == quoted(-1)) complaints.push_back("returned an unknown status");

    for (size_t index = 0; index < call.arguments.size(); index++) {
        const Argument &argument = call.arguments[index];
        const Text name = argument.name();
        // What shares memory with another argument is judged as that one, if that may be written.
        const auto covers = [&](const Argument &other) { return other.over == int(index); };
        const bool is_covered = std::any_of(call.arguments.begin(), call.arguments.end(), covers);
        const Role under = argument.over < 0 ? argument.role : call.arguments[argument.over].role;
        const bool is_changed = outcome.before[index] != outcome.after[index];
        if (argument.role == Role::Data) {
            if (status == MIDQ_OK && is_covered) continue;
            if (!is_reordering(outcome.before[index], outcome.after[index], argument.item_size()))
                complaints.push_back(name + " lost a value");
        } else if (status != MIDQ_OK) {
            if (under != Role::Scratch && under != Role::Data && !is_kept(call, outcome, index))
                complaints.push_back("failed, yet changed " + name);
        } else if (argument.role == Role::Output) {
            const std::vector<Number> numbers = answer(call, outcome, index);
            if (const char *fault = absurdity(*call.function, argument, numbers)) {
                complaints.push_back(name + fault);
            } else if (expected == SAME_ANSWER_OR_ERROR && numbers != answer(valid, usual, index)) {
                complaints.push_back(name + " differs from the valid call's");
            }
        } else if (!argument.is_written() && is_changed && !is_covered) {
            complaints.push_back("changed the const " + name);
        }
    }
    return outcome;
}
