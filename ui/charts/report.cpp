#include "core/base/text.h"
#include "io/files/files.h"
#include "report/charts/chart_model.h"
#include "report/charts/chart_of_profile.h"
#include "report/charts/finding.h"
#include "report/profile_tables.h"
#include "ui/charts/chart_export.h"
#include "ui/charts/result_table.h"

namespace speedlab {
namespace {

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1b2430; background: #fff; max-width: 66rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #d3d9e2; }
img { width: 100%; break-inside: avoid; }
.more { display: grid; grid-template-columns: repeat(auto-fill, minmax(24rem, 1fr)); gap: 1rem; }
.finding { background: #dcebf9; border-radius: 8px; padding: .6rem 1rem; }
.notes { white-space: pre-line; }
table { border-collapse: collapse; width: 100%; margin-top: 1rem; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #e8ecf1; text-align: right; }
th { color: #5d6877; font-weight: normal; }
caption { color: #5d6877; }
caption, tr > :first-child { text-align: left; }
.fault { color: #fff; background: #b3261e; font-weight: bold; }
</style>
)";

QString element(const char* tag, const QString& text, const char* style = "") {
    const QString attribute = *style == '\0' ? QString() : QString(" class=\"%1\"").arg(style);
    return QString("<%1%2>%3</%1>").arg(tag, attribute, withoutControls(text).toHtmlEscaped());
}

QString element(const char* tag, const std::string& text, const char* style = "") {
    return element(tag, QString::fromStdString(text), style);
}

QString chartOf(const ReportSection& section, ChartKind kind, QSize size) {
    ChartOptions options = section.options;
    options.title = kind == options.kind ? options.title : "";
    options.kind = kind;
    options.width = size.width();
    options.height = size.height();
    const ChartModel chart = makeChart(section.results, options);
    if (kind != section.options.kind &&
        (!chart.absence.isEmpty() || (kind == ChartKind::Roofline && chart.guides.empty()))) {
        return {};
    }
    return QString("<img alt=\"%1\" src=\"data:image/svg+xml;base64,%2\">\n")
        .arg(chart.title.toHtmlEscaped(), chartAsSvg(section.results, options).toBase64());
}

TextTable pointsOf(const ReportSection& section) {
    ResultTable model;
    model.setResults(section.results, section.options.seriesNames);
    TextTable table{"Every point", {}, std::vector<std::vector<std::string>>(section.results.size())};
    for (int column = 0; column < model.columnCount(); ++column) {
        if (!model.needsColumn(column)) {
            continue;
        }
        table.headings.push_back(
            model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().toStdString());
        for (int row = 0; row < model.rowCount(); ++row) {
            table.rows[static_cast<std::size_t>(row)].push_back(
                model.index(row, column).data().toString().toStdString());
        }
    }
    return table;
}

QString tableOf(const TextTable& table) {
    QString html = "<table>" + element("caption", table.caption) + '\n';
    const auto addRow = [&html](const char* tag, const std::vector<std::string>& cells) {
        html += "<tr>";
        for (const std::string& cell : cells) {
            html += element(tag, cell, cell.starts_with("✕") ? "fault" : "");
        }
        html += "</tr>\n";
    };
    addRow("th", table.headings);
    for (const std::vector<std::string>& row : table.rows) {
        addRow("td", row);
    }
    return html + "</table>\n";
}

QString sectionOf(const ReportSection& section) {
    QString html = element("h2", makeChart(section.results, section.options).title) + '\n';
    if (!section.notes.empty()) {
        html += element("p", section.notes, "notes");
    }
    html += chartOf(section, section.options.kind, {1100, 620});
    if (const QString finding = findingOf(section.results, section.options); !finding.isEmpty()) {
        html += element("p", finding, "finding");
    }
    if (section.options.published) {
        html += tableOf(publishedBeside(*section.options.published, section.results));
    }
    if (isProfile(section.results)) {
        const std::optional<ProfileChart> chart = profileChartFor(section.results, section.options.kind);
        return !chart || chart == ProfileChart::Arithmetic
                   ? html
                   : html + tableOf(curveTable(*chart, section.results));
    }
    html += "<div class=\"more\">\n";
    for (const auto& [kind, name] : chartKinds.rows) {
        if (kind != section.options.kind) {
            html += chartOf(section, kind, {900, 720});
        }
    }
    return html + "</div>\n" + tableOf(pointsOf(section));
}

QString machineOf(const Origin& origin) {
    const Machine& machine = origin.machine;
    QString html = element("h3", machine.label) +
                   element("p", joined({machine.cpu, formatBytes(static_cast<double>(machine.memoryBytes)),
                                        machine.system, machine.date},
                                       " · ")) +
                   "<ul>";
    for (const Device& device : inListOrder(origin.devices)) {
        html += element("li", device.id + ": " + device.label +
                                  (device.driver.empty() ? "" : ", with " + device.driver));
    }
    return html + "</ul>\n";
}

} // namespace

void exportReport(const std::string& path, const std::string& title, const std::vector<Origin>& origins,
                  const std::vector<ReportSection>& sections, const std::vector<TextTable>& summaries) {
    const std::string heading = title.empty() ? "Speedlab report" : title;
    QString html = head + element("title", heading) + "</head><body>\n" + element("h1", heading) +
                   "<p>Every answer was checked. A time is the median of its samples, with the data already "
                   "on the device; whiskers span the quartiles.</p>\n";
    for (const TextTable& summary : summaries) {
        html += tableOf(summary);
    }
    for (const ReportSection& section : sections) {
        html += section.results.empty() ? "" : sectionOf(section);
    }
    html += "<h2>Machines</h2>\n";
    for (const Origin& origin : origins) {
        html += machineOf(origin);
    }
    writeAtomically(path, (html + "</body></html>\n").toStdString());
}

} // namespace speedlab
