#include "ui/pages/common/entries_view.h"

#include "problem/generators.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace speedlab {
namespace {

constexpr int closeUpGrid = 6;
constexpr int closeUpSide = closeUpGrid * closeUpGrid;

std::vector<std::vector<int>> cornerEntriesOf(const SparseMatrix& matrix) {
    std::vector<std::vector<int>> rows(std::min<std::size_t>(matrix.rows, closeUpSide));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (auto entry = matrix.rowStarts[row]; entry < matrix.rowStarts[row + 1]; ++entry) {
            if (matrix.columnIndices[entry] < closeUpSide) {
                rows[row].push_back(matrix.columnIndices[entry]);
            }
        }
    }
    return rows;
}

bool generatesStencil(const Task& task) {
    return task.inputs.empty() && !task.definition && task.settings.contains("matrix") &&
           toText(task.settings.at("matrix")) == "poisson";
}

} // namespace

EntriesView::EntriesView() {
    setObjectName("entries");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    hide();
}

void EntriesView::setTask(const Task* task) {
    const auto* given = task == nullptr || task->inputs.empty()
                            ? nullptr
                            : std::get_if<SparseMatrix>(&task->inputs.front().data);
    // A large grid's outer diagonals lie too far out for any corner to show them.
    const bool isStencil = task != nullptr && generatesStencil(*task);
    rows_ = isStencil          ? cornerEntriesOf(poissonSparse(closeUpSide, Precision::F32))
            : given != nullptr ? cornerEntriesOf(*given)
                               : decltype(rows_)();
    setVisible(!rows_.empty());
    if (rows_.empty()) {
        return;
    }
    marked_ = std::ranges::max_element(rows_, {}, [](const auto& row) { return row.size(); }) - rows_.begin();
    const QString what = isStencil ? QString("The same stencil on a %1 × %1 grid").arg(closeUpGrid)
                                   : QString("The top left corner");
    setAccessibleName(QString("%1: %2 in the marked row")
                          .arg(what, rows_[marked_].size() == 1
                                         ? QString("1 entry")
                                         : QString("%1 entries").arg(rows_[marked_].size())));
    update();
}

void EntriesView::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    const int flags = Qt::AlignHCenter | Qt::TextWordWrap;
    const int top = fontMetrics().boundingRect(rect(), flags, accessibleName()).height() + 6;
    painter.drawText(rect(), flags, accessibleName());
    const int cell = std::max(std::min(width(), height() - top) / closeUpSide, 2);
    painter.translate(QPoint((width() - cell * closeUpSide) / 2, top));
    for (int row = 0; row < std::ssize(rows_); ++row) {
        const bool isMarked = std::cmp_equal(row, marked_);
        for (int column = 0; column < closeUpSide; ++column) {
            const bool isEntry = std::ranges::count(rows_[row], column) != 0;
            painter.fillRect(column * cell, row * cell, cell - 1, cell - 1,
                             isEntry ? (isMarked ? theme.bad : theme.accent)
                                     : (isMarked ? theme.border : theme.window));
        }
    }
}

} // namespace speedlab
