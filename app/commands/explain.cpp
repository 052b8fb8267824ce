#include "app/commands/commands.h"
#include "app/commands/session.h"
#include "app/console/console.h"
#include "app/console/table.h"
#include "core/base/text.h"
#include "explanation/explanation_json.h"
#include "explanation/explanation_plan.h"
#include "explanation/presentation.h"

#include <fmt/format.h>

#include <set>

namespace speedlab {
namespace {

/// What the options --against and --on add.
struct ExplanationExtras {
    std::string against;
    std::optional<Counts> againstCounts{};
    std::optional<Point> onDevice{};
};

std::string placeText(const SourceLine& place) {
    return place.line == 0 ? "somewhere" : fmt::format("{}:{}", console::printable(place.file), place.line);
}

std::string indentedLines(const std::string& text) {
    std::string lines;
    for (const std::string& line :
         split(text.ends_with('\n') ? text.substr(0, text.size() - 1) : text, '\n')) {
        lines += "  " + console::printable(line) + "\n";
    }
    return lines;
}

/// Of faults or of hints. A remedy is given once.
template <typename Remark>
std::string remarksText(const std::vector<Remark>& remarks) {
    std::string text;
    std::set<std::string> given;
    for (const Remark& remark : remarks) {
        text +=
            console::paragraph(placeText(remark.place) + ": " + console::printable(remark.description), 2);
        text += given.insert(remark.remedy).second ? console::paragraph(remark.remedy, 6) : "";
    }
    return text;
}

/// The line without its indentation, cut to fit beside its figures.
std::string excerptOf(const KernelSource& source, const SourceLine& place) {
    constexpr std::size_t longest = 60;
    const std::vector<std::string> lines = split(source.text, '\n');
    if (place.file != source.name || place.line < 1 || place.line > std::ssize(lines)) {
        return "in " + console::printable(place.file);
    }
    const std::string line = console::printable(trimmed(lines[place.line - 1]));
    return line.size() > longest ? line.substr(0, line.rfind(' ', longest - 4)) + " ..." : line;
}

std::string linesText(const KernelSource& source, const Counts& counts) {
    using Align = console::Table::Align;
    std::vector<console::Table::Column> columns{{"line", Align::Right}};
    for (const char* heading : lineHeadings) {
        columns.push_back({heading, Align::Right});
    }
    columns.push_back({"source"});
    console::Table table(columns);
    for (const auto& [place, figures] : figuresByLine(counts)) {
        std::vector<std::string> cells{std::to_string(place.line)};
        for (const LineFigure& figure : figures) {
            cells.push_back((figure.isPoor ? "! " : "") + figure.text);
        }
        cells.push_back(excerptOf(source, place));
        table.add(cells);
    }
    return table.text(2) + "\n" + console::paragraph(lineLegend, 2);
}

std::string totalsText(const std::string& label, const Counts& counts, const ExplanationExtras& extras) {
    using Align = console::Table::Align;
    const bool compares = extras.againstCounts.has_value();
    console::Table table({{"in all"}, {extras.against, Align::Right}, {label, Align::Right}, {""}});
    for (const Contrast& row : contrast(extras.againstCounts.value_or(counts), counts)) {
        table.add({row.measure, compares ? row.beforeText : "", row.afterText, row.change});
    }
    return table.text(2);
}

std::string mapText(const ErrorMap& whole) {
    const ErrorMap map = whole.within({24, 72});
    if (std::ranges::count(map.cells, ErrorMap::Cell::Right) == 0) {
        return console::paragraph(map.caption, 2);
    }
    std::string text = console::paragraph(map.caption + " Here x is wrong, and ? is not a number.", 2);
    for (std::size_t row = 0; row < map.shape.rows; ++row) {
        text += "    ";
        for (std::size_t column = 0; column < map.shape.columns; ++column) {
            const ErrorMap::Cell cell = map.at(row, column);
            text += cell == ErrorMap::Cell::Wrong        ? "x"
                    : cell == ErrorMap::Cell::NotANumber ? "?"
                    : cell == ErrorMap::Cell::Right      ? "."
                                                         : "";
        }
        text += "\n";
    }
    return text;
}

std::string deviceText(const Point& point) {
    const Result& result = point.result;
    std::string text = fmt::format("\nOn {}, {}\n", result.device, console::printable(deviceLabelOf(result)));
    for (const KernelResources& kernel : point.kernels) {
        text += console::paragraph(console::printable(toText(kernel)), 2);
    }
    return text + (result.isOk() ? "" : indentedLines(toText(result.status) + ": " + result.message));
}

std::string parametersText(const Values& parameters) {
    std::string text;
    for (const auto& [name, value] : parameters) {
        text += fmt::format(", {}={}", name, toText(value));
    }
    return text;
}

std::string explanationText(const Explanation& explanation, const ExplanationExtras& extras) {
    const std::string name = console::printable(explanation.source.name);
    std::string text;
    if (!explanation.faults.empty()) {
        text = fmt::format("Oclgrind's findings in {}\n{}", name, remarksText(explanation.faults));
    } else if (explanation.obstacle.empty()) {
        text = fmt::format("Oclgrind found no fault in {} at size {}.\n", name, toText(explanation.size));
    }
    if (!explanation.wrongAnswer.empty()) {
        text += "\n" + console::paragraph("The answer is " + explanation.wrongAnswer);
        text += explanation.errorMap ? mapText(*explanation.errorMap) : "";
    }
    if (const std::optional<Counts>& counts = explanation.counts) {
        text += fmt::format("\nOne execution at size {}{}\n{}\n{}", toText(counts->size),
                            parametersText(explanation.parameters), linesText(explanation.source, *counts),
                            totalsText(name, *counts, extras));
        text += counts->hints.empty() ? "" : "\nWhat would be slow on a GPU\n" + remarksText(counts->hints);
    }
    text += extras.onDevice ? deviceText(*extras.onDevice) : "";
    if (!explanation.output.empty()) {
        text += fmt::format("\nIt printed, at size {}\n{}", toText(explanation.size),
                            indentedLines(explanation.output));
    }
    return text;
}

Json explanationJson(const Job& job, const Explanation& explanation, const ExplanationExtras& extras) {
    Json json{{"algorithm", job.task.algorithm},
              {"variant", job.variant},
              {"precision", toText(job.task.precision)}};
    json.update(toJson(explanation));
    if (extras.againstCounts) {
        json["against"] = {{"variant", extras.against}, {"totals", totalsJson(*extras.againstCounts)}};
    }
    if (extras.onDevice) {
        const Result& result = extras.onDevice->result;
        json["device"] = {{"id", result.device},
                          {"name", result.deviceName},
                          {"status", toText(result.status)},
                          {"kernels", toJson(extras.onDevice->kernels)}};
    }
    return json;
}

} // namespace

ExitCode commands::explain(Setup setup, const ExplainOptions& options, OutputFormat format) {
    Session session;
    Session::load(setup);
    const ExplanationPlan plan = makeExplanationPlan(setup, options.variant, session.inventory());
    // Both are made first, so that a wrong call is refused at once.
    std::optional<ExplanationPlan> against;
    std::optional<Plan> onDevice;
    if (!options.against.empty()) {
        against = makeContrastPlan(plan, options.against, session.inventory());
    }
    if (!options.device.empty()) {
        setup.on = {options.device + "/" + plan.job.variant};
        setup.sizes = toText(plan.races->size);
        setup.timing = Timing::Once;
        setup.guarded = true;
        onDevice = makePlan(setup, session.inventory());
        onDevice->awkwardCases.clear();
    }

    Explanation explanation = session.explain(plan);
    ExplanationExtras extras{.against = options.against};
    if (against && explanation.counts) {
        const Explanation other = session.explain(*against);
        extras.againstCounts = other.counts;
        for (const std::string& note : other.notes) {
            explanation.notes.push_back(options.against + ": " + note);
        }
    }
    if (onDevice && explanation.obstacle.empty()) {
        const QObject listener;
        QObject::connect(&session.runner(), &Runner::pointFinished, &listener,
                         [&extras](int /*ticket*/, const Point& point) { extras.onDevice = point; });
        session.run(*onDevice, [](const std::vector<Result>&) {});
    }

    console::print(format == OutputFormat::Json
                       ? dumped(explanationJson(plan.job, explanation, extras), 2) + "\n"
                       : explanationText(explanation, extras));
    for (const std::string& note : explanation.notes) {
        console::tell(note);
    }
    if (!explanation.obstacle.empty()) {
        console::tell(explanation.obstacle);
    }
    return explanation.hasCertainFault() || !explanation.obstacle.empty() ? Failure : Success;
}

} // namespace speedlab
