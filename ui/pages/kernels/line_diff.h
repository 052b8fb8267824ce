#pragma once

#include <QStringList>

#include <vector>

namespace speedlab {

struct DiffLine {
    enum class Change { Kept, Removed, Added };

    Change change;
    QString text;
    /// In the newer text, counted from 1; 0 for a removed line.
    int number = 0;
};

/// The fewest removals and additions of lines that turn one text into the other. Indentation does not count,
/// so a block that moves into a loop is kept.
std::vector<DiffLine> diffLines(const QString& older, const QString& newer);

} // namespace speedlab
