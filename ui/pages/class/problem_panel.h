#pragma once

#include "ui/controllers/programme.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>

namespace speedlab {

class AnswerPane;
class ElidedLabel;
class ProblemFiles;
class ResultsPanel;

/// One problem file: its statement and files beside its charts and its answer.
class ProblemPanel : public QWidget {
public:
    explicit ProblemPanel(Workbench& workbench);

    void open(const std::string& path);
    /// Saves the edits, reads the problem anew, and runs every variant.
    void run();
    void stop();
    /// Saves the edits, and reads the problem anew. Returns false, and warns, if it has a mistake.
    bool reload();

private:
    QWidget* makeNewButton();
    void create(const std::string& example);
    void showPoints(bool hasNewPoints);
    void showState();
    bool isRunning() const { return programme_ && programme_->isRunning(); }

    Workbench& workbench_;
    /// Empty until one is opened.
    std::string path_;
    std::unique_ptr<Programme> programme_;
    QLabel* title_;
    QLabel* statement_;
    ElidedLabel* status_;
    QLineEdit* sizes_;
    QPushButton* run_;
    ProblemFiles* files_;
    ResultsPanel* results_;
    AnswerPane* answer_;
    /// What there is no use for without a problem, and what stands there in its place.
    QWidget* actions_;
    QSplitter* body_;
    QLabel* welcome_;
};

} // namespace speedlab
