#include "ui/controllers/workbench.h"

#include "core/base/errors.h"
#include "io/data_files.h"
#include "ui/controllers/file_paths.h"
#include "ui/controllers/settings.h"

#include <QApplication>
#include <QFileDialog>
#include <QPointer>
#include <QRegularExpression>

#include <utility>

namespace speedlab {
namespace {

QStringList showFileDialog(const FileRequest& request) {
    Settings settings;
    QFileDialog dialog(QApplication::activeWindow(), request.title, settings.value("folder").toString(),
                       request.filter);
    if (request.purpose == FileRequest::Purpose::Save) {
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.selectFile(request.suggestedName);
        dialog.setDefaultSuffix(QFileInfo(request.suggestedName).suffix());
        QObject::connect(&dialog, &QFileDialog::filterSelected, [&dialog](const QString& filter) {
            dialog.setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
        });
    } else if (request.purpose == FileRequest::Purpose::Folder) {
        dialog.setFileMode(QFileDialog::Directory);
    } else {
        dialog.setFileMode(request.purpose == FileRequest::Purpose::OpenMany ? QFileDialog::ExistingFiles
                                                                             : QFileDialog::ExistingFile);
    }
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    settings.setValue("folder", QFileInfo(dialog.selectedFiles().value(0)).absolutePath());
    return dialog.selectedFiles();
}

struct Loading {
    std::vector<Input> inputs;
    QStringList notes;
    QStringList problems;
};

} // namespace

Workbench::Workbench() : chooseFiles(showFileDialog) {
    connect(&history_, &History::failed, this, &Workbench::warn);
}

Workbench::~Workbench() {
    cancelLoading();
    pool_.waitForDone();
}

ResultSet Workbench::withOrigin(const std::vector<Result>& results) const {
    return {{{Machine::current(), runner_.inventory().devices}}, results};
}

QString Workbench::record(const QString& title, const std::vector<Result>& results, const QString& id) {
    return history_.save(title, withOrigin(results), id);
}

bool Workbench::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        warn(QString::fromUtf8(error.what()));
        return false;
    }
}

void Workbench::inBackground(QObject* owner, std::function<void()> work, std::function<void()> done) {
    pool_.start([this, alive = QPointer(owner), work = std::move(work), done = std::move(done)] {
        if (attempt(work)) {
            QMetaObject::invokeMethod(this, [this, alive, done] {
                if (alive) {
                    attempt(done);
                }
            });
        }
    });
}

void Workbench::loadInputs(const QStringList& paths, QObject* owner,
                           const std::function<void(std::vector<Input>)>& done) {
    const auto loading = std::make_shared<Loading>();
    const auto loadOne = [this, loading, epoch = loadEpoch_.load()](const QString& path) {
        int shown = -1;
        const LoadedFile file = loadFile(pathFromQt(path), [&](double share) {
            if (epoch != loadEpoch_) {
                throw Cancelled();
            }
            if (const int percent = static_cast<int>(100 * share); std::exchange(shown, percent) != percent) {
                emit loadProgressed(QFileInfo(path).fileName(), percent);
            }
        });
        loading->inputs.push_back(file.input);
        for (const std::string& note : file.notes) {
            loading->notes << QString::fromStdString(note);
        }
        emit fileOpened(path);
    };
    const auto loadAll = [this, paths, loading, loadOne] {
        for (const QString& path : paths) {
            try {
                loadOne(path);
            } catch (const Cancelled&) {
                *loading = {};
                break;
            } catch (const std::exception& error) {
                loading->problems << QString::fromUtf8(error.what());
            }
        }
        emit loadProgressed({}, -1);
    };
    inBackground(owner, loadAll, [this, loading, done] {
        if (!loading->inputs.empty()) {
            done(loading->inputs);
        }
        if (const QStringList lines = loading->problems + loading->notes; !lines.empty()) {
            emit messageRaised(lines.join('\n'), !loading->problems.empty());
        }
    });
}

void Workbench::saveAs(const QString& title, const QString& filter, const QString& suggestedName,
                       const std::function<void(const std::string& path)>& write) {
    for (const QString& path : chooseFiles({FileRequest::Purpose::Save, title, filter, suggestedName})) {
        inBackground(
            this, [write, path] { write(path.toStdString()); }, [this, path] { tell("Saved " + path); });
    }
}

} // namespace speedlab

#include "moc_workbench.cpp"
