#include "planning/plan.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "planning/awkward_cases.h"
#include "planning/device_choice.h"
#include "planning/series_choice.h"
#include "planning/series_kernels.h"
#include "planning/simulated_cases.h"
#include "problem/catalogue.h"
#include "problem/number_range.h"

#include <algorithm>

namespace speedlab {
namespace {

/// The serial loop and each OpenCL device's fastest variant; for a problem file, its reference and every
/// variant.
std::vector<std::string> defaultChoices(const Algorithm& algorithm, const Inventory& inventory) {
    const Device* reference = referenceDevice(inventory);
    if (algorithm.definition && reference == nullptr) {
        throw InputError("a problem file needs an OpenCL device; 'speedlab devices' says what to install");
    }
    std::vector<std::string> choices{
        algorithm.definition ? reference->id + "/" + roles.nameOf(Role::Reference) : defaultBaseline};
    for (const Device& device : inventory.devices) {
        if (device.runsKernels() && !algorithm.definition) {
            choices.push_back(device.id);
        }
        for (const VariantInfo& variant : algorithm.variants) {
            if (device.runsKernels() && variant.role() != Role::Reference) {
                choices.push_back(device.id + "/" + variant.name);
            }
        }
    }
    return choices;
}

std::vector<Series> allSeries(const Setup& setup, const Inventory& inventory) {
    const Algorithm& algorithm = algorithmNamed(setup.algorithm);
    const std::vector<std::string> choices =
        setup.on.empty() ? defaultChoices(algorithm, inventory) : setup.on;
    std::vector<Series> all;
    for (const std::string& choice : choices) {
        for (Series& series : chooseSeries(choice, setup, inventory)) {
            if (algorithm.definition) {
                series.referenceDevice = *referenceDevice(inventory);
                series.trialDevice = series.device.hasWatchdog ? series.referenceDevice : std::nullopt;
            }
            if (std::ranges::count(all, series.id(), &Series::id) == 0) {
                all.push_back(std::move(series));
            }
        }
    }
    return all;
}

std::string baselineOf(const std::vector<Series>& all, const Setup& setup, const Inventory& inventory) {
    // An edited kernel is no variant that could be looked up.
    if (const std::size_t slash = setup.baseline.find('/'); slash != std::string::npos) {
        std::string id = chooseDevices(setup.baseline.substr(0, slash), inventory).front().id +
                         setup.baseline.substr(slash);
        if (std::ranges::count(all, id, &Series::id) != 0) {
            return id;
        }
    }
    std::string wanted = setup.baseline.empty() ? defaultBaseline
                                                : chooseSeries(setup.baseline, setup, inventory).front().id();
    if (std::ranges::count(all, wanted, &Series::id) != 0) {
        return wanted;
    }
    if (!setup.baseline.empty()) {
        throw InputError("the baseline {0} is not among the series: add it with --on {0}", wanted);
    }
    const auto reference =
        std::ranges::find(all, Role::Reference, [](const Series& series) { return roleOf(series.variant); });
    return (reference != all.end() ? *reference : all.front()).id();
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
        plan.notes.push_back(fmt::format("{}, {}, has no f64, so every series uses f32", lacking->device.id,
                                         lacking->device.label));
        return Precision::F32;
    }
    return algorithm.precisions.front();
}

void requireKnownSettings(const Algorithm& algorithm, const Setup& setup, const Plan& plan,
                          const Inventory& inventory) {
    std::vector<Parameter> parameters = algorithm.parameters;
    for (const Series& series : plan.series) {
        for (const VariantInfo& variant : variantsOf(algorithm, inventory, series.device.backend)) {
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

void requireSplittable(const Algorithm& wanted, const Inventory& inventory) {
    std::vector<std::string> ids;
    for (const Algorithm& algorithm : catalogue()) {
        if (std::ranges::any_of(inventory.variantsOf(algorithm.id), &VariantInfo::isSplittable)) {
            ids.push_back(algorithm.id);
        }
    }
    if (std::ranges::count(ids, wanted.id) == 0) {
        throw InputError("{} cannot be split among devices: these can: {}", wanted.id, joined(ids));
    }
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
    plan.series = withKernels(allSeries(setup, inventory), setup, inventory);
    if (std::ranges::any_of(plan.series, &Device::isSplit, &Series::device)) {
        requireSplittable(algorithm, inventory);
    }
    if (setup.rounds < 1 || setup.rounds > 99) {
        throw InputError("the rounds must number 1 to 99, not {}", setup.rounds);
    }
    plan.rounds = setup.rounds;
    plan.wantsPeaks = setup.wantsPeaks;
    plan.baseline = baselineOf(plan.series, setup, inventory);
    plan.timing = setup.timing;
    plan.budgetSeconds = setup.budgetSeconds;
    plan.timeoutSeconds = setup.timeoutSeconds;
    requireKnownSettings(algorithm, setup, plan, inventory);
    const Task common{.algorithm = algorithm.id,
                      .size = {},
                      .precision = choosePrecision(algorithm, setup, plan),
                      .settings = settingsOf(algorithm, setup),
                      .seed = setup.seed,
                      .definition = algorithm.definition};
    plan.cases = casesOf(algorithm, setup, common);
    plan.guarded = setup.guarded || !setup.kernels.empty();
    if (!setup.kernels.empty() || algorithm.definition) {
        plan.awkwardCases = awkwardCases(algorithm, common);
    }
    if (setup.countsTraffic) {
        Task brief = common;
        for (const auto& [name, value] : settingsForFewerSteps(algorithm, plan.cases.front().task)) {
            if (!setup.settings.contains(name)) {
                brief.settings[name] = value;
            }
        }
        plan.countedCase = roundCase(algorithm, brief);
    }
    std::ranges::move(underflowNotes(setup.each, common.precision), std::back_inserter(plan.notes));
    std::ranges::move(underflowNotes(setup.inputs, common.precision), std::back_inserter(plan.notes));
    return plan;
}

} // namespace speedlab
