#include "io/matrix/npy_array.h"

#include "core/base/text.h"
#include "core/limits.h"
#include "io/files/reading.h"
#include "io/text/text_file.h"

#include <QFloat16>

#include <algorithm>
#include <array>

namespace speedlab {
namespace {

/// The Python dictionary that describes the array.
std::string_view dictionaryOf(const Bytes& file) {
    const std::uint32_t version = file.number(NpyHeader::signature.size(), 1);
    if (!file.all.starts_with(NpyHeader::signature)) {
        throw InputError("offset 0: the NPY signature is missing");
    }
    if (version < 1 || version > 3) {
        throw InputError("offset {}: version {} of NPY is unknown", NpyHeader::signature.size(), version);
    }
    const std::size_t lengthBytes = version == 1 ? 2 : 4;
    return file.part(NpyHeader::lengthField + lengthBytes, file.number(NpyHeader::lengthField, lengthBytes),
                     "the header");
}

std::string_view afterKey(std::string_view dictionary, std::string_view key) {
    const std::size_t colon = dictionary.find(':', dictionary.find(key));
    if (colon == std::string_view::npos) {
        throw InputError("the header has no '{}'", key);
    }
    return trimmed(dictionary.substr(colon + 1));
}

void parseElementType(std::string_view text, NpyHeader& header) {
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
    header.order = name.starts_with('>') ? std::endian::big : std::endian::little;
    header.kind = code[0];
    header.elementBytes = static_cast<std::size_t>(code[1] - '0');
}

void parseSides(std::string_view text, NpyHeader& header) {
    const std::size_t close = text.find(')');
    if (!text.starts_with('(') || close == std::string_view::npos) {
        throw InputError("the shape {} is not a tuple", excerpt(text));
    }
    header.shapeText = excerpt(text.substr(0, close + 1));
    for (const std::string& part : split(text.substr(1, close - 1), ',')) {
        // Python 2 wrote 3L.
        const std::string_view digits = trimmed(std::string_view(part).substr(0, part.find('L')));
        if (const std::int64_t side = parseInteger(digits).value_or(-1); side >= 0) {
            header.sides.push_back(side);
        } else if (!digits.empty()) {
            throw InputError("the shape {} is not made of whole numbers", header.shapeText);
        }
    }
    constexpr std::size_t mostAxesOfNumpy = 64;
    if (header.sides.size() > mostAxesOfNumpy) {
        throw InputError("the shape {} has more axes than NumPy allows", header.shapeText);
    }
}

} // namespace

NpyHeader::NpyHeader(std::string_view bytes) {
    const std::string_view dictionary = dictionaryOf(Bytes{bytes});
    dictionaryOffset = dictionary.data() - bytes.data();
    dataOffset = dictionaryOffset + dictionary.size();
    naming(fmt::format("offset {}", dictionaryOffset), [&] {
        const std::string_view flag = afterKey(dictionary, "fortran_order");
        if (!flag.starts_with("True") && !flag.starts_with("False")) {
            throw InputError("'fortran_order' is neither True nor False");
        }
        fortranOrder = flag.starts_with("True");
        parseElementType(afterKey(dictionary, "descr"), *this);
        parseSides(afterKey(dictionary, "shape"), *this);
    });
}

NpyArray::NpyArray(std::string_view bytes) : bytes_(bytes), header_(bytes) {
    for (const std::size_t side : header_.sides) {
        if (side > maxMatrixCount || size_ * side > maxMatrixCount) {
            throw InputError("offset {}: the shape {} is over the limit of {} entries",
                             header_.dictionaryOffset, header_.shapeText, maxMatrixCount);
        }
        size_ *= side;
    }
    Bytes{bytes}.part(header_.dataOffset, size_ * header_.elementBytes, "the array");
}

double NpyArray::operator[](std::size_t index) const {
    const std::size_t count = header_.elementBytes;
    const std::uint64_t bits = unsignedFrom({&bytes_[offsetOf(index)], count}, header_.order);
    if (header_.kind == 'i') {
        const std::size_t spare = 64 - 8 * count;
        return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
    }
    if (header_.kind != 'f') {
        return static_cast<double>(bits);
    }
    if (count == 2) {
        return static_cast<float>(std::bit_cast<qfloat16>(static_cast<std::uint16_t>(bits)));
    }
    return count == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

std::string npyString(std::string_view bytes) {
    const std::string_view dictionary = dictionaryOf(Bytes{bytes});
    std::string text(bytes.substr(dictionary.data() - bytes.data() + dictionary.size()));
    // NumPy's Unicode has four bytes a letter.
    std::erase(text, '\0');
    return text;
}

} // namespace speedlab
