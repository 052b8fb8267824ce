#pragma once

#include "ui/controllers/programme.h"
#include "ui/pages/common/chart_page.h"

class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace speedlab {

class AnswerPane;
class InputView;
class SetupForm;
class SuitePanel;
class TextTableView;

/// Sets up a comparison, or steps through a suite, and shows the curves as they grow.
class ComparePage : public ChartPage {
public:
    explicit ComparePage(Workbench& workbench);

    /// Shows a built-in suite or a suite file, without running it. Returns false, and warns, if it is
    /// unusable.
    bool openSuite(const QString& nameOrPath);
    void closeSuite();
    bool inSuite() const;
    /// Whether the form asks for files, so that a single picture is meant for it.
    bool wantsFiles() const;

    void openInputs(const std::vector<Input>& inputs) override;
    void run() override;
    void stop() override;
    /// In a suite: to the next run, which starts unless it has run.
    void moveOn(int direction) override;
    QString caption() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeSide();
    void addSetupActions();
    /// The step that is in view; null if there is none.
    const Programme::Step* step() const;
    std::vector<Setup> formSetups() const;

    void adopt(std::unique_ptr<Programme> programme);
    void runSteps(std::size_t first, std::size_t end);
    void showStep();
    void showProgress(std::size_t index, bool hasNewPoints);
    void showState();
    void editSuiteRun();

    std::unique_ptr<Programme> programme_;
    SetupForm* form_;
    SuitePanel* suite_;
    QStackedWidget* sides_;
    QPushButton* run_;
    QPushButton* next_;
    QPushButton* runAll_;
    QPushButton* stop_;
    QProgressBar* progress_;
    QLabel* status_;
    InputView* input_;
    AnswerPane* answer_;
    TextTableView* scorecard_;
};

} // namespace speedlab
