#include "planning/suites/suite.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "planning/parameter_sweep.h"
#include "planning/series_choice.h"
#include "problem/catalogue.h"

#include <algorithm>

namespace speedlab {
namespace {

/// A suite cannot know a machine's ids, so it writes opencl+opencl.
std::string withPairResolved(const std::string& choice, const Inventory& inventory) {
    constexpr std::string_view pair = "opencl+opencl";
    if (split(choice, '/').front() != pair) {
        return choice;
    }
    Inventory rest = inventory;
    std::vector<std::string> ids;
    for (const Device* best = rest.bestKernelDevice(); best != nullptr && ids.size() < 2;
         best = rest.bestKernelDevice()) {
        ids.push_back(best->id);
        std::erase_if(rest.devices, [&ids](const Device& device) { return device.id == ids.back(); });
    }
    if (ids.size() < 2) {
        throw InputError("a split needs two OpenCL devices, and this machine has {}", ids.size());
    }
    return joined(ids, "+") + choice.substr(pair.size());
}

/// What was set for an absent variant would otherwise be refused as unknown.
void dropOrphanSettings(Setup& setup, const std::vector<Series>& present) {
    const std::vector<Parameter>& own = algorithmNamed(setup.algorithm).parameters;
    std::erase_if(setup.settings, [&](const auto& setting) {
        return std::ranges::count(own, setting.first, &Parameter::name) == 0 &&
               std::ranges::none_of(
                   present, [&](const Series& one) { return one.userParameters.contains(setting.first); });
    });
}

Result skippedRow(const std::string& choice, const std::string& reason, const Task& task, const Plan& plan) {
    const std::vector<std::string> parts = split(choice, '/');
    Result row;
    row.algorithm = task.algorithm;
    row.device = parts.front();
    row.variant = parts.size() > 1 ? parts[1] : "tuned";
    row.precision = toText(task.precision);
    row.size = toText(task.size);
    row.machine = Machine::current().label;
    row.baseline = plan.baseline;
    row.input = inputNamesOf(task);
    row.inputSha256 = inputSumsOf(task);
    row.status = Status::Skipped;
    row.message = reason;
    row.parameters = task.settings;
    row.parameters["seed"] = static_cast<std::int64_t>(task.seed);
    return row;
}

/// Why the machine lacks the series; empty if it has it.
std::string absenceOf(const std::string& choice, const std::string& algorithm, const Inventory& inventory) {
    const std::string device = split(choice, '/').front();
    if (device != "all" && device.find_first_of(":+") == std::string::npos &&
        inventory.bestDevice(device) == nullptr) {
        const auto problem = std::ranges::find(inventory.problems, device, &DriverProblem::source);
        return fmt::format("this machine has no {} device{}", device,
                           problem == inventory.problems.end() ? "" : " (" + problem->message + ")");
    }
    try {
        chooseSeries(withPairResolved(choice, inventory), Setup{algorithm}, inventory);
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace

SuitePlan makeSuitePlan(Setup setup, const Inventory& inventory) {
    std::vector<std::pair<std::string, std::string>> absences;
    std::vector<Series> present;
    for (const std::string& choice : std::exchange(setup.on, {})) {
        if (const std::string reason = absenceOf(choice, setup.algorithm, inventory); !reason.empty()) {
            absences.emplace_back(choice, reason);
        } else {
            setup.on.push_back(withPairResolved(choice, inventory));
            std::ranges::copy(chooseSeries(setup.on.back(), setup, inventory), std::back_inserter(present));
        }
    }
    const bool lacksBaseline =
        !setup.baseline.empty() && !absenceOf(setup.baseline, setup.algorithm, inventory).empty();
    const std::string lostBaseline = lacksBaseline ? std::exchange(setup.baseline, "") : "";
    const bool allAbsent = !absences.empty() && present.empty();
    if (!absences.empty()) {
        dropOrphanSettings(setup, present);
    }
    if (allAbsent) {
        // The cases are still needed, for the skipped rows.
        setup.on = {algorithmNamed(setup.algorithm).definition ? "opencl" : "host"};
    }

    SuitePlan result{makePlan(setup, inventory), {}};
    Plan& plan = result.plan;
    if (allAbsent) {
        plan.series.clear();
        plan.baseline.clear();
    } else if (lacksBaseline) {
        plan.notes.push_back(
            fmt::format("the baseline {} is absent, so {} takes its place", lostBaseline, plan.baseline));
    }
    for (const Case& one : plan.cases) {
        for (const auto& [choice, reason] : absences) {
            result.absent.push_back(skippedRow(choice, reason, one.task, plan));
        }
    }
    return result;
}

std::vector<SuitePlan> makeSuitePlans(const Setup& setup, const Inventory& inventory) {
    std::vector<SuitePlan> plans;
    for (const SweepStep& step : sweepStepsOf(setup, inventory)) {
        SuitePlan& planned = plans.emplace_back(makeSuitePlan(step.setup, inventory));
        planned.plan.swept = step.swept;
        for (Result& row : planned.absent) {
            markSwept(row, step.swept);
        }
    }
    return plans;
}

} // namespace speedlab
