#include "ui/widgets/side_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QEvent>
#include <QToolButton>

namespace speedlab {

SideBar::SideBar(const QList<QAction*>& top, QAction* bottom) {
    setObjectName("sideBar");
    QVBoxLayout* column = makeColumn({});
    column->setContentsMargins(6, 10, 7, 10);
    column->setSpacing(4);
    for (QAction* action : top + QList{bottom}) {
        auto* button = new QToolButton;
        action->setIconVisibleInMenu(false);
        button->setDefaultAction(action);
        button->setObjectName(action->objectName() + "Button");
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        button->setFocusPolicy(Qt::TabFocus);
        column->addWidget(button);
    }
    column->insertStretch(column->count() - 1);
    setLayout(column);
    paintIcons();
}

void SideBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        paintIcons();
    }
    QFrame::changeEvent(event);
}

void SideBar::paintIcons() {
    const Theme& theme = Theme::current();
    for (QToolButton* button : findChildren<QToolButton*>()) {
        const QString name = button->defaultAction()->objectName();
        QIcon icon = Theme::icon(name, theme.muted);
        icon.addPixmap(Theme::icon(name, theme.accent).pixmap(96), QIcon::Normal, QIcon::On);
        button->defaultAction()->setIcon(icon);
        button->setIconSize(QSize(24, 24) * theme.scale);
    }
}

} // namespace speedlab
