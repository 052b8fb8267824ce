#include "comparing/cases.h"

#include "core/base/text.h"
#include "planning/parameter_sweep.h"
#include "problem/catalogue.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

const Algorithm* builtInOf(const Result& row) {
    return isBuiltIn(row.algorithm) ? findAlgorithm(row.algorithm) : nullptr;
}

/// 256x256 is 256.
std::string shortestSize(const std::string& size) {
    const std::vector<std::string> extents = split(size, 'x');
    return std::ranges::count(extents, extents.front()) == std::ssize(extents) ? extents.front() : size;
}

std::string firstFew(std::vector<std::string> parts, std::string_view separator) {
    constexpr std::size_t most = 3;
    const std::size_t rest = parts.size() > most + 1 ? parts.size() - most : 0;
    parts.resize(parts.size() - rest);
    return joined(parts, separator) + (rest == 0 ? "" : fmt::format(" and {} more", rest));
}

} // namespace

Values algorithmSettingsOf(const Result& row) {
    Values settings;
    if (const Algorithm* algorithm = builtInOf(row)) {
        for (const Parameter& parameter : algorithm->parameters) {
            if (const auto found = row.parameters.find(parameter.name); found != row.parameters.end()) {
                settings.insert(*found);
            } else if (!parameter.defaultText.empty()) {
                settings[parameter.name] = parameter.parse(parameter.defaultText);
            }
        }
    }
    return settings;
}

std::string computationKeyOf(const Result& row) {
    std::vector<std::string> parts{row.algorithm, row.precision, shortestSize(row.size),
                                   row.inputSha256.empty() ? row.input : row.inputSha256};
    Values settings = algorithmSettingsOf(row);
    if (const std::optional<SweptValue> swept = sweptValueOf(row)) {
        settings.try_emplace(swept->name, swept->value);
    }
    for (const auto& [name, value] : settings) {
        parts.push_back(name + "=" + toText(value));
    }
    return joined(parts, "\n");
}

std::string computationNameOf(const Result& row) {
    const Algorithm* algorithm = builtInOf(row);
    const bool isUsual = algorithm == nullptr || row.precision == toText(algorithm->precisions.front());
    std::string name =
        fmt::format("{}{} {}", row.algorithm, isUsual ? "" : " " + row.precision, caseNameOf(row));
    const std::optional<SweptValue> swept = sweptValueOf(row);
    for (const auto& [key, value] : algorithmSettingsOf(row)) {
        const Parameter& parameter = *std::ranges::find(algorithm->parameters, key, &Parameter::name);
        if (!parameter.defaultText.empty() && toText(value) != parameter.defaultText &&
            !(swept && swept->name == key)) {
            name += fmt::format(", {}={}", key, toText(value));
        }
    }
    return name;
}

std::string casesInWords(const std::vector<Result>& results) {
    std::vector<std::string> parts;
    for (const std::string& algorithm : distinct(results, &Result::algorithm)) {
        std::vector<std::string> cases;
        for (const Result& row : results) {
            if (row.algorithm == algorithm && std::ranges::count(cases, caseNameOf(row)) == 0) {
                cases.push_back(caseNameOf(row));
            }
        }
        parts.push_back(algorithm + " at " + firstFew(cases, ", "));
    }
    return firstFew(parts, "; ");
}

} // namespace speedlab
