#include "io/matrix/harwell_boeing.h"

#include "core/base/text.h"
#include "core/limits.h"
#include "io/matrix/triplets.h"
#include "io/text/text_items.h"

#include <QRegularExpression>

#include <algorithm>

namespace speedlab {
namespace {

/// Such as (1P,4E20.12).
struct FortranFormat {
    std::size_t fieldsPerLine = 1;
    std::size_t width = 1;
    /// Fortran shifts a number that has no point by these digits, and one without an exponent by the scale.
    bool hasDecimals = false;
    bool hasScale = false;
};

FortranFormat takeFortranFormat(TextCursor& cursor, std::string_view what) {
    static const QRegularExpression pattern(
        R"(^\((?:(-?\d)P,?)?(\d{0,4})\(?(?:[IEDFG]|ES)([1-9]\d{0,2})(?:\.(\d+)(?:E\d)?)?\)?$)",
        QRegularExpression::CaseInsensitiveOption);
    cursor.takeWhile([](char letter) { return letter != '('; });
    const std::string_view text = cursor.takeWhile([](char letter) { return letter != ')'; });
    const auto match = pattern.match(QString::fromLatin1(QByteArrayView(text)).remove(' '));
    if (!match.hasMatch()) {
        throw InputError("the Fortran format of {} is {}, not one such as (16I5) or (4E20.12)", what,
                         text.empty() ? "missing" : excerpt(std::string(text) + ')'));
    }
    return {std::max(match.captured(2).toUInt(), 1U), match.captured(3).toUInt(),
            match.captured(4).toInt() != 0, match.captured(1).toInt() != 0};
}

class HarwellBoeingParser {
public:
    explicit HarwellBoeingParser(std::string_view text) : cursor_{text} {
        onCurrentLine(cursor_, [this] { readHeader(); });
    }

    SparseMatrix read(Reading& reading) {
        if (hasRightHandSides_) {
            reading.notes.emplace_back("the right-hand sides in the file are left out");
        }
        noteMissingLineEnd(cursor_.text, reading);
        return assemble(shape_, onCurrentLine(cursor_, [&] { return readTriplets(reading); }));
    }

private:
    std::uint64_t count(std::string_view what) { return countFrom(takeItem(cursor_, what), what); }

    /// The cursor stays on the header's last line.
    void readHeader() {
        cursor_.takeLine();
        // Lines in all, then those of pointers, indices, values and right-hand sides.
        for (int skipped = 0; skipped < 4; ++skipped) {
            cursor_.takeWord();
        }
        hasRightHandSides_ = parseInteger(cursor_.takeWord()).value_or(0) > 0;
        cursor_.takeLine();
        readType(lowered(cursor_.takeWord()));
        shape_.rows = count("the number of rows");
        shape_.columns = count("the number of columns");
        stored_ = count("the number of entries");
        requireSparseWithinLimits(shape_.rows, shape_.columns, stored_);
        requireShapeFits(symmetry_, shape_);
        cursor_.takeLine();
        pointerFormat_ = takeFortranFormat(cursor_, "the column pointers");
        indexFormat_ = takeFortranFormat(cursor_, "the row indices");
        if (!isPattern_) {
            valueFormat_ = takeFortranFormat(cursor_, "the values");
        }
        if (hasRightHandSides_) {
            cursor_.takeLine();
        }
    }

    void readType(std::string_view type) {
        if (type[0] == 'c') {
            throw InputError("complex matrices are not supported");
        }
        if (type[2] == 'e') {
            throw InputError("Harwell-Boeing's unassembled finite-element matrices are not supported");
        }
        isPattern_ = type[0] == 'p' || type[0] == 'q';
        if (type[1] != 'u' && type[1] != 'r') {
            symmetry_ = type[1] == 'z' ? Symmetry::Skew : Symmetry::Symmetric;
        }
    }

    /// Full fields touch, so only their width parts them. SciPy's are narrower than it says, but never touch.
    void splitLine(std::string_view line, const FortranFormat& format, std::size_t wanted) {
        fields_.clear();
        for (TextCursor words{line}; words.skipBlanks(), !words.atEnd() && fields_.size() <= wanted;) {
            fields_.push_back(words.takeWord());
        }
        const auto fits = [&format](std::string_view word) { return word.size() <= format.width; };
        if (fields_.size() == wanted && std::ranges::all_of(fields_, fits)) {
            return;
        }
        if (line.size() < wanted * format.width) {
            throw InputError("{}the line should have {} fields of {} characters",
                             cursor_.atEnd() ? "the file is cut short: " : "", wanted, format.width);
        }
        fields_.clear();
        for (std::size_t field = 0; field < wanted; ++field) {
            fields_.push_back(trimmed(line.substr(field * format.width, format.width)));
        }
    }

    template <typename Take>
    void forEachField(const FortranFormat& format, std::size_t total, Reading& reading, const Take& take) {
        for (std::size_t done = 0; done < total;) {
            cursor_.takeLine();
            splitLine(cursor_.takeWhile([](char) { return true; }), format,
                      std::min(format.fieldsPerLine, total - done));
            for (const std::string_view field : fields_) {
                take(done++, field);
            }
            reading.reach(cursor_.offset, cursor_.text.size());
        }
    }

    double valueOf(std::string_view field) const {
        std::string text(field);
        // Old compilers write a blank for an exponent's plus.
        std::erase(text, ' ');
        const double value = valueFrom(text);
        const bool isShifted =
            (valueFormat_.hasDecimals && text.find('.') == std::string::npos) ||
            (valueFormat_.hasScale && text.find_first_of("EeDd+-", 1) == std::string::npos);
        if (isShifted && value != 0) {
            throw InputError(
                "the value {} is ambiguous, since Fortran would shift its decimal point: write it "
                "with a point and an exponent",
                excerpt(field));
        }
        return value;
    }

    std::vector<std::size_t> readColumnStarts(Reading& reading) {
        std::vector<std::size_t> starts;
        forEachField(pointerFormat_, shape_.columns + 1, reading,
                     [&](std::size_t column, std::string_view field) {
                         const std::size_t start = indexFrom(field, "the column pointer", stored_ + 1);
                         if ((column == 0 ? start != 0 : start < starts.back()) ||
                             (column == shape_.columns && start != stored_)) {
                             throw InputError("the column pointers do not ascend from 1 to {}", stored_ + 1);
                         }
                         starts.push_back(start);
                     });
        return starts;
    }

    std::vector<Triplet> readTriplets(Reading& reading) {
        const std::vector<std::size_t> starts = readColumnStarts(reading);
        std::vector<std::int32_t> rows;
        forEachField(indexFormat_, stored_, reading, [&](std::size_t /*entry*/, std::string_view field) {
            rows.push_back(indexFrom(field, "the row index", shape_.rows));
        });
        MirroredTriplets entries(symmetry_, stored_);
        std::int32_t column = 0;
        const auto add = [&](std::size_t entry, double value) {
            while (starts[column + 1] <= entry) {
                ++column;
            }
            entries.add({rows[entry], column, value});
        };
        for (std::size_t entry = 0; isPattern_ && entry < stored_; ++entry) {
            add(entry, 1);
        }
        forEachField(valueFormat_, isPattern_ ? 0 : stored_, reading,
                     [&](std::size_t entry, std::string_view field) { add(entry, valueOf(field)); });
        return entries.take(shape_);
    }

    TextCursor cursor_;
    Shape shape_;
    std::size_t stored_ = 0;
    Symmetry symmetry_ = Symmetry::General;
    bool isPattern_ = false;
    bool hasRightHandSides_ = false;
    FortranFormat pointerFormat_;
    FortranFormat indexFormat_;
    FortranFormat valueFormat_;
    /// Of the current line.
    std::vector<std::string_view> fields_;
};

} // namespace

bool isHarwellBoeing(std::string_view text) {
    // Below the title and the counts of lines stand the type, such as RUA, and then the formats.
    TextCursor cursor{text};
    cursor.takeLine();
    const bool hasCounts = parseInteger(cursor.takeWord()).has_value();
    cursor.takeLine();
    const std::string type = lowered(cursor.takeWord().substr(0, 4));
    cursor.takeLine();
    const auto isAmong = [](char letter, std::string_view choices) {
        return choices.find(letter) != std::string_view::npos;
    };
    return hasCounts && type.size() == 3 && isAmong(type[0], "rcipq") && isAmong(type[1], "suhzr") &&
           isAmong(type[2], "ae") && cursor.takeWord().starts_with('(');
}

void checkHarwellBoeingStart(std::string_view start) {
    const HarwellBoeingParser parser(start);
}

SparseMatrix readHarwellBoeing(std::string_view text, Reading& reading) {
    return HarwellBoeingParser(text).read(reading);
}

} // namespace speedlab
