#include "core/base/text.h"
#include "core/messages/result_fields.h"
#include "report/comparison.h"
#include "results/results_file.h"
#include "support/sample_results.h"
#include "support/scratch_folder.h"

#include <random>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

/// Gives any field of a row a random value, or none.
class Scrambler {
public:
    explicit Scrambler(std::uint64_t seed) : random_(seed) {}

    void fill(std::string& text) {
        constexpr std::array pieces{"a", "\"", "\\", "\n", "é", "<b>", "=1+1", "[", "}", "×"};
        for (auto count = 1 + random_() % 4; count > 0; --count) {
            text += pieces.at(random_() % pieces.size());
        }
    }
    void fill(Status& status) { status = static_cast<Status>(random_() % 8); }
    void fill(std::vector<double>& numbers) {
        numbers.resize(random_() % 4);
        std::ranges::generate(numbers, [this] { return number(); });
    }
    void fill(std::vector<std::string>& sentences) {
        sentences.resize(random_() % 3);
        for (std::string& sentence : sentences) {
            fill(sentence);
        }
    }
    void fill(Values& values) {
        values = {{"real", number()},
                  {"whole", static_cast<std::int64_t>(random_())},
                  {"flag", random_() % 2 == 0},
                  {"list", std::vector<std::int64_t>{1, 2}}};
        fill(values["text"].emplace<std::string>());
    }
    template <typename T>
    void fill(std::optional<T>& figure) {
        if (random_() % 3 != 0) {
            figure =
                static_cast<T>(std::is_same_v<T, double> ? number() : static_cast<double>(random_() % 2));
        }
    }

private:
    double number() {
        const auto mantissa = static_cast<double>(random_());
        return std::ldexp(mantissa, static_cast<int>(random_() % 400) - 250);
    }

    std::mt19937_64 random_;
};

/// Of a CSV without quoted separators, by column.
std::map<std::string, std::string> firstRowOf(const std::string& csv, char separator) {
    const std::vector<std::string> lines = split(csv, '\n');
    const std::vector<std::string> names = split(lines.at(0), separator);
    const std::vector<std::string> cells = split(lines.at(1), separator);
    std::map<std::string, std::string> row;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        row[names.at(column)] = cells[column];
    }
    return row;
}

} // namespace

class ResultsTest : public QObject {
    Q_OBJECT

private slots:
    void jsonRoundTripsEveryField() {
        for (std::uint64_t seed = 0; seed < 100; ++seed) {
            Scrambler scrambler(seed);
            ResultSet set = savedOn("desk", "Xeon", std::vector<Result>(3));
            set.origins.push_back(savedOn("node", "Epyc", {}).origins[0]);
            for (Result& row : set.results) {
                forEachField(row, [&scrambler](const char* /*name*/, auto& field) { scrambler.fill(field); });
            }
            const ResultSet read = resultsFromJson(resultsToJson(set));
            QVERIFY(read.results == set.results);
            QCOMPARE(resultsToJson(read), resultsToJson(set));
        }
    }

    void opensAVersion1FileWhole() {
        const std::string path = testFile("fixtures/results-v1.json");
        QVERIFY(looksLikeResults(path));
        const auto rowsOf = [](const std::string& text) {
            return QJsonDocument::fromJson(QByteArray::fromStdString(text))["results"].toArray();
        };
        const ResultSet set = loadResults(path);
        const QJsonArray kept = rowsOf(contentOf(path));
        const QJsonArray rewritten = rowsOf(resultsToJson(set));
        QVERIFY(!kept.empty());
        QCOMPARE(rewritten.size(), kept.size());
        for (qsizetype index = 0; index < kept.size(); ++index) {
            for (const QString& field : kept[index].toObject().keys()) {
                QCOMPARE(rewritten[index][field], kept[index][field]);
            }
        }
        QCOMPARE(set.origins.at(0).machine.label, "fixture");
        QVERIFY(!set.origins[0].devices.at(0).properties.empty());
    }

    void refusesWhatIsNotResults() {
        const ScratchFolder folder;
        const std::string start =
            R"({"format": "speedlab-results", "version": 1, "machine": {}, "devices": [], )";
        const std::string row =
            R"("results": [{"algorithm": "a", "device": "d", "variant": "v", "size": "1", )";
        const std::vector<std::pair<std::string, std::string>> cases{
            {"", "not a whole results file"},
            {start, "not a whole results file"},
            {"[1]", "not a Speedlab results file"},
            {R"({"format": "speedlab-suite", "version": 1})", R"("format" is "speedlab-suite")"},
            {R"({"format": "speedlab-results", "version": 2})", "format version 2, from a newer Speedlab"},
            {R"({"format": "speedlab-results", "version": "1"})", R"("version" is not a whole number)"},
            {std::string(65, '['), "nested more than 64 deep"},
            {start + R"("results": [{}]})", "result 1: the field 'algorithm' is missing"},
            {start + row + R"("status": "fine"}]})", "'fine'"},
            {start + row + R"("status": "ok", "compute_s": "fast"}]})", "compute_s"}};
        for (const auto& [text, cause] : cases) {
            const std::string path = folder.write("r.json", text);
            const std::string refusal = refusalOf([&path] { loadResults(path); });
            VERIFY_CONTAINS(refusal, path);
            VERIFY_CONTAINS(refusal, cause);
        }
        QVERIFY(QFile::resize(asQString(folder.path("r.json")), (256 << 20) + 1));
        VERIFY_CONTAINS(refusalOf([&] { loadResults(folder.path("r.json")); }), "over the limit of 256 MiB");
    }

    void csvFlattensAndKeepsTextAsText() {
        Result row = timedRow("host", "serial", 0.25);
        row.deviceName = "=1+1";
        row.values = {{"dot", -1.5}};
        auto cells = firstRowOf(resultsToCsv({row}), ',');
        QCOMPARE(cells.at("compute_s"), "0.25");
        QCOMPARE(cells.at("samples"), "3");
        QCOMPARE(cells.at("upload_s"), "");
        QCOMPARE(cells.at("values.dot"), "-1.5");
        QCOMPARE(cells.at("parameters.seed"), "1");
        QCOMPARE(cells.at("device_name"), "'=1+1");
        QVERIFY(!cells.contains("samples_s") && !cells.contains("history"));

        cells = firstRowOf(resultsToCsv({row}, CsvStyle::DecimalComma), ';');
        QCOMPARE(cells.at("values.dot"), "-1,5");
        row.message = R"(a, "b")";
        VERIFY_CONTAINS(resultsToCsv({row}), R"(,"a, ""b""",)");
    }

    void speedupsNeedBothPointsOk() {
        std::vector rows{timedRow("host", "serial", 8),
                         timedRow("opencl:0.0", "tuned", 2),
                         timedRow("opencl:0.0", "naive", 1),
                         timedRow("host", "serial", 1, "128"),
                         timedRow("opencl:0.0", "tuned", 4, "128"),
                         timedRow("opencl:0.0", "tuned", 4, "256")};
        rows[1].totalSeconds = 32;
        rows[2].status = Status::Wrong;
        rows[3].status = Status::Skipped;
        rows[3].predictedSeconds = 64;
        applyBaseline(rows, "host/serial");
        QCOMPARE(rows[0].speedup, Figure(1));
        QCOMPARE(rows[1].speedup, Figure(4));
        QCOMPARE(rows[1].speedupTotal, Figure(0.5));
        QVERIFY(!rows[1].speedupEstimated && !rows[2].speedup && !rows[4].speedup);
        QCOMPARE(rows[4].speedupEstimated, Figure(16));
        QVERIFY(!rows[5].speedup && !rows[5].speedupEstimated);
    }

    void mergingKeepsMachinesApart() {
        std::vector<std::string> warnings;
        ResultSet merged = mergeResults({savedOn("pc", "Xeon", {timedRow("host", "serial", 8)}),
                                         savedOn("pc", "Epyc", {timedRow("host", "serial", 2)}),
                                         savedOn("pc", "Xeon", {timedRow("host", "openmp", 4)})},
                                        warnings);
        std::vector<Result>& rows = merged.results;
        QVERIFY(warnings.empty());
        QCOMPARE(merged.origins.size(), 2U);
        QCOMPARE(rows[1].machine, "pc (2)");
        applyBaseline(rows, "host/serial");
        QCOMPARE(rows[1].speedup, Figure(1));
        QCOMPARE(rows[2].speedup, Figure(2));
        applyBaseline(rows, "pc@host/serial");
        QCOMPARE(rows[1].speedup, Figure(4));
        QCOMPARE(rows[1].baseline, "pc@host/serial");
    }

    void mergingWarnsOfDifferentInputs() {
        Result other = timedRow("host", "serial", 2);
        other.parameters["seed"] = std::int64_t{2};
        std::vector<std::string> warnings;
        mergeResults({savedOn("a", "", {timedRow("host", "serial", 8)}), savedOn("b", "", {other})},
                     warnings);
        QCOMPARE(warnings.size(), 1U);
        VERIFY_CONTAINS(warnings[0], "seed=1 against seed=2");
    }

    void twinDevicesGetDistinctLabels() {
        const auto names = seriesOf({timedRow("opencl:0.0", "tuned", 1), timedRow("opencl:0.1", "tuned", 1)});
        VERIFY_CONTAINS(names.at(0).label, "opencl:0.0");
        VERIFY_CONTAINS(names.at(1).label, "opencl:0.1");
    }

    void namesAWinnerOnlyOutsideTheSpread() {
        const Result serial = timedRow("host", "serial", 1);
        QCOMPARE(winnerSentence({serial}), "");
        VERIFY_CONTAINS(winnerSentence({serial, timedRow("opencl:0.0", "tuned", 0.25)}),
                        "tuned is fastest: 4.00×");
        VERIFY_CONTAINS(winnerSentence({serial, timedRow("opencl:0.0", "tuned", 0.99)}), "too close to call");
        Result once = timedRow("opencl:0.0", "tuned", 0.8);
        once.sampleSeconds = {0.8};
        VERIFY_CONTAINS(winnerSentence({serial, once}), "by 1.25×, but a single sample cannot settle that");
    }
};

QTEST_APPLESS_MAIN(ResultsTest)
#include "results_test.moc"
