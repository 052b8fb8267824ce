#include "ui/application.h"

#include "core/errors.h"
#include "core/system/machine.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>

namespace speedlab {
namespace {

/// The portable archive brings a font, since Qt draws boxes on a machine that has none.
void useBundledFont() {
    const QDir folder(
        QString::fromStdString((machine::programPath().parent_path() / "../share/speedlab/fonts").string()));
    for (const QFileInfo& file : folder.entryInfoList({"DejaVuSans*.ttf"}, QDir::Files)) {
        if (QFontDatabase::addApplicationFont(file.filePath()) >= 0) {
            QApplication::setFont(QFont("DejaVu Sans", QApplication::font().pointSize()));
        }
    }
}

int underApplication(const std::function<int()>& body) {
    std::string name = "speedlab";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    QApplication::setApplicationVersion(SPEEDLAB_VERSION);
    useBundledFont();
    return body();
}

} // namespace

int runWindow(const std::string& file) {
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        throw InputError(
            "there is no display for the window; 'speedlab --help' lists the commands, which need none");
    }
    return underApplication([&file] {
        QApplication::setStyle("Fusion");
        MainWindow window;
        window.show();
        if (!file.empty()) {
            window.open({QString::fromStdString(file)});
        }
        return QApplication::exec();
    });
}

int runWithoutDisplay(const std::function<int()>& body) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plugin would look for the display, and its scale would change the exported size.
    for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS"}) {
        qunsetenv(name);
    }
    return underApplication(body);
}

} // namespace speedlab
