#pragma once

#include <QFrame>

namespace speedlab {

/// A column of buttons, one for each action, with the icon that has the action's object name.
class SideBar : public QFrame {
public:
    SideBar(const QList<QAction*>& top, QAction* bottom);

protected:
    void changeEvent(QEvent* event) override;

private:
    void paintIcons();
};

} // namespace speedlab
