#pragma once

#include "ui/pages/common/results_panel.h"
#include "window_driver.h"

#include <QMenu>
#include <QTabBar>
#include <QTableView>

namespace speedlab::testing {

/// Adds what the Compare and Results pages have in common.
class ResultsDriver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    const std::vector<Result>& rows() const { return find<ChartView>().results(); }

    void waitForRows(std::size_t count) const {
        waitUntil([&] { return rows().size() == count; }, "the rows");
    }

    void waitForRun() const {
        waitUntil([this] { return find("run").isEnabled(); }, "the end of the run");
    }

    void runToEnd() const {
        click("run");
        waitForRun();
    }

    void openTab(const QString& title) const {
        auto& tabs = find<QTabBar>("views");
        for (int tab = 0; tab < tabs.count(); ++tab) {
            if (tabs.tabText(tab) == title && tabs.isTabVisible(tab)) {
                QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
                return;
            }
        }
        throw Error("there is no tab '{}'", title.toStdString());
    }

    /// Waits for the tab that two selected runs open, and goes back to the chart.
    void leaveChanges() const {
        const auto& tabs = find<QTabBar>("views");
        waitUntil([&tabs] { return tabs.tabText(tabs.currentIndex()) == "Changes"; }, "the comparison");
        openTab("Speedup");
    }

    /// An entry of the More menu.
    void more(const QString& name) const {
        find<ResultsPanel>().exports().menu().findChild<QAction*>(name)->trigger();
    }

    QString cell(int row, ResultTable::Column column) const {
        return find<QTableView>("points").model()->index(row, column).data().toString();
    }

    static void clickRow(QAbstractItemView& view, int row, Qt::KeyboardModifiers modifiers = {}) {
        const QModelIndex index = view.model()->index(row, 0);
        view.scrollTo(index);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(index).center());
    }
};

} // namespace speedlab::testing
