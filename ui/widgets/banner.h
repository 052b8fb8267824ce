#pragma once

#include "ui/controllers/workbench.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace speedlab {

/// The strip above the pages that shows the workbench's messages, and how far a file has loaded.
class Banner : public QFrame {
public:
    explicit Banner(Workbench& workbench);

private:
    void showMessage(const QString& text, bool isProblem);
    void showLoading(const QString& fileName, int percent);

    QLabel* text_;
    QProgressBar* progress_;
    QTimer expiry_;
};

} // namespace speedlab
