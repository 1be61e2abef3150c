// Checks the functions whose names match a pattern. Complaints go to standard error.
//
//   arguments PATTERN MIXTURES SECONDS  spoils each argument of a valid call in turn, then makes that many calls with
//                                       several spoiled at once; a call that takes that long has hung
//   threads PATTERN                     reads the same objects from two threads, for Helgrind to watch
#include <cstdlib>
#include <thread>

#include "changes.hpp"

static size_t complaints_made = 0;

static void complain(const Function &function, const Text &change, const Text &complaint) {
    for (const Departure &it : DEPARTURES) {
        if (matches(function.name, it.function) && matches(change.c_str(), it.change) &&
            matches(complaint.c_str(), it.complaint))
            return;
    }
    fprintf(stderr, "%s: %s: %s\n", function.name, change.c_str(), complaint.c_str());
    complaints_made++;
}

static bool check_arguments(const Function &function, size_t mixtures) {
    const Call valid = valid_call(function);
    const Outcome usual = judge(valid, Flush::End, MIDQ_OK, valid, {});
    for (const Text &complaint : usual.complaints)
        complain(function, "the call that conventions.hpp takes to be valid", complaint);
    if (usual.status != MIDQ_OK && usual.status != NO_STATUS) return false;

    bool has_hung = false;
    const auto check = [&](const Call &call, const Text &what, midq_status expected, Flush flush) {
        if (has_hung) return;
        for (const Text &complaint : judge(call, flush, expected, valid, usual).complaints) {
            complain(function, what, complaint);
            has_hung |= complaint == "did not return";
        }
    };
    check(valid, "at the start of a page", SAME_ANSWER_OR_ERROR, Flush::Start);
    const std::vector<Change> changes = Changes(valid).all;
    std::vector<const Change *> tolerable;
    for (const Change &change : changes) {
        Call call = valid;
        change.apply(call);
        check(call, change.what, change.expected, Flush::End);
        if (is_length(valid, change.index) || call.arguments[change.index].over >= 0)
            check(call, change.what, change.expected, Flush::Start);
        if (change.expected == ANYTHING) tolerable.push_back(&change);
    }

    // Each of these changes may be accepted alone, so together they reach the corners of the arithmetic.
    unsigned short seed[3] = {};
    for (const char *letter = function.name; *letter; letter++) seed[1] = seed[1] * 31 + *letter;
    for (size_t round = 0; round < mixtures && !tolerable.empty(); round++) {
        Call call = valid;
        Text what;
        for (long left = 2 + nrand48(seed) % 3; left > 0; left--) {
            const Change &change = *tolerable[nrand48(seed) % tolerable.size()];
            change.apply(call);
            what += change.what + (left > 1 ? ", " : "");
        }
        check(call, what, ANYTHING, round % 2 ? Flush::Start : Flush::End);
    }
    return true;
}

// Makes a call with each state of its const objects, which are shared with any other thread that does so.
static void read_objects(const Call &call, Frame &frame, std::vector<midq_status> &statuses) {
    for (size_t index = 0; index < call.arguments.size(); index++) {
        if (call.arguments[index].role != Role::Object || call.arguments[index].is_written()) continue;
        for (Object &object : objects) {
            if (object.type != call.arguments[index].object->type) continue;
            frame.pointers[index] = object.bytes.data();
            statuses.push_back(call.function->call(frame.at));
        }
    }
}

static bool check_threads(const Function &function) {
    const Call call = valid_call(function);
    static const Fenced places[2][MOST_ARGUMENTS];
    Frame frames[] = {{call, places[0], Flush::End}, {call, places[1], Flush::End}};
    std::vector<midq_status> statuses[2];
    callback_result = call.callback_result;
    std::thread other([&] { read_objects(call, frames[0], statuses[0]); });
    read_objects(call, frames[1], statuses[1]);
    other.join();
    if (statuses[0] != statuses[1]) complain(function, "in two threads", "the statuses differ");
    calls_made += 2 * statuses[0].size();
    return !statuses[0].empty();
}

int main(int count, char **words) try {
    const bool is_threaded = count == 3 && !strcmp(words[1], "threads");
    if (!is_threaded && (count != 5 || strcmp(words[1], "arguments"))) throw Unknown{"see main.cpp for the usage"};
    make_objects();
    if (!is_threaded) trap::install(atol(words[4]));
    size_t checked = 0;
    for (const Function *function = functions; function->name; function++) {
        try {
            if (!matches(function->name, words[2])) continue;
            if (!(is_threaded ? check_threads(*function) : check_arguments(*function, atol(words[3])))) continue;
            printf("checked %s\n", function->name), checked++;
        } catch (const Unknown &unknown) {
            complain(*function, "no valid call", unknown.advice);
        }
    }
    printf("%zu functions, %zu calls, %zu complaints\n", checked, calls_made, complaints_made);
    return complaints_made > 0 || checked == 0;
} catch (const Unknown &unknown) {
    fprintf(stderr, "%s\n", unknown.advice.c_str());
    return 1;
}
