#pragma once

#include "execution/live_run.h"
#include "ui/controllers/workbench.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace speedlab {

class EntriesView;
class HeatScale;
class PicturePane;

/// The picture of one case's input.
class InputView : public QWidget {
public:
    InputView();

    /// Either may be null.
    void setPoint(const LiveRun* run, const Result* row);

private:
    PicturePane* pane_;
    EntriesView* entries_;
    HeatScale* scale_;
};

/// One point's answer. A sweep keeps none, since they would fill the memory: it is computed once more when
/// it is looked at.
class AnswerPane : public QWidget {
public:
    explicit AnswerPane(Workbench& workbench);

    /// Either may be null.
    void setPoint(const LiveRun* run, const Result* row);
    void stop();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fetch();
    void present(const Point& point);
    void setContent(QWidget* view, const QString& words);

    Workbench& workbench_;
    std::optional<Result> row_;
    std::optional<Plan> plan_;
    int ticket_ = 0;
    QLabel* words_;
    QWidget* content_ = nullptr;
    QPushButton* save_;
};

} // namespace speedlab
