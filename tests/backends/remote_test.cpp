#include "core/messages/remote_address.h"
#include "core/system/lifeline.h"
#include "discovery/remote.h"
#include "private_network.h"
#include "support/running.h"
#include "support/testing.h"

#include <QProcess>

#include <netinet/in.h>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

constexpr const char* clientVariable = "SPEEDLAB_REMOTE_DRIVER";

bool answers(const std::string& address) {
    return refusalOf<Error>([&address] { Lifeline{address}; }).empty();
}

/// A real pocld on loopback, from the installation that the client belongs to.
class Server {
public:
    Server(const std::filesystem::path& client, int port, const QString& devices)
        : address(fmt::format("127.0.0.1:{}", port)) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("OCL_ICD_VENDORS", asQString(client.string()));
        environment.insert("POCL_DEVICES", devices);
        process_.setProcessEnvironment(environment);
        process_.setStandardOutputFile(QProcess::nullDevice());
        process_.setStandardErrorFile(QProcess::nullDevice());
        process_.start(asQString(programBeside(client).string()),
                       {"-a", "127.0.0.1", "-p", QString::number(port)});
    }
    ~Server() { kill(); }

    static std::filesystem::path programBeside(const std::filesystem::path& client) {
        return client.parent_path().parent_path() / "bin" / "pocld";
    }

    void kill() {
        process_.kill();
        process_.waitForFinished();
    }

    const std::string address;

private:
    QProcess process_;
};

std::string troubleWith(const Inventory& inventory, const std::string& server) {
    const auto found = std::ranges::find(inventory.problems, "remote " + server, &DriverProblem::source);
    return found == inventory.problems.end() ? "" : found->message;
}

} // namespace

// pocld listens on all interfaces and asks for no password, so nothing here runs on a shared network.
#define SKIP_WITHOUT_PRIVATE_NETWORK()                                                                       \
    if (!hasPrivateNetwork_) {                                                                               \
        QSKIP("this system allows no private network namespace");                                            \
    }

#define SKIP_WITHOUT_POCLD()                                                                                 \
    SKIP_WITHOUT_PRIVATE_NETWORK()                                                                           \
    if (client_.empty() || !std::filesystem::exists(Server::programBeside(client_))) {                       \
        QSKIP("PoCL-Remote is absent: set SPEEDLAB_REMOTE_DRIVER to the libpocl.so.2 of an installation "    \
              "with pocld");                                                                                 \
    }

class RemoteTest : public QObject {
    Q_OBJECT

public:
    explicit RemoteTest(bool hasPrivateNetwork) : hasPrivateNetwork_(hasPrivateNetwork) {}

private slots:
    void cleanup() { qputenv(clientVariable, client_.c_str()); }

    void addressesAreTidiedOrRefused() {
        QCOMPARE(parseRemoteAddress(" Lab-3.example:010998 "), "lab-3.example:10998");
        for (const char* text : {"", "lab", ":1", "a b:1", "[::1]:1", "lab/0:1", "tcp://lab:1"}) {
            VERIFY_CONTAINS(refusalOf([text] { parseRemoteAddress(text); }), "write HOST:PORT");
        }
        for (const char* text : {"lab:", "lab:0", "lab:-1", "lab:65534", "lab:http", "lab:1/0"}) {
            VERIFY_CONTAINS(refusalOf([text] { parseRemoteAddress(text); }), "from 1 to 65533");
        }
    }

    void aLifelineEndsWithItsServer() {
        SKIP_WITHOUT_PRIVATE_NETWORK();
        VERIFY_CONTAINS(refusalOf<Error>([] { Lifeline{"127.0.0.1:7000"}; }), "refused");
        Descriptor listener(::socket(AF_INET, SOCK_STREAM, 0));
        const sockaddr_in place{AF_INET, htons(7000), {htonl(INADDR_LOOPBACK)}, {}};
        QCOMPARE(::bind(listener.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place), 0);
        QCOMPARE(::listen(listener.number(), 1), 0);

        const Lifeline lifeline("127.0.0.1:7000");
        QVERIFY(!lifeline.isLost());
        listener = {};
        lifeline.awaitLoss();
        QVERIFY(lifeline.isLost());
    }

    void aMissingClientAndABadAddressAreExplained() {
        SKIP_WITHOUT_PRIVATE_NETWORK();
        qunsetenv(clientVariable);
        const Inventory inventory = listRemoteDevices({"127.0.0.1:7010", "nowhere"}, {}, stop_);
        QVERIFY(inventory.devices.empty());
        VERIFY_CONTAINS(troubleWith(inventory, "127.0.0.1:7010"), "pocl-remote");
        VERIFY_CONTAINS(troubleWith(inventory, "nowhere"), "write HOST:PORT");

        qputenv(clientVariable, "/absent/libpocl.so.2");
        VERIFY_CONTAINS(troubleWith(listRemoteDevices({"127.0.0.1:7010"}, {}, stop_), "127.0.0.1:7010"),
                        "/absent/libpocl.so.2");
    }

    void serversAreListedInOrderAndOnlyWhenNamed() {
        SKIP_WITHOUT_POCLD();
        const Server server(client_, 7020, "cpu cpu");
        QTRY_VERIFY_WITH_TIMEOUT(answers(server.address), 30'000);
        QVERIFY(discoverDevices(stop_).findDevice("remote:0") == nullptr);

        const Inventory inventory =
            listRemoteDevices({"127.0.0.1:7030", server.address, server.address}, {}, stop_);
        VERIFY_CONTAINS(troubleWith(inventory, "127.0.0.1:7030"),
                        "cannot reach the remote server 127.0.0.1:7030");
        QCOMPARE(troubleWith(inventory, server.address), "");
        QCOMPARE(inventory.devices.size(), 2U);
        QCOMPARE(inventory.devices[0].id, "remote:1");
        QCOMPARE(inventory.devices[1].id, "remote:2");
        VERIFY_CONTAINS(inventory.devices[1].name, " on " + server.address);
    }

    void aRemoteDeviceSharesAJobWithALocalOne() {
        SKIP_WITHOUT_POCLD();
        const Server server(client_, 7060, "cpu");
        QTRY_VERIFY_WITH_TIMEOUT(answers(server.address), 30'000);
        qputenv("OCL_ICD_VENDORS", std::filesystem::canonical(client_).c_str());
        const Inventory inventory = discoverDevices(stop_, {server.address});
        qunsetenv("OCL_ICD_VENDORS");
        const Point point = run({.algorithm = "vector-add",
                                 .on = {"remote:0+opencl:0.0"},
                                 .sizes = "1000003",
                                 .timing = Timing::Once},
                                inventory)
                                .at(0);
        VERIFY_STATUS(point, Status::Ok);
        VERIFY_CONTAINS(textOf(point.result.parameters, "shares"), " + ");
    }

    void twoServersShareAJobAndOutliveEachOther() {
        SKIP_WITHOUT_POCLD();
        Server doomed(client_, 7040, "cpu");
        const Server spared(client_, 7050, "cpu");
        QTRY_VERIFY_WITH_TIMEOUT(answers(doomed.address) && answers(spared.address), 30'000);
        const Inventory inventory = discoverDevices(stop_, {doomed.address, spared.address});

        const std::vector<Point> shared = run({.algorithm = "gemm",
                                               .on = {"remote:0", "remote:0+remote:1"},
                                               .sizes = "257",
                                               .timing = Timing::Once},
                                              inventory);
        QCOMPARE(shared.size(), 2U);
        VERIFY_STATUS(shared[0], Status::Ok);
        VERIFY_STATUS(shared[1], Status::Ok);
        VERIFY_CONTAINS(textOf(shared[1].result.parameters, "shares"), " + ");

        // The first point is sampled for a tenth of its budget at least, so the server ends in the midst of
        // it.
        const std::vector<Point> points =
            run({.algorithm = "gemm", .on = {"remote:0", "remote:1"}, .sizes = "257,64", .budgetSeconds = 8},
                inventory, [&doomed](const Activity& activity) {
                    if (activity.index == 0 && activity.phase == "running") {
                        doomed.kill();
                    }
                });
        QCOMPARE(points.size(), 4U);
        VERIFY_STATUS(points[0], Status::Failed);
        VERIFY_CONTAINS(points[0].result.message, doomed.address + " was lost");
        VERIFY_STATUS(points[1], Status::Ok);
        VERIFY_STATUS(points[2], Status::Failed);
        VERIFY_CONTAINS(points[2].result.message, "cannot reach the remote server " + doomed.address);
        VERIFY_STATUS(points[3], Status::Ok);
    }

private:
    std::vector<Point> run(
        const Setup& setup, const Inventory& inventory,
        const Sweep::OnActivity& onActivity = [](const Activity&) {}) const {
        const Plan plan = makePlan(setup, inventory);
        Helpers helpers;
        std::vector<Point> points;
        Sweep(plan, helpers, stop_).run(onActivity, [&points](const Point& point) {
            points.push_back(point);
        });
        return points;
    }

    bool hasPrivateNetwork_;
    std::filesystem::path client_ = qEnvironmentVariable(clientVariable).toStdString();
    std::atomic<bool> stop_ = false;
};

int main(int argc, char** argv) {
    RemoteTest test(enterPrivateNetwork());
    const QCoreApplication application(argc, argv);
    return QTest::qExec(&test, argc, argv);
}

#include "remote_test.moc"
