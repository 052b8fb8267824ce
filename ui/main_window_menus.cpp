#include "ui/main_window.h"

#include "ui/controllers/settings.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/presenting/presenter_bar.h"

#include <QActionGroup>
#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>
#include <QStackedWidget>

namespace speedlab {
namespace {

/// A drop-down closes at Escape without claiming the key, which would then go on to stop the run.
class PopupEscape : public QObject {
public:
    explicit PopupEscape(QObject* parent) : QObject(parent) {
        QApplication::instance()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride && QApplication::activePopupWidget() != nullptr &&
            dynamic_cast<QKeyEvent&>(*event).key() == Qt::Key_Escape) {
            event->accept();
        }
        return false;
    }
};

} // namespace

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction("&Open…", QKeySequence::Open, this, [this] {
        open(workbench_.chooseFiles({FileRequest::Purpose::OpenMany,
                                     "Open images, matrices, kernels, results or a suite", "All files (*)"}));
    });
    QMenu* recent = menu->addMenu("Open &recent");
    recent->setObjectName("recentFiles");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : Settings().value("recentFiles").toStringList()) {
            recent->addAction(plainCaption(path), this, [this, path] { open({path}); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addAction("&Save…", QKeySequence::Save, this, [this] { currentPage()->save(); });
    menu->addSeparator();
    menu->addAction("&Copy", QKeySequence::Copy, this, [this] { currentPage()->copy(); });
    menu->addAction("&Paste", QKeySequence::Paste, this, [this] { currentPage()->paste(); });
    menu->addSeparator();
    menu->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addRunMenu() {
    QMenu* menu = menuBar()->addMenu("&Run");
    menu->addAction("&Run", QKeySequence("Ctrl+R"), this, [this] { currentPage()->run(); });
    new PopupEscape(this);
    menu->addAction("&Stop", QKeySequence(Qt::Key_Escape), this, [this] {
        if (!workbench_.runner().isBusy()) {
            presenting_->setChecked(false);
        }
        for (int index = 0; index < pages_->count(); ++index) {
            static_cast<Page*>(pages_->widget(index))->stop();
        }
    });
}

void MainWindow::addSuitesMenu() {
    QMenu* menu = menuBar()->addMenu("&Suites");
    menu->setToolTipsVisible(true);
    for (const Suite& suite : builtInSuites()) {
        QAction* action = menu->addAction(plainCaption(toQt(suite.title)), this,
                                          [this, &suite] { showCompare().openSuite(toQt(suite.name)); });
        action->setObjectName(toQt(suite.name));
        action->setToolTip(plainTip(toQt(suite.notes)));
    }
    menu->addSeparator();
    menu->addAction("&Open a suite file…", this, [this] {
        open(workbench_.chooseFiles(
            {FileRequest::Purpose::OpenOne, "Open a suite", "Suite (*.json);;All files (*)"}));
    });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    menu->addActions(pageActions_->actions());
    menu->addSeparator();
    menu->addAction("&Next tab", QKeySequence("Ctrl+PgDown"), this, [this] { stepTabs(*currentPage(), 1); });
    menu->addAction("Pre&vious tab", QKeySequence("Ctrl+PgUp"), this,
                    [this] { stepTabs(*currentPage(), -1); });
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const auto& [title, name] :
         {std::pair{"Colours of the d&esktop", ""}, {"&Light", "light"}, {"&Dark", "dark"}}) {
        QAction* action = themes->addAction(menu->addAction(title, this, [this, chosen = name] {
            Settings().setValue("theme", chosen);
            chosenTheme().apply();
        }));
        action->setObjectName(QString(name) + "Theme");
        action->setCheckable(true);
        action->setChecked(Settings().value("theme").toString() == name);
    }
    menu->addSeparator();
    menu->addAction(presenting_);
    presenting_->setObjectName("present");
    presenting_->setCheckable(true);
    presenting_->setShortcut(Qt::Key_F11);
    presenting_->setToolTip("Give the chart, picture or kernel the whole screen (F11)");
    connect(presenting_, &QAction::toggled, this, &MainWindow::setPresenting);
}

void MainWindow::shareMenus() {
    presenterBar_->menu().addActions(pageActions_->actions());
    presenterBar_->menu().addSeparator();
    for (QAction* title : menuBar()->actions()) {
        presenterBar_->menu().addAction(title);
        // The keys of a hidden menu bar are off.
        addActions(QMenu::menuInAction(title)->actions());
    }
}

} // namespace speedlab
