#include "support/scratch_folder.h"
#include "support/testing.h"

#include <QProcess>

#include <filesystem>

using namespace speedlab::testing;

namespace {

/// prepare.sh on a distribution that is made of stand-ins for apt's commands.
class Distribution : public ScratchFolder {
public:
    /// It offers Qt in that version, lacks the package `absent`, and fails to install `broken`.
    explicit Distribution(const std::string& qtVersion) {
        standIn("dpkg-query", "");
        standIn("sudo", "exec \"$@\"");
        standIn("apt-get", "[[ $* == *install* ]] || exit 0\n"
                           "[[ $* != *broken* ]] && echo $* >>" +
                               path("installed"));
        standIn("apt-cache", "case $2 in\n"
                             "absent) ;;\n"
                             "qt6-base-dev) echo Candidate: " +
                                 qtVersion +
                                 " ;;\n"
                                 "*) echo Candidate: 1 ;;\n"
                                 "esac");
        write("installed", "");
    }

    /// Returns the exit code.
    int install(const QString& packages) {
        QProcess shell;
        shell.start("bash",
                    {"-euo", "pipefail", "-c",
                     "source $1; root=$2; PATH=$2:$PATH; unset CMAKE_PREFIX_PATH; install_packages $3", "-",
                     asQString(testFile("../app/packaging/prepare.sh")), asQString(path("")), packages});
        shell.waitForFinished(-1);
        said = shell.readAllStandardError();
        return shell.exitCode();
    }

    QString installed() const { return asQString(contentOf(path("installed"))); }

    QString said;

private:
    void standIn(const std::string& command, const std::string& script) {
        write(command, "#!/usr/bin/env bash\n" + script + "\n");
        std::filesystem::permissions(path(command), std::filesystem::perms::owner_all);
    }
};

} // namespace

class PackagesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!QFile::exists("/usr/bin/dpkg")) {
            QSKIP("versions are compared by dpkg");
        }
    }

    void oneMissingPackageDoesNotStopTheOthers() {
        Distribution debian("6.8.2+dfsg-9");
        QCOMPARE(debian.install("first absent broken last"), 0);
        VERIFY_CONTAINS(debian.installed(), "first");
        VERIFY_CONTAINS(debian.installed(), "last");
        VERIFY_CONTAINS(debian.said, "has no package absent");
        VERIFY_CONTAINS(debian.said, "broken could not be installed");
        QCOMPARE(debian.install("absent"), 0);
        QCOMPARE(debian.said, "");
    }

    void anOldSystemIsToldSoBeforeAnythingIsInstalled() {
        Distribution ubuntu("6.2.4+dfsg-2ubuntu1.1");
        QCOMPARE(ubuntu.install("first"), 1);
        VERIFY_CONTAINS(ubuntu.said, "too old: Speedlab needs Qt 6.4, and it offers 6.2.4");
        QCOMPARE(ubuntu.installed(), "");
    }
};

QTEST_GUILESS_MAIN(PackagesTest)
#include "packages_test.moc"
