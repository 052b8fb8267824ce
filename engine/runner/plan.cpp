#include "runner/plan.h"

#include "algorithms/catalogue.h"
#include "core/errors.h"
#include "core/text.h"
#include "runner/series_choice.h"

#include <algorithm>

namespace speedlab {
namespace {

std::vector<Series> allSeries(const Setup& setup, const Inventory& inventory) {
    std::vector<std::string> choices = setup.on;
    if (choices.empty()) {
        choices.emplace_back("host/serial");
        for (const Device& device : inventory.devices) {
            if (device.backend == "opencl") {
                choices.push_back(device.id);
            }
        }
    }
    std::vector<Series> all;
    for (const std::string& choice : choices) {
        for (Series& series : chooseSeries(choice, setup, inventory)) {
            if (std::ranges::count(all, series.id(), &Series::id) == 0) {
                all.push_back(std::move(series));
            }
        }
    }
    return all;
}

std::string baselineOf(const std::vector<Series>& all, const Setup& setup, const Inventory& inventory) {
    const std::string wanted =
        setup.baseline.empty() ? "host/serial" : chooseSeries(setup.baseline, setup, inventory).front().id();
    if (std::ranges::count(all, wanted, &Series::id) != 0) {
        return wanted;
    }
    if (!setup.baseline.empty()) {
        throw InputError("the baseline {0} is not among the series: add it with --on {0}", wanted);
    }
    return all.front().id();
}

Precision choosePrecision(const Algorithm& algorithm, const Setup& setup, Plan& plan) {
    const auto supports = [&](Precision precision) {
        return std::ranges::count(algorithm.precisions, precision) != 0;
    };
    if (setup.precision) {
        if (!supports(*setup.precision)) {
            std::vector<std::string> names;
            names.reserve(algorithm.precisions.size());
            for (const Precision precision : algorithm.precisions) {
                names.push_back(toText(precision));
            }
            throw InputError("{} has no precision {}: it takes {}", algorithm.id, toText(*setup.precision),
                             joined(names));
        }
        return *setup.precision;
    }
    const auto lacking =
        std::ranges::find(plan.series, false, [](const Series& one) { return one.device.hasF64; });
    if (algorithm.precisions.front() == Precision::F64 && lacking != plan.series.end() &&
        supports(Precision::F32)) {
        plan.notes.push_back(fmt::format("{} ({}) has no f64, so every series uses f32", lacking->device.id,
                                         lacking->device.name));
        return Precision::F32;
    }
    return algorithm.precisions.front();
}

void requireKnownSettings(const Algorithm& algorithm, const Setup& setup, const Plan& plan,
                          const Inventory& inventory) {
    std::vector<Parameter> parameters = algorithm.parameters;
    for (const Series& series : plan.series) {
        for (const VariantInfo& variant : inventory.variantsOf(series.device.backend, algorithm.id)) {
            if (variant.name == series.variant) {
                parameters.insert(parameters.end(), variant.parameters.begin(), variant.parameters.end());
            }
        }
    }
    std::vector<std::string> known;
    for (const Parameter& parameter : parameters) {
        if (std::ranges::count(known, parameter.name) == 0) {
            known.push_back(parameter.name);
        }
    }
    for (const auto& [name, value] : setup.settings) {
        if (std::ranges::count(known, name) == 0) {
            throw InputError("unknown parameter '{}': {} and the chosen variants take {}", name, algorithm.id,
                             known.empty() ? "none" : joined(known));
        }
    }
}

Values settingsOf(const Algorithm& algorithm, const Setup& setup) {
    Values settings;
    for (const Parameter& parameter : algorithm.parameters) {
        if (const auto given = setup.settings.find(parameter.name); given != setup.settings.end()) {
            settings[parameter.name] = parameter.parse(given->second);
        } else if (!parameter.defaultText.empty()) {
            settings[parameter.name] = parameter.parse(parameter.defaultText);
        }
    }
    return settings;
}

void requireSizeForm(const Algorithm& algorithm, const Size& size) {
    // Forms are in capitals with an x between the extents, and "N" is the only one of a single extent.
    const bool fits = std::ranges::any_of(algorithm.sizeForms, [&size](const std::string& form) {
        const std::size_t extents = form == "N" ? 1 : split(form, 'x').size();
        const bool isClass = form != "N" && extents == 1;
        return isClass ? form == size.name : extents == size.extents.size();
    });
    if (!fits) {
        throw InputError("'{}' is not a size for {}: write {}", toText(size), algorithm.id,
                         joined(algorithm.sizeForms, " or "));
    }
}

std::vector<Case> generatedCases(const Algorithm& algorithm, const Setup& setup, const Task& common) {
    std::vector<Case> cases;
    for (const ListedSize& listed :
         parseSizeList(setup.sizes.empty() ? algorithm.defaultSizes : setup.sizes)) {
        requireSizeForm(algorithm, listed.size);
        Task task = common;
        task.size = listed.size;
        algorithm.complete(task);
        cases.push_back({task, listed.fromRange || setup.sizes.empty()});
    }
    return cases;
}

Case loadedCase(const Algorithm& algorithm, Task task, const std::vector<Input>& inputs) {
    if (inputs.size() > algorithm.inputs.size()) {
        throw InputError("{} takes {}, and {} input files were given", algorithm.id,
                         algorithm.inputs.empty() ? "no files" : "at most " + joined(algorithm.inputs),
                         inputs.size());
    }
    task.inputs = inputs;
    try {
        algorithm.complete(task);
    } catch (const InputError& error) {
        throw InputError("{}: {}", inputNamesOf(task), error.what());
    }
    return {task};
}

std::vector<Case> casesOf(const Algorithm& algorithm, const Setup& setup, const Task& common) {
    if (setup.inputs.empty() && setup.each.empty()) {
        return generatedCases(algorithm, setup, common);
    }
    if (!setup.sizes.empty()) {
        throw InputError("a file has a size of its own: give sizes or files, not both");
    }
    if (setup.each.empty()) {
        return {loadedCase(algorithm, common, setup.inputs)};
    }
    std::vector<Case> cases;
    for (const Input& first : setup.each) {
        std::vector<Input> inputs{first};
        // Files of one name from different folders must stay different cases.
        if (std::ranges::count(setup.each, first.name, &Input::name) > 1 && !first.path.empty()) {
            inputs.front().name = first.path;
        }
        inputs.insert(inputs.end(), setup.inputs.begin(), setup.inputs.end());
        cases.push_back(loadedCase(algorithm, common, inputs));
    }
    return cases;
}

void requirePositive(const char* name, double seconds) {
    if (!std::isfinite(seconds) || seconds <= 0) {
        throw InputError("the {} must be a positive number of seconds, not {}", name, seconds);
    }
}

} // namespace

Plan makePlan(const Setup& setup, const Inventory& inventory) {
    const Algorithm& algorithm = algorithmNamed(setup.algorithm);
    requirePositive("budget", setup.budgetSeconds);
    requirePositive("timeout", setup.timeoutSeconds);

    Plan plan;
    plan.series = allSeries(setup, inventory);
    plan.baseline = baselineOf(plan.series, setup, inventory);
    plan.timing = setup.timing;
    plan.budgetSeconds = setup.budgetSeconds;
    plan.timeoutSeconds = setup.timeoutSeconds;
    requireKnownSettings(algorithm, setup, plan, inventory);
    const Task common{
        algorithm.id, {}, choosePrecision(algorithm, setup, plan), settingsOf(algorithm, setup), setup.seed};
    plan.cases = casesOf(algorithm, setup, common);
    return plan;
}

} // namespace speedlab
