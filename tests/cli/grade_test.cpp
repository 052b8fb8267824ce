#include "cli/submissions.h"
#include "explanation/simulator.h"
#include "grading/submissions.h"
#include "support/testing.h"

using namespace speedlab;
using namespace speedlab::testing;

class GradeTest : public QObject {
    Q_OBJECT

private slots:
    void eachSubmissionCostsOnlyItsOwnRow() {
        Program speedlab;
        speedlab.write("class/right/gemm.cl", submission());
        speedlab.write("class/slow.cl", submission("for (volatile int idle = 0; idle < 40 * k; ++idle) {}"));
        speedlab.write("class/racing.cl",
                       submission("", "c[row * n + column] = sum; if (m > 1 && row == 0) { volatile global "
                                      "real* below = c + n + column; *below = *below; }"));
        speedlab.write("class/overrunning.cl", submission("c[m * n + column] = 0;"));
        speedlab.write("class/cheating.cl",
                       submission("if (!isnan(c[row * n + column]) || k != 48) return;"));
        speedlab.write("class/endless.cl",
                       submission("while (row + column == 0 && *(volatile global const real*)a < 2) {}"));
        // Windows allows no angle brackets in a name.
        const std::string markup = onWindows ? "=&empty" : "=<b>empty";
        speedlab.write("class/" + markup + ".cl", "");
        speedlab.write("class/broken.cl", submission("oops <script>"));
        const bool hasSpecialFiles =
            makeLinkAndPipe(speedlab.write("secret", "not for students"), speedlab.path("class/link.cl"),
                            speedlab.path("class/pipe.cl"));

        const Ending ending = speedlab("grade gemm class --size 48 --timeout 3 --budget 0.05 --format json "
                                       "--export m.html --export m.csv");
        VERIFY_EXIT(ending, 0);
        const auto marks = byFile(ending);
        QCOMPARE(marks.size(), hasSpecialFiles ? 10U : 8U);
        QVERIFY(marks.at("class/right/gemm.cl")["rank"].toInt() > 0 &&
                marks.at("class/slow.cl")["rank"].toInt() > 0);
        QCOMPARE(marks.at("class/slow.cl")["rank"].toInt() > marks.at("class/right/gemm.cl")["rank"].toInt(),
                 marks.at("class/slow.cl")["compute_s"].toDouble() >
                     marks.at("class/right/gemm.cl")["compute_s"].toDouble());
        std::vector<std::tuple<const char*, const char*, const char*>> faults{
            {"overrunning", "wrong", "past the end of c"},
            {"cheating", "wrong", "it fails at other sizes"},
            {"endless", "timeout", "no progress"},
            {markup.c_str(), "failed", "the file is empty"},
            {"broken", "failed", "broken.cl:6:"}};
        if (hasSpecialFiles) {
            faults.insert(faults.end(),
                          {{"link", "failed", "is not read"}, {"pipe", "failed", "is not read"}});
        }
        if (!oclgrindDriver().empty()) {
            faults.emplace_back("racing", "wrong", "data race");
            VERIFY_CONTAINS(speedlab.read("m.html"), R"(*below = *below; }</span><span class="finding">)");
        }
        for (const auto& [name, status, cause] : faults) {
            const QJsonObject mark = marks.at(QString("class/%1.cl").arg(name));
            VERIFY_CONTAINS(mark["message"].toString(), cause);
            QCOMPARE(mark["status"].toString(), status);
            QVERIFY(mark["rank"].isNull() && mark["speedup"].isNull());
        }
        const QString html = asQString(speedlab.read("m.html"));
        QVERIFY(!html.contains("<b>") && !html.contains("<script>") && !html.contains("not for students"));
        VERIFY_CONTAINS(html, QString("the seed %1.").arg(ending.json()["seed"].toInteger()));
        VERIFY_CONTAINS(speedlab.read("m.csv"), "class/" + markup + ".cl,failed,the file is empty,,,");

        speedlab.write("=1+1.cl", "");
        const Ending other = speedlab("grade gemm =1+1.cl --budget 0.01 --format json --export m.csv");
        VERIFY_CONTAINS(speedlab.read("m.csv"), "\n'=1+1.cl,failed");
        QCOMPARE(other.json()["sizes"][0].toString(), "256");
        QVERIFY(other.json()["seed"] != ending.json()["seed"]);
    }

    void onlyKnownFilesMayBeIncluded() {
        const auto refusal = [](const std::string& text) {
            return refusalOf([&] { requireOnlyKnownIncludes({"mine.cl", text}, {{"shared.cl", "int x;"}}); });
        };
        QCOMPARE(refusal("#include \"common/real.cl\"\n# include \"shared.cl\"\n// #include <a>\nchar c[] = "
                         "\"#include\";"),
                 "");
        for (const char* text :
             {"#include \"secret\"", "#include <secret>", "#define F \"secret\"\n#include F",
              "#/**/include \"secret\"", "#inc\\\nlude \"secret\"", "%:include \"secret\"",
              "?\?=include \"secret\"", "#import \"secret\"", "#if __has_include(\"secret\")\n#endif",
              "char c = '\"';\r#include \"secret\"", "#include \"shared.cl\" /*\n#include \"secret\"\n*/",
              "#include \"common/../../secret\""}) {
            QVERIFY2(refusal(text).starts_with("a submission may #include only"), text);
        }
    }

    void itIsSaidWhereKernelsAreNotConfined() {
        Program speedlab;
        speedlab.write("a.cl", submission());
        if (!onWindows) {
            speedlab.environment.insert("SPEEDLAB_UNCONFINED", "1");
        }
        const Ending ending = speedlab("grade gemm a.cl --size 9 --budget 0.01 --format json");
        VERIFY_EXIT(ending, 0);
        QCOMPARE(ending.json()["confined"].toBool(true), false);
        VERIFY_CONTAINS(ending.errors, onWindows ? "only on Linux" : "SPEEDLAB_UNCONFINED");
    }

    void wrongCallsAreRefused() {
        Program speedlab;
        speedlab.write("empty/notes.txt", "");
        speedlab.write("a.cl", submission());
        for (const auto& [call, cause] : {std::pair("gemm absent", "no such file"),
                                          {"gemm empty", "no .cl file"},
                                          {"gemm a.cl --on host", "one OpenCL device"},
                                          {"gemm a.cl --variant library", "choose from naive"},
                                          {"gemm a.cl --export m.png", ".csv, .json or .html"}}) {
            const Ending ending = speedlab(QString("grade ") + call);
            VERIFY_EXIT(ending, 2);
            VERIFY_CONTAINS(ending.errors, cause);
        }
    }
};

QTEST_GUILESS_MAIN(GradeTest)
#include "grade_test.moc"
