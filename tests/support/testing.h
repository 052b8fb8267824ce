#pragma once

#include "core/base/errors.h"
#include "support/system.h"

#include <QTest>

#include <functional>
#include <string>
#include <vector>

namespace speedlab::testing {

/// A path below the folder of public test files.
QString dataPath(const QString& relative);
bool hasTestData();
/// The rows of a tab-separated file below that folder, keyed by its header.
std::vector<QMap<QString, QString>> readTable(const QString& relative);

/// A file below tests/.
std::string testFile(const std::string& relative);

/// The text of the exception that `action` throws; empty if it throws none of that type.
template <typename Exception = InputError, typename Action>
std::string refusalOf(const Action& action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    return {};
}

inline QString asQString(const QString& text) {
    return text;
}
inline QString asQString(const std::string& text) {
    return QString::fromStdString(text);
}
inline QString asQString(const char* text) {
    return QString::fromUtf8(text);
}

} // namespace speedlab::testing

#define SKIP_WITHOUT_TEST_DATA()                                                                             \
    if (!speedlab::testing::hasTestData()) {                                                                 \
        QSKIP("the public test files are absent: set SPEEDLAB_TEST_DATA in CMake");                          \
    }

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString verifiedText = speedlab::testing::asQString(text);                                     \
        const QString verifiedPart = speedlab::testing::asQString(part);                                     \
        QVERIFY2(verifiedText.contains(verifiedPart),                                                        \
                 qPrintable("'" + verifiedPart + "' is not in '" + verifiedText + "'"));                     \
    } while (false)
