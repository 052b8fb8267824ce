#pragma once

#include "explanation/explanation.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QStackedWidget;
class QTabBar;

namespace speedlab {

class ContrastView;
class ErrorMapView;
class FindingsView;
class WarpPanel;

/// A kernel that has been counted, under the name that its curve would have.
struct CountedKernel {
    std::string label;
    Counts counts;
};

/// What lies under the source: the findings, one warp's access, two kernels side by side, the map of a wrong
/// answer, and what the kernel printed. A tab is there only while it has something to show.
class ExplanationPanel : public QWidget {
    Q_OBJECT

public:
    ExplanationPanel();

    void showWaiting(const QString& text);
    void showExplanation(const Explanation& explanation, const std::string& label);
    /// The kernels to choose from for the other side; it starts at `preferred`, if that is among them.
    void setOthers(const std::vector<CountedKernel>& others, const std::string& preferred);
    /// What a run on a device left. The panel hides if that is nothing.
    void showRun(const std::string& output, const std::optional<ErrorMap>& map, const std::string& size);
    /// Draws that line's access, if it has one.
    void showLine(int line, bool bringsForward);
    /// As typed; empty for the default.
    std::string typedSize() const;
    void resetSize();

signals:
    /// The line whose access is drawn; 0 if it is in another file.
    void lineDrawn(int line);
    void lineChosen(int line);
    void sizeEntered();
    void closed();

private:
    /// In the order of the tabs.
    enum Tab { Findings, Warp, SideBySide, WrongAnswer, Output };

    void offer(const std::vector<Tab>& tabs, Tab front);
    void setRunDetails(const std::string& output, const std::optional<ErrorMap>& map,
                       const std::string& heading);
    void showContrast();

    std::string file_;
    std::optional<Counts> counts_;
    std::vector<CountedKernel> others_;
    /// The last that the user chose of the two that show counts.
    Tab countsTab_ = Warp;

    QTabBar* tabs_;
    QLabel* status_;
    QLineEdit* size_;
    QStackedWidget* pages_;
    FindingsView* findings_;
    WarpPanel* warp_;
    QComboBox* other_;
    QLabel* own_;
    ContrastView* contrast_;
    QLabel* mapCaption_;
    ErrorMapView* map_;
    QPlainTextEdit* output_;
};

} // namespace speedlab
