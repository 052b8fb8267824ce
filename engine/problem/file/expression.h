#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace speedlab {

/// The values of the names that an expression may use.
using Scope = std::map<std::string, double>;

/// Arithmetic in a problem file or a kernel's own launch. muParser evaluates it.
struct Expression {
    static constexpr std::size_t mostCharacters = 1000;

    std::string text;
    /// For messages: "variants[0].launches[1].global[0]".
    std::string place;

    /// These throw an InputError that names the place and the cause.
    double value(const Scope& scope) const;
    std::int64_t whole(const Scope& scope, std::int64_t least, std::int64_t most) const;
    /// Rounded up, from 0 to the largest `int`.
    std::size_t count(const Scope& scope) const;
    /// For its syntax and names alone.
    void requireValid(const Scope& scope) const;
};

/// Whether an expression could use it as a name: a C identifier that is none of the functions.
bool isUsableName(std::string_view name);

} // namespace speedlab
