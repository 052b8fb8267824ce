#pragma once

#include "ui/pages/common/page.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QMenu;
class QPushButton;
class QStackedWidget;

namespace speedlab {

/// The one line that stands in for the menus and the side bar while presenting. It owns the keys that move
/// on, and shows or hides what the pages have put backstage.
class PresenterBar : public QFrame {
public:
    PresenterBar(Workbench& workbench, QStackedWidget& pages, QAction& presenting);

    /// For the window's menus.
    QMenu& menu() const { return *menu_; }
    void setPresenting(bool presenting);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    Page& page() const;
    QPushButton* makeSwitch(const QString& text, const char* name, Qt::Key key, const QString& tip);
    void addKey(const QKeySequence& keys, const std::function<void()>& action);
    void moveOn(int direction);
    void stage();
    void showPage();

    QStackedWidget& pages_;
    QMenu* menu_;
    QPushButton* pageName_;
    QLabel* caption_;
    QPushButton* extra_;
    QPushButton* controls_;
    QPushButton* table_;
    QTimer beat_;
};

} // namespace speedlab
