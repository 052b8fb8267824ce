#include "grading/mark_export.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/messages/json.h"
#include "io/files/files.h"
#include "report/charts/chart_model.h"
#include "results/results_file.h"

#include <QString>

namespace speedlab {
namespace {

constexpr const char* sheetHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1b2430; background: #fff; max-width: 66rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #d3d9e2; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #e8ecf1; text-align: left; vertical-align: top; }
th { color: #5d6877; font-weight: normal; }
td:not(:last-child) { white-space: nowrap; }
pre { background: #f4f6f9; padding: .6rem; overflow-x: auto; font-size: 14px; }
.message { white-space: pre-wrap; }
.ok { color: #17753f; } .bad { color: #b3261e; font-weight: bold; } .number { color: #8892a0; }
.marked { background: #fde3e0; }
.finding { display: block; color: #b3261e; white-space: pre-wrap; font-family: system-ui, sans-serif; padding-left: 3rem; }
</style>
)";

std::string escapedHtml(const std::string& text) {
    return withoutControls(QString::fromStdString(text)).toHtmlEscaped().toStdString();
}

std::string statusOf(const Mark& mark) {
    return toText(mark.status.value_or(Status::Cancelled));
}

std::string sourceHtml(const Mark& mark) {
    const std::map<int, std::string> marked = markedLines(mark);
    std::string html = "<pre>";
    int number = 0;
    for (const std::string& line : split(mark.source, '\n')) {
        const auto finding = marked.find(++number);
        html += fmt::format(R"(<span class="number">{:4} </span>)", number);
        html += finding == marked.end()
                    ? escapedHtml(line) + "\n"
                    : fmt::format(R"(<span class="marked">{}</span><span class="finding">{}</span>)",
                                  escapedHtml(line), escapedHtml(finding->second));
    }
    return html + "</pre>\n";
}

std::string submissionHtml(const Mark& mark, std::size_t number) {
    std::string html =
        fmt::format(R"(<h2 id="s{}">{}</h2><p class="message">{}{}{}</p>)", number, escapedHtml(mark.file),
                    statusOf(mark), mark.message.empty() ? "" : ": ", escapedHtml(mark.message));
    for (const Fault& fault : mark.findings) {
        html += fmt::format("<p>Line {}: {} {}</p>\n", fault.place.line, escapedHtml(fault.description),
                            escapedHtml(fault.remedy));
    }
    for (const std::string& note : mark.notes) {
        html += "<p>" + escapedHtml(note) + "</p>\n";
    }
    return html + (mark.source.empty() ? "" : sourceHtml(mark));
}

} // namespace

std::string marksToJson(const MarkSheet& sheet) {
    Json submissions = Json::array();
    for (const Mark& mark : sheet.marks) {
        Json findings = Json::array();
        for (const Fault& fault : mark.findings) {
            findings.push_back({{"kind", toText(fault.kind)},
                                {"file", fault.place.file == mark.sourceName ? mark.file : fault.place.file},
                                {"line", fault.place.line},
                                {"message", fault.description}});
        }
        submissions.push_back({{"file", mark.file},
                               {"status", statusOf(mark)},
                               {"message", mark.message},
                               {"rank", jsonOrNull(mark.rank)},
                               {"compute_s", jsonOrNull(mark.computeSeconds)},
                               {"speedup", jsonOrNull(mark.speedup)},
                               {"findings", findings},
                               {"notes", mark.notes}});
    }
    const Json json{{"format", "speedlab-marks"},
                    {"version", 1},
                    {"algorithm", sheet.algorithm},
                    {"variant", sheet.variant},
                    {"device", sheet.device},
                    {"device_name", sheet.deviceName},
                    {"precision", sheet.precision},
                    {"sizes", sheet.sizes},
                    {"seed", sheet.seed},
                    {"date", sheet.date},
                    {"stock_s", jsonOrNull(sheet.stockSeconds)},
                    {"confined", sheet.unconfinedBecause.empty()},
                    {"method", sheet.method()},
                    {"submissions", submissions}};
    return dumped(json, 2) + "\n";
}

std::string marksToCsv(const MarkSheet& sheet) {
    const auto figure = [](Figure value) { return value ? toText(*value) : ""; };
    std::string text =
        "file,status,message,rank,compute_s,speedup,notes,algorithm,variant,size,seed,confined\n";
    for (const Mark& mark : sheet.marks) {
        text += joined({csvText(mark.file), statusOf(mark), csvText(mark.message),
                        mark.rank ? std::to_string(*mark.rank) : "", figure(mark.computeSeconds),
                        figure(mark.speedup), csvText(joined(mark.notes, " | ")), csvText(sheet.algorithm),
                        csvText(sheet.variant), sheet.sizes.back(), std::to_string(sheet.seed),
                        sheet.unconfinedBecause.empty() ? "true" : "false"},
                       ",") +
                "\n";
    }
    return text;
}

std::string marksToHtml(const MarkSheet& sheet) {
    std::string html =
        sheetHead +
        fmt::format("<title>Marks: {0}</title></head><body>\n<h1>Marks: {0}</h1>\n<p>{1} Marked {2}.</p>\n",
                    escapedHtml(sheet.title), escapedHtml(sheet.method()), sheet.date);
    html += "<table><tr><th>Rank</th><th>File</th><th>Status</th><th>Time</th><th>Speedup</th><th>Remark</"
            "th></tr>\n";
    std::string details;
    for (std::size_t number = 0; number < sheet.marks.size(); ++number) {
        const Mark& mark = sheet.marks[number];
        html += fmt::format(
            R"(<tr><td>{}</td><td><a href="#s{}">{}</a></td><td class="{}">{}</td><td>{}</td><td>{}</td><td>{}</td></tr>)"
            "\n",
            mark.rank ? std::to_string(*mark.rank) : "", number, escapedHtml(mark.file),
            mark.rank ? "ok" : "bad", statusOf(mark),
            mark.computeSeconds ? formatSeconds(*mark.computeSeconds) : "",
            mark.speedup ? formatFigure(*mark.speedup) + "×" : "", escapedHtml(remarkOn(mark)));
        details += submissionHtml(mark, number);
    }
    return html + "</table>\n" + details + "</body></html>\n";
}

void requireMarksExtension(const std::string& path) {
    if (const std::string extension = extensionOf(path);
        extension != ".csv" && extension != ".json" && extension != ".html") {
        throw InputError("{}: the name of a mark sheet must end in .csv, .json or .html", path);
    }
}

void exportMarks(const std::string& path, const MarkSheet& sheet) {
    requireMarksExtension(path);
    const std::string extension = extensionOf(path);
    writeAtomically(path, extension == ".csv"    ? marksToCsv(sheet)
                          : extension == ".json" ? marksToJson(sheet)
                                                 : marksToHtml(sheet));
}

} // namespace speedlab
