#pragma once

#include "ui/controllers/workbench.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace speedlab {

/// Shows the workbench's messages, and how far a file has loaded. It floats in the window's top right corner,
/// beside the menus, so that nothing moves when it comes or goes.
class Banner : public QFrame {
public:
    Banner(Workbench& workbench, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();
    void showMessage(const QString& text, bool isProblem);
    void showLoading(const QString& fileName, int percent);

    QLabel* text_;
    QProgressBar* progress_;
    QTimer expiry_;
};

} // namespace speedlab
