#pragma once

#include "ui/controllers/workbench.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QMainWindow;
class QProgressBar;

namespace speedlab {

/// Shows the workbench's messages, and how far a file has loaded. It floats in the window's top right corner,
/// beside the menus, or else over the presenter's line, so that nothing moves when it comes or goes.
class Banner : public QFrame {
public:
    Banner(Workbench& workbench, QMainWindow& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();
    void showMessage(const QString& text, bool isProblem);
    void showLoading(const QString& fileName, int percent);

    const QMainWindow& window_;
    QLabel* text_;
    QProgressBar* progress_;
    QTimer expiry_;
};

} // namespace speedlab
