#pragma once

#include "ui/pages/common/page.h"
#include "ui/pages/kernels/explain/explanation_lab.h"
#include "ui/pages/kernels/kernel_lab.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace speedlab {

class CurvePanel;
class SeriesPicker;
class SourcePanel;
class TuningForm;

/// A variant's source beside its curve. The user edits it, or its parameters, and runs or explains it.
class KernelsPage : public Page {
public:
    explicit KernelsPage(Workbench& workbench);

    void openKernel(const QString& path) override;
    void run() override;
    void stop() override;
    void save() override;
    void copy() override;
    void setPresenting(bool presenting) override;
    /// To the next variant, at its changes.
    void moveOn(int direction) override;
    QString caption() const override;
    QAction* secondAction() const override { return explainKey_; }

private:
    QWidget* makeTopRow();
    std::string algorithm() const;
    void listAlgorithms();
    void showAlgorithm();
    void showVariant();
    /// The variant with the parameters that the user has set, but without the edits.
    Setup setup() const;
    void launch(const std::function<void()>& start);
    void tune();
    void explain();
    void connectExplanation();
    void showExplanation(const Explanation& explanation, const std::string& label);
    void closeExplanation();
    void showOutcome(const Point& point, const std::optional<ErrorMap>& errors);
    bool isRunning() const { return lab_.isRunning() || explaining_.isRunning(); }
    void setBusy(bool busy);
    void adopt(const QString& name, const QString& text);

    KernelLab lab_;
    ExplanationLab explaining_;
    QComboBox* algorithm_;
    SeriesPicker* series_;
    QLineEdit* sizes_;
    QSpinBox* timeout_;
    QPushButton* tune_;
    QPushButton* explain_;
    QAction* explainKey_;
    QPushButton* run_;
    QCheckBox* wide_;
    SourcePanel* source_;
    TuningForm* tuning_;
    CurvePanel* curves_;
    ExplanationPanel* explanation_;
    /// The ids of the problem files that have been opened.
    std::set<std::string> problems_;
    /// In the history, by algorithm.
    std::map<std::string, QString> runIds_;
    bool isPresenting_ = false;
};

} // namespace speedlab
