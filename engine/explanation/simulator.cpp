#include "explanation/simulator.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/system/advice.h"
#include "core/system/confinement.h"
#include "core/system/environment.h"
#include "core/system/file_names.h"
#include "core/system/machine.h"
#include "core/system/opencl_drivers.h"
#include "explanation/trace/trace_text.h"
#include "helper/helper.h"

#include <QFile>
#include <QTemporaryDir>

#include <algorithm>
#include <cstdlib>
#include <future>

namespace speedlab {
namespace {

/// Enough that one fault, which is reported for every work-item, seldom crowds out the others.
constexpr int mostReports = 20000;
/// Writing a report takes as long as a thousand instructions, so a run with this much log ends after this
/// time.
constexpr qint64 floodBytes = 1 << 20;
constexpr double floodSeconds = 3;

std::string namedDriver() {
    return environment::get("SPEEDLAB_OCLGRIND");
}

std::string firstFileOf(const std::vector<std::filesystem::path>& candidates) {
    const auto found = std::ranges::find_if(candidates, [](const std::filesystem::path& library) {
        std::error_code absent;
        return std::filesystem::is_regular_file(library, absent);
    });
    return found == candidates.end() ? "" : std::filesystem::absolute(*found).string();
}

std::string contentOf(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.read(32 << 20).toStdString() : "";
}

struct SimulatorOptions {
    Analysis analysis = Analysis::Races;
    /// As a GPU's compiler would, the optimiser keeps values in registers. It also loses some lines, and
    /// deletes uses of uninitialised values.
    bool optimises = true;
    std::string plugin;
};

ChildProcess::Variables variablesFor(const SimulatorOptions& options, const QTemporaryDir& folder) {
    // With another compilation folder, Clang would shorten the names of the files below it.
    std::string build = "-debug-info-kind=line-tables-only -fdebug-compilation-dir=.";
    build += options.optimises ? "" : " -cl-opt-disable";
    ChildProcess::Variables variables{
        {"OCLGRIND_DATA_RACES", options.analysis == Analysis::Races ? "1" : "0"},
        {"OCLGRIND_UNINITIALIZED", options.analysis == Analysis::Uninitialised ? "1" : "0"},
        {"OCLGRIND_BUILD_OPTIONS", build},
        // So that reports and printf's lines come in the work-items' order.
        {"OCLGRIND_NUM_THREADS", "1"},
        {"OCLGRIND_QUICK", "0"},
        {"OCLGRIND_MAX_ERRORS", std::to_string(mostReports)},
        {"OCLGRIND_LOCAL_MEM_SIZE", std::to_string(4 << 20)},
        {"OCLGRIND_LOG", folder.filePath("log").toStdString()}};
    if (!options.plugin.empty()) {
        variables["OCLGRIND_PLUGINS"] = options.plugin;
        variables[traceVariable] = folder.filePath("trace").toStdString();
    }
    return variables;
}

Point runUntil(Helper& helper, const Job& job, const std::function<bool()>& isEnough) {
    // The caller keeps the time, since a simulated launch can be silent for long.
    constexpr double noTimeout = 1e6;
    std::atomic<bool> stop = false;
    std::future<Point> point = std::async(
        std::launch::async, [&] { return helper.run(job, noTimeout, stop, [](const std::string&) {}); });
    while (point.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        stop = stop || isEnough();
    }
    return point.get();
}

Simulation simulateOnce(const Job& job, const SimulatorOptions& options,
                        const std::function<bool()>& isEnough) {
    Simulation simulation;
    const QTemporaryDir folder;
    try {
        if (!folder.isValid()) {
            throw Error("no temporary folder could be made for its log");
        }
        ChildProcess::Variables variables = variablesFor(options, folder);
        if (job.confined) {
            variables.merge(confiningVariables(folder.path().toStdString(), {oclgrindDriver()}));
        }
        Helper helper("opencl", {oclgrindDriver(), "0", "0", "0"}, variables);
        const Stopwatch running;
        bool isFlooded = false;
        simulation.point = runUntil(helper, job, [&] {
            isFlooded = running.seconds() > floodSeconds && QFile(folder.filePath("log")).size() > floodBytes;
            return isFlooded || isEnough();
        });
        if (isFlooded && simulation.point.result.status == Status::Cancelled) {
            simulation.obstacle = "Oclgrind reported thousands of faults, so it was not run to its end";
        }
    } catch (const Error& error) {
        simulation.point.result.message = error.what();
        return simulation;
    }
    if (const std::string trace = contentOf(folder.filePath("trace")); !trace.empty()) {
        simulation.trace = traceFromText(trace);
    }
    const std::string log = contentOf(folder.filePath("log"));
    simulation.faults =
        faultsIn(log, simulation.trace ? simulation.trace->strays : std::vector<StrayAccess>{});
    simulation.otherReports = otherReportsIn(log);
    return simulation;
}

std::string overtimeText(const Simulation& simulation, const Job& job, double seconds) {
    std::string text =
        fmt::format("it did not finish size {} in Oclgrind within {:g} s", toText(job.task.size), seconds);
    const std::optional<Trace>& trace = simulation.trace;
    if (trace && trace->running.line != 0) {
        text += fmt::format(", and was at line {} of {}{}", trace->running.line, trace->running.file,
                            trace->finishedGroups == 0 ? ", still in its first work-group" : "");
    }
    return text + ". Either a loop never ends, or it needs a smaller size or more time";
}

bool hasUnplacedFault(const Simulation& simulation) {
    return std::ranges::any_of(simulation.faults, [](const Fault& fault) { return fault.place.line == 0; });
}

} // namespace

std::string oclgrindDriver() {
    return namedDriver().empty() ? firstFileOf(oclgrindPlaces()) : firstFileOf({namedDriver()});
}

std::string howToGetOclgrind() {
    return namedDriver().empty()
               ? advice::oclgrind
               : fmt::format("SPEEDLAB_OCLGRIND names {}, which is no file. It must be Oclgrind's {}.",
                             namedDriver(), pluginFileName("liboclgrind-rt-icd"));
}

std::string oclgrindPlugin() {
    return firstFileOf({machine::helperFolder() / pluginFileName("speedlab-oclgrind")});
}

Simulation simulate(Job job, Analysis analysis, double seconds, const std::function<bool()>& isEnough) {
    if (oclgrindDriver().empty()) {
        Simulation none;
        none.obstacle = "Oclgrind is not installed";
        return none;
    }
    job.timing = Timing::Untimed;
    // Guard bands would hide a stray access from it.
    job.guarded = false;
    // Oclgrind says that it is a CPU, and stands in for a GPU.
    if (!job.userParameters.contains("shape") || textOf(job.userParameters, "shape") == "auto") {
        job.userParameters["shape"] = std::string("gpu");
    }
    const Stopwatch running;
    const auto isOver = [&] { return isEnough() || running.seconds() > seconds; };
    SimulatorOptions options{.analysis = analysis,
                             .optimises = analysis != Analysis::Uninitialised,
                             .plugin = analysis != Analysis::Uninitialised ? oclgrindPlugin() : ""};
    Simulation simulation = simulateOnce(job, options, isOver);
    // The plug-in suits only the Oclgrind that it was built for.
    if (simulation.point.result.status == Status::Crashed && !options.plugin.empty()) {
        options.plugin.clear();
        simulation = simulateOnce(job, options, isOver);
    }
    if (analysis == Analysis::Races && hasUnplacedFault(simulation) && !isOver()) {
        options.optimises = false;
        if (Simulation plain = simulateOnce(job, options, isOver); !plain.faults.empty()) {
            simulation.faults = std::move(plain.faults);
        }
    }
    const Result& result = simulation.point.result;
    if (!result.computeSeconds && simulation.obstacle.empty()) {
        const bool isBuildFailure = !buildErrorsIn(result.message).empty();
        simulation.obstacle = result.status == Status::Cancelled ? overtimeText(simulation, job, seconds)
                              : isBuildFailure
                                  ? result.message
                                  : "Oclgrind could not run it: " + split(result.message, '\n').front();
    }
    return simulation;
}

} // namespace speedlab
