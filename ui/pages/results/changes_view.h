#pragma once

#include "comparing/comparison_text.h"
#include "ui/controllers/workbench.h"

#include <QWidget>

class QDoubleSpinBox;
class QLabel;

namespace speedlab {

class BarTable;

/// `speedlab compare` for two selected runs: the outcome, what differs, and a ratio and verdict for each
/// pair.
class ChangesView : public QWidget {
public:
    explicit ChangesView(Workbench& workbench);

    void setRuns(const ResultSet& older, const ResultSet& newer, const RunNames& names);
    const RunComparison& comparison() const { return comparison_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void compare();
    void showComparison();
    void fillTable();
    void save();

    Workbench& workbench_;
    ResultSet older_;
    ResultSet newer_;
    RunNames names_;
    RunComparison comparison_;

    QLabel* summary_;
    QLabel* runs_;
    QLabel* differences_;
    BarTable* table_;
    QLabel* unmatched_;
    QDoubleSpinBox* threshold_;
    QWidget* tools_;
};

} // namespace speedlab
