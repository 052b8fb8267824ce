#include "io/matrix/matrix_market.h"

#include "core/base/text.h"
#include "core/limits.h"
#include "io/matrix/triplets.h"
#include "io/text/text_items.h"

#include <algorithm>

namespace speedlab {
namespace {

/// Moves to the first word of the next line that is neither blank nor a comment. False if there is none.
bool findContent(TextCursor& cursor) {
    for (cursor.skipBlanks(); cursor.atLineEnd() || cursor.peek() == '%'; cursor.skipBlanks()) {
        if (cursor.atEnd()) {
            return false;
        }
        cursor.takeLine();
    }
    return true;
}

class MatrixMarketParser {
public:
    explicit MatrixMarketParser(std::string_view text) : cursor_{text} {}

    void readHeader() {
        onCurrentLine(cursor_, [this] {
            readBanner();
            readSizes();
        });
    }

    Data readBody(Reading& reading) {
        noteMissingLineEnd(cursor_.text, reading);
        if (isCoordinate_) {
            return assemble(shape_, onCurrentLine(cursor_, [&] { return readTriplets(reading); }));
        }
        if (symmetry_ == Symmetry::Skew && countEntries() == stored_ + shape_.rows) {
            reading.notes.emplace_back(
                "the diagonal is stored too, which a skew-symmetric file should leave out");
            storesDiagonal_ = true;
            stored_ += shape_.rows;
        }
        return unfolded(onCurrentLine(cursor_, [&] { return readValues(reading); }));
    }

private:
    std::string_view word(std::string_view what) { return takeItem(cursor_, what); }

    std::string keyword(std::string_view what, const std::vector<std::string>& choices) {
        std::string text = lowered(word(what));
        if (text == "complex") {
            throw InputError("complex matrices are not supported");
        }
        if (std::ranges::find(choices, text) == choices.end()) {
            throw InputError("{} is {}, not one of: {}", what, excerpt(text), joined(choices));
        }
        return text;
    }

    std::uint64_t count(std::string_view what) { return countFrom(word(what), what); }
    std::int32_t index(std::string_view what, std::size_t last) { return indexFrom(word(what), what, last); }
    double value() { return valueFrom(word("the value")); }

    bool hasMoreItems() {
        cursor_.skipBlanks();
        return !cursor_.atLineEnd() && cursor_.peek() != '%';
    }

    std::size_t countEntries() const {
        std::size_t entries = 0;
        for (TextCursor ahead = cursor_; findContent(ahead); ahead.takeLine()) {
            ++entries;
        }
        return entries;
    }

    void requireLineEnd() {
        if (hasMoreItems()) {
            throw InputError("{} is one item too many for this line", excerpt(cursor_.takeWord()));
        }
    }

    void readBanner() {
        while (cursor_.takeWord().empty() && !cursor_.atEnd()) {
            cursor_.takeLine();
        }
        isVector_ = keyword("the object", {"matrix", "vector"}) == "vector";
        isCoordinate_ = keyword("the format", {"coordinate", "array"}) == "coordinate";
        isPattern_ = keyword("the field", {"real", "float", "double", "integer", "unsigned-integer",
                                           "pattern"}) == "pattern";
        const std::string symmetry =
            keyword("the symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
        if (symmetry != "general") {
            symmetry_ = symmetry == "skew-symmetric" ? Symmetry::Skew : Symmetry::Symmetric;
        }
        storesDiagonal_ = symmetry_ != Symmetry::Skew;
        if (isPattern_ && !isCoordinate_) {
            throw InputError("a pattern matrix must have the coordinate format");
        }
        cursor_.takeLine();
    }

    void readSizes() {
        findContent(cursor_);
        shape_.rows = count("the number of rows");
        const bool statesColumns = !isVector_ || (!isCoordinate_ && hasMoreItems());
        shape_.columns = statesColumns ? count("the number of columns") : 1;
        if (isCoordinate_) {
            stored_ = count("the number of entries");
            requireSparseWithinLimits(shape_.rows, shape_.columns, stored_);
        } else {
            requireDenseWithinLimits(shape_.rows, shape_.columns, Precision::F64);
            const std::size_t side = storesDiagonal_ ? shape_.rows : shape_.rows - 1;
            stored_ = symmetry_ == Symmetry::General ? shape_.rows * shape_.columns : side * (side + 1) / 2;
        }
        requireShapeFits(symmetry_, shape_);
        requireLineEnd();
    }

    /// Each takes two bytes at least for every item.
    void requireRoomForEntries(std::size_t items) const {
        if (const std::size_t left = cursor_.text.size() - cursor_.offset; stored_ * items * 2 > left) {
            throw InputError("the file is cut short: {} entries cannot fit in the {} bytes that follow",
                             stored_, left);
        }
    }

    template <typename ReadEntry>
    void forEachEntry(Reading& reading, const ReadEntry& readEntry) {
        for (std::size_t done = 0; done < stored_; ++done) {
            if (!findContent(cursor_)) {
                throw InputError("the file is cut short: it ends after {} of its {} entries", done, stored_);
            }
            readEntry();
            requireLineEnd();
            reading.reach(cursor_.offset, cursor_.text.size());
        }
        if (findContent(cursor_)) {
            throw InputError("{} follows the {} entries that the header announces",
                             excerpt(TextCursor(cursor_).takeLine()), stored_);
        }
    }

    std::vector<Triplet> readTriplets(Reading& reading) {
        requireRoomForEntries((isVector_ ? 1 : 2) + (isPattern_ ? 0 : 1));
        MirroredTriplets entries(symmetry_, stored_);
        forEachEntry(reading, [&] {
            entries.add({index("the row index", shape_.rows),
                         isVector_ ? 0 : index("the column index", shape_.columns),
                         isPattern_ ? 1 : value()});
        });
        return entries.take(shape_);
    }

    std::vector<double> readValues(Reading& reading) {
        requireRoomForEntries(1);
        std::vector<double> values;
        values.reserve(stored_);
        forEachEntry(reading, [&] { values.push_back(value()); });
        return values;
    }

    /// The file has them column by column; of a symmetric matrix, the lower triangle only.
    Matrix unfolded(const std::vector<double>& values) const {
        Matrix matrix(shape_.rows, shape_.columns);
        const std::span<double> to = matrix.values.as<double>();
        auto next = values.begin();
        for (std::size_t column = 0; column < shape_.columns; ++column) {
            const std::size_t triangleStart = storesDiagonal_ ? column : column + 1;
            for (std::size_t row = symmetry_ == Symmetry::General ? 0 : triangleStart; row < shape_.rows;
                 ++row, ++next) {
                to[row * shape_.columns + column] = *next;
                if (symmetry_ != Symmetry::General) {
                    to[column * shape_.columns + row] = mirrorOf(*next, symmetry_, row == column);
                }
            }
        }
        return matrix;
    }

    TextCursor cursor_;
    bool isVector_ = false;
    bool isCoordinate_ = false;
    bool isPattern_ = false;
    Symmetry symmetry_ = Symmetry::General;
    /// Of an array.
    bool storesDiagonal_ = true;
    Shape shape_;
    /// The entries in the file.
    std::size_t stored_ = 0;
};

} // namespace

bool isMatrixMarket(std::string_view text) {
    const std::string start = lowered(trimmed(text).substr(0, 16));
    return start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket");
}

void checkMatrixMarketStart(std::string_view start) {
    // The banner counts as a comment, so the first content is the line of sizes.
    TextCursor cursor{start};
    findContent(cursor);
    cursor.takeLine();
    if (!cursor.atEnd()) {
        MatrixMarketParser(start).readHeader();
    }
}

Data readMatrixMarket(std::string_view text, Reading& reading) {
    MatrixMarketParser parser(text);
    parser.readHeader();
    return parser.readBody(reading);
}

} // namespace speedlab
