#include "planning/suites/suite.h"

#include "core/base/text.h"
#include "io/files/files.h"
#include "io/files/reading.h"
#include "problem/catalogue.h"
#include "results/json_file.h"

#include <QDir>

#include <algorithm>
#include <filesystem>

namespace speedlab {
namespace {

namespace fs = std::filesystem;

Suite readSuite(const fs::path& path) {
    const std::string text = readFile(path.string(), JsonFormat::maxFileBytes);
    Suite suite = naming(path.string(), [&] { return suiteFromJson(text, path.parent_path().string()); });
    suite.name = path.stem().string();
    if (suite.title.empty()) {
        suite.title = suite.name;
    }
    return suite;
}

Suite scorecardSuite() {
    Suite suite{.name = "scorecard",
                .title = "Every device on every algorithm",
                .notes = "The sizes are the same on every machine, so scorecards can be compared: by the "
                         "rates between machines, and by the speedups within one.",
                .expectedSeconds = 60,
                .shortSeconds = 20,
                .summary = Suite::Summary::Scorecard};
    for (const Algorithm& algorithm : catalogue()) {
        suite.runs.push_back({.setup = {.algorithm = algorithm.id,
                                        .on = {defaultBaseline, "all"},
                                        .sizes = algorithm.facts.scorecardSize,
                                        .budgetSeconds = 0.5},
                              .shortSizes = algorithm.facts.shortScorecardSize});
    }
    return suite;
}

std::vector<Suite> readBuiltIns() {
    std::vector<Suite> suites;
    for (const QFileInfo& file : QDir(":/suites").entryInfoList(QDir::Files, QDir::Name)) {
        Suite suite = readSuite(file.filePath().toStdString());
        std::erase_if(suite.runs,
                      [](const SuiteRun& run) { return findAlgorithm(run.setup.algorithm) == nullptr; });
        if (!suite.runs.empty()) {
            suites.push_back(std::move(suite));
        }
    }
    suites.push_back(scorecardSuite());
    std::ranges::stable_partition(suites,
                                  [](const Suite& suite) { return !suite.name.starts_with("classic-"); });
    return suites;
}

} // namespace

const std::vector<Suite>& builtInSuites() {
    static const std::vector<Suite> suites = readBuiltIns();
    return suites;
}

Suite loadSuite(const std::string& nameOrPath) {
    std::vector<std::string> names;
    for (const Suite& suite : builtInSuites()) {
        if (suite.name == nameOrPath) {
            return suite;
        }
        names.push_back(suite.name);
    }
    if (std::error_code ignored; !fs::exists(nameOrPath, ignored)) {
        throw InputError("'{}' is neither a file nor one of the built-in suites: {}", nameOrPath,
                         joined(names));
    }
    return readSuite(nameOrPath);
}

void saveSuite(const std::string& path, const Suite& suite) {
    writeAtomically(path, suiteToJson(suite, fs::path(path).parent_path().string()));
}

Suite shortFormOf(Suite suite) {
    constexpr double shortBudgetSeconds = 0.25;
    std::erase_if(suite.runs, [](const SuiteRun& run) { return !run.inShortForm; });
    for (SuiteRun& run : suite.runs) {
        if (!run.shortSizes.empty()) {
            run.setup.sizes = run.shortSizes;
        }
        run.setup.budgetSeconds = std::min(run.setup.budgetSeconds, shortBudgetSeconds);
    }
    suite.expectedSeconds = suite.shortSeconds;
    return suite;
}

std::string durationText(double seconds) {
    if (seconds <= 0) {
        return "";
    }
    return seconds < 100 ? fmt::format("about {:.0f} s on two cores", seconds)
                         : fmt::format("about {:.0f} min on two cores", seconds / 60);
}

} // namespace speedlab
