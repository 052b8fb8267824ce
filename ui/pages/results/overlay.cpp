#include "ui/pages/results/overlay.h"

#include "report/comparison.h"
#include "results/results_file.h"

#include <algorithm>
#include <set>

namespace speedlab {
namespace {

/// Whether one label would stand for two machines, or for two measurements of a point.
bool clash(const ResultSet& one, const ResultSet& other) {
    for (const Origin& origin : one.origins) {
        if (std::ranges::any_of(other.origins, [&origin](const Origin& next) {
                return next.machine.label == origin.machine.label && next.machine.cpu != origin.machine.cpu;
            })) {
            return true;
        }
    }
    const auto keyOf = [](const Result& row) {
        return seriesKeyOf(row) + row.algorithm + row.precision + caseNameOf(row);
    };
    std::set<std::string> points;
    std::ranges::transform(one.results, std::inserter(points, points.end()), keyOf);
    return std::ranges::any_of(other.results, [&](const Result& row) { return points.contains(keyOf(row)); });
}

/// Its title; or else its date, which does not change with the selection as a number would.
std::string nameAmong(const SavedRun& run, const std::vector<SavedRun>& runs) {
    const auto isUnique = [&](const auto& nameOf) {
        return std::ranges::count(runs, nameOf(run), nameOf) == 1;
    };
    if (isUnique([](const SavedRun& one) { return one.entry.title; })) {
        return run.entry.title.toStdString();
    }
    for (const char* format : {"d MMM HH:mm", "d MMM HH:mm:ss"}) {
        const auto dateOf = [format](const SavedRun& one) { return one.entry.date.toString(format); };
        if (isUnique(dateOf)) {
            return dateOf(run).toStdString();
        }
    }
    return run.entry.id.toStdString();
}

/// Makes the run a machine of its own.
void setApart(ResultSet& set, const std::string& name) {
    const auto rename = [&name, alone = set.origins.size() == 1](std::string& machine) {
        machine = alone ? name : machine + ", " + name;
    };
    for (Origin& origin : set.origins) {
        rename(origin.machine.label);
    }
    for (Result& row : set.results) {
        rename(row.machine);
    }
}

} // namespace

Overlay overlayOf(const std::vector<History::Entry>& entries) {
    Overlay overlay;
    for (const History::Entry& entry : entries) {
        try {
            overlay.runs.push_back({entry, loadResults(entry.path.toStdString())});
        } catch (const std::exception& error) {
            overlay.problems << QString::fromUtf8(error.what());
        }
    }
    std::vector<ResultSet> sets;
    sets.reserve(overlay.runs.size());
    for (const SavedRun& run : overlay.runs) {
        sets.push_back(run.set);
        if (std::ranges::any_of(overlay.runs, [&run](const SavedRun& other) {
                return &other != &run && clash(run.set, other.set);
            })) {
            setApart(sets.back(), nameAmong(run, overlay.runs));
        }
    }
    std::vector<std::string> warnings;
    overlay.set = mergeResults(sets, warnings);
    for (const std::string& warning : sets.size() > 1 ? warnings : std::vector<std::string>()) {
        overlay.warnings << QString::fromStdString(warning);
    }
    return overlay;
}

QString findCopy(const std::vector<History::Entry>& entries, const QString& title, const ResultSet& set) {
    const auto copy = std::ranges::find_if(entries, [&](const History::Entry& entry) {
        return entry.title == title && overlayOf({entry}).set.results == set.results;
    });
    return copy == entries.end() ? QString() : copy->id;
}

} // namespace speedlab
