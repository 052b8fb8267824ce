#include "execution/simulator.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "helper/helper.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <algorithm>
#include <cstdlib>
#include <future>
#include <set>

namespace speedlab {
namespace {

/// A helper that is told to stop is killed 0.4 s later.
constexpr double simulationSeconds = 9.5;
constexpr std::size_t mostFindings = 4;

/// "line 7 and line 10 of race.cl"
std::string placesIn(const QString& report) {
    static const QRegularExpression place(R"(At line (\d+) (?:\(column \d+\) )?of (.*):\n)");
    std::map<std::string, std::set<int>> linesByFile;
    for (const QRegularExpressionMatch& match : place.globalMatch(report)) {
        linesByFile[match.captured(2).toStdString()].insert(match.captured(1).toInt());
    }
    std::vector<std::string> places;
    for (const auto& [file, lines] : linesByFile) {
        for (const int line : lines) {
            places.push_back(fmt::format("line {}{}", line, line == *lines.rbegin() ? " of " + file : ""));
        }
    }
    return places.empty() ? "an unknown line" : joined(places, " and ");
}

/// Empty for a report that is not of a fault.
std::string findingOf(const QString& report) {
    const QString headline = report.section('\n', 0, 0);
    const char* memory = headline.contains("local memory")     ? "local memory"
                         : headline.contains("private memory") ? "a private array"
                                                               : "global memory";
    if (headline.contains("data race")) {
        return fmt::format("a data race in {} at {}: {}", memory, placesIn(report),
                           headline.contains("local memory")
                               ? "a barrier is probably missing"
                               : "two work-items use one element, and at least one of them writes it");
    }
    if (headline.startsWith("Invalid read") || headline.startsWith("Invalid write")) {
        return fmt::format("a {} out of bounds in {} at {}",
                           headline.startsWith("Invalid read") ? "read" : "write", memory, placesIn(report));
    }
    if (headline.contains("divergence")) {
        return "barrier divergence at " + placesIn(report) +
               ": every work-item of a work-group must reach a barrier";
    }
    return {};
}

Result runForAWhile(Helper& helper, const Job& job, const std::atomic<bool>& stop) {
    std::atomic<bool> enough = false;
    std::future<Point> point = std::async(std::launch::async, [&] {
        return helper.run(job, 2 * simulationSeconds, enough, [](const std::string&) {});
    });
    for (const Stopwatch running;
         point.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready;) {
        enough = stop || running.seconds() > simulationSeconds;
    }
    return point.get().result;
}

} // namespace

std::string oclgrindDriver() {
    std::vector<std::filesystem::path> candidates;
    if (const char* named = std::getenv("SPEEDLAB_OCLGRIND"); named != nullptr && *named != '\0') {
        candidates = {named};
    } else {
        for (const char* folder :
             {"/usr/lib/oclgrind", "/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/local/lib"}) {
            candidates.push_back(std::filesystem::path(folder) / "liboclgrind-rt-icd.so");
        }
    }
    const auto found = std::ranges::find_if(candidates, [](const std::filesystem::path& library) {
        std::error_code absent;
        return std::filesystem::is_regular_file(library, absent);
    });
    return found == candidates.end() ? "" : found->string();
}

std::vector<std::string> findingsIn(std::string_view log) {
    // A report starts with a line that is not indented.
    static const QRegularExpression start("^(?=\\S)", QRegularExpression::MultilineOption);
    std::vector<std::string> findings;
    for (const QString& report : QString::fromStdString(std::string(log)).split(start)) {
        const std::string finding = findingOf(report);
        if (!finding.empty() && findings.size() < mostFindings &&
            std::ranges::count(findings, finding) == 0) {
            findings.push_back(finding);
        }
    }
    return findings;
}

Simulation simulate(Job job, const std::atomic<bool>& stop) {
    const std::string driver = oclgrindDriver();
    if (driver.empty()) {
        return {{}, "Oclgrind is not installed"};
    }
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        return {{}, "no temporary folder could be made for Oclgrind's log"};
    }
    // Guard bands would hide a stray access from it.
    job.guarded = false;
    Result result;
    try {
        Helper helper("opencl", {driver, "0", "0", "0"},
                      {{"OCLGRIND_DATA_RACES", "1"},
                       {"OCLGRIND_MAX_ERRORS", "1000"},
                       {"OCLGRIND_LOCAL_MEM_SIZE", std::to_string(4 << 20)},
                       {"OCLGRIND_LOG", folder.filePath("log").toStdString()}});
        result = runForAWhile(helper, job, stop);
    } catch (const Error& error) {
        result.message = error.what();
    }
    QFile log(folder.filePath("log"));
    Simulation simulation{findingsIn(log.open(QFile::ReadOnly) ? log.read(1 << 20).toStdString() : ""), ""};
    if (simulation.findings.empty() && !result.computeSeconds) {
        simulation.obstacle = result.status == Status::Cancelled
                                  ? "Oclgrind found none in 10 s, but did not finish"
                                  : "Oclgrind could not run it: " + split(result.message, '\n').front();
    }
    return simulation;
}

} // namespace speedlab
