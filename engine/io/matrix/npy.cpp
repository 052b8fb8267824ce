#include "io/matrix/npy.h"

#include "core/limits.h"
#include "core/text.h"
#include "io/matrix/text_file.h"

#include <QFloat16>
#include <QIODevice>

#include <cmath>

namespace speedlab {
namespace {

constexpr std::string_view signature = "\x93NUMPY";
constexpr std::size_t lengthField = 8;

/// Such as '<f8'.
struct ElementType {
    std::endian order = std::endian::little;
    char kind = 'f';
    std::size_t bytes = 8;

    double valueAt(const char* element) const {
        const std::uint64_t bits = unsignedFrom({element, bytes}, order);
        if (kind == 'i') {
            const std::size_t spare = 64 - 8 * bytes;
            return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
        }
        if (kind != 'f') {
            return static_cast<double>(bits);
        }
        if (bytes == 2) {
            return static_cast<float>(std::bit_cast<qfloat16>(static_cast<std::uint16_t>(bits)));
        }
        return bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                          : std::bit_cast<double>(bits);
    }
};

struct Header {
    ElementType type;
    bool fortranOrder = false;
    Shape shape;
    std::size_t dataOffset = 0;
};

/// What follows a key of the header's Python dictionary.
std::string_view after(std::string_view dictionary, std::string_view key) {
    const std::size_t colon = dictionary.find(':', dictionary.find(key));
    if (colon == std::string_view::npos) {
        throw InputError("the header has no '{}'", key);
    }
    return trimmed(dictionary.substr(colon + 1));
}

ElementType parseType(std::string_view text) {
    if (!text.starts_with('\'') && !text.starts_with('"')) {
        throw InputError("arrays of records are not supported");
    }
    const std::string_view name = text.substr(1, text.find(text[0], 1) - 1);
    const std::string_view code = name.substr(std::min(name.find_first_not_of("<>|="), name.size()));
    if (code.starts_with('c')) {
        throw InputError("complex matrices are not supported");
    }
    constexpr std::array known{"f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"};
    if (std::ranges::find(known, code) == known.end()) {
        throw InputError("the element type {} is not a float, integer or boolean of up to 8 bytes",
                         excerpt(name));
    }
    return {name.starts_with('>') ? std::endian::big : std::endian::little, code[0],
            static_cast<std::size_t>(code[1] - '0')};
}

Shape parseShape(std::string_view text) {
    const std::size_t close = text.find(')');
    if (!text.starts_with('(') || close == std::string_view::npos) {
        throw InputError("the shape {} is not a tuple", excerpt(text));
    }
    const std::string_view tuple = text.substr(0, close + 1);
    std::vector<std::size_t> sides;
    for (const std::string& part : split(tuple.substr(1, close - 1), ',')) {
        // Python 2 wrote 3L.
        const std::string_view digits = trimmed(std::string_view(part).substr(0, part.find('L')));
        if (const std::int64_t side = parseInteger(digits).value_or(-1); side >= 0) {
            sides.push_back(side);
        } else if (!digits.empty()) {
            throw InputError("the shape {} is not made of whole numbers", excerpt(tuple));
        }
    }
    if (sides.size() > 2) {
        throw InputError("the shape {} has {} dimensions, but a matrix has two", excerpt(tuple),
                         sides.size());
    }
    sides.resize(2, 1);
    requireDenseWithinLimits(sides[0], sides[1], Precision::F64);
    return {sides[0], sides[1]};
}

Header readHeader(const Bytes& file) {
    const std::uint32_t version = file.number(signature.size(), 1);
    if (version < 1 || version > 3) {
        throw InputError("offset {}: version {} of NPY is unknown", signature.size(), version);
    }
    const std::size_t lengthBytes = version == 1 ? 2 : 4;
    const std::size_t start = lengthField + lengthBytes;
    const std::string_view dictionary = file.part(start, file.number(lengthField, lengthBytes), "the header");
    return naming(fmt::format("offset {}", start), [&] {
        const std::string_view order = after(dictionary, "fortran_order");
        if (!order.starts_with("True") && !order.starts_with("False")) {
            throw InputError("'fortran_order' is neither True nor False");
        }
        return Header{parseType(after(dictionary, "descr")), order.starts_with("True"),
                      parseShape(after(dictionary, "shape")), start + dictionary.size()};
    });
}

} // namespace

bool isNpy(std::string_view bytes) {
    return bytes.starts_with(signature);
}

void checkNpyStart(std::string_view start) {
    readHeader(Bytes{start});
}

Matrix readNpy(std::string_view bytes, Reading& reading) {
    const Bytes file{bytes};
    const auto [type, fortranOrder, shape, dataOffset] = readHeader(file);
    const std::size_t dataBytes =
        file.part(dataOffset, shape.rows * shape.columns * type.bytes, "the array").size();
    const std::size_t rowStep = type.bytes * (fortranOrder ? 1 : shape.columns);
    const std::size_t columnStep = type.bytes * (fortranOrder ? shape.rows : 1);
    Matrix matrix(shape.rows, shape.columns);
    double* next = matrix.values.as<double>().data();
    double largest = 0;
    for (std::size_t row = 0; row < shape.rows; ++row) {
        for (std::size_t column = 0; column < shape.columns; ++column) {
            const std::size_t offset = dataOffset + row * rowStep + column * columnStep;
            const double value = type.valueAt(&bytes[offset]);
            if (!std::isfinite(value)) {
                throw InputError("offset {}: the value '{}' in row {}, column {} is not finite", offset,
                                 value, row + 1, column + 1);
            }
            largest = std::max(largest, std::abs(value));
            *next++ = value;
        }
        reading.reach(row, shape.rows);
    }
    if (type.kind != 'f' && largest >= 0x1p53) {
        reading.notes.emplace_back("integers beyond 2^53 are rounded to f64");
    }
    if (const std::size_t extra = bytes.size() - dataOffset - dataBytes; extra > 0) {
        reading.notes.push_back(fmt::format("the {} bytes after the first array are ignored", extra));
    }
    return matrix;
}

void writeNpy(QIODevice& file, const Matrix& matrix) {
    const Precision precision = matrix.values.precision();
    std::string dictionary =
        fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                    std::endian::native == std::endian::big ? '>' : '<',
                    precision == Precision::U32 ? 'u' : 'f', bytesOf(precision), matrix.rows, matrix.columns);
    // The data starts at a multiple of 64, and any dictionary of ours fits before this one.
    constexpr std::size_t dataOffset = 128;
    constexpr char dictionaryBytes = dataOffset - lengthField - 2;
    dictionary.resize(dictionaryBytes - 1, ' ');
    const std::string versionAndLength{1, 0, dictionaryBytes, 0};
    const std::string header = std::string(signature) + versionAndLength + dictionary + '\n';
    file.write(header.data(), std::ssize(header));
    const Memory& values = matrix.values.memory();
    file.write(reinterpret_cast<const char*>(values.data()), static_cast<qint64>(values.size()));
}

} // namespace speedlab
