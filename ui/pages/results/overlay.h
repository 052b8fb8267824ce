#pragma once

#include "core/result.h"
#include "ui/controllers/history.h"

/// Saved runs, read and laid over one another. Any thread may call these.
namespace speedlab {

struct SavedRun {
    History::Entry entry;
    ResultSet set;
};

struct Overlay {
    /// Those that could be read, as they were saved.
    std::vector<SavedRun> runs;
    ResultSet set;
    /// Where inputs or parameters differ.
    QStringList warnings;
    /// A line for each file that could not be read.
    QStringList problems;
};

/// Machines keep their names. Runs of one machine that measure the same are named by their titles or dates.
Overlay overlayOf(const std::vector<History::Entry>& entries);

/// The id of the entry with this title and these results; empty if there is none.
QString findCopy(const std::vector<History::Entry>& entries, const QString& title, const ResultSet& set);

} // namespace speedlab
