#include "app/commands/commands.h"
#include "app/console/results_text.h"
#include "app/session.h"
#include "core/system/terminal.h"

namespace speedlab {

ExitCode commands::run(Setup setup, const std::vector<std::string>& outputs,
                       const Presentation& presentation) {
    requireSavable(outputs, setup.algorithm);
    requireExportable(presentation);

    ResultSet set;
    Session::Outcome outcome;
    {
        Session session;
        Session::load(setup);
        Plan plan = makePlan(setup, session.inventory());
        plan.wantsAnswers = !outputs.empty();
        set.origins = {session.origin()};
        outcome = session.run(plan, [&](const std::vector<Result>& results) {
            set.results = results;
            checkpoint(presentation, set);
        });
    }

    Delivery delivery;
    delivery.print(presentation, set, console::resultsText(set.results));
    delivery.saveAnswers(outputs, outcome.answers);
    delivery.exportAll(presentation, set, {{set.results, chartOptionsOf(presentation)}});
    if (!outcome.refusal.empty()) {
        delivery.fail(WrongCall, outcome.refusal);
    }
    if (terminal::wasInterrupted()) {
        delivery.fail(Failure, "stopped; the finished points are kept");
    }
    return delivery.exitCode(set.results);
}

} // namespace speedlab
