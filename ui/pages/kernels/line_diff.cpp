#include "ui/pages/kernels/line_diff.h"

#include <QHash>

#include <algorithm>

namespace speedlab {
namespace {

/// Bounds the table. Later lines are still listed rightly, but with more changes than need be.
constexpr int mostLinesCompared = 2000;

QStringList linesOf(const QString& text) {
    QStringList lines = text.split('\n');
    if (lines.back().isEmpty()) {
        lines.pop_back();
    }
    return lines;
}

/// Equal numbers for lines that differ only in their indentation.
std::vector<int> numbered(const QStringList& lines, QHash<QString, int>& known) {
    std::vector<int> numbers;
    for (const QString& line : lines) {
        const int number = known.value(line.trimmed(), static_cast<int>(known.size()));
        known.insert(line.trimmed(), number);
        numbers.push_back(number);
    }
    return numbers;
}

} // namespace

std::vector<DiffLine> diffLines(const QString& older, const QString& newer) {
    const QStringList before = linesOf(older);
    const QStringList after = linesOf(newer);
    QHash<QString, int> known;
    const std::vector<int> a = numbered(before, known);
    const std::vector<int> b = numbered(after, known);
    const auto rows = static_cast<int>(a.size());
    const auto columns = static_cast<int>(b.size());

    // table[i][j] is the length of the longest common subsequence of a[i..] and b[j..], within the first
    // lines.
    const int height = std::min(rows, mostLinesCompared);
    const int width = std::min(columns, mostLinesCompared);
    std::vector table(height + 1, std::vector<int>(width + 1));
    for (int i = height - 1; i >= 0; --i) {
        for (int j = width - 1; j >= 0; --j) {
            table[i][j] = a[i] == b[j] ? table[i + 1][j + 1] + 1 : std::max(table[i + 1][j], table[i][j + 1]);
        }
    }
    const auto common = [&](int i, int j) { return table[std::min(i, height)][std::min(j, width)]; };

    std::vector<DiffLine> lines;
    for (int i = 0, j = 0; i < rows || j < columns;) {
        if (i < rows && j < columns && a[i] == b[j]) {
            lines.push_back({DiffLine::Change::Kept, after[j], j + 1});
            ++i;
            ++j;
        } else if (j == columns || (i < rows && common(i + 1, j) >= common(i, j + 1))) {
            lines.push_back({DiffLine::Change::Removed, before[i++]});
        } else {
            lines.push_back({DiffLine::Change::Added, after[j], j + 1});
            ++j;
        }
    }
    return lines;
}

} // namespace speedlab
