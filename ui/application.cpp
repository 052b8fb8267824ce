#include "ui/application.h"

#include "core/base/errors.h"
#include "core/system/desktop.h"
#include "core/system/machine.h"
#include "ui/controllers/file_paths.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QFontInfo>
#include <fmt/format.h>

#include <array>

namespace speedlab {
namespace {

/// The portable archive brings a font, since Qt draws boxes on a machine that has none.
QDir bundledFonts() {
    return QString::fromStdString(
        (machine::programPath().parent_path() / "../share/speedlab/fonts").string());
}

void useBundledFont() {
    for (const QFileInfo& file : bundledFonts().entryInfoList({"DejaVuSans*.ttf"}, QDir::Files)) {
        if (QFontDatabase::addApplicationFont(file.filePath()) >= 0) {
            QApplication::setFont(QFont("DejaVu Sans", QApplication::font().pointSize()));
        }
    }
}

/// Where the system names a font that it lacks, Qt would take the first by name, whatever its style.
void replaceMissingFont() {
    QFont font = QApplication::font();
    if (QFontInfo(font).family() == QFontDatabase::families().value(0)) {
        font.setFamilies({font.family(), "Segoe UI", "Tahoma", "DejaVu Sans"});
        QApplication::setFont(font);
    }
}

/// Qt aborts where it cannot reach the display, which is no fault of the program's.
void refuseUnreachableDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
    if (type == QtFatalMsg) {
        fmt::print(stderr, "speedlab: the display cannot be opened; 'speedlab --help' lists the commands, "
                           "which need none\n");
        std::_Exit(2);
    }
    fmt::print(stderr, "{}\n", text.toStdString());
}

int underApplication(const std::function<int()>& body) {
    desktop::offerFontSettings(bundledFonts().path().toStdString());
    std::string name = "speedlab";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    QApplication::setApplicationVersion(SPEEDLAB_VERSION);
    QApplication::setDesktopFileName("speedlab");
    replaceMissingFont();
    useBundledFont();
    return body();
}

} // namespace

int runWindow(const std::string& file) {
    if (!desktop::hasDisplay()) {
        throw InputError(
            "there is no display for the window; 'speedlab --help' lists the commands, which need none");
    }
    qInstallMessageHandler(refuseUnreachableDisplay);
    return underApplication([&file] {
        qInstallMessageHandler(nullptr);
        MainWindow window;
        window.show();
        if (file.empty()) {
            window.greet();
        } else {
            window.open({pathToQt(file)});
        }
        return QApplication::exec();
    });
}

int runWithoutDisplay(const std::function<int()>& body) {
    desktop::prepareToDrawUnseen();
    // Qt's remarks, such as on a missing XDG_RUNTIME_DIR, are of no use on a bare node.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type == QtCriticalMsg || type == QtFatalMsg || text.contains("platform plugin")) {
            fmt::print(stderr, "{}\n", text.toStdString());
        }
    });
    return underApplication(body);
}

} // namespace speedlab
