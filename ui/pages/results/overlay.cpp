#include "ui/pages/results/overlay.h"

#include "io/results_file.h"
#include "report/comparison.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

bool repeatsPoints(const std::vector<ResultSet>& sets) {
    std::map<std::string, const ResultSet*> owners;
    return std::ranges::any_of(sets, [&owners](const ResultSet& set) {
        return std::ranges::any_of(set.results, [&](const Result& row) {
            return owners
                       .try_emplace(seriesKeyOf(row) + row.algorithm + row.precision + caseNameOf(row), &set)
                       .first->second != &set;
        });
    });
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
    std::vector<ResultSet> sets;
    QStringList titles;
    for (const History::Entry& entry : entries) {
        try {
            sets.push_back(loadResults(entry.path.toStdString()));
            titles << entry.title;
        } catch (const std::exception& error) {
            overlay.problems << QString::fromUtf8(error.what());
        }
    }
    if (repeatsPoints(sets)) {
        const bool titlesDiffer = titles.removeDuplicates() == 0;
        for (std::size_t index = 0; index < sets.size(); ++index) {
            setApart(sets[index], titlesDiffer ? titles[static_cast<qsizetype>(index)].toStdString()
                                               : fmt::format("Run {}", index + 1));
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
