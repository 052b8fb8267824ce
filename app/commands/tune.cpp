#include "app/commands/commands.h"
#include "app/commands/session.h"
#include "app/console/console.h"
#include "app/console/table.h"
#include "core/base/text.h"
#include "core/messages/json.h"
#include "core/system/terminal.h"
#include "tuning/tuning.h"

#include <fmt/format.h>

namespace speedlab {
namespace {

Json jsonOf(const TuningPlan& plan, const TuningOutcome& outcome) {
    return {{"algorithm", plan.task.algorithm},
            {"device", plan.series.device.id},
            {"device_name", plan.series.device.name},
            {"variant", plan.series.variant},
            {"precision", toText(plan.task.precision)},
            {"size", toText(plan.task.size)},
            {"timed", outcome.timed},
            {"rejected", outcome.rejected},
            {"before_s", jsonOrNull(outcome.secondsBefore)},
            {"after_s", jsonOrNull(outcome.secondsAfter)},
            {"parameters", toJson(outcome.parameters)},
            {"kept", outcome.kept},
            {"file", tuningFile().string()},
            {"message", outcome.message}};
}

std::string textOf(const TuningPlan& plan, const TuningOutcome& outcome) {
    console::Table table(1);
    table.add({"candidates"}, fmt::format("{} timed, {} rejected", outcome.timed, outcome.rejected));
    if (outcome.secondsBefore && outcome.secondsAfter) {
        table.add({"before"}, formatSeconds(*outcome.secondsBefore));
        table.add({"after"}, formatSeconds(*outcome.secondsAfter));
    }
    for (const auto& [name, value] : outcome.parameters) {
        table.add({name}, toText(value));
    }
    if (outcome.kept) {
        table.add({"kept in"}, tuningFile().string());
    }
    return fmt::format("{} in {} at {}, on {} ({})\n{}\n{}", plan.task.algorithm, toText(plan.task.precision),
                       toText(plan.task.size), plan.series.id(), console::printable(plan.series.device.label),
                       table.text(2), console::paragraph(outcome.message));
}

} // namespace

ExitCode commands::tune(const Remotes& remotes, Setup setup, double seconds, OutputFormat format) {
    Session session(remotes);
    Session::load(setup);
    session.tellOfRemoteProblems();
    const TuningPlan plan = makeTuningPlan(setup, session.inventory(), seconds);
    const TuningOutcome outcome = session.tune(plan);
    console::print(format == OutputFormat::Json ? dumped(jsonOf(plan, outcome), 2) + "\n"
                                                : textOf(plan, outcome));
    return outcome.timed > 0 && !terminal::wasInterrupted() ? Success : Failure;
}

} // namespace speedlab
