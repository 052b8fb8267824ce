#pragma once

#include "explanation/presentation.h"

#include <QWidget>

namespace speedlab {

/// Two kernels' totals, as bars that grow to the left and to the right from the measures' names.
class ContrastView : public QWidget {
public:
    ContrastView();

    void setRows(const std::vector<Contrast>& rows);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Contrast> rows_;
};

} // namespace speedlab
