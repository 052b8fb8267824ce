#include "io/formats.h"
#include "support/scratch_folder.h"
#include "support/shown_matrix.h"

#include <QBuffer>
#include <QDir>
#include <QStringEncoder>

#include <csignal>
#include <random>
#include <sys/resource.h>
#include <zlib.h>

using namespace speedlab;
using namespace speedlab::testing;
using namespace std::string_literals;

namespace {

std::string market(const std::string& kind, const std::string& body) {
    return "%%MatrixMarket matrix " + kind + "\n" + body;
}

std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                bool fortran = false) {
    const std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n", type,
                                           fortran ? "True" : "False", shape);
    return "\x93NUMPY\x01\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

std::string encoded(const char* text, QStringConverter::Encoding encoding, bool withMark) {
    using Flag = QStringConverter::Flag;
    return QByteArray(
               QStringEncoder(encoding, withMark ? Flag::WriteBom : Flag::Default).encode(QString(text)))
        .toStdString();
}

/// Over the whole range of exponents, with zeros and small whole numbers among them.
Matrix randomMatrix(std::mt19937_64& random, Precision precision) {
    const std::size_t rows = 1 + random() % 6;
    const Matrix matrix(rows, 1 + random() % 6, precision);
    withType(precision, [&]<typename T>(T) {
        using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
        for (T& value : matrix.values.as<T>()) {
            value = std::bit_cast<T>(static_cast<Bits>(random()));
            if (!std::isfinite(value) || random() % 2 == 0) {
                value = static_cast<T>(random() % 3 * (random() % 40)) / (random() % 2 == 0 ? 1 : 8);
            }
        }
    });
    return matrix;
}

struct Sample {
    const char* name;
    std::string bytes;
    /// The matrix as shown(), or a part of the refusal.
    const char* expected;
};

} // namespace

class MatrixFilesTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    void expectMatrices(const std::vector<Sample>& samples) {
        for (const Sample& sample : samples) {
            QCOMPARE(shown(folder_.load(sample.name, sample.bytes).input.data), QString(sample.expected));
        }
    }

    void expectRefusals(const std::vector<Sample>& samples) {
        for (const Sample& sample : samples) {
            VERIFY_CONTAINS(folder_.refusal(sample.name, sample.bytes),
                            sample.name + ": "s + sample.expected);
        }
    }

    std::string gzipped(const std::string& bytes) {
        gzFile file = gzopen(folder_.path("packed").c_str(), "wb");
        gzwrite(file, bytes.data(), bytes.size());
        gzclose(file);
        return contentOf(folder_.path("packed"));
    }

private slots:
    void readsThePublicMatrices() {
        SKIP_WITHOUT_TEST_DATA();
        const auto rows = readTable("matrices/expected.tsv");
        QVERIFY(!rows.empty());
        for (const auto& row : rows) {
            const std::string path = dataPath("matrices/" + row["file"]).toStdString();
            if (row["field"] == "complex") {
                VERIFY_CONTAINS(refusalOf([&] { loadFile(path); }),
                                "line 1: complex matrices are not supported");
                continue;
            }
            const SparseMatrix matrix = toSparse(loadFile(path).input.data, Precision::F64);
            QCOMPARE(matrix.rows, row["rows"].toULong());
            QCOMPARE(matrix.columns, row["cols"].toULong());
            double norm = 0;
            double sum = 0;
            double squares = 0;
            std::size_t nonzeros = 0;
            for (std::size_t line = 0; line < matrix.rows; ++line) {
                double magnitudes = 0;
                for (auto entry = matrix.rowStarts[line]; entry < matrix.rowStarts[line + 1]; ++entry) {
                    const double value = matrix.values.at(entry);
                    magnitudes += std::abs(value);
                    sum += value;
                    squares += value * value;
                    nonzeros += value != 0 ? 1 : 0;
                }
                norm = std::max(norm, magnitudes);
            }
            QCOMPARE(nonzeros, row["nonzeros"].toULong());
            QCOMPARE(norm, row["norm_inf"].toDouble());
            QCOMPARE(std::sqrt(squares), row["norm_fro"].toDouble());
            QVERIFY2(std::abs(sum - row["sum_A_ones"].toDouble()) <= 1e-10 * norm, path.c_str());
        }
    }

    void readsMatrixMarketInAllItsForms() {
        const std::string plain = market("coordinate real general", "2 2 2\n1 2 5\n2 1 -7\n");
        expectMatrices({
            {"a.mtx", plain, "0 5; -7 0"},
            {"a.txt", plain, "0 5; -7 0"},
            {"a.mtx.gz", gzipped(plain), "0 5; -7 0"},
            {"a.mtx", encoded(plain.c_str(), QStringConverter::Utf16LE, true), "0 5; -7 0"},
            {"a.mtx", "%%matrixmarket MATRIX Coordinate REAL General\r\r% c\r1 1 1\r\r 1\t1  +2.5\r", "2.5"},
            {"a.mtx", market("coordinate real general", "1 2 3\n1 2 1D2\n1 1 1.5d-1\n1 2 1\n"), "0.15 101"},
            {"a.mtx", market("coordinate pattern symmetric", "2 2 2\n1 1\n2 1\n"), "1 1; 1 0"},
            {"a.mtx", market("coordinate integer symmetric", "2 2 1\n1 2 3\n"), "0 3; 3 0"},
            {"a.mtx", market("coordinate real skew-symmetric", "2 2 1\n2 1 3\n"), "0 -3; 3 0"},
            {"a.mtx", market("coordinate real general", "1 2 0\n"), "0 0"},
            {"a.mtx", market("array real general", "2 3\n1\n2\n3\n4\n5\n6\n"), "1 3 5; 2 4 6"},
            {"a.mtx", "%%MatrixMarket vector coordinate real general\n3 1\n2 7\n", "0; 7; 0"},
            {"a.mtx", market("array real skew-symmetric", "2 2\n3\n"), "0 -3; 3 0"},
            {"a.mtx", market("array real symmetric", "2 2\n1\n2\n3\n"), "1 2; 2 3"},
        });
    }

    void refusesBadMatrixMarket() {
        const auto general = [](const std::string& body) { return market("coordinate real general", body); };
        const std::string packed = gzipped(general("2 2 1\n1 1 5\n"));
        expectRefusals({
            {"a.mtx", "", "offset 0: the file is empty"},
            {"a.mtx", "2 2 1\n1 1 5\n", "line 1: the %%MatrixMarket banner is missing"},
            {"a.mtx", market("coordinate complex general", ""), "line 1: complex matrices are not supported"},
            {"a.mtx", market("coordinate real upper", ""), "line 1: the symmetry is 'upper'"},
            {"a.mtx", general("2 2 2\n1 1 5.000000000\n"),
             "line 4: the file is cut short: it ends after 1 of its 2"},
            {"a.mtx", general("9 9 900000\n1 1 5\n"), "line 2: the file is cut short"},
            {"a.mtx", general("2 2 1\n3 1 5\n"), "line 3: the row index 3 is out of the range from 1 to 2"},
            {"a.mtx", general("2 2 1\n1 0 5\n"), "line 3: the column index 0 is out of the range"},
            {"a.mtx", general("2 2 1\n1 1 nan\n"), "line 3: the value 'nan' is not finite"},
            {"a.mtx", general("2 2 1\n1 1 1e999\n"), "line 3: the value '1e999' is not finite"},
            {"a.mtx", general("2 2 1\n1 1 1,5\n"), "line 3: the value '1,5' is not a number"},
            {"a.mtx", general("2 2 1\n1 1 5 6\n"), "line 3: '6' is one item too many"},
            {"a.mtx", general("2 2 1\n1 1 5\n2 2 6\n"), "line 4: '2 2 6' follows the 1 entries"},
            {"a.mtx", general("1 1 2\n1 1 1e308\n1 1 1e308\n"),
             "the entries for row 1, column 1 add up to infinity"},
            {"a.mtx", general("0 2 0\n"), "line 2: a matrix of 0 x 2 is empty"},
            {"a.mtx", market("coordinate real symmetric", "2 3 0\n"),
             "line 2: a matrix of 2 x 3 is not square"},
            {"a.mtx", market("coordinate real symmetric", "2 2 2\n1 2 1\n2 1 1\n"),
             "line 4: there are entries on both"},
            {"a.mtx", market("coordinate real skew-symmetric", "2 2 1\n1 1 1\n"),
             "line 3: the diagonal of a skew"},
            {"a.mtx", market("array real skew-symmetric", "2 2\n1\n2\n0\n"), "the diagonal of a skew"},
            {"a.mtx.gz", gzipped(packed), "offset 0: this is packed twice"},
            {"a.mtx.gz", packed.substr(0, packed.size() - 12), "offset"},
        });
    }

    void readsCsvAsSpreadsheetsSaveIt() {
        const char* wanted = "1.5 -2 3; 4 5.25 6000";
        const char* tabs = "a\tb\tc\r\n1,5\t-2\t3\r\n4\t5,25\t6000\r\n";
        expectMatrices({
            {"a.csv", "1.5,-2,3\n4,5.25,6e3\n", wanted},
            {"a.csv",
             "\xef\xbb\xbf"
             "1.5,-2,3\r\n4,5.25,6000",
             wanted},
            {"a.csv", "1,5;-2;3\n4;5,25;6.000\n", wanted},
            {"a.csv", "sep=;\n1,5;-2;3;\n4;5,25;6 000;\n", wanted},
            {"a.csv", "\"1,5\",\"-2\",\"3\"\n\"4\",\"5,25\",\"6000\"\n", wanted},
            {"a.csv", "1.5,\u22122,3\n4,5.25,\"6,000\"\n", wanted},
            {"a.txt", "# from numpy\n 1.5  -2  3\n 4  5.25  6000\n", wanted},
            {"a.csv", "My matrix,,\n,,\nx,y,z\n1.5,-2,3\n,,\n\n4,5.25,6000\n", wanted},
            {"a.csv",
             "Gr\xf6\xdf"
             "e;x;y;z\nZ\xfcrich;1,5;-2;3\n\"a;\nb\";4;5,25;6000\n",
             wanted},
            {"a.csv", ",0,1,2\n0,1.5,-2,3\n1,4,5.25,6000\n", wanted},
            {"a.csv", encoded(tabs, QStringConverter::Utf16LE, true), wanted},
            {"a.csv", encoded(tabs, QStringConverter::Utf16BE, false), wanted},
            {"a.csv.gz", gzipped(tabs), wanted},
            {"a.csv", "7\n", "7"},
            {"a.csv", "－１．５\n９\n", "-1.5; 9"},
            {"a.csv", "sep=;\n1,5\n2,05\n", "1.5; 2.05"},
        });
        const LoadedFile labelled = folder_.load("a.csv", "name,x\nfirst,1\nsecond,2\n");
        QCOMPARE(labelled.notes.size(), 2U);
        VERIFY_CONTAINS(labelled.notes[0], "above line 2");
        VERIFY_CONTAINS(labelled.notes[1], "before column 2");
        VERIFY_CONTAINS(folder_.load("a.csv", "a,1\nb,2\nTotal,3\n").notes.at(1), "line 3, labelled 'Total'");
    }

    void refusesBadCsv() {
        expectRefusals({
            {"a.csv", "1,2,3\n4,5\n", "line 2: the row ends after column 2, but line 1 ends after column 3"},
            {"a.csv", "1,2,3\n4,,6\n", "line 2, column 2: the cell is empty"},
            {"a.csv", "1,2,3\n4,NaN,6\n", "line 2, column 2: 'NaN' is not finite"},
            {"a.csv", "inf,2,3\n4,5,6\n", "line 1, column 1: 'inf' is not finite"},
            {"a.csv", "1,2,3\n4,#DIV/0!,6\n", "line 2, column 2: '#DIV/0!' is not a number"},
            {"a.csv", "l,2,3\n4,5,6\n", "line 1, column 1: 'l' is not a number"},
            {"a.csv", "1,2,3\nTotal\n", "line 2: 'Total' is not a row of numbers"},
            {"a.csv", "1,234;5\n6;7\n", "line 1, column 1: '1,234' is ambiguous"},
            {"a.csv", "1,5\n2,05\n", "line 2: '2,05' is ambiguous"},
            {"a.csv", "1,5;2.5\n",
             "line 1, column 2: '2.5' and '1,5' on line 1 have different decimal marks"},
            {"a.csv", "1,2\n\"3,4\n", "line 2: a quote is never closed"},
            {"a.csv", "only words\n", "line 1: no row of numbers"},
            {"a.csv", "PK\x03\x04", "the ZIP data is damaged or cut short"},
            {"a.csv", "\x01\x02\x03", "offset 0: this is neither an image"},
        });
    }

    void dropsNoRowOfNumbers() {
        expectRefusals({
            {"a.txt", "100 200\n300 400\n500\n", "line 3: the row ends after column 1"},
            {"a.txt", "a 1e0 2e0\nb 3e0 4e0\n5\n", "line 3: the row ends after column 1"},
            {"a.csv", "1e0 2e0 3e0\n4,5,6,7\n",
             "line 1: '1e0 2e0 3e0' is a row of numbers, but its separator"},
            {"a.csv", "a,1,2\nb,3,4\nsecond part\nc,5\n", "line 3: 'second part' is not a row of numbers"},
            {"a.csv", "x\n\"\"\n1.5\n", "line 2 has no value"},
            {"a.csv", "1.5\n\"\"\n", "line 2 has no value"},
        });
        expectMatrices({
            {"a.txt", "Run 2 of 3\n1.5\n2.5\n", "1.5; 2.5"},
            {"a.csv", "Samples,2\nx,y,z\n1,2,3\n", "1 2 3"},
            {"a.txt", "\"x\"\n\"4\" 0.5\n\"7\" 1.5\n", "0.5; 1.5"},
            {"a.csv", "range = [0; 1]\nx,y,z\n1,2,3\n", "1 2 3"},
            {"a.txt", "P1 P2\n1 2\n", "1 2"},
            {"a.txt", "# name: A\n# type: matrix\n1 2\n", "1 2"},
        });
    }

    void notesItsGuessesAboutATable() {
        for (const auto& [text, note] :
             {std::pair{"1.5\n\n2.5\n", "empty rows among the numbers are left out, the first on line 2"},
              {"1.5 2.5\n3.5 4.", "no line end"},
              {"x\nabout 1.5\n2.5\n", "down to 'about 1.5'"},
              {"x,y,z\n1.5,2.5,\n", "no row has a value after column 2"},
              {"id,x\n1,0.5\n2,0.25\n3,0.75\n", "column 1 looks like row numbers"},
              {"1 1 0.5\n1 2 2.5\n2 1 3.5\n2 2 1.5\n", "a sparse matrix's rows"}}) {
            VERIFY_CONTAINS(folder_.load("a.csv", text).notes.back(), note);
        }
        QVERIFY(folder_.load("a.csv", "1,2,3\n4,5,6\n\n").notes.empty());
    }

    void refusesOtherFormatsByName() {
        expectRefusals({
            {"a.m", "% by hand\nA = [\n1 2\n3 4\n];\n", "line 2: this is a MATLAB or Python script"},
            {"a.txt", "[[1, 2],\n [3, 4]]\n", "line 1: this is JSON or a nested list"},
            {"a.mtx", "version https://git-lfs.example/spec/v1\nsize 12\n",
             "line 1: this is a Git LFS pointer"},
            {"a.mat", "Octave-1-L\0"s, "offset 0: this is Octave's binary format"},
        });
    }

    void readsHarwellBoeing() {
        const std::string touching = contentOf(testFile("fuzz/corpus/harwell-boeing/touching-fields.rsa"));
        const auto with = [&touching](const std::string& part, const std::string& other) {
            return std::string(touching).replace(touching.find(part), part.size(), other);
        };
        expectMatrices({
            {"a", touching, "4 0 -1.5; 0 25 0; -1.5 0 -1e-100"},
            {"a", with("RSA", "RUA"), "4 0 0; 0 25 0; -1.5 0 -1e-100"},
            {"a", contentOf(testFile("fuzz/corpus/harwell-boeing/pattern.rb")), "0 0 1; 1 0 1"},
        });
        VERIFY_CONTAINS(folder_.load("a", touching).notes.at(0), "right-hand sides");
        expectRefusals({
            {"a", with("RSA", "CSA"), "line 3: complex matrices"},
            {"a", with("RSA", "RSE"), "line 3: Harwell-Boeing's unassembled"},
            {"a", with("(4I1)", "(4A1)"), "line 4: the Fortran format of the column pointers is '(4A1)'"},
            {"a", with("1345", "1435"), "line 6: the column pointers do not ascend from 1 to 5"},
            {"a", with("1323", "1423"), "line 7: the row index 4 is out of the range"},
            {"a", with(" 4.000D+00", "      4000"), "line 8: the value '4000' is ambiguous"},
        });
    }

    void readsOctavesText() {
        const auto variable = [](const std::string& type, const std::string& body) {
            return "# Created by Octave\n# name: A\n# type: " + type + "\n" + body;
        };
        expectMatrices({
            {"a", variable("scalar", "7\n"), "7"},
            {"a", variable("global float matrix", "# rows: 1\r\n# columns: 2\r\n 1 2\r\n"), "1 2"},
            {"a", contentOf(testFile("fuzz/corpus/octave/integers.txt")), "1 3 5; 2 4 6"},
            {"a", contentOf(testFile("fuzz/corpus/octave/permutation.txt")), "0 0 1; 1 0 0; 0 1 0"},
        });
        expectRefusals({
            {"a", variable("complex matrix", ""), "line 4: complex matrices"},
            {"a", variable("matrix", "# ndims: 3\n 2 2 2\n"), "line 5: the array has '3' dimensions"},
            {"a", variable("matrix", "# rows: 1\n# columns: 1\n 1 2\n"),
             "line 6: '2' follows the last value"},
            {"a", variable("matrix", "# rows: 1\n# columns: 1\n NaN\n"),
             "line 6: the value 'NaN' is not finite"},
            {"a", variable("double_range", "# base, limit, increment\n1 9 1\n"),
             "this is Octave's text format"},
        });
    }

    void readsNpyInAnyOrder() {
        expectMatrices({
            {"a.npy", npy("'|u1'", "(2, 3)", "\1\2\3\4\5\xff"), "1 2 3; 4 5 255"},
            {"a.npy", npy("'|i1'", "(2, 3)", "\1\2\3\4\5\xff", true), "1 3 5; 2 4 -1"},
            {"a.npy", npy("'<i2'", "(2,)", "\1\2\xfe\xff"), "513; -2"},
            {"a.npy", npy("'>i2'", "(2,)", "\1\2\xff\xfe"), "258; -2"},
            {"a.npy", npy("'>f4'", "(1, 1)", "\x3f\xc0\0\0"s), "1.5"},
            {"a.npy", npy("'<f8'", "()", "\0\0\0\0\0\0\x04\xc0"s), "-2.5"},
            {"a.npy", npy("'<f2'", "(1L, 1L)", "\0\x3e"s), "1.5"},
            {"a.npy", npy("'|b1'", "(1, 2)", "\1\0"s), "1 0"},
        });
    }

    void refusesBadNpy() {
        expectRefusals({
            {"a.npy", "1,2\n", "offset 0: the NPY signature is missing"},
            {"a.npy", npy("'<c8'", "(1,)", ""), "offset 10: complex matrices are not supported"},
            {"a.npy", npy("'|O'", "(1,)", ""), "offset 10: the element type '|O'"},
            {"a.npy", npy("[('a', '<f4')]", "(1,)", ""), "offset 10: arrays of records"},
            {"a.npy", npy("'<f4'", "(2, 2, 2)", ""), "offset 10: the shape '(2, 2, 2)' has 3 dimensions"},
            {"a.npy", npy("'>f4'", "(1,)", "\x7f\x80\0\0"s), "offset 68: the value 'inf' in row 1, column 1"},
        });
        const std::string bytes = folder_.saved("whole.npy", Matrix(2, 2));
        for (std::size_t length = 6; length < bytes.size(); ++length) {
            VERIFY_CONTAINS(folder_.refusal("a.npy", bytes.substr(0, length)), "the file is cut short");
        }
    }

    void refusesWhatIsOverTheLimitsByItsHeader() {
        const std::string tooLong = market("coordinate real general", "2147483648 1 0\n\n");
        const char* sides =
            "line 2: a matrix of 2147483648 x 1 is over the limit of 2147483647 rows or columns";
        expectRefusals({
            {"a.mtx", tooLong, sides},
            {"a.mtx.gz", gzipped(tooLong), sides},
            {"a.mtx", market("coordinate real general", "9 9 2147483648\n"),
             "line 2: a matrix of 9 x 9 with 2147483648 entries is over"},
            {"a.mtx", market("array real general", "50000 50000\n"),
             "line 2: a matrix of 50000 x 50000 with"},
            {"a.npy", npy("'<f8'", "(4294967296, 4294967296)", ""),
             "offset 10: a matrix of 4294967296 x 4294967296 is over"},
        });
    }

    void roundTripsEveryBit() {
        for (std::uint64_t seed = 0; seed < 150; ++seed) {
            std::mt19937_64 random(seed);
            const Precision precision = std::array{Precision::F64, Precision::F32, Precision::U32}[seed % 3];
            const Matrix matrix = randomMatrix(random, precision);
            for (const Data& data : {Data(matrix), Data(toSparse(matrix, precision))}) {
                for (const char* extension : {".mtx", ".csv", ".npy"}) {
                    QBuffer file;
                    file.open(QIODevice::WriteOnly);
                    writerFor(extension)(file, data);
                    Reading reading;
                    const Data read = readAnyFormat(file.data().toStdString(), "", reading);
                    QCOMPARE(shown(toDense(read, precision)), shown(matrix));
                }
            }
        }
    }

    void namesAndHashesTheFile() {
        const Input input = folder_.load("one.csv", "1\n").input;
        QCOMPARE(input.name, "one.csv");
        QCOMPARE(input.path, folder_.path("one.csv"));
        QCOMPARE(input.sha256, "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865");
        VERIFY_CONTAINS(refusalOf([&] { loadFile(folder_.path("absent.csv")); }),
                        "absent.csv: cannot be opened");
        VERIFY_CONTAINS(refusalOf([&] { loadFile(folder_.path("")); }), "this is a folder");
    }

    void reportsProgressAndCanBeCancelled() {
        for (const std::string name : {"a.mtx", "a.csv", "a.npy"}) {
            saveFile(folder_.path(name), Matrix(300, 30));
            std::vector<double> shares;
            loadFile(folder_.path(name), [&shares](double share) { shares.push_back(share); });
            QVERIFY(shares.size() > 50 && std::ranges::is_sorted(shares) && shares.back() == 1);
            const auto cancelHalfway = [](double share) {
                if (share > 0.5) {
                    throw Cancelled();
                }
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, loadFile(folder_.path(name), cancelHalfway));
        }
    }

    void namesTheCauseOfAFailedWrite() {
        const ScratchFolder folder;
        for (const std::string name : {"a.csv", "a.mtx", "a.npy", "a.bmp", "a.png"}) {
            std::filesystem::create_symlink("/dev/full", folder.path(name));
            QCOMPARE(refusalOf<Error>([&] { saveFile(folder.path(name), Matrix(300, 300)); }),
                     folder.path(name) + ": cannot be written: No space left on device");
        }
        const std::string path = folder.write("kept.csv", "1\n");
        rlimit old{};
        getrlimit(RLIMIT_FSIZE, &old);
        const rlimit small{1000, old.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const std::string failure = refusalOf<Error>([&] { saveFile(path, Matrix(300, 300)); });
        setrlimit(RLIMIT_FSIZE, &old);
        std::signal(SIGXFSZ, handler);
        VERIFY_CONTAINS(failure, "File too large");
        QCOMPARE(contentOf(path), "1\n");
    }

    void writesThroughALinkAndKeepsPermissions() {
        namespace fs = std::filesystem;
        const std::string path = folder_.write("private.csv", "1\n");
        fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
        fs::create_symlink("private.csv", folder_.path("link.csv"));
        writeAtomically(folder_.path("link.csv"), "2\n");
        QCOMPARE(contentOf(path), "2\n");
        QVERIFY(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    }

    void keepsTheOldFileWhenWritingFails() {
        const ScratchFolder folder;
        const std::string path = folder.write("kept.csv", "1\n");
        const auto failHalfway = [](QIODevice& file) {
            file.write("2\n");
            throw Error("the disk is full");
        };
        QVERIFY_THROWS_EXCEPTION(Error, writeAtomically(path, failHalfway));
        QCOMPARE(contentOf(path), "1\n");
        QCOMPARE(QDir(asQString(folder.path(""))).entryList(QDir::Files | QDir::Hidden), {"kept.csv"});
    }
};

QTEST_APPLESS_MAIN(MatrixFilesTest)
#include "matrix_files_test.moc"
