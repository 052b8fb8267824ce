#include "io/formats.h"

#include "core/system/machine.h"
#include "io/files.h"
#include "io/gzip.h"
#include "io/image/bmp.h"
#include "io/image/grey.h"
#include "io/image/jpeg.h"
#include "io/image/png.h"
#include "io/matrix/csv.h"
#include "io/matrix/matrix_market.h"
#include "io/matrix/npy.h"
#include "io/matrix/text_file.h"

#include <array>

namespace speedlab {
namespace {

enum class Format { Bmp, Png, Jpeg, Npy, MatrixMarket, Csv };

/// As much of a file as is needed to tell its format and, as a rule, its size.
constexpr std::size_t startBytes = 1 << 16;

void refuseForeignFormats(std::string_view start) {
    using namespace std::string_view_literals;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> signatures{{
        {"PK\x03\x04", "a ZIP archive, such as .xlsx, .ods or .npz"},
        {"\xd0\xcf\x11\xe0", "an Office file, such as .xls"},
        {"\x89HDF", "an HDF5 file"},
        {"MATLAB 5.0 MAT", "a MATLAB file"},
        {"GIF87a", "a GIF image"},
        {"GIF89a", "a GIF image"},
        {"II*\0"sv, "a TIFF image"},
        {"MM\0*"sv, "a TIFF image"},
        {"%PDF-", "a PDF document"},
        {"\x1f\x8b", "packed with gzip twice"},
    }};
    for (const auto& [signature, name] : signatures) {
        if (start.starts_with(signature)) {
            throw InputError("offset 0: this is {}; save it as BMP, PNG, JPEG, Matrix Market, CSV or NPY",
                             name);
        }
    }
    constexpr std::size_t tarSignatureOffset = 257;
    if (start.find("ustar") == tarSignatureOffset && start.find('\0') < tarSignatureOffset) {
        throw InputError("offset 0: this is a tar archive; unpack it and open the matrix inside");
    }
}

/// CSV has no signature, so without this a Matrix Market file that lost its banner would pass for a table.
void refuseBrokenPromise(const std::string& path) {
    const std::string outer = extensionOf(path);
    const std::string extension =
        outer == ".gz" ? extensionOf(path.substr(0, path.size() - outer.size())) : outer;
    if (extension == ".bmp" || extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        throw InputError("offset 0: this is not a BMP, PNG or JPEG image");
    }
    if (extension == ".npy") {
        throw InputError("offset 0: the NPY signature is missing");
    }
    if (extension == ".mtx") {
        throw InputError("line 1: the %%MatrixMarket banner is missing");
    }
}

Format formatOf(std::string_view start, const std::string& path) {
    if (start.empty()) {
        throw InputError("offset 0: the file is empty");
    }
    if (isBmp(start)) {
        return Format::Bmp;
    }
    if (isPng(start)) {
        return Format::Png;
    }
    if (isJpeg(start)) {
        return Format::Jpeg;
    }
    if (isNpy(start)) {
        return Format::Npy;
    }
    refuseForeignFormats(start);
    const DecodedText text(start);
    if (isMatrixMarket(text.view())) {
        return Format::MatrixMarket;
    }
    refuseBrokenPromise(path);
    if (!text.isPlainText()) {
        throw InputError(
            "offset 0: this is neither an image (BMP, PNG, JPEG) nor a matrix (Matrix Market, CSV, NPY)");
    }
    return Format::Csv;
}

Data readAs(Format format, std::string_view bytes, Reading& reading) {
    switch (format) {
    case Format::Bmp:
        return readBmp(bytes, reading);
    case Format::Png:
        return readPng(bytes, reading);
    case Format::Jpeg:
        return readJpeg(bytes, reading);
    case Format::Npy:
        return readNpy(bytes, reading);
    case Format::MatrixMarket:
        return readMatrixMarket(DecodedText(bytes).view(), reading);
    case Format::Csv:
        break;
    }
    return readCsv(DecodedText(bytes).view(), reading);
}

Data readPacked(std::string_view bytes, const std::string& path, Reading& reading) {
    // What the start alone condemns is refused before the rest is unpacked.
    const std::string start = gunzipStart(bytes, startBytes);
    const Format format = formatOf(start, path);
    if (format == Format::MatrixMarket) {
        checkMatrixMarketStart(DecodedText(start).view());
    } else if (format == Format::Npy) {
        checkNpyStart(start);
    }
    Reading unpacking;
    unpacking.progress = [&](double share) { reading.progress(share / 2); };
    const std::string content = gunzip(bytes, machine::memoryBytes() / 2, unpacking);
    Reading parsing;
    parsing.progress = [&](double share) { reading.progress((1 + share) / 2); };
    Data data = readAs(format, content, parsing);
    reading.notes = std::move(parsing.notes);
    return data;
}

/// In the data's own precision.
Matrix asDense(const Data& data) {
    if (const auto* matrix = std::get_if<Matrix>(&data)) {
        return *matrix;
    }
    const auto* sparse = std::get_if<SparseMatrix>(&data);
    return toDense(data, sparse != nullptr ? sparse->values.precision() : Precision::F64);
}

} // namespace

Data readAnyFormat(std::string_view bytes, const std::string& path, Reading& reading) {
    return isGzip(bytes) ? readPacked(bytes, path, reading)
                         : readAs(formatOf(bytes.substr(0, startBytes), path), bytes, reading);
}

DataWriter writerFor(std::string_view extension) {
    if (extension == ".bmp") {
        return [](QIODevice& file, const Data& data) { writeBmp(file, toImage(data)); };
    }
    if (extension == ".png") {
        return [](QIODevice& file, const Data& data) { writePng(file, toImage(data)); };
    }
    if (extension == ".mtx") {
        return [](QIODevice& file, const Data& data) {
            const auto* sparse = std::get_if<SparseMatrix>(&data);
            sparse != nullptr ? writeMatrixMarket(file, *sparse) : writeMatrixMarket(file, asDense(data));
        };
    }
    if (extension == ".csv") {
        return [](QIODevice& file, const Data& data) { writeCsv(file, asDense(data)); };
    }
    if (extension == ".npy") {
        return [](QIODevice& file, const Data& data) { writeNpy(file, asDense(data)); };
    }
    throw InputError("the name must end in .bmp, .png, .mtx, .csv or .npy");
}

} // namespace speedlab
