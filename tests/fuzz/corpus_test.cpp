#include "fuzz/parsers.h"
#include "support/scratch_folder.h"

#include <QDir>

using namespace speedlab::testing;

/// The fuzzers' seeds and past findings. Files whose names start with "refused" must be refused, and the
/// others read; cut short anywhere, each must still be one or the other.
class CorpusTest : public QObject {
    Q_OBJECT

private slots:
    void isReadOrRefused() {
        const QStringList parsers =
            QDir(asQString(testFile("fuzz/corpus"))).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        QVERIFY(!parsers.empty());
        for (const QString& name : parsers) {
            const std::string parser = name.toStdString();
            const QFileInfoList files =
                QDir(asQString(testFile("fuzz/corpus/" + parser))).entryInfoList(QDir::Files);
            QVERIFY(!files.empty());
            for (const QFileInfo& file : files) {
                const std::string bytes = contentOf(file.filePath().toStdString());
                QVERIFY2(accepts(parser, bytes) != file.fileName().startsWith("refused"),
                         qPrintable(file.filePath()));
                for (std::size_t length = 0; length < bytes.size(); length += 1 + bytes.size() / 500) {
                    QVERIFY_THROWS_NO_EXCEPTION(accepts(parser, bytes.substr(0, length)));
                }
            }
        }
    }
};

QTEST_APPLESS_MAIN(CorpusTest)
#include "corpus_test.moc"
