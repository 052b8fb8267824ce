#include "io/matrix/octave.h"

#include "core/base/text.h"
#include "core/limits.h"
#include "io/matrix/triplets.h"
#include "io/text/text_items.h"

#include <algorithm>

namespace speedlab {
namespace {

/// The 4 of the line "# rows: 4". The cursor moves on only if the line has that key.
std::optional<std::string_view> takeOctaveField(TextCursor& cursor, std::string_view key) {
    TextCursor next = cursor;
    if ((next.peek() != '#' && next.peek() != '%') || next.takeWord().size() != 1 || next.takeWord() != key) {
        return std::nullopt;
    }
    cursor = next;
    return trimmed(cursor.takeLine());
}

struct OctaveVariable {
    std::string_view name;
    std::string_view type;
    /// The line after the type.
    TextCursor body;
};

std::optional<OctaveVariable> findOctaveVariable(TextCursor& cursor) {
    while (!cursor.atEnd()) {
        if (const auto name = takeOctaveField(cursor, "name:"); !name) {
            cursor.takeLine();
        } else if (const auto type = takeOctaveField(cursor, "type:")) {
            return OctaveVariable{*name, *type, cursor};
        }
    }
    return std::nullopt;
}

class OctaveParser {
public:
    OctaveParser(const OctaveVariable& variable, Reading& reading)
        : type_(variable.type), cursor_(variable.body), reading_(reading) {}

    Data read() {
        return onCurrentLine(cursor_, [this] {
            Data data = readByType();
            if (findItem()) {
                throw InputError("{} follows the last value of the matrix", excerpt(cursor_.takeWord()));
            }
            return data;
        });
    }

private:
    bool is(std::string_view word) const { return type_.find(word) != std::string_view::npos; }

    Data readByType() {
        if (is("complex")) {
            throw InputError("complex matrices are not supported");
        }
        if (is("sparse")) {
            return readSparse();
        }
        if (is("permutation")) {
            return readPermutation();
        }
        if (is("diagonal")) {
            return readDiagonal();
        }
        if (const auto axes = takeOctaveField(cursor_, "ndims:")) {
            if (*axes != "2") {
                throw InputError("the array has {} dimensions, but a matrix has two", excerpt(*axes));
            }
            return readDense(
                {countFrom(item(), "the number of rows"), countFrom(item(), "the number of columns")}, true);
        }
        return readDense(is("matrix") ? readShape() : Shape{1, 1}, false);
    }

    std::uint64_t field(std::string_view key) {
        const auto text = takeOctaveField(cursor_, key);
        if (!text) {
            throw InputError("Octave's line '# {}' is missing", key);
        }
        return countFrom(*text, key.substr(0, key.size() - 1));
    }

    Shape readShape() { return {field("rows:"), field("columns:")}; }

    /// False at the end of the variable.
    bool findItem() {
        for (cursor_.skipBlanks(); cursor_.atLineEnd() && !cursor_.atEnd(); cursor_.skipBlanks()) {
            cursor_.takeLine();
            reading_.reach(cursor_.offset, cursor_.text.size());
        }
        return !cursor_.atEnd() && cursor_.peek() != '#' && cursor_.peek() != '%';
    }

    std::string_view item() {
        if (!findItem()) {
            throw InputError("the matrix is cut short");
        }
        return cursor_.takeWord();
    }

    Matrix readDense(Shape shape, bool byColumns) {
        requireDenseWithinLimits(shape.rows, shape.columns, Precision::F64);
        if (2 * shape.rows * shape.columns > cursor_.text.size() - cursor_.offset + 1) {
            throw InputError("the matrix is cut short: {} x {} values cannot fit in what follows", shape.rows,
                             shape.columns);
        }
        Matrix matrix(shape.rows, shape.columns);
        const std::span<double> values = matrix.values.as<double>();
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[byColumns ? index % shape.rows * shape.columns + index / shape.rows : index] =
                valueFrom(item());
        }
        return matrix;
    }

    template <typename ReadEntry>
    SparseMatrix readEntries(Shape shape, std::size_t count, const ReadEntry& readEntry) {
        requireSparseWithinLimits(shape.rows, shape.columns, count);
        std::vector<Triplet> entries;
        while (entries.size() < count) {
            entries.push_back(readEntry(static_cast<std::int32_t>(entries.size())));
        }
        return assemble(shape, entries);
    }

    SparseMatrix readSparse() {
        const std::uint64_t count = field("nnz:");
        const Shape shape = readShape();
        return readEntries(shape, count, [&](std::int32_t /*number*/) {
            return Triplet{indexFrom(item(), "the row index", shape.rows),
                           indexFrom(item(), "the column index", shape.columns), valueFrom(item())};
        });
    }

    SparseMatrix readDiagonal() {
        const Shape shape = readShape();
        return readEntries(shape, std::min(shape.rows, shape.columns),
                           [this](std::int32_t place) { return Triplet{place, place, valueFrom(item())}; });
    }

    /// It lists the place of the 1 in each column, or in each row.
    SparseMatrix readPermutation() {
        const std::uint64_t side = field("size:");
        const auto orientation = takeOctaveField(cursor_, "orient:");
        if (!orientation) {
            throw InputError("Octave's line '# orient:' is missing");
        }
        return readEntries({side, side}, side, [&](std::int32_t place) {
            const std::int32_t other = indexFrom(item(), "the index", side);
            return *orientation == "c" ? Triplet{other, place, 1} : Triplet{place, other, 1};
        });
    }

    std::string_view type_;
    TextCursor cursor_;
    Reading& reading_;
};

} // namespace

bool isOctaveText(std::string_view text) {
    // A table's own comments may have a name and a type too, but not one of Octave's types.
    TextCursor cursor{text};
    const std::optional<OctaveVariable> first = findOctaveVariable(cursor);
    return first && (text.starts_with("# Created by Octave") || first->type.ends_with("scalar") ||
                     (first->type.ends_with("matrix") && (cursor.peek() == '#' || cursor.peek() == '%')));
}

Data readOctaveText(std::string_view text, Reading& reading) {
    std::vector<OctaveVariable> variables;
    std::vector<std::string> names;
    for (TextCursor cursor{text}; const auto variable = findOctaveVariable(cursor);) {
        variables.push_back(*variable);
        names.emplace_back(variable->name);
    }
    const auto firstOf = [&variables](std::string_view kind) {
        return std::ranges::find_if(variables, [kind](const OctaveVariable& one) {
            return one.type.ends_with(kind) && !one.type.ends_with("null_matrix");
        });
    };
    const auto chosen = firstOf("matrix") != variables.end() ? firstOf("matrix") : firstOf("scalar");
    if (chosen == variables.end()) {
        throw InputError("this is Octave's text format, but none of its variables ({}) is a matrix: "
                         "save a range r as r(:)",
                         excerpts(names));
    }
    if (variables.size() > 1) {
        reading.notes.push_back(fmt::format("the file holds {} variables ({}), of which only {} is read",
                                            names.size(), excerpts(names), excerpt(chosen->name)));
    }
    noteMissingLineEnd(text, reading);
    return OctaveParser(*chosen, reading).read();
}

} // namespace speedlab
