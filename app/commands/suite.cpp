#include "runner/suite.h"

#include "algorithms/catalogue.h"
#include "app/commands/commands.h"
#include "app/console/console.h"
#include "app/console/results_text.h"
#include "app/console/table.h"
#include "app/file_claims.h"
#include "app/session.h"
#include "core/system/terminal.h"
#include "io/reading.h"
#include "runner/device_choice.h"
#include "runner/peaks.h"
#include "runner/peers.h"

namespace speedlab {
namespace {

/// A run of the suite, from its plan to its outcome.
struct Step {
    SuiteRun run;
    /// For the run's own exports, and for its chart among the suite's.
    Presentation presentation;
    SuitePlan planned{};
    Session::Outcome outcome{};
};

void overrule(Setup& setup, const commands::SuiteOptions& options) {
    if (!options.on.empty()) {
        setup.on = options.on;
        setup.baseline.clear();
    }
    setup.timing = options.once ? Timing::Once : setup.timing;
    setup.budgetSeconds = options.budgetSeconds.value_or(setup.budgetSeconds);
    setup.timeoutSeconds = options.timeoutSeconds.value_or(setup.timeoutSeconds);
    setup.seed = options.seed.value_or(setup.seed);
}

/// This suite chooses its own series, so --on names only the device.
Suite peersOn(const std::vector<std::string>& devices, const Inventory& inventory) {
    if (devices.size() > 1) {
        throw InputError("the suite peers runs on one OpenCL device: give --on once");
    }
    const std::string device = devices.empty() ? "opencl" : devices.front();
    Suite suite = peersSuite(inventory, device);
    // A share of the peak is a ratio too, so both its terms come from this run.
    forgetPeaks(chooseDevices(device, inventory).front());
    return suite;
}

void requireNoFileLost(const std::string& nameOrPath, const Suite& suite, const Presentation& presentation) {
    FileClaims files;
    files.addInput(nameOrPath);
    std::vector<std::string> algorithms;
    for (const SuiteRun& run : suite.runs) {
        Presentation own;
        own.exports = run.exports;
        files.addInputs(run.setup);
        files.addOutputs(run.outputs);
        files.addExports(own);
        algorithms.push_back(run.setup.algorithm);
    }
    files.addExports(presentation, algorithms);
}

Step prepare(const SuiteRun& run, const commands::SuiteOptions& options, const Presentation& given,
             Session& session) {
    const auto either = [](const std::string& first, const std::string& second) {
        return first.empty() ? second : first;
    };
    Step step{run,
              {given.format, given.csvStyle, run.exports, either(given.chart, run.chart),
               either(given.chartSize, run.chartSize), run.title}};
    Setup& setup = step.run.setup;
    overrule(setup, options);
    requireSavable(run.outputs, setup.algorithm);
    requireExportable(step.presentation);
    Session::load(setup);
    setup.wantsPeaks = setup.wantsPeaks || needsPeaks(step.presentation);
    step.planned = makeSuitePlan(setup, session.inventory());
    step.planned.plan.wantsAnswers = !run.outputs.empty();
    return step;
}

std::string textOf(const TextTable& source) {
    std::vector<console::Table::Column> columns;
    columns.reserve(source.headings.size());
    for (const std::string& heading : source.headings) {
        columns.push_back(
            {heading, columns.empty() ? console::Table::Align::Left : console::Table::Align::Right});
    }
    console::Table table(columns);
    for (const std::vector<std::string>& row : source.rows) {
        table.add(row);
    }
    return "\n" + table.text() + "\n" + console::paragraph(source.caption);
}

std::string headingOf(const std::string& title, char rule) {
    return fmt::format("{}\n{}\n", console::printable(title), std::string(console::widthOf(title), rule));
}

std::string textOf(const Suite& suite, const std::vector<Step>& steps,
                   const std::vector<TextTable>& summaries) {
    std::string text = headingOf(suite.title, '=') + console::paragraph(suite.notes);
    for (const Step& step : steps) {
        const SuiteRun& run = step.run;
        text +=
            "\n" + headingOf(run.title.empty() ? algorithmNamed(run.setup.algorithm).title : run.title, '-');
        text += console::paragraph(run.notes) + "\n" + console::resultsText(step.outcome.results);
        if (run.published) {
            text += textOf(publishedBeside(*run.published, step.outcome.results));
        }
    }
    for (const TextTable& summary : summaries) {
        text += "\n" + headingOf("Summary", '-') + textOf(summary);
    }
    return text;
}

/// Runs the steps, and drops those that Ctrl-C leaves without a point.
void work(std::vector<Step>& steps, Session& session, const Presentation& presentation, ResultSet& set) {
    for (Step& step : steps) {
        if (terminal::wasInterrupted()) {
            break;
        }
        step.outcome = session.run(step.planned.plan, [&](const std::vector<Result>& results) {
            ResultSet soFar = set;
            soFar.results.insert(soFar.results.end(), results.begin(), results.end());
            checkpoint(presentation, soFar);
        });
        std::vector<Result>& rows = step.outcome.results;
        rows.insert(rows.end(), step.planned.absent.begin(), step.planned.absent.end());
        set.results.insert(set.results.end(), rows.begin(), rows.end());
    }
    std::erase_if(steps, [](const Step& step) { return step.outcome.results.empty(); });
}

} // namespace

ExitCode commands::suite(Remotes remotes, const std::string& nameOrPath, SuiteOptions options,
                         Presentation presentation) {
    const bool isPeers = nameOrPath == peersName;
    Suite suite = isPeers ? Suite{} : loadSuite(nameOrPath);
    requireExportable(presentation);

    for (const SuiteRun& run : suite.runs) {
        std::ranges::copy_if(run.remotes, std::back_inserter(remotes), [&remotes](const std::string& server) {
            return std::ranges::count(remotes, server) == 0;
        });
    }

    ResultSet set;
    std::vector<Step> steps;
    {
        Session session(remotes);
        session.tellOfRemoteProblems();
        if (isPeers) {
            suite = peersOn(std::exchange(options.on, {}), session.inventory());
        }
        if (options.isShort) {
            suite = shortFormOf(suite);
        }
        requireNoFileLost(nameOrPath, suite, presentation);
        // All are planned first, so that a mistake in the last does not wait for the others.
        for (const SuiteRun& run : suite.runs) {
            steps.push_back(naming(fmt::format("{}: run {}", nameOrPath, steps.size() + 1),
                                   [&] { return prepare(run, options, presentation, session); }));
        }
        set.origins = {session.origin()};
        if (suite.expectedSeconds > 0) {
            console::tell(fmt::format("{} takes {}", suite.name, durationText(suite.expectedSeconds)));
        }
        work(steps, session, presentation, set);
    }

    std::vector<TextTable> summaries;
    if (isPeers) {
        std::vector<std::vector<Result>> byRun(steps.size());
        std::ranges::transform(steps, byRun.begin(), [](const Step& step) { return step.outcome.results; });
        summaries.push_back(peersTable(byRun));
    } else if (suite.wantsScorecard) {
        summaries.push_back(scorecardOf(set.results));
    }
    Delivery delivery;
    delivery.print(presentation, set, textOf(suite, steps, summaries));
    std::vector<ReportSection> sections;
    for (const Step& step : steps) {
        sections.push_back({step.outcome.results, chartOptionsOf(step.presentation), step.run.notes});
        sections.back().options.published = step.run.published;
        delivery.saveAnswers(step.run.outputs, step.outcome.answers);
        delivery.exportAll(step.presentation, {set.origins, step.outcome.results}, {sections.back()});
        delivery.refuse(step.outcome.refusal);
    }
    if (presentation.title.empty()) {
        presentation.title = suite.title;
    } else if (sections.size() == 1) {
        sections.front().options.title = presentation.title;
    }
    delivery.exportAll(presentation, set, sections, summaries);
    return delivery.finish(set.results);
}

} // namespace speedlab
