#pragma once

#include "execution/runner.h"

#include <QWidget>

class QLabel;
class QProgressBar;

namespace speedlab {

class ChartView;

/// The kernels' curves, and below them how the last run went.
class CurvePanel : public QWidget {
    Q_OBJECT

public:
    CurvePanel();

    void setCurves(const std::vector<Result>& curves);
    void showActivity(const Activity& activity);
    /// For the point that ended a sweep.
    void showOutcome(const Point& point);
    void showStatus(const QString& text, const char* role);
    /// Puts the chart on the clipboard; false if there is none.
    bool copy() const;

signals:
    void clearRequested();

private:
    ChartView* chart_;
    QProgressBar* progress_;
    QLabel* status_;
    QLabel* resources_;
};

} // namespace speedlab
