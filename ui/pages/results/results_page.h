#pragma once

#include "ui/pages/common/chart_page.h"
#include "ui/pages/results/overlay.h"

#include <QTimer>

class QComboBox;
class QLabel;
class QPushButton;

namespace speedlab {

class BestRatesView;
class ChangesView;
class RepeatPanel;
class RunList;
class TextTableView;

/// The history: shows one run or several over one another, compares two, and replays or repeats them.
class ResultsPage : public ChartPage {
public:
    explicit ResultsPage(Workbench& workbench);

    /// Adds results files to the history, and shows them.
    void openResults(const QStringList& paths);

    /// Replays.
    void run() override;
    void stop() override;
    /// In a run of several algorithms: to the next of them.
    void moveOn(int direction) override;
    QString caption() const override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeSide();
    QPushButton* makeReferenceButton();
    void load();
    void take(const Overlay& overlay);
    void compareTwo(const Overlay& overlay);
    void showAlgorithm();
    void replayMore();

    RunList* runs_;
    QComboBox* algorithms_;
    QLabel* about_;
    /// Why the machines have no common baseline.
    QLabel* apart_;
    RepeatPanel* repeat_;
    QPushButton* replay_;
    QPushButton* rename_;
    QPushButton* delete_;
    TextTableView* scorecard_;
    TextTableView* profile_;
    BestRatesView* bestRates_;
    ChangesView* changes_;

    ResultSet loaded_;
    /// The ids of the two runs that are compared; else empty.
    QStringList compared_;
    /// The part of it that is of the chosen algorithm.
    ResultSet shown_;
    /// The owner of the latest load, so that an earlier one is dropped.
    std::unique_ptr<QObject> loading_;
    QTimer beat_;
    std::size_t replayed_ = 0;
};

} // namespace speedlab
