// Checks the functions whose names match a pattern. Complaints go to standard error.
//
//   arguments PATTERN MIXTURES SECONDS  spoils each argument of a valid call in turn, then makes that many calls with
//                                       several spoiled at once; a call that takes that long has hung
//   threads PATTERN                     makes the valid call from several threads, for Helgrind to watch
#include <pthread.h>

#include <cstdlib>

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

struct Reader {
    const Function *function;
    Frame frame;
    pthread_t thread;
    midq_status status;
};

// The threads share every const argument, in each of an object's states.
static bool check_threads(const Function &function) {
    Call call = valid_call(function);
    const auto is_shared = [](const Argument &it) { return it.role == Role::Object && !it.is_written(); };
    if (std::none_of(call.arguments.begin(), call.arguments.end(), is_shared)) return false;
    static const Fenced places[2][MOST_ARGUMENTS];
    Reader readers[2] = {{&function, {call, places[0], Flush::End}, {}, {}},
                         {&function, {call, places[1], Flush::End}, {}, {}}};
    for (size_t index = 0; index < call.arguments.size(); index++) {
        if (call.arguments[index].is_written()) continue;
        for (Reader &reader : readers) reader.frame.pointers[index] = readers[0].frame.blocks[index];
    }
    callback_result = call.callback_result;
    for (Reader &reader : readers) {
        const auto read = [](void *given) -> void * {
            Reader &reader = *static_cast<Reader *>(given);
            return reader.status = reader.function->call(reader.frame.at), nullptr;
        };
        if (pthread_create(&reader.thread, nullptr, read, &reader)) abort();
    }
    for (Reader &reader : readers) {
        pthread_join(reader.thread, nullptr), calls_made++;
        if (reader.status != MIDQ_OK) complain(function, "in a thread", "failed with " + quoted(reader.status));
    }
    return true;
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
