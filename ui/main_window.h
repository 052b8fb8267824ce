#pragma once

#include "ui/pages/common/page.h"
#include "ui/widgets/theme.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace speedlab {

class ComparePage;
class ManualWindow;
class PresenterBar;

/// The side bar, the menus and the pages.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    Workbench& workbench() { return workbench_; }
    /// Brings "devices", "image", "compare", "kernels", "results" or "class" to the front. That is also its
    /// object name.
    Page* showPage(const QString& name);
    /// Hands each file to the page that its content is for.
    void open(const QStringList& paths);
    /// Offers the ways to begin, at the first start only.
    void greet();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    bool event(QEvent* event) override;

private:
    Page* currentPage() const;
    void addPage(const QString& title, Page* page);
    void addFileMenu();
    void addRunMenu();
    void addSuitesMenu();
    void addViewMenu();
    void addHelpMenu();
    void shareMenus();
    void showManual(const QString& place);
    void showWelcome();
    ComparePage& showCompare();
    void openData(const QStringList& paths);
    Theme chosenTheme() const;
    void setPresenting(bool presenting);

    Workbench workbench_;
    QStackedWidget* pages_;
    QActionGroup* pageActions_;
    QAction* presenting_;
    PresenterBar* presenterBar_;
    ManualWindow* manual_ = nullptr;
    bool desktopIsDark_;
};

} // namespace speedlab
