#include "report/charts/finding.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "report/charts/result_grid.h"
#include "report/comparison.h"
#include "report/contest.h"
#include "report/limit.h"
#include "report/profile_tables.h"
#include "report/sweep_sentence.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace speedlab {
namespace {

/// The shown series that took part in a case, whether or not they finished it.
std::vector<Contest::Entrant> entrantsOf(const ResultGrid& grid, std::size_t column) {
    std::vector<Contest::Entrant> entrants;
    for (const ResultGrid::Line& line : grid.lines) {
        if (const Result* row = line.cells[column];
            row != nullptr && row->status != Status::Cancelled && !line.series.isHidden) {
            entrants.push_back({row, line.series.label.toStdString()});
        }
    }
    return entrants;
}

/// The last with rivals that all series have reached, as far as there is one.
std::size_t decidingColumn(const ResultGrid& grid, const std::vector<Contest>& contests) {
    const auto merit = [&](std::size_t column) {
        return std::pair(std::min<std::size_t>(contests[column].ranking().size(), 2),
                         entrantsOf(grid, column).size());
    };
    std::size_t best = 0;
    for (std::size_t column = 1; column < contests.size(); ++column) {
        best = merit(column) >= merit(best) ? column : best;
    }
    return best;
}

std::string caseFinding(const ResultGrid& grid, std::size_t column, const Contest& contest) {
    if (contest.ranking().empty()) {
        return {};
    }
    const auto& [leader, label] = contest.ranking().front();
    const auto line = std::ranges::find(grid.lines, leader,
                                        [column](const ResultGrid::Line& one) { return one.cells[column]; });
    // After the algorithm's name, if it has that, a label may have the parameters that make the case.
    const QString& name = grid.columns[column].label;
    const bool isAmongOthers = name.startsWith(QString::fromStdString(leader->algorithm + "\n"));
    const QString settings = name.section('\n', isAmongOthers ? 2 : 1).replace('\n', ", ");
    const std::string where = (leader->input.empty() ? "At size " : "On ") + caseNameOf(*leader) +
                              (isAmongOthers ? " of " + leader->algorithm : "") +
                              (settings.isEmpty() ? "" : ", " + settings.toStdString());
    const std::string limit = limitOf(*leader, line->cells);
    if (limit.empty()) {
        return contest.sentence(where);
    }
    return contest.hasRivals()
               ? fmt::format("{} {} {}.", contest.sentence(where), contest.isSettled() ? "It" : label, limit)
               : fmt::format("{}, {} {}.", where, label, limit);
}

/// No one case stands for the others, so each counts once.
std::string tallyOf(const std::vector<Contest>& contests, bool withTransfers) {
    std::map<std::string, int> wins;
    std::set<std::string> algorithms;
    int count = 0;
    int open = 0;
    for (const Contest& contest : contests) {
        if (contest.hasRivals()) {
            ++count;
            ++(contest.isSettled() ? wins[contest.ranking().front().label] : open);
            algorithms.insert(contest.ranking().front().row->algorithm);
        }
    }
    std::vector<std::pair<std::string, int>> winners(wins.begin(), wins.end());
    sortDescendingBy(winners, [](const auto& winner) { return winner.second; });
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> parts;
    int others = 0;
    for (const auto& [label, won] : winners) {
        if (parts.size() < mostNamed) {
            parts.push_back(fmt::format("{}{} in {}", label, parts.empty() ? " is fastest" : "", won));
        } else {
            others += won;
        }
    }
    if (others > 0) {
        parts.push_back(fmt::format("others in {}", others));
    }
    const std::string rest = open == 0 ? ""
                                       : fmt::format("{}{} {} too close to call", parts.empty() ? "" : "; ",
                                                     open, open == 1 ? "is" : "are");
    return fmt::format("Of {} cases compared{}{}, {}{}.", count,
                       algorithms.size() > 1 ? fmt::format(" in {} algorithms", algorithms.size()) : "",
                       withTransfers ? ", with transfers" : "", joined(parts), rest);
}

std::string errorFinding(const ResultGrid& grid) {
    int right = 0;
    int wrong = 0;
    double share = 0;
    std::string nearest;
    for (std::size_t column = 0; column < grid.columns.size(); ++column) {
        for (const auto& [row, label] : entrantsOf(grid, column)) {
            right += row->isOk() ? 1 : 0;
            wrong += row->status == Status::Wrong || row->status == Status::NotConverged ? 1 : 0;
            const double own =
                row->isOk() && row->tolerance > 0 ? row->error.value_or(0) / *row->tolerance : 0;
            // Series that add in the same order have the same error, and then none is named.
            if (own > 0 && own >= share) {
                nearest = own > share ? ", for " + label + " " + grid.whereOf(column).toStdString() : "";
                share = own;
            }
        }
    }
    if (right + wrong == 0) {
        return {};
    }
    return fmt::format("{} of {} answers passed the check.", right, right + wrong) +
           (share > 0 ? fmt::format(" Their errors reach {}% of what is allowed{}.",
                                    formatFigure(100 * share), nearest)
                      : "");
}

std::vector<Result> shownRowsOf(const ResultGrid& grid) {
    std::vector<Result> rows;
    for (std::size_t column = 0; column < grid.columns.size(); ++column) {
        for (const Contest::Entrant& entrant : entrantsOf(grid, column)) {
            rows.push_back(*entrant.row);
        }
    }
    return rows;
}

std::string speedFinding(const ResultGrid& grid, const ChartOptions& options) {
    const bool withTransfers = options.kind == ChartKind::SpeedupTotal || options.kind == ChartKind::Phases;
    std::vector<Contest> contests;
    contests.reserve(grid.columns.size());
    for (std::size_t column = 0; column < grid.columns.size(); ++column) {
        contests.emplace_back(entrantsOf(grid, column), withTransfers);
    }
    const bool showsOneCase = options.kind == ChartKind::Phases || options.kind == ChartKind::Convergence;
    if (!showsOneCase && !withTransfers && !grid.sweptName.isEmpty()) {
        if (std::string sentence = sweepSentence(shownRowsOf(grid), options.seriesNames); !sentence.empty()) {
            return sentence;
        }
    }
    if (!showsOneCase && !grid.isSweep() && contests.size() > 1) {
        const auto compared = std::ranges::count_if(contests, &Contest::hasRivals);
        if (compared != 1) {
            return compared == 0 ? "" : tallyOf(contests, withTransfers);
        }
    }
    const std::size_t column = showsOneCase ? grid.focusColumn(options) : decidingColumn(grid, contests);
    return caseFinding(grid, column, contests[column]);
}

} // namespace

QString findingOf(const std::vector<Result>& results, const ChartOptions& options) {
    if (results.empty()) {
        return {};
    }
    if (isProfile(results)) {
        return QString::fromStdString(cachesSentence(results));
    }
    const ResultGrid grid(results, options);
    return QString::fromStdString(options.kind == ChartKind::Error ? errorFinding(grid)
                                                                   : speedFinding(grid, options));
}

} // namespace speedlab
