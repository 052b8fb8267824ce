#include "explanation/explanation_plan.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "planning/awkward_cases.h"
#include "planning/plan.h"
#include "planning/series_choice.h"
#include "planning/simulated_cases.h"
#include "problem/catalogue.h"

#include <algorithm>

namespace speedlab {

ExplanationPlan makeExplanationPlan(Setup setup, const std::string& variant, const Inventory& inventory) {
    const Algorithm& algorithm = algorithmNamed(setup.algorithm);
    const VariantInfo info = editableVariant(algorithm, variant, inventory);
    const bool isStock = setup.kernels.empty();
    if (isStock) {
        // As one file, whose lines are those that the user is shown.
        setup.kernels = {sourceOf(algorithm, info)};
    }
    // Oclgrind is the device, whichever others there are.
    Inventory simulated = inventory;
    simulated.devices = {{.id = "opencl:0.0",
                          .name = "Oclgrind",
                          .backend = "opencl",
                          .platform = "opencl:0",
                          .type = "accelerator",
                          .driver = "Oclgrind"}};
    setup.on = {"opencl/" + info.name};
    setup.countsTraffic = true;
    const bool choosesSizes = setup.sizes.empty() && setup.inputs.empty();
    if (choosesSizes) {
        const Task usual = makePlan(setup, simulated).cases.front().task;
        for (const auto& [name, value] : settingsForFewerSteps(algorithm, usual)) {
            setup.settings.try_emplace(name, toText(value));
        }
    }
    const Plan plan = makePlan(setup, simulated);
    const Series& series = plan.series.front();
    const Job job{.task = plan.cases.front().task,
                  .device = series.device.id,
                  .variant = info.name,
                  .userParameters = series.userParameters,
                  .kernel = series.kernel};

    ExplanationPlan explaining = ExplanationPlan::whole(job);
    if (choosesSizes) {
        if (!plan.countedCase || plan.awkwardCases.empty()) {
            throw InputError("no size of {} with these settings is small enough to simulate", algorithm.id);
        }
        explaining.races = simulatedCase(plan.awkwardCases);
        explaining.traffic = plan.countedCase;
        explaining.uninitialised =
            std::ranges::min({leastSimulatedCase(plan.awkwardCases), *explaining.races}, {}, effortOf);
    } else if (plan.cases.size() > 1) {
        throw InputError("a kernel is explained at one size, not at '{}'", setup.sizes);
    }
    // It would find only its own false alarms.
    if (isStock && !algorithm.definition) {
        explaining.uninitialised.reset();
    }
    if (const Device* reference = referenceDevice(inventory); algorithm.definition) {
        explaining.referenceDevice = reference != nullptr ? std::optional(*reference) : std::nullopt;
    }
    explaining.seconds = setup.timeoutSeconds;
    return explaining;
}

ExplanationPlan makeContrastPlan(const ExplanationPlan& plan, const std::string& variant,
                                 const Inventory& inventory) {
    const VariantInfo info = editableVariant(algorithmOf(plan.job.task), variant, inventory);
    return {.job = {.task = plan.job.task, .device = plan.job.device, .variant = info.name},
            .traffic = plan.traffic,
            .seconds = plan.seconds,
            .referenceDevice = plan.referenceDevice};
}

} // namespace speedlab
