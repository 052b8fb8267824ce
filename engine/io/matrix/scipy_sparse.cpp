#include "io/matrix/scipy_sparse.h"

#include "core/limits.h"
#include "io/matrix/npy_array.h"
#include "io/matrix/triplets.h"
#include "io/packed/archive.h"
#include "io/text/text_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

namespace speedlab {
namespace {

class ScipyReader {
public:
    ScipyReader(std::string_view archiveBytes, Reading& reading)
        : archive_(archiveBytes), reading_(reading) {}

    SparseMatrix read() {
        const std::string layout =
            naming("in 'format.npy'", [this] { return npyString(unpack("format.npy")); });
        const NpyArray sides = array("shape.npy");
        if (sides.size() != 2) {
            throw InputError("the sparse array has {} dimensions, but a matrix has two", sides.size());
        }
        constexpr std::size_t anySide = std::size_t{1} << 53;
        shape_ = {below(anySide, sides[0], "the number of rows"),
                  below(anySide, sides[1], "the number of columns")};
        requireSparseWithinLimits(shape_.rows, shape_.columns, 0);
        const NpyArray values = array("data.npy");
        requireSparseWithinLimits(shape_.rows, shape_.columns, values.size());
        entries_.reserve(values.size());
        if (layout == "csr" || layout == "csc" || layout == "bsr") {
            readCompressed(values, layout == "csc", layout == "bsr");
        } else if (layout == "coo") {
            readCoordinates(values);
        } else if (layout == "dia") {
            readDiagonals(values);
        } else {
            throw InputError("the sparse format {} is not one of csr, csc, bsr, coo and dia",
                             excerpt(layout));
        }
        unpacked_.clear();
        return assemble(shape_, entries_);
    }

private:
    /// The limit holds for all of the arrays together.
    std::string_view unpack(const std::string& name) {
        Reading step;
        step.progress = [this](double share) {
            constexpr double mostArrays = 6;
            reading_.progress((static_cast<double>(unpacked_.size()) + share) / mostArrays);
        };
        room_ -= unpacked_.emplace_back(unpackMember(archive_, name, Unpacked({}, room_), step)).size();
        return unpacked_.back();
    }

    NpyArray array(const std::string& name) {
        return naming("in " + excerpt(name), [&] { return NpyArray(unpack(name)); });
    }

    static std::size_t below(std::size_t end, double number, std::string_view what) {
        if (number != std::floor(number) || number < 0 || number >= static_cast<double>(end)) {
            throw InputError("{} is {}, not a whole number from 0 up and below {}", what, number, end);
        }
        return static_cast<std::size_t>(number);
    }

    static void requireAgreement(bool agree) {
        if (!agree) {
            throw InputError("the sizes of the sparse matrix's arrays do not fit together");
        }
    }

    void add(std::size_t row, std::size_t column, double value) {
        if (!std::isfinite(value)) {
            throw InputError("the value '{}' in row {}, column {} is not finite", value, row + 1, column + 1);
        }
        entries_.push_back({static_cast<std::int32_t>(row), static_cast<std::int32_t>(column), value});
    }

    /// CSR is BSR with blocks of 1 x 1, and CSC is CSR of the transpose.
    void readCompressed(const NpyArray& values, bool byColumns, bool inBlocks) {
        const std::vector<std::size_t>& sides = values.header().sides;
        requireAgreement(sides.size() == (inBlocks ? 3 : 1));
        const Shape block = inBlocks ? Shape{sides[1], sides[2]} : Shape{1, 1};
        const Shape whole = byColumns ? Shape{shape_.columns, shape_.rows} : shape_;
        const NpyArray starts = array("indptr.npy");
        const NpyArray indices = array("indices.npy");
        requireAgreement(block.rows > 0 && block.columns > 0 && starts.size() > 0 &&
                         (starts.size() - 1) * block.rows == whole.rows && starts[0] == 0 &&
                         indices.size() == sides[0]);
        const std::size_t blockSize = block.rows * block.columns;
        std::size_t entry = 0;
        for (std::size_t line = 0; line + 1 < starts.size(); ++line) {
            const std::size_t end = below(indices.size() + 1, starts[line + 1], "an element of 'indptr'");
            if (end < entry) {
                throw InputError("the elements of 'indptr' do not ascend");
            }
            for (; entry < end; ++entry) {
                const std::size_t place = below(whole.columns / block.columns, indices[entry], "an index");
                for (std::size_t within = 0; within < blockSize; ++within) {
                    const std::size_t down = within / block.columns;
                    const std::size_t across = within % block.columns;
                    const double value =
                        values[values.header().fortranOrder ? entry + sides[0] * (down + block.rows * across)
                                                            : entry * blockSize + within];
                    const std::size_t major = line * block.rows + down;
                    const std::size_t minor = place * block.columns + across;
                    byColumns ? add(minor, major, value) : add(major, minor, value);
                }
            }
        }
    }

    void readCoordinates(const NpyArray& values) {
        const NpyArray rows = array("row.npy");
        const NpyArray columns = array("col.npy");
        requireAgreement(rows.size() == values.size() && columns.size() == values.size());
        for (std::size_t entry = 0; entry < values.size(); ++entry) {
            add(below(shape_.rows, rows[entry], "a row index"),
                below(shape_.columns, columns[entry], "a column index"), values[entry]);
        }
    }

    /// values[k, j] is A[j - offsets[k], j]. Zeros and what lies outside the matrix are padding.
    void readDiagonals(const NpyArray& values) {
        const std::vector<std::size_t>& sides = values.header().sides;
        const NpyArray offsets = array("offsets.npy");
        requireAgreement(sides.size() == 2 && offsets.size() == sides[0] && offsets.header().kind == 'i');
        for (std::size_t diagonal = 0; diagonal < sides[0]; ++diagonal) {
            for (std::size_t column = 0; column < std::min(sides[1], shape_.columns); ++column) {
                const double row = static_cast<double>(column) - offsets[diagonal];
                const double value = values[values.header().fortranOrder ? diagonal + column * sides[0]
                                                                         : diagonal * sides[1] + column];
                if (row >= 0 && row < static_cast<double>(shape_.rows) && value != 0) {
                    add(static_cast<std::size_t>(row), column, value);
                }
            }
        }
    }

    std::string_view archive_;
    Reading& reading_;
    /// The arrays point into these.
    std::deque<std::string> unpacked_;
    std::uint64_t room_ = machine::memoryBytes() / 2;
    Shape shape_;
    std::vector<Triplet> entries_;
};

} // namespace

bool isScipySparse(const std::vector<std::string>& members) {
    const auto has = [&members](const char* name) { return std::ranges::count(members, name) > 0; };
    // With a part missing it must be refused, and not pass for NumPy's own archive of several arrays.
    return std::ranges::count_if(std::array{"data.npy", "shape.npy", "format.npy", "indptr.npy", "row.npy"},
                                 has) >= 3;
}

SparseMatrix readScipySparse(std::string_view archiveBytes, Reading& reading) {
    return ScipyReader(archiveBytes, reading).read();
}

} // namespace speedlab
