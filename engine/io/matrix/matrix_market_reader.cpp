#include "io/matrix/matrix_market.h"

#include "core/limits.h"
#include "core/text.h"
#include "io/matrix/text_file.h"
#include "io/matrix/triplets.h"

#include <charconv>
#include <cmath>

namespace speedlab {
namespace {

enum class Symmetry { General, Symmetric, Skew };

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

class Parser {
public:
    explicit Parser(std::string_view text) : cursor_{text} {}

    void readHeader() {
        onCurrentLine([this] {
            readBanner();
            readSizes();
        });
    }

    Data readBody(Reading& reading) {
        const std::string_view text = cursor_.text;
        if (!isLineEnd(text.back())) {
            reading.notes.emplace_back("the last line has no line end: check that the file is complete");
        }
        if (!isCoordinate_) {
            return unfolded(onCurrentLine([&] { return readValues(reading); }));
        }
        return assemble(shape_, onCurrentLine([&] { return readTriplets(reading); }));
    }

private:
    /// Adds the line at which the cursor has stopped to any error.
    template <typename Action>
    std::invoke_result_t<Action> onCurrentLine(const Action& action) {
        try {
            return action();
        } catch (const InputError& error) {
            throw InputError("line {}: {}", cursor_.line, error.what());
        }
    }

    std::string_view word(std::string_view what) {
        const std::string_view text = cursor_.takeWord();
        if (text.empty()) {
            throw InputError("{}{} is missing", cursor_.atEnd() ? "the file is cut short: " : "", what);
        }
        return text;
    }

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

    std::uint64_t count(std::string_view what) {
        const std::string_view text = word(what);
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error == std::errc{} && end == text.data() + text.size()) {
            return value;
        }
        // Programs that hold all in floating point write 1.0 or 1e+05.
        const double real = parseReal(text).value_or(-1);
        if (real != std::floor(real) || real < 0 || real >= 0x1p64) {
            throw InputError("{} is {}, not a whole number from 0 to {}", what, excerpt(text),
                             maxMatrixCount);
        }
        return static_cast<std::uint64_t>(real);
    }

    std::int32_t index(std::string_view what, std::size_t last) {
        const std::uint64_t value = count(what);
        if (value < 1 || value > last) {
            throw InputError("{} {} is out of the range from 1 to {}", what, value, last);
        }
        return static_cast<std::int32_t>(value - 1);
    }

    double value() {
        const std::string_view text = word("the value");
        const std::optional<double> number = parseReal(text);
        if (!number) {
            throw InputError("the value {} is not a number{}", excerpt(text),
                             text.find(',') == std::string_view::npos ? ""
                                                                      : ": Matrix Market has decimal points");
        }
        if (!std::isfinite(*number)) {
            throw InputError("the value {} is not finite", excerpt(text));
        }
        return *number;
    }

    void requireLineEnd() {
        cursor_.skipBlanks();
        if (!cursor_.atLineEnd() && cursor_.peek() != '%') {
            throw InputError("{} is one item too many for this line", excerpt(cursor_.takeWord()));
        }
    }

    void readBanner() {
        while (cursor_.takeWord().empty() && !cursor_.atEnd()) {
            cursor_.takeLine();
        }
        keyword("the object", {"matrix"});
        isCoordinate_ = keyword("the format", {"coordinate", "array"}) == "coordinate";
        isPattern_ =
            keyword("the field", {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
        const std::string symmetry =
            keyword("the symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
        if (symmetry != "general") {
            symmetry_ = symmetry == "skew-symmetric" ? Symmetry::Skew : Symmetry::Symmetric;
        }
        if (isPattern_ && !isCoordinate_) {
            throw InputError("a pattern matrix must have the coordinate format");
        }
        cursor_.takeLine();
    }

    void readSizes() {
        findContent(cursor_);
        shape_.rows = count("the number of rows");
        shape_.columns = count("the number of columns");
        if (isCoordinate_) {
            stored_ = count("the number of entries");
            requireSparseWithinLimits(shape_.rows, shape_.columns, stored_);
        } else {
            requireDenseWithinLimits(shape_.rows, shape_.columns, Precision::F64);
            const std::size_t side = symmetry_ == Symmetry::Skew ? shape_.rows - 1 : shape_.rows;
            stored_ = symmetry_ == Symmetry::General ? shape_.rows * shape_.columns : side * (side + 1) / 2;
        }
        if (symmetry_ != Symmetry::General && shape_.rows != shape_.columns) {
            throw InputError("a matrix of {} x {} is not square, so it cannot be symmetric or skew",
                             shape_.rows, shape_.columns);
        }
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

    double mirrored(double value) const { return symmetry_ == Symmetry::Skew ? -value : value; }

    /// Were both triangles stored, mirroring would silently double them.
    void requireOneTriangle(const Triplet& entry) {
        const bool lower = entry.row > entry.column;
        if (storesLower_.value_or(lower) != lower) {
            throw InputError(
                "there are entries on both sides of the diagonal: store one triangle, or make the "
                "banner say 'general'");
        }
        storesLower_ = lower;
    }

    std::vector<Triplet> readTriplets(Reading& reading) {
        requireRoomForEntries(isPattern_ ? 2 : 3);
        std::vector<Triplet> entries;
        entries.reserve(symmetry_ == Symmetry::General ? stored_ : 2 * stored_);
        forEachEntry(reading, [&] {
            const Triplet entry{index("the row index", shape_.rows),
                                index("the column index", shape_.columns), isPattern_ ? 1 : value()};
            entries.push_back(entry);
            if (symmetry_ != Symmetry::General && entry.row != entry.column) {
                requireOneTriangle(entry);
                entries.push_back({entry.column, entry.row, mirrored(entry.value)});
            } else if (symmetry_ == Symmetry::Skew && entry.value != 0) {
                throw InputError("the diagonal of a skew-symmetric matrix must be zero");
            }
        });
        requireSparseWithinLimits(shape_.rows, shape_.columns, entries.size());
        return entries;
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
            const std::size_t triangleStart = symmetry_ == Symmetry::Skew ? column + 1 : column;
            for (std::size_t row = symmetry_ == Symmetry::General ? 0 : triangleStart; row < shape_.rows;
                 ++row, ++next) {
                to[row * shape_.columns + column] = *next;
                if (symmetry_ != Symmetry::General) {
                    to[column * shape_.columns + row] = mirrored(*next);
                }
            }
        }
        return matrix;
    }

    TextCursor cursor_;
    bool isCoordinate_ = false;
    bool isPattern_ = false;
    Symmetry symmetry_ = Symmetry::General;
    Shape shape_;
    /// The entries in the file.
    std::size_t stored_ = 0;
    std::optional<bool> storesLower_;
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
        Parser(start).readHeader();
    }
}

Data readMatrixMarket(std::string_view text, Reading& reading) {
    Parser parser(text);
    parser.readHeader();
    return parser.readBody(reading);
}

} // namespace speedlab
