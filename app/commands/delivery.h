#pragma once

#include "core/job.h"
#include "planning/setup_files.h"
#include "results/results_file.h"
#include "ui/charts/chart_export.h"

#include <functional>

/// Where results go: to standard output, to files, and into the exit code.
namespace speedlab {

enum class OutputFormat { Table, Json, Csv };

/// As docs/command-line.md defines them.
enum ExitCode : int { Success = 0, Failure = 1, WrongCall = 2 };

/// Success if every point is ok or skipped, and one at least is ok.
ExitCode exitCodeOf(const std::vector<Result>& results);

/// The options that `run`, `suite` and `show` share.
struct Presentation {
    OutputFormat format = OutputFormat::Table;
    CsvStyle csvStyle = CsvStyle::Plain;
    std::vector<std::string> exports;
    /// These three as typed; empty for the default.
    std::string chart;
    std::string chartSize;
    std::string title;
};

/// Throws InputError.
ChartOptions chartOptionsOf(const Presentation& presentation);

/// Whether an export of that name is a chart or a report. Throws an InputError for an unknown extension.
bool isDrawn(const std::string& path);

/// One at least, also for no results.
std::vector<ReportSection> sectionsByAlgorithm(const std::vector<Result>& results,
                                               const ChartOptions& options);

/// Whether the chart needs the devices' measured peaks.
bool needsPeaks(const Presentation& presentation);

/// Throws an InputError for what could not be exported, so that a long run is not wasted.
void requireExportable(const Presentation& presentation);

/// The files that the exports become. Where there are several algorithms, each has a numbered chart.
std::vector<std::string> exportedFiles(const Presentation& presentation,
                                       const std::vector<std::string>& algorithms);

/// Rewrites the .json and .csv exports, so that not even a crash loses a finished point. Failures wait for
/// the final delivery, which reports them.
void checkpoint(const Presentation& presentation, const ResultSet& set);

/// Writes all that was asked for. A failure is told and remembered, and costs nothing else.
class Delivery {
public:
    /// Prints `table` or the set, by the format.
    void print(const Presentation& presentation, const ResultSet& set, const std::string& table);
    /// Several sections go to numbered chart files. Drawing needs the Session to have ended.
    void exportAll(const Presentation& presentation, const ResultSet& set,
                   const std::vector<ReportSection>& sections, const std::vector<TextTable>& summaries = {});
    void saveAnswers(const std::vector<Output>& outputs, const std::vector<Answer>& answers);
    /// Tells why an input was unusable, if there is a reason.
    void refuse(const std::string& reason);

    /// The gravest of the failures, an interruption, and what the results themselves give.
    ExitCode finish(const std::vector<Result>& results);

private:
    void fail(ExitCode code, const std::string& message);
    void attempt(const std::function<void()>& action);

    ExitCode worst_ = Success;
};

/// Throws an InputError unless the algorithm has these answers, and the files can be written.
void requireSavable(const std::vector<Output>& outputs, const std::string& algorithmId);

} // namespace speedlab
