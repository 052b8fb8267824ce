#pragma once

#include "ui/controllers/programme.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace speedlab {

/// `speedlab repeat`: runs a saved run's cases on this machine, into a new entry of the history.
class RepeatPanel : public QWidget {
    Q_OBJECT

public:
    explicit RepeatPanel(Workbench& workbench);

    /// The run that the button would repeat; one without results for none.
    void setSource(const History::Entry& entry, const ResultSet& set);
    void stop();

signals:
    void repeated(const QString& sourceId, const QString& newId);

private:
    void listDevices();
    void start();
    void showProgress(std::size_t step);
    void showState();
    bool isRunning() const { return programme_ && programme_->isRunning(); }

    Workbench& workbench_;
    History::Entry entry_;
    ResultSet source_;
    std::unique_ptr<Programme> programme_;
    QPushButton* button_;
    QComboBox* devices_;
    QLabel* status_;
    QProgressBar* progress_;
};

} // namespace speedlab
