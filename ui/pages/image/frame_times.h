#pragma once

#include "core/result.h"

#include <QFrame>

#include <array>

class QLabel;

namespace speedlab {

/// The time of one frame, split into upload, kernel and download, and how its answer was checked.
class FrameTimes : public QFrame {
public:
    FrameTimes();

    /// For an ok point.
    void showFrame(const Result& result, bool fullyChecked);
    /// In place of the times.
    void showMessage(const QString& text, const char* role);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setVerdict(const QString& text, const char* role);

    QLabel* total_;
    std::array<QLabel*, 3> phases_{};
    std::array<double, 3> seconds_{};
    QLabel* verdict_;
    QWidget* bar_;
};

} // namespace speedlab
