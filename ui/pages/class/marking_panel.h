#pragma once

#include "grading/grader.h"
#include "ui/controllers/workbench.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

namespace speedlab {

class CodeEditor;
class ElidedLabel;
class SeriesPicker;

/// Marks a folder of submissions: the sheet fills as they are judged, and a row shows its source and
/// findings.
class MarkingPanel : public QWidget {
public:
    explicit MarkingPanel(Workbench& workbench);

    /// Asks for a folder first if there is none.
    void run();
    void stop();
    void exportSheet();

private:
    bool chooseFolder();
    void showSheet();
    void showMark();
    bool isRunning() const { return grader_ && grader_->isRunning(); }

    Workbench& workbench_;
    std::string folder_;
    std::unique_ptr<Grader> grader_;
    QComboBox* algorithm_;
    SeriesPicker* series_;
    QLineEdit* sizes_;
    QPushButton* run_;
    QPushButton* export_;
    ElidedLabel* status_;
    QLabel* method_;
    QTableWidget* table_;
    QLabel* verdict_;
    CodeEditor* source_;
};

} // namespace speedlab
