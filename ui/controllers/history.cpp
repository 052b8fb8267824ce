#include "ui/controllers/history.h"

#include "core/base/errors.h"
#include "io/files/files.h"
#include "results/results_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUrl>

#include <algorithm>

namespace speedlab {
namespace {

const QString idFormat = "yyyyMMdd-HHmmss-zzz";
/// A file's name holds 255 bytes, and an atomic write adds a few to it.
constexpr qsizetype longestTitleBytes = 200;

/// Without the signs that either system forbids in a file's name.
QString escaped(QString title) {
    for (const char sign : std::string_view(R"(%/\:*?"<>|)")) {
        title.replace(sign, QByteArray(1, sign).toPercentEncoding());
    }
    return title;
}

} // namespace

History::History()
    : folder_(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/speedlab/history") {
    writer_.setMaxThreadCount(1);
}

std::vector<History::Entry> History::entries() const {
    std::vector<Entry> entries;
    for (const QFileInfo& file :
         QDir(folder()).entryInfoList({"*.json"}, QDir::Files, QDir::Name | QDir::Reversed)) {
        const QString name = file.completeBaseName();
        QDateTime date = QDateTime::fromString(name.left(idFormat.size()) + 'Z', idFormat + 't');
        if (date.isValid()) {
            entries.push_back({name.left(idFormat.size()),
                               QUrl::fromPercentEncoding(name.mid(idFormat.size() + 1).toUtf8()),
                               date.toLocalTime(), file.filePath()});
        } else {
            entries.push_back({name, name, file.lastModified(), file.filePath()});
        }
    }
    return entries;
}

QString History::pathOf(const QString& id) const {
    const QStringList names = QDir(folder()).entryList({"*.json"}, QDir::Files, QDir::NoSort);
    const auto found = std::ranges::find_if(
        names, [&id](const QString& name) { return name == id + ".json" || name.startsWith(id + ' '); });
    return found == names.end() ? QString() : folder() + '/' + *found;
}

QString History::pathFor(const QString& id, QString title) const {
    while (escaped(title).toUtf8().size() > longestTitleBytes) {
        title.chop(1);
    }
    return folder() + '/' + id + ' ' + escaped(title.simplified()) + ".json";
}

void History::enqueue(const std::function<void()>& change) {
    writer_.start([this, change] {
        try {
            change();
            emit changed();
        } catch (const std::exception& error) {
            emit failed(QString("The history could not be updated: ") + error.what());
        }
    });
}

QString History::save(const QString& title, const ResultSet& set, QString id) {
    if (id.isEmpty()) {
        const QDateTime now = QDateTime::currentDateTimeUtc();
        lastStamp_ = lastStamp_.isValid() ? std::max(now, lastStamp_.addMSecs(1)) : now;
        id = lastStamp_.toString(idFormat);
    }
    enqueue([this, title, set, id] {
        QDir().mkpath(folder());
        const QString known = pathOf(id);
        writeAtomically((known.isEmpty() ? pathFor(id, title) : known).toStdString(), resultsToJson(set));
    });
    return id;
}

QString History::import(const QString& title, const ResultSet& set) {
    const std::string date = set.origins.empty() ? "" : set.origins.front().machine.date;
    QDateTime stamp = QDateTime::fromString(QString::fromStdString(date), Qt::ISODate).toUTC();
    if (stamp.toString(idFormat).size() != idFormat.size()) {
        return save(title, set);
    }
    while (importedIds_.contains(stamp.toString(idFormat)) || !pathOf(stamp.toString(idFormat)).isEmpty()) {
        stamp = stamp.addMSecs(1);
    }
    importedIds_ << stamp.toString(idFormat);
    return save(title, set, importedIds_.back());
}

void History::rename(const QString& id, const QString& title) {
    enqueue([this, id, title] {
        QFile file(pathOf(id));
        // A file that the user has copied here has no id of ours yet.
        const bool ours = QDateTime::fromString(id + 'Z', idFormat + 't').isValid();
        const QString target =
            pathFor(ours ? id : QFileInfo(file).lastModified().toUTC().toString(idFormat), title);
        if (target != file.fileName() && !file.rename(target)) {
            throw Error("cannot rename {}: {}", file.fileName().toStdString(),
                        file.errorString().toStdString());
        }
    });
}

void History::remove(const QString& id) {
    enqueue([this, id] {
        if (QFile file(pathOf(id)); file.exists() && !file.remove()) {
            throw Error("cannot delete {}: {}", file.fileName().toStdString(),
                        file.errorString().toStdString());
        }
    });
}

} // namespace speedlab

#include "moc_history.cpp"
