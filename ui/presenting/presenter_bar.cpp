#include "ui/presenting/presenter_bar.h"

#include "ui/widgets/elided_label.h"

#include <QKeyEvent>
#include <QMenu>
#include <QShortcut>
#include <QStackedWidget>
#include <QTableView>

namespace speedlab {
namespace {

QPushButton* makeBarButton(const QString& text, const char* name, const QString& tip,
                           const std::function<void()>& onClick) {
    QPushButton* button = makeButton(text, name, onClick, "quiet");
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

} // namespace

PresenterBar::PresenterBar(Workbench& workbench, QStackedWidget& pages, QAction& presenting)
    : pages_(pages), menu_(new QMenu(this)),
      pageName_(makeBarButton({}, "presenterMenu", "The pages and the menus", {})),
      caption_(new ElidedLabel("muted")),
      extra_(makeBarButton({}, "presenterExtra", {}, [this] { page().secondAction()->trigger(); })),
      controls_(makeSwitch("Set-up (F9)", "showControls", Qt::Key_F9, "Show the fields until the next run")),
      table_(
          makeSwitch("Table (F8)", "showTable", Qt::Key_F8, "Show the table, whose rows choose the case")) {
    setObjectName("presenterBar");
    setFocusPolicy(Qt::ClickFocus);
    pageName_->setMenu(menu_);
    caption_->setObjectName("presenterCaption");
    QHBoxLayout* row = makeRow(
        {pageName_, caption_, extra_, makeBarButton("Run", "presenterRun", "Enter", [this] { page().run(); }),
         makeBarButton("Back", "moveBack", "Page Up", [this] { moveOn(-1); }),
         makeBarButton("Next (Page Down)", "moveOn", "The next tab, kernel or run", [this] { moveOn(1); }),
         table_, controls_,
         makeBarButton("Leave", "leavePresenting", "F11", [&presenting] { presenting.setChecked(false); })});
    row->setStretch(1, 1);
    setLayout(row);
    hide();

    addKey(Qt::Key_PageDown, [this] { moveOn(1); });
    addKey(Qt::Key_PageUp, [this] { moveOn(-1); });
    beat_.setInterval(500);
    connect(&beat_, &QTimer::timeout, this, [this] { caption_->setText(page().caption()); });
    connect(&workbench, &Workbench::problemsOutdated, this, [this] { controls_->setChecked(false); });
    connect(&pages, &QStackedWidget::currentChanged, this, [this] {
        if (isVisible()) {
            showPage();
        }
    });
}

Page& PresenterBar::page() const {
    return *static_cast<Page*>(pages_.currentWidget());
}

QPushButton* PresenterBar::makeSwitch(const QString& text, const char* name, Qt::Key key,
                                      const QString& tip) {
    QPushButton* button = makeBarButton(text, name, tip, {});
    button->setCheckable(true);
    connect(new QShortcut(key, button), &QShortcut::activated, button, &QPushButton::toggle);
    connect(button, &QPushButton::toggled, this, &PresenterBar::stage);
    return button;
}

void PresenterBar::addKey(const QKeySequence& keys, const std::function<void()>& action) {
    // A shortcut is off while its widget is hidden.
    connect(new QShortcut(keys, this), &QShortcut::activated, this, action);
}

void PresenterBar::setPresenting(bool presenting) {
    setVisible(presenting);
    controls_->setChecked(false);
    table_->setChecked(false);
    stage();
    if (presenting) {
        showPage();
        beat_.start();
    } else {
        beat_.stop();
        page().setFocus();
    }
}

void PresenterBar::stage() {
    for (QWidget* widget : backstageIn(pages_, Backstage::Controls)) {
        widget->setVisible(isHidden() || controls_->isChecked());
    }
    for (QWidget* widget : backstageIn(pages_, Backstage::Table)) {
        widget->setVisible(isHidden() || table_->isChecked());
    }
    if (isHidden()) {
        return;
    }
    const QWidgetList tables = backstageIn(page(), Backstage::Table);
    auto* table = table_->isChecked() ? qobject_cast<QTableView*>(tables.value(0)) : nullptr;
    if (table == nullptr) {
        setFocus();
        return;
    }
    // The arrows start from the last case, which the charts show while none is selected.
    if (QItemSelectionModel* selection = table->selectionModel(); !selection->hasSelection()) {
        selection->setCurrentIndex(table->model()->index(table->model()->rowCount() - 1, 0),
                                   QItemSelectionModel::NoUpdate);
    }
    table->setFocus();
}

void PresenterBar::showPage() {
    const QString name = page().objectName();
    pageName_->setText(name.front().toUpper() + name.mid(1));
    caption_->setText(page().caption());
    const QAction* second = page().secondAction();
    extra_->setVisible(second != nullptr);
    if (second != nullptr) {
        extra_->setText(second->text());
        extra_->setToolTip(second->shortcut().toString());
    }
    controls_->setVisible(!backstageIn(page(), Backstage::Controls).empty());
    table_->setVisible(!backstageIn(page(), Backstage::Table).empty());
    setFocus();
}

void PresenterBar::moveOn(int direction) {
    controls_->setChecked(false);
    page().moveOn(direction);
    caption_->setText(page().caption());
}

void PresenterBar::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Right:
    case Qt::Key_Space:
        moveOn(1);
        break;
    case Qt::Key_Left:
        moveOn(-1);
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        page().run();
        break;
    default:
        QFrame::keyPressEvent(event);
    }
}

} // namespace speedlab
