#pragma once

#include "ui/models/batch.h"
#include "ui/workbench.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QTableWidget;

namespace speedlab {

/// Runs the suite `scorecard`, and fills a grid of devices by algorithms as it goes.
class ScorecardPanel : public QWidget {
public:
    explicit ScorecardPanel(Workbench& workbench);

    void start();
    void stop() { batch_.stop(); }
    void copy();

private:
    void showResults();

    Workbench& workbench_;
    Batch batch_;
    QPushButton* start_;
    QCheckBox* quick_;
    QProgressBar* progress_;
    QLabel* caption_;
    QTableWidget* table_;
    /// In the history.
    QString runId_;
};

} // namespace speedlab
