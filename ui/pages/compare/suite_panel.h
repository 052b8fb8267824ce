#pragma once

#include "planning/suites/suite.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QListWidget;

namespace speedlab {

/// An open suite, in the form's place: its runs, and what to notice in the chosen one.
class SuitePanel : public QWidget {
    Q_OBJECT

public:
    SuitePanel();

    void setSuite(const Suite& suite);
    /// In its short form, if that is ticked.
    const Suite& suite() const { return shown_; }
    std::size_t current() const;
    void setCurrent(std::size_t run);
    void markDone(std::size_t run);
    /// The run's own title, or its algorithm's.
    QString titleOf(std::size_t run) const;

signals:
    /// The runs are others now, so what they gave no longer counts.
    void runsChanged();
    void currentChanged();
    void editRequested();
    void closeRequested();

private:
    void listRuns();

    Suite whole_;
    Suite shown_;
    QLabel* title_;
    QLabel* about_;
    QCheckBox* short_;
    QListWidget* runs_;
    QLabel* notes_;
};

} // namespace speedlab
