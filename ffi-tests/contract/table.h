/* What the header declares, as data. xtask/tests/contract/table.rs writes the tables with these macros. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum Kind { SIGNED, UNSIGNED, REAL, STRUCT, OPAQUE, CALLBACK };

/* A parameter or a field. A list of them ends with one that has no name. */
struct Member {
    const char *name;
    const struct Type *type;
    int stars;
    bool is_const;
    size_t offset, size;
};

struct Type {
    const char *name;
    enum Kind kind;
    size_t size, align;
    const struct Member *fields;
    /* A function of this type that returns callback_result. */
    void *callback;
};

struct Constant {
    const char *name;
    int64_t value;
};

struct Function {
    const char *name;
    /* Takes the address of each argument. */
    int32_t (*call)(void *const *at);
    const struct Member *parameters;
};

/* The status given to a function that has none. */
enum { NO_STATUS = -1 };

#ifdef __cplusplus
extern "C" const Constant constants[];
extern "C" const Function functions[];
extern "C" double callback_result;
#else
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wtype-limits"
/* There are over a thousand calls to compile, and none has anything to check. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined"), optimize("O0")))

double callback_result;

#define MEMBERS(...) \
    (const struct Member[]) { __VA_ARGS__ __VA_OPT__(, ){0} }
#define PARAMETER(name, T, stars, is_const) {#name, &type_##T, stars, is_const}
#define FIELD(S, name, T, stars, is_const) {#name, &type_##T, stars, is_const, offsetof(S, name), sizeof((S *)0)->name}
#define KIND(T) _Generic((T)0, float: REAL, double: REAL, default: (T) - 1 > (T)0 ? UNSIGNED : SIGNED)
#define NUMBER(T) const struct Type type_##T = {#T, KIND(T), sizeof(T), _Alignof(T)}
#define STRUCT(T, ...) const struct Type type_##T = {#T, STRUCT, sizeof(T), _Alignof(T), MEMBERS(__VA_ARGS__)}
#define OPAQUE(T) const struct Type type_##T = {#T, OPAQUE, 1, 8}
#define CALLBACK(T, Result, parameters)                           \
    static Result stub_##T parameters { return callback_result; } \
    const struct Type type_##T = {#T, CALLBACK, sizeof(void *), _Alignof(void *), NULL, stub_##T}
#define FALLIBLE(name, arguments) \
    UNCHECKED static int32_t call_##name(void *const *at) { return name arguments; }
#define INFALLIBLE(name, arguments) \
    UNCHECKED static int32_t call_##name(void *const *at) { return name arguments, NO_STATUS; }
#define FUNCTION(name, ...) {#name, call_##name, MEMBERS(__VA_ARGS__)}
#endif
