#pragma once

#include "core/result.h"

#include <QDateTime>
#include <QObject>
#include <QThreadPool>

namespace speedlab {

/// The runs that are kept: ordinary results files, named "ID TITLE.json". Listing and renaming thus read no
/// file, and a damaged one costs no other.
class History : public QObject {
    Q_OBJECT

public:
    struct Entry {
        QString id;
        QString title;
        QDateTime date;
        QString path;
    };

    History();

    const QString& folder() const { return folder_; }
    /// The newest first.
    std::vector<Entry> entries() const;

    /// These three work in the background, in the order of the calls; changed() or failed() follows.
    /// With an id, save() replaces that run and keeps its title. It returns the run's id.
    QString save(const QString& title, const ResultSet& set, QString id = {});
    void rename(const QString& id, const QString& title);
    void remove(const QString& id);

    /// As save(), for a run from elsewhere, which is listed under the date of its measurement.
    QString import(const QString& title, const ResultSet& set);

signals:
    void changed();
    void failed(const QString& problem);

private:
    /// Empty if there is no such run.
    QString pathOf(const QString& id) const;
    QString pathFor(const QString& id, QString title) const;
    void enqueue(const std::function<void()>& change);

    QString folder_;
    QDateTime lastStamp_;
    /// They may not have been written yet.
    QStringList importedIds_;
    QThreadPool writer_;
};

} // namespace speedlab
