#include "io/packed/archive.h"
#include "support/scratch_folder.h"
#include "support/shown_matrix.h"

using namespace speedlab;
using namespace speedlab::testing;
using namespace std::string_literals;

namespace {

/// Python's own modules, NumPy and SciPy wrote these files.
std::string sample(const std::string& name) {
    return contentOf(testFile("fuzz/corpus/archive/" + name));
}

constexpr const char* packedMatrix = "1 0 2 0; 0 3 0 -4.5";

} // namespace

class ArchiveFilesTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

private slots:
    void readsEveryPackingByContent() {
        for (const char* name :
             {"matrix.mtx.bz2", "matrix.mtx.xz", "matrix.mtx.zst", "from-a-mac.zip", "dense.npz"}) {
            const LoadedFile file = folder_.load("download", sample(name));
            QCOMPARE(shown(file.input.data), packedMatrix);
            QVERIFY(file.notes.empty());
        }
    }

    void readsScipysSparseFormats() {
        for (const char* name : {"csr.npz", "csc.npz", "bsr.npz", "coo.npz", "dia.npz"}) {
            const LoadedFile file = folder_.load(name, sample(name));
            QVERIFY(std::holds_alternative<SparseMatrix>(file.input.data));
            QCOMPARE(shown(file.input.data), packedMatrix);
        }
    }

    void notesWhichMemberItReads() {
        for (const auto& [name, note] : {std::pair{"collection.tar.gz", "only 'pair/pair.mtx' is read"},
                                         {"with-readme.tar", "only 'm.mtx' is read"},
                                         {"two-arrays.npz", "('A.npy', 'b.npy'), of which only 'A.npy'"}}) {
            const LoadedFile file = folder_.load(name, sample(name));
            QCOMPARE(shown(file.input.data), packedMatrix);
            VERIFY_CONTAINS(file.notes.at(0), note);
        }
    }

    void refusesWhatHoldsNoOneMatrix() {
        VERIFY_CONTAINS(folder_.refusal("a", sample("refused-two-tables.tar.xz")),
                        "2 files ('a.csv', 'b.csv')");
        VERIFY_CONTAINS(folder_.refusal("a", sample("refused-workbook.xlsx")), "office document");
        std::string tar = sample("with-readme.tar");
        tar.replace(tar.find("2 4 4"), 5, "1 4 4");
        VERIFY_CONTAINS(folder_.refusal("a.tar", tar), "a.tar: in 'm.mtx': line 6: the row index 2 is out");
    }

    void refusesDamage() {
        for (const char* name :
             {"collection.tar.gz", "matrix.mtx.bz2", "matrix.mtx.xz", "matrix.mtx.zst", "csr.npz"}) {
            const std::string intact = sample(name);
            for (std::size_t length = 5; length < intact.size(); ++length) {
                VERIFY_CONTAINS(folder_.refusal(name, intact.substr(0, length)), "cut short");
            }
        }
        // A changed bit must never give another matrix.
        for (const char* name :
             {"collection.tar.gz", "matrix.mtx.bz2", "matrix.mtx.xz", "matrix.mtx.zst", "coo.npz"}) {
            for (std::size_t offset = 0; offset < sample(name).size(); ++offset) {
                std::string bytes = sample(name);
                bytes[offset] ^= 2;
                if (folder_.refusal(name, bytes).empty()) {
                    QCOMPARE(shown(loadFile(folder_.path(name)).input.data), packedMatrix);
                }
            }
        }
    }

    void holdsToTheLimitWhileUnpacking() {
        Reading reading;
        const Unpacked tight({}, 8);
        for (const char* name : {"collection.tar.gz", "matrix.mtx.bz2", "matrix.mtx.xz", "matrix.mtx.zst"}) {
            VERIFY_CONTAINS(refusalOf([&] { decompress(sample(name), tight, reading); }),
                            "unpacks to more than the limit of 8 bytes");
        }
        VERIFY_CONTAINS(refusalOf([&] { unpackMember(sample("dense.npz"), "arr_0.npy", tight, reading); }),
                        "unpacks to more than the limit of 8 bytes");
    }
};

QTEST_APPLESS_MAIN(ArchiveFilesTest)
#include "archive_files_test.moc"
