#include "ui/main_window.h"

#include "ui/controllers/settings.h"
#include "ui/help/manual_window.h"
#include "ui/help/welcome_card.h"
#include "ui/pages/compare/compare_page.h"

#include <QMenuBar>
#include <QStackedWidget>

namespace speedlab {

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu("&Help");
    const auto add = [this, menu](const char* title, const char* name, const QKeySequence& keys,
                                  const std::function<void()>& action) {
        menu->addAction(title, keys, this, action)->setObjectName(name);
    };
    add("&Manual", "showManual", Qt::Key_F1, [this] {
        const QMap<QString, QString> places{{"devices", "devices-page.md"},
                                            {"image", "image-page.md"},
                                            {"kernels", "kernel-lab.md"},
                                            {"results", "window.md#results"},
                                            {"class", "problem-files.md"}};
        showManual("docs/" + places.value(currentPage()->objectName(), "window.md"));
    });
    add("&Keys", "showKeys", QKeySequence("Ctrl+F1"), [this] { showManual(keysPlace); });
    add("&Lessons", "showLessons", {}, [this] { showManual("docs/teaching.md"); });
    add("&Welcome", "showWelcome", {}, [this] { showWelcome(); });
    menu->addSeparator();
    add("&About Speedlab", "showAbout", {}, [this] { showAbout(this); });
}

void MainWindow::showManual(const QString& place) {
    if (manual_ == nullptr) {
        manual_ = new ManualWindow(this);
    }
    manual_->open(place);
}

void MainWindow::greet() {
    if (Settings settings; !settings.contains("greeted") && !settings.contains("geometry")) {
        settings.setValue("greeted", true);
        showWelcome();
    }
}

void MainWindow::showWelcome() {
    delete findChild<QWidget*>("welcome");
    ComparePage* compare = &showCompare();
    const auto tour = [compare] {
        if (compare->openSuite("lecture")) {
            compare->setFocus();
            compare->run();
        }
    };
    const auto comparison = [compare] {
        if (compare->inSuite()) {
            compare->closeSuite();
        }
        compare->setFocus();
        compare->run();
    };
    auto* card = new WelcomeCard(*compare->findChild<ResultsPanel*>(),
                                 {tour, [this] { showPage("image"); }, comparison});
    connect(&workbench_, &Workbench::problemsOutdated, card, &QWidget::close);
    connect(pages_, &QStackedWidget::currentChanged, card, &QWidget::close);
}

} // namespace speedlab
