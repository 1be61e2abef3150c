// One call's arguments, and how a valid call follows from a prototype.
#pragma once
#include "conventions.hpp"
#include "objects.hpp"

enum class Role { Value, Input, Data, Object, Scratch, Output };

struct Argument {
    const Member *parameter;
    Role role;
    std::vector<Leaf> leaves;
    // The value, or what the pointer points to.
    Bytes bytes = {};
    // Which argument is the array's length, if it is an array.
    int length = -1;
    // How many items it has for each unit of that length.
    size_t each = 1;
    const Object *object = nullptr;

    // Ways to spoil a pointer: null, moved by some bytes, on another argument, or on what that views.
    bool is_null = false;
    size_t shift = 0;
    int over = -1, over_viewed = -1;

    const char *name() const { return parameter->name; }
    const Type &type() const { return *parameter->type; }
    size_t item_size() const { return parameter->stars > 1 ? sizeof(void *) : type().size; }
    size_t align() const { return parameter->stars > 1 ? alignof(void *) : type().align; }
    bool is_pointer() const { return role != Role::Value; }
    // An output may be a pointer to something const.
    bool is_written() const { return role == Role::Output || (is_pointer() && !parameter->is_const); }
    Number number() const { return load(type(), bytes.data()); }
};

struct Call {
    const Function *function;
    std::vector<Argument> arguments;
    double callback_result = 0.5;
};

// Unwritten, a float is NaN and a bool is neither true nor false.
constexpr Byte BLANK = 0xff;

inline Convention convention_of(const Function &function, const Leaf &leaf) {
    const char *owner = leaf.owner ? leaf.owner->name : function.name, *name = leaf.member->name;
    const Text typed = Text(leaf.type().name) + " " + name;
    for (const Convention &row : CONVENTIONS) {
        const bool is_named = !row.names || is_one_of(name, row.names) || is_one_of(typed.c_str(), row.names);
        if (is_named && matches(owner, row.owner)) return row;
    }
    const std::vector<Number> codes = codes_of(leaf.type());
    if (codes.empty()) throw Unknown{Text("add `") + name + "` to CONVENTIONS in conventions.hpp"};
    return {owner, name, ANY, codes[0]};
}

// What a pointer among the inputs points to. Most callbacks may return a constant.
inline void *callback_for(const Leaf &leaf) {
    const auto rising = +[](void *, double parameter) { return parameter - 15 + callback_result; };
    const auto arch = +[](void *, double u) { return u * (1 - u) * callback_result; };
    if (is_one_of(leaf.member->name, "summaries"))
        return const_cast<Byte *>(find_object(leaf.type().name + 5)->bytes.data());
    if (is_one_of(leaf.member->name, "function")) return reinterpret_cast<void *>(rising);
    return is_one_of(leaf.member->name, "antiderivative") ? reinterpret_cast<void *>(arch) : leaf.type().callback;
}

// Gives an argument `count` valid values.
inline void fill(const Function &function, Argument &argument, size_t count) {
    const size_t size = argument.item_size();
    argument.bytes.assign(count * size, argument.role >= Role::Scratch ? BLANK : 0);
    if (argument.role >= Role::Scratch) return;
    for (const Leaf &leaf : argument.leaves) {
        if (leaf.is_pointer()) {
            for (size_t index = 0; index < count; index++)
                put(&argument.bytes[index * size + leaf.offset], callback_for(leaf));
            continue;
        }
        const Convention row = convention_of(function, leaf);
        for (size_t index = 0; index < count; index++) {
            const Number steps[] = {0, Number(index * 7 % 23), Number(index), (index + 1.0L) / (count + 1)};
            store(leaf.type(), &argument.bytes[index * size + leaf.offset], row.valid + steps[row.pattern]);
        }
    }
}

inline void use(Argument &argument, const Object &object) { argument.bytes = object.bytes, argument.object = &object; }

// Sets a length, and makes its arrays exactly that long. Bytes that the library made are cut short or padded.
inline void resize(Call &call, int length, size_t count) {
    store(call.arguments[length].type(), call.arguments[length].bytes.data(), count);
    for (Argument &array : call.arguments) {
        if (array.length != length) continue;
        array.object ? array.bytes.resize(count * array.item_size()) : fill(*call.function, array, count * array.each);
    }
}

inline Role role_of(const Member &parameter) {
    const Type &type = *parameter.type;
    if (is_one_of(parameter.name, "summaries")) return Role::Input;
    const bool is_out = is_one_of(parameter.name, "out") || parameter.stars > 1;
    if (parameter.stars == 0 || is_one_of(parameter.name, OPTIONAL)) return Role::Value;
    if (!is_out && !is_number(type) && strcmp(type.name, "void")) {
        if (find_object(type.name + 5)) return Role::Object;
        if (type.kind == OPAQUE) throw Unknown{Text("make a ") + type.name + " in objects.hpp"};
    }
    if ((parameter.is_const && !is_out) || !strcmp(type.name, "midq_simulation")) return Role::Input;
    if (parameter.stars == 1 && is_one_of(parameter.name, "data")) return Role::Data;
    return is_one_of(parameter.name, SCRATCH) ? Role::Scratch : Role::Output;
}

inline bool is_length(const Call &call, int index) {
    if (index < 0 || index >= int(call.arguments.size())) return false;
    const Argument &argument = call.arguments[index];
    return !argument.is_pointer() && !strcmp(argument.type().name, "size_t") &&
           convention_of(*call.function, argument.leaves[0]).range == LENGTH;
}

// Finds out how many items an argument points to.
inline void size(Call &call, int index) {
    Argument &argument = call.arguments[index];
    const int count = call.arguments.size();
    if (argument.role == Role::Value || argument.role == Role::Object) return;
    for (const Sizing &row : SIZINGS) {
        if (!is_one_of(argument.name(), row.arrays) || !matches(call.function->name, row.function)) continue;
        for (int other = 0; other < count; other++) {
            if (is_one_of(call.arguments[other].name(), row.length) && is_length(call, other)) argument.length = other;
        }
        if (argument.length < 0) continue;
        argument.each = row.each;
        return;
    }
    const bool is_array = argument.role != Role::Output && argument.type().kind != STRUCT;
    if (!is_array && !is_length(call, index + 1)) return;
    for (int other = index; other < count && argument.length < 0; other++) {
        if (is_length(call, other)) argument.length = other;
    }
    if (argument.length < 0) throw Unknown{Text("put a length after `") + argument.name() + "`"};
}

// What the library made for an argument, if anything.
inline const Object *object_for(const Function &function, const Argument &argument) {
    for (const Made &row : MADE) {
        if (!is_one_of(argument.name(), row.parameter) || !matches(function.name, row.function)) continue;
        const Text element = matches(function.name, "midq_???_*") ? Text(function.name).substr(5, 4) : "f32_";
        return find_object(element + row.kind, row.state);
    }
    return argument.role == Role::Object ? find_object(argument.type().name + 5) : nullptr;
}

inline Call valid_call(const Function &function) {
    Call call = {&function, {}};
    for (const Member *parameter = function.parameters; parameter->name; parameter++) {
        call.arguments.push_back({parameter, role_of(*parameter), leaves_of(*parameter)});
    }
    for (int index = 0; index < int(call.arguments.size()); index++) {
        Argument &argument = call.arguments[index];
        size(call, index);
        if (const Object *object = object_for(function, argument)) {
            use(argument, *object);
            if (argument.role >= Role::Scratch) argument.role = is_number(argument.type()) ? Role::Data : Role::Input;
        } else if (!argument.is_pointer() && argument.parameter->stars) {
            argument.bytes.resize(sizeof(void *));
            argument.leaves.clear();
        } else if (argument.length < 0) {
            fill(function, argument, 1);
        }
    }
    for (const Argument &array : call.arguments) {
        if (array.length < 0) continue;
        const size_t usual = call.arguments[array.length].number();
        resize(call, array.length, array.object ? array.bytes.size() / array.item_size() : usual);
    }
    return call;
}
