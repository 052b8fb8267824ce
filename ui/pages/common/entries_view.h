#pragma once

#include "core/job.h"

#include <QWidget>

namespace speedlab {

/// A few rows of a sparse input with a square for each entry, since the picture of the whole blurs a band
/// into a line. It hides where there is nothing of the kind.
class EntriesView : public QWidget {
public:
    EntriesView();

    /// It may be null.
    void setTask(const Task* task);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// The columns of each row's entries.
    std::vector<std::vector<int>> rows_;
    /// One of the fullest, which is marked.
    std::size_t marked_ = 0;
};

} // namespace speedlab
