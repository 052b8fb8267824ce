#pragma once

#include "ui/controllers/programme.h"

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
    void stop();
    void copy();

private:
    bool isRunning() const { return programme_ && programme_->isRunning(); }
    TextTable scores() const;
    void showResults();
    void showProgress();

    Workbench& workbench_;
    /// Null until it is started.
    std::unique_ptr<Programme> programme_;
    QPushButton* start_;
    QCheckBox* quick_;
    QProgressBar* progress_;
    QLabel* caption_;
    QLabel* stopped_;
    QTableWidget* table_;
};

} // namespace speedlab
