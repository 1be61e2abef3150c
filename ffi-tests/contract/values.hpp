// Reading and writing values whose types are known only from the tables.
#pragma once
#include <fnmatch.h>
#include <midq.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "table.h"

using Byte = unsigned char;
using Bytes = std::vector<Byte>;
using Text = std::string;
// Holds every element exactly.
using Number = long double;
static_assert(LDBL_MANT_DIG >= 64);

// Thrown when the harness needs to be taught something, with what to add.
struct Unknown {
    Text advice;
};

// Whether the text is one of the words, which are separated by bars.
inline bool is_one_of(const char *text, const char *words) {
    const size_t len = strlen(text);
    for (const char *word = words; (word = strstr(word, text)); word++) {
        if ((word == words || word[-1] == '|') && (word[len] == '|' || !word[len])) return true;
    }
    return false;
}

// The pattern is a shell's, with @(one|other).
inline bool matches(const char *text, const char *pattern) { return fnmatch(pattern, text, FNM_EXTMATCH) == 0; }

inline Text text_of(Number number) {
    char text[40];
    snprintf(text, sizeof text, number == std::floor(number) && std::fabs(number) < 1e20L ? "%.0Lf" : "%.17Lg", number);
    return text;
}

inline bool is_number(const Type &type) { return type.kind <= REAL; }

inline Number highest(const Type &type) {
    if (type.kind == REAL) return type.size == 4 ? FLT_MAX : DBL_MAX;
    return std::ldexp(1.0L, 8 * type.size - (type.kind == SIGNED)) - 1;
}

inline Number lowest(const Type &type) { return type.kind == UNSIGNED ? 0 : -highest(type) - (type.kind == SIGNED); }

template <class T>
T get(const void *at) {
    T value;
    memcpy(&value, at, sizeof value);
    return value;
}

template <class T>
void put(void *at, T value) {
    memcpy(at, &value, sizeof value);
}

inline Number load(const Type &type, const Byte *at) {
    if (type.kind == REAL) return type.size == 4 ? get<float>(at) : get<double>(at);
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    uint64_t bits = 0;
    memcpy(&bits, at, type.size);
    return bits > highest(type) ? bits + 2 * lowest(type) : bits;
}

// An integer type takes the nearest value that it has.
inline void store(const Type &type, Byte *at, Number number) {
    if (type.kind == REAL) return type.size == 4 ? put<float>(at, number) : put<double>(at, number);
    if (number < 0 || number > 127) number = std::clamp(number, lowest(type), highest(type));
    const uint64_t bits = number < 0 ? uint64_t(int64_t(number)) : uint64_t(number);
    memcpy(at, &bits, type.size);
}

// A number or a pointer, at some depth inside a value.
struct Leaf {
    // The struct that has it as a field, or null if it is the whole value.
    const Type *owner;
    const Member *member;
    size_t offset;

    const Type &type() const { return *member->type; }
    bool is_pointer() const { return (owner && member->stars > 0) || member->stars > 1 || type().kind == CALLBACK; }
};

inline void add_leaves(Leaf whole, std::vector<Leaf> &leaves) {
    if (whole.is_pointer() || whole.type().kind != STRUCT) return leaves.push_back(whole);
    for (const Member *field = whole.type().fields; field->name; field++) {
        const size_t step = field->stars ? field->size : field->type->size;
        for (size_t within = 0; within < field->size; within += step) {
            add_leaves({&whole.type(), field, whole.offset + field->offset + within}, leaves);
        }
    }
}

// The leaves of a parameter, or of one value that it points to.
inline std::vector<Leaf> leaves_of(const Member &parameter) {
    std::vector<Leaf> leaves;
    add_leaves({nullptr, &parameter, 0}, leaves);
    return leaves;
}

inline const Function *find_function(const Text &name) {
    static std::map<Text, const Function *> by_name;
    if (by_name.empty()) {
        for (const Function *function = functions; function->name; function++) by_name[function->name] = function;
    }
    return by_name[name];
}

// The values of a code, such as those of the MIDQ_METHOD_ constants for a midq_method.
inline std::vector<Number> codes_of(const Type &type) {
    if (!is_number(type) || strncmp(type.name, "midq_", 5)) return {};
    Text prefix = Text(type.name) + "_";
    for (char &letter : prefix) letter = toupper(letter);
    std::vector<Number> codes;
    for (const Constant *constant = constants; constant->name; constant++) {
        if (!strncmp(constant->name, prefix.c_str(), prefix.size())) codes.push_back(constant->value);
    }
    return codes;
}
