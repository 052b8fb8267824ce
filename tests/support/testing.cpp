#include "support/testing.h"

#include <QDir>
#include <QFile>

namespace speedlab::testing {

QString dataPath(const QString& relative) {
    return QDir::cleanPath(SPEEDLAB_TEST_DATA "/" + relative);
}

std::string testFile(const std::string& relative) {
    return SPEEDLAB_TEST_SOURCES "/" + relative;
}

bool hasTestData() {
    return QDir(SPEEDLAB_TEST_DATA).exists();
}

std::vector<QMap<QString, QString>> readTable(const QString& relative) {
    QFile file(dataPath(relative));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
        throw Error("cannot read {}", file.fileName().toStdString());
    }
    const auto nextRow = [&file] { return QString::fromUtf8(file.readLine()).trimmed().split('\t'); };
    const QStringList header = nextRow();
    std::vector<QMap<QString, QString>> rows;
    while (!file.atEnd()) {
        const QStringList cells = nextRow();
        QMap<QString, QString>& row = rows.emplace_back();
        for (qsizetype column = 0; column < header.size(); ++column) {
            row[header[column]] = cells.value(column);
        }
    }
    return rows;
}

} // namespace speedlab::testing
