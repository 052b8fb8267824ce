#include "app/commands/commands.h"
#include "app/commands/file_claims.h"
#include "app/commands/session.h"
#include "app/console/results_text.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/system/terminal.h"
#include "execution/profiles.h"
#include "io/files/files.h"
#include "planning/device_choice.h"
#include "report/charts/chart_of_profile.h"
#include "report/profile_tables.h"

namespace speedlab {
namespace {

std::vector<Plan> profilePlansOf(std::vector<std::string> names, const Inventory& inventory) {
    if (names.empty()) {
        const Device* best = inventory.bestKernelDevice();
        names.push_back(best == nullptr ? "host" : best->id);
    }
    std::vector<Plan> plans;
    std::set<std::string> taken;
    for (const std::string& name : names) {
        for (const Device& device : chooseDevices(name, inventory)) {
            if ((name != "all" || device.hasProbes()) && taken.insert(device.id).second) {
                plans.push_back(profilePlan(device));
            }
        }
    }
    return plans;
}

ResultSet measureProfiles(const commands::Remotes& remotes, const commands::ProfileOptions& options,
                          const Presentation& presentation) {
    Session session(remotes);
    session.tellOfRemoteProblems();
    ResultSet set{{session.origin()}, {}};
    for (Plan& plan : profilePlansOf(options.on, session.inventory())) {
        if (terminal::wasInterrupted()) {
            break;
        }
        plan.timing = options.once ? Timing::Once : Timing::Sampled;
        plan.budgetSeconds = options.budgetSeconds.value_or(plan.budgetSeconds);
        plan.timeoutSeconds = options.timeoutSeconds.value_or(plan.timeoutSeconds);
        session.run(plan, [&](const std::vector<Result>& results) {
            set.results.push_back(results.back());
            checkpoint(presentation, set);
        });
        markLevels(set.results);
        // Single runs are too rough to size a cache by.
        if (!options.once) {
            keepProfile(plan.series.front().device, set.results);
        }
    }
    return set;
}

} // namespace

ExitCode commands::profile(const Remotes& remotes, const ProfileOptions& options, Presentation presentation) {
    const std::string name = std::exchange(presentation.chart, "");
    const std::optional<ProfileChart> chart =
        name.empty() ? ProfileChart::Bandwidth : profileCharts.find(name);
    if (!chart) {
        throw InputError("a profile has no chart '{}': choose from {}", name, joined(profileCharts.names()));
    }
    requireExportable(presentation);
    FileClaims().addExports(presentation);
    const ResultSet set = measureProfiles(remotes, options, presentation);

    Delivery delivery;
    delivery.print(presentation, set, console::resultsText(set.results));
    // A report has every chart, each under its own title.
    Presentation reports = presentation;
    const auto isReport = [](const std::string& path) { return extensionOf(path) == ".html"; };
    std::erase_if(reports.exports, std::not_fn(isReport));
    std::erase_if(presentation.exports, isReport);
    delivery.exportAll(presentation, set, {{rowsToDraw(*chart, set.results), chartOptionsOf(presentation)}});
    delivery.exportAll(reports, set, profileSections(set.results, {}), {profileTable(set.results)});
    return delivery.finish(set.results);
}

} // namespace speedlab
