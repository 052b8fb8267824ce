#pragma once

#include "window_driver.h"

#include <QTabBar>

/// A driver's first compilation can take this long on a busy machine.
#define EVENTUALLY(condition) QVERIFY2(QTest::qWaitFor([&] { return (condition); }, 120000), #condition)

namespace speedlab::testing {

/// The window at one of its pages.
class PageDriver : public WindowDriver {
public:
    PageDriver(const Home& home, const QString& name) : WindowDriver(home), page(window.showPage(name)) {}

    QString text(const QString& label) const { return find<QLabel>(label).text(); }
    bool isIdle() { return !window.workbench().runner().isBusy(); }

    static void openTab(QTabBar& tabs, int tab) {
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
    }

    Page* const page;
};

} // namespace speedlab::testing
