#pragma once

#include "core/data.h"
#include "core/value.h"

#include <string>
#include <utility>
#include <vector>

namespace speedlab {

/// Something that `--set` can change, of an algorithm or of a variant. Forms and help are built from these.
struct Parameter {
    enum class Kind { Number, Integer, Choice, Colour };

    std::string name;
    std::string summary;
    Kind kind = Kind::Number;
    /// Empty if it depends on the input, the precision or the device; the summary then says how.
    std::string defaultText{};
    double minimum = 0;
    double maximum = 0;
    std::vector<std::string> choices{};
    /// It shapes a generated operand, and has no effect once this many files are given; 0 if it always has.
    std::size_t untilFiles = 0;
    /// It has an effect only while that other parameter has that value; empty if it always has.
    std::pair<std::string, std::string> condition{};

    static Parameter number(std::string name, std::string summary, std::string defaultText, double minimum,
                            double maximum);
    static Parameter integer(std::string name, std::string summary, std::string defaultText, double minimum,
                             double maximum);
    /// The first choice is the default.
    static Parameter choice(std::string name, std::string summary, std::vector<std::string> choices);

    /// A variant's whole number from 1 to 65536, whose default depends on the device. Its `choices` are what
    /// the tuner tries.
    static Parameter tunable(std::string name, std::string summary, const std::vector<int>& candidates);

    /// A copy that shapes this generated operand, counted from 0.
    Parameter ofGenerated(std::size_t operand = 0) const;
    /// A copy with that condition.
    Parameter onlyWith(const std::string& other, const std::string& value) const;

    /// Throws an InputError that says what is allowed.
    Value parse(std::string_view text) const;
};

/// "#AARRGGBB", or "#RRGGBB" for an opaque colour. Throws InputError.
Rgba parseColour(std::string_view text);
std::string toText(Rgba colour);

} // namespace speedlab
