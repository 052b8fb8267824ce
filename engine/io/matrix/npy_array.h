#pragma once

#include <bit>
#include <string>
#include <string_view>
#include <vector>

/// An NPY file of any shape. The constructors throw an InputError that gives the offset and the cause.
namespace speedlab {

struct NpyHeader {
    static constexpr std::string_view signature = "\x93NUMPY";
    static constexpr std::size_t lengthField = 8;

    /// The start of the file is enough.
    explicit NpyHeader(std::string_view bytes);

    /// The three parts of a type such as '<f8'.
    std::endian order = std::endian::little;
    char kind = 'f';
    std::size_t elementBytes = 8;
    bool fortranOrder = false;
    std::vector<std::size_t> sides;
    /// For messages.
    std::string shapeText;
    std::size_t dictionaryOffset = 0;
    std::size_t dataOffset = 0;
};

/// The elements in the order of the file, whose bytes it does not copy.
class NpyArray {
public:
    explicit NpyArray(std::string_view bytes);

    const NpyHeader& header() const { return header_; }
    std::size_t size() const { return size_; }
    std::size_t offsetOf(std::size_t index) const {
        return header_.dataOffset + index * header_.elementBytes;
    }
    double operator[](std::size_t index) const;

private:
    std::string_view bytes_;
    NpyHeader header_;
    std::size_t size_ = 1;
};

/// The ASCII letters of a file that holds one string.
std::string npyString(std::string_view bytes);

} // namespace speedlab
