#include "ui/main_window.h"

#include "results/results_file.h"
#include "ui/controllers/file_paths.h"
#include "ui/controllers/settings.h"
#include "ui/pages/class/class_page.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/pages/devices/devices_page.h"
#include "ui/pages/image/image_page.h"
#include "ui/pages/kernels/kernels_page.h"
#include "ui/pages/results/results_page.h"
#include "ui/presenting/presenter_bar.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/side_bar.h"
#include "ui/widgets/tab_order.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QDropEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QStackedWidget>

#include <filesystem>
#include <fstream>

namespace speedlab {
namespace {

constexpr double presentingScale = 1.35;
constexpr int mostRecentFiles = 10;

QStringList localFilesOf(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile()) {
            paths << localPathOf(url);
        }
    }
    return paths;
}

bool namesFormat(const QString& path, const char* format) {
    std::string start(1 << 20, '\0');
    std::ifstream(std::filesystem::path(pathFromQt(path)), std::ios::binary)
        .read(start.data(), std::ssize(start));
    return start.find(fmt::format(R"("{}")", format)) != std::string::npos;
}

void rememberFile(const QString& path) {
    Settings settings;
    QStringList recent = settings.value("recentFiles").toStringList();
    recent.prepend(QFileInfo(path).absoluteFilePath());
    recent.removeDuplicates();
    settings.setValue("recentFiles", recent.mid(0, mostRecentFiles));
}

} // namespace

MainWindow::MainWindow()
    : pages_(new QStackedWidget), pageActions_(new QActionGroup(this)),
      presenting_(new QAction("Present", this)),
      presenterBar_(new PresenterBar(workbench_, *pages_, *presenting_)),
      desktopIsDark_(QApplication::palette().window().color().lightness() < 128) {
    setWindowTitle("Speedlab");
    setWindowIcon(Theme::icon("speedlab", Qt::white));
    setAcceptDrops(true);
    chosenTheme().applyWithoutStyleSheet();
    workbench_.runner().discover();

    setCentralWidget(new QWidget);
    QVBoxLayout* content = makeColumn({pages_, presenterBar_});
    content->setObjectName("content");
    content->setSpacing(2);
    content->setContentsMargins(12, 12, 12, 12);
    content->setStretch(0, 1);
    QHBoxLayout* whole = makeRow({});
    whole->setSpacing(0);
    whole->addLayout(content, 1);
    centralWidget()->setLayout(whole);

    addPage("Devices", new DevicesPage(workbench_));
    addPage("Image", new ImagePage(workbench_));
    addPage("Compare", new ComparePage(workbench_));
    addPage("Kernels", new KernelsPage(workbench_));
    addPage("Results", new ResultsPage(workbench_));
    addPage("Class", new ClassPage(workbench_));
    addFileMenu();
    addRunMenu();
    addSuitesMenu();
    addViewMenu();
    addHelpMenu();
    shareMenus();

    whole->insertWidget(0, new SideBar(pageActions_->actions(), presenting_));
    new Banner(workbench_, *this);

    connect(&workbench_, &Workbench::fileOpened, this, rememberFile);
    connect(&workbench_, &Workbench::kernelsRequested, this, [this] { showPage("kernels"); });
    connect(&workbench_, &Workbench::openRequested, this, &MainWindow::open);
    chosenTheme().apply();
    resize(1280, 720);
    restoreGeometry(Settings().value("geometry").toByteArray());
    showPage("compare")->setFocus();
}

MainWindow::~MainWindow() {
    // The pages use the workbench to the last.
    delete centralWidget();
}

void MainWindow::addPage(const QString& title, Page* page) {
    page->setObjectName(title.toLower());
    QAction* action = pageActions_->addAction(title);
    action->setObjectName(page->objectName());
    action->setCheckable(true);
    action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(pages_->addWidget(page) + 1)));
    action->setToolTip(title + " (" + action->shortcut().toString() + ")");
    connect(action, &QAction::triggered, this, [this, page] { showPage(page->objectName()); });
}

Page* MainWindow::showPage(const QString& name) {
    pageActions_->findChild<QAction*>(name)->setChecked(true);
    pages_->setCurrentWidget(pages_->findChild<QWidget*>(name, Qt::FindDirectChildrenOnly));
    return currentPage();
}

ComparePage& MainWindow::showCompare() {
    return *static_cast<ComparePage*>(showPage("compare"));
}

Page* MainWindow::currentPage() const {
    return static_cast<Page*>(pages_->currentWidget());
}

Theme MainWindow::chosenTheme() const {
    const QString chosen = Settings().value("theme").toString();
    Theme theme = chosen == "dark" || (chosen != "light" && desktopIsDark_) ? Theme::dark() : Theme::light();
    theme.scale = presenting_->isChecked() ? presentingScale : 1;
    return theme;
}

void MainWindow::setPresenting(bool presenting) {
    menuBar()->setVisible(!presenting);
    findChild<QWidget*>("sideBar")->setVisible(!presenting);
    findChild<QLayout*>("content")->setContentsMargins(presenting ? QMargins(8, 6, 8, 2)
                                                                  : QMargins(12, 12, 12, 12));
    presenterBar_->setPresenting(presenting);
    chosenTheme().apply();
    for (int index = 0; index < pages_->count(); ++index) {
        static_cast<Page*>(pages_->widget(index))->setPresenting(presenting);
    }
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
}

void MainWindow::open(const QStringList& paths) {
    QStringList dataFiles;
    QStringList resultsFiles;
    for (const QString& path : paths) {
        if (path.endsWith(".cl", Qt::CaseInsensitive)) {
            showPage("kernels")->openKernel(path);
        } else if (std::error_code absent; !std::filesystem::is_regular_file(pathFromQt(path), absent) ||
                                           !looksLikeResults(pathFromQt(path))) {
            dataFiles << path;
        } else if (namesFormat(path, "speedlab-problem")) {
            static_cast<ClassPage*>(showPage("class"))->openProblem(pathFromQt(path));
            rememberFile(path);
        } else if (!namesFormat(path, "speedlab-suite")) {
            resultsFiles << path;
        } else if (showCompare().openSuite(path)) {
            rememberFile(path);
        }
    }
    if (!resultsFiles.empty()) {
        static_cast<ResultsPage*>(showPage("results"))->openResults(resultsFiles);
    }
    if (!dataFiles.empty()) {
        openData(dataFiles);
    }
}

void MainWindow::openData(const QStringList& paths) {
    workbench_.loadInputs(paths, this, [this](const std::vector<Input>& inputs) {
        const bool onePicture = inputs.size() == 1 && std::holds_alternative<Image>(inputs.front().data);
        const auto* compare = dynamic_cast<ComparePage*>(currentPage());
        showPage(onePicture && (compare == nullptr || !compare->wantsFiles()) ? "image" : "compare")
            ->openInputs(inputs);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFilesOf(*event->mimeData()).empty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(localFilesOf(*event->mimeData()));
    event->acceptProposedAction();
}

bool MainWindow::event(QEvent* event) {
    // Every key is offered to the window as a shortcut before it takes effect.
    if (event->type() == QEvent::ShortcutOverride) {
        if (const int key = static_cast<QKeyEvent*>(event)->key();
            key == Qt::Key_Tab || key == Qt::Key_Backtab) {
            orderTabsByLayout(*centralWidget());
        }
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!presenting_->isChecked()) {
        Settings().setValue("geometry", saveGeometry());
    }
    event->accept();
}

} // namespace speedlab
