#include "report/wording.h"

#include "core/base/text.h"
#include "explanation/explanation.h"
#include "problem/catalogue.h"
#include "report/comparison.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

bool mostlyMovesData(const Result& row) {
    const Algorithm* algorithm = findAlgorithm(row.algorithm);
    return algorithm == nullptr ? !(row.gflops > 0) : algorithm->rate == Algorithm::Rate::Bytes;
}

} // namespace

QString shortened(const std::string& textWithDeviceNames) {
    static const QRegularExpression poclPrefix(R"(\b(pthread|basic|cpu)-([a-z0-9_.]+-)*(?=[A-Z1-9]))");
    static const QRegularExpression trimmings(
        R"(\((R|TM|tm)\)|( CPU)? @ [\d.]+ ?GHz|( \d+-Core)? Processor| \(LLVM [^)]*\))");
    return QString::fromStdString(textWithDeviceNames).replace(poclPrefix, "PoCL ").remove(trimmings);
}

std::map<std::string, QString> seriesLabels(const std::vector<Result>& results,
                                            const std::map<std::string, std::string>& ownNames) {
    const std::vector<SeriesName> names = seriesOf(results);
    std::map<QString, int> uses;
    for (const SeriesName& name : names) {
        ++uses[shortened(name.label)];
    }
    std::map<std::string, QString> labels;
    for (const auto& [key, label] : names) {
        labels[key] = ownNames.contains(key)        ? QString::fromStdString(ownNames.at(key))
                      : uses[shortened(label)] == 1 ? shortened(label)
                                                    : QString::fromStdString(label);
    }
    return labels;
}

QString algorithmTitle(const std::string& id) {
    const Algorithm* algorithm = findAlgorithm(id);
    return QString::fromStdString(algorithm == nullptr ? id : algorithm->title);
}

bool isRatedInBytes(const std::vector<Result>& results) {
    return std::ranges::all_of(results, mostlyMovesData);
}

std::string rateTextOf(const Result& row) {
    const bool inBytes = mostlyMovesData(row);
    const Figure rate = inBytes ? row.gbytesPerSecond : row.gflops;
    return rate ? formatRate(*rate, inBytes ? "B/s" : "FLOP/s") : "";
}

bool hasFailed(const Result& row) {
    return !row.isOk() && row.status != Status::Skipped && row.status != Status::Cancelled;
}

std::string answerFigureOf(const Result& row, const std::string& name) {
    const Value& value = row.values.at(name);
    const double* real = std::get_if<double>(&value);
    if (real == nullptr) {
        return toText(value);
    }
    // These tell how a run went, and are no part of its answer.
    if (name == "residual" || name == "mops" || name == countedIntensityKey) {
        return formatFigure(*real);
    }
    return fmt::format("{:.{}g}", *real, row.precision == "f64" ? 15 : 7);
}

QString describePoint(const Result& row) {
    std::vector<std::string> lines{
        fmt::format("{} at {}, {}", row.algorithm, caseNameOf(row), row.precision)};
    if (!row.isOk()) {
        lines.push_back(toText(row.status) + ": " + row.message);
    }
    for (const std::string& warning : row.warnings) {
        lines.push_back("Warning: " + warning);
    }
    const auto add = [&lines](Figure figure, const char* pattern, std::string (*format)(double)) {
        if (figure) {
            lines.push_back(fmt::format(fmt::runtime(pattern), format(*figure)));
        }
    };
    add(row.computeSeconds, "Compute: {}", formatSeconds);
    if (row.sampleSeconds.size() > 1 && row.computeQ1Seconds && row.computeQ3Seconds) {
        lines.push_back(fmt::format("Middle half of {} samples: {} to {}", row.sampleSeconds.size(),
                                    formatSeconds(*row.computeQ1Seconds),
                                    formatSeconds(*row.computeQ3Seconds)));
    }
    add(row.totalSeconds, "With transfers: {}", formatSeconds);
    add(row.buildSeconds, "Build, once: {}", formatSeconds);
    add(row.setupSeconds, "Set-up, once: {}", formatSeconds);
    add(row.speedup, "Speedup: {}×", formatFigure);
    add(row.speedupTotal, "Speedup with transfers: {}×", formatFigure);
    add(row.speedupEstimated, "Estimated speedup, not measured: {}×", formatFigure);
    for (const auto& [rate, unit] : {std::pair{row.gflops, "FLOP/s"}, {row.gbytesPerSecond, "B/s"}}) {
        if (rate > 0) {
            lines.push_back(formatRate(*rate, unit));
        }
    }
    if (row.error && row.tolerance) {
        lines.push_back(fmt::format("Error: {:.3g}, of {:.3g} allowed", *row.error, *row.tolerance));
    }
    for (const auto& [name, value] : row.values) {
        lines.push_back(name + " = " + answerFigureOf(row, name));
    }
    std::vector<std::string> settings;
    for (const auto& [name, value] : row.parameters) {
        settings.push_back(name + "=" + toText(value).substr(0, 40));
    }
    if (!settings.empty()) {
        lines.push_back(joined(settings));
    }
    if (row.fitsCache == true) {
        lines.emplace_back("The data fits in the device's cache");
    }
    return QString::fromStdString(joined(lines, "\n"));
}

std::vector<std::string> distinct(const std::vector<Result>& results, std::string Result::* field) {
    std::vector<std::string> values;
    for (const Result& row : results) {
        if (std::ranges::count(values, row.*field) == 0) {
            values.push_back(row.*field);
        }
    }
    return values;
}

} // namespace speedlab
