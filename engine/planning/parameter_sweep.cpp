#include "planning/parameter_sweep.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "problem/catalogue.h"

#include <algorithm>

namespace speedlab {
namespace {

constexpr std::size_t mostSweptValues = 200;

std::vector<Value> sweptValuesIn(std::string_view word) {
    if (const std::size_t dots = word.find(".."); dots != std::string_view::npos) {
        const std::int64_t first = parseInteger(word.substr(0, dots)).value_or(0);
        const std::int64_t last = parseInteger(word.substr(dots + 2)).value_or(0);
        if (first < 1 || last < first) {
            throw InputError("'{}' is no range to sweep: it doubles from a whole number above 0, as in 4..64",
                             word);
        }
        std::vector<Value> values{first};
        for (std::int64_t value = first; value <= last / 2; value *= 2) {
            values.emplace_back(2 * value);
        }
        return values;
    }
    if (const std::optional<std::int64_t> whole = parseInteger(word)) {
        return {*whole};
    }
    const std::optional<double> number = parseNumber(word);
    return {number ? Value(*number) : Value(std::string(word))};
}

/// The serial loop, and the variants that have the parameter: of a device's, `tuned` alone if it is one.
std::vector<std::string> seriesTaking(const std::string& name, const Algorithm& algorithm,
                                      const Inventory& inventory) {
    std::vector<std::string> choices{defaultBaseline};
    for (const Device& device : inventory.devices) {
        std::vector<VariantInfo> takers = variantsOf(algorithm, inventory, device.backend);
        std::erase_if(takers, [&name](const VariantInfo& variant) {
            return !variant.unavailable.empty() ||
                   std::ranges::count(variant.parameters, name, &Parameter::name) == 0;
        });
        const bool hasTuned = std::ranges::count(takers, Role::Tuned, &VariantInfo::role) != 0;
        for (const VariantInfo& variant : takers) {
            if (!hasTuned || variant.role() == Role::Tuned) {
                choices.push_back(device.id + "/" + variant.name);
            }
        }
    }
    return choices.size() > 1 ? choices : std::vector<std::string>();
}

} // namespace

std::optional<SweptValue> sweptValueOf(const Result& row) {
    const auto name = row.parameters.find(sweptKey);
    const auto value = row.parameters.find(sweptValueKey);
    if (name == row.parameters.end() || value == row.parameters.end()) {
        return std::nullopt;
    }
    return SweptValue{toText(name->second), value->second};
}

bool isOneSweep(const std::vector<Result>& results) {
    return !results.empty() && std::ranges::all_of(results, [&first = results.front()](const Result& row) {
        const std::optional<SweptValue> swept = sweptValueOf(row);
        return swept && swept->name == textOf(first.parameters, sweptKey) &&
               row.algorithm == first.algorithm && row.size == first.size && row.input == first.input;
    });
}

void markSwept(Result& row, const std::optional<SweptValue>& swept) {
    if (swept) {
        row.parameters[sweptKey] = swept->name;
        row.parameters[sweptValueKey] = swept->value;
    }
}

std::string toText(const SweptValue& swept) {
    return swept.name + "=" + toText(swept.value);
}

std::vector<SweptValue> parseSweep(const std::string& text) {
    const std::size_t mark = text.find('=');
    if (mark == std::string::npos || mark == 0) {
        throw InputError("a sweep is KEY=LIST, such as tile=4,8,16, and not '{}'", text);
    }
    const std::string name = text.substr(0, mark);
    std::vector<SweptValue> swept;
    for (const std::string& word : split(text.substr(mark + 1), ',')) {
        if (trimmed(word).empty()) {
            throw InputError("the sweep '{}' lacks a value: list them as in {}=4,8,16", text, name);
        }
        for (const Value& value : sweptValuesIn(trimmed(word))) {
            const SweptValue next{name, value};
            if (std::ranges::none_of(swept,
                                     [&](const SweptValue& one) { return toText(one) == toText(next); })) {
                swept.push_back(next);
            }
        }
        if (swept.size() > mostSweptValues) {
            throw InputError("a sweep may have {} values, and that of {} has more", mostSweptValues, name);
        }
    }
    return swept;
}

std::string sizeToSweepAt(const Algorithm& algorithm) {
    const std::vector<ListedSize> sizes = parseSizeList(algorithm.defaultSizes);
    return algorithm.facts.scorecardSize.empty() ? toText(sizes[sizes.size() / 2].size)
                                                 : algorithm.facts.scorecardSize;
}

std::vector<SweepStep> sweepStepsOf(const Setup& setup, const Inventory& inventory) {
    if (setup.sweep.empty()) {
        return {{setup}};
    }
    const std::vector<SweptValue> values = parseSweep(setup.sweep);
    const std::string& name = values.front().name;
    const Algorithm& algorithm = algorithmNamed(setup.algorithm);
    if (setup.settings.contains(name)) {
        throw InputError("{} is both set and swept: leave one out", name);
    }
    if (setup.each.size() > 1 || (!setup.sizes.empty() && parseSizeList(setup.sizes).size() > 1)) {
        throw InputError("a sweep puts {} along the axis, so it takes one size or one input, not several",
                         name);
    }
    Setup common = setup;
    common.sweep.clear();
    if (setup.sizes.empty() && setup.inputs.empty() && setup.each.empty()) {
        common.sizes = sizeToSweepAt(algorithm);
    }
    if (setup.on.empty() && std::ranges::count(algorithm.parameters, name, &Parameter::name) == 0) {
        common.on = seriesTaking(name, algorithm, inventory);
    }
    std::vector<SweepStep> steps;
    steps.reserve(values.size());
    for (const SweptValue& swept : values) {
        steps.emplace_back(SweepStep{common, swept}).setup.settings[name] = toText(swept.value);
    }
    return steps;
}

bool sweepsItsBaseline(const Plan& plan) {
    const auto baseline = std::ranges::find(plan.series, plan.baseline, &Series::id);
    return plan.swept && baseline != plan.series.end() &&
           (plan.series.size() == 1 || baseline->userParameters.contains(plan.swept->name));
}

std::vector<Plan> makePlans(const Setup& setup, const Inventory& inventory) {
    std::vector<Plan> plans;
    for (const SweepStep& step : sweepStepsOf(setup, inventory)) {
        plans.emplace_back(makePlan(step.setup, inventory)).swept = step.swept;
    }
    return plans;
}

} // namespace speedlab
