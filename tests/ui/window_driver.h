#pragma once

#include "support/scratch_folder.h"
#include "ui/charts/chart_plot.h"
#include "ui/charts/chart_view.h"
#include "ui/main_window.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>

namespace speedlab::testing {

/// Throws where QTRY_VERIFY would return, so that it serves outside a test function. The limit only keeps a
/// broken test from hanging.
inline void waitUntil(const std::function<bool()>& condition, const char* what) {
    if (!QTest::qWaitFor(condition, 240'000)) {
        throw Error("waited in vain for {}", what);
    }
}

/// A folder for a test's files, in which the window also keeps its settings and its history.
class Home : public ScratchFolder {
public:
    Home() {
        qputenv("XDG_DATA_HOME", path("data").c_str());
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, asQString(path("config")));
    }
};

/// Uses the real window as a user does, with the real helpers behind it. Only the file dialog is replaced.
class WindowDriver {
public:
    /// It does not wait for the devices.
    explicit WindowDriver(const Home& /*home*/) {
        window.workbench().chooseFiles = [this](const FileRequest&) {
            return std::exchange(chosenFiles_, {});
        };
        window.show();
        window.activateWindow();
        waitUntil([this] { return window.isActiveWindow(); }, "the window");
    }

    MainWindow window;

    const Inventory& waitForDevices() {
        const Inventory& inventory = window.workbench().runner().inventory();
        waitUntil([&inventory] { return !inventory.devices.empty(); }, "the devices");
        QCoreApplication::processEvents();
        return inventory;
    }

    /// The visible widget of this object name, in the window or in one of its dialogs.
    template <typename Widget = QWidget>
    Widget& find(const QString& name = {}) const {
        QCoreApplication::processEvents();
        for (Widget* widget : window.findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return *widget;
            }
        }
        throw Error("no visible widget is named '{}'", name.toStdString());
    }

    void click(const QString& name) const {
        auto& button = find<QAbstractButton>(name);
        QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
    }

    void tick(const QString& name, bool ticked = true) const {
        if (find<QAbstractButton>(name).isChecked() != ticked) {
            click(name);
        }
    }

    /// Replaces a field's text.
    void type(const QString& name, const QString& text) const {
        auto& field = find<QLineEdit>(name);
        field.clear();
        QTest::keyClicks(&field, text);
    }

    /// Picks a box's entry by its data or its text.
    void choose(const QString& name, const QString& entry) const {
        auto& box = find<QComboBox>(name);
        const int index = std::max(box.findData(entry), box.findText(entry));
        if (index < 0) {
            throw Error("'{}' does not offer '{}'", name.toStdString(), entry.toStdString());
        }
        box.setCurrentIndex(index);
        emit box.activated(index);
    }

    void press(const QKeySequence& keys) { QTest::keySequence(&window, keys); }

    /// What the next file dialog gives.
    void willChoose(const std::vector<std::string>& paths) {
        std::ranges::transform(paths, std::back_inserter(chosenFiles_), QString::fromStdString);
    }

    void drop(const std::vector<std::string>& paths) {
        QList<QUrl> urls;
        for (const std::string& path : paths) {
            urls << QUrl::fromEncoded("file://" + QByteArray::fromStdString(path).toPercentEncoding("/"));
        }
        QMimeData files;
        files.setUrls(urls);
        // Older versions of Qt take only a QPoint, and newer ones deprecate that.
        using Position =
            std::conditional_t<std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*,
                                                       Qt::MouseButtons, Qt::KeyboardModifiers>,
                               QPointF, QPoint>;
        QDragEnterEvent enter(Position(1, 1), Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent release({1, 1}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window, &enter);
        QCoreApplication::sendEvent(&window, &release);
    }

    /// Empty while the banner is away.
    QString banner() const {
        const auto* text = window.findChild<QLabel*>("bannerText");
        return text->isVisible() ? text->text() : QString();
    }

    void waitForBanner(const char* part) const {
        if (!QTest::qWaitFor([&] { return banner().contains(part); }, 30'000)) {
            throw Error("'{}' is not in the banner, which says '{}'", part, banner().toStdString());
        }
    }

    /// What the chart in view has drawn.
    const ChartModel& chart() const { return find<ChartView>().plot().chart(); }

private:
    QStringList chosenFiles_;
};

} // namespace speedlab::testing
