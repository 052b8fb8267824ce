#include "io/formats.h"

#include "io/files/files.h"
#include "io/foreign_formats.h"
#include "io/image/bmp/bmp.h"
#include "io/image/grey.h"
#include "io/image/jpeg.h"
#include "io/image/netpbm.h"
#include "io/image/png.h"
#include "io/image/tiff.h"
#include "io/image/webp.h"
#include "io/matrix/csv/csv.h"
#include "io/matrix/harwell_boeing.h"
#include "io/matrix/matrix_market.h"
#include "io/matrix/npy.h"
#include "io/matrix/octave.h"
#include "io/matrix/scipy_sparse.h"
#include "io/packed/archive.h"
#include "io/packed/member_choice.h"
#include "io/text/text_file.h"

#include <algorithm>
#include <array>

namespace speedlab {
namespace {

struct FileFormat {
    bool (*matches)(std::string_view start);
    std::function<Data(std::string_view, Reading&)> read;
    /// Refuses from the start alone what is over the limits.
    void (*checkStart)(std::string_view) = nullptr;
    /// Its functions take decoded text.
    bool isText = false;
};

/// CSV has no signature, so without this a Matrix Market file that lost its banner would pass for a table.
void refuseBrokenPromise(const std::string& path) {
    const auto isOneOf = [](const std::string& extension, std::initializer_list<std::string_view> choices) {
        return std::ranges::find(choices, extension) != choices.end();
    };
    const std::string outer = extensionOf(path);
    const std::string extension = isOneOf(outer, {".gz", ".bz2", ".xz", ".zst"})
                                      ? extensionOf(path.substr(0, path.size() - outer.size()))
                                      : outer;
    if (isOneOf(extension, {".bmp", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".pbm", ".pgm", ".ppm",
                            ".pnm"})) {
        throw InputError("offset 0: this is not a BMP, PNG, JPEG, TIFF, WebP or Netpbm image");
    }
    if (extension == ".npy") {
        throw InputError("offset 0: the NPY signature is missing");
    }
    if (extension == ".mtx") {
        throw InputError("line 1: the %%MatrixMarket banner is missing");
    }
    if (isOneOf(extension, {".hb", ".rb", ".rua", ".rsa", ".rra", ".rza", ".pua", ".psa"})) {
        throw InputError("line 1: the four lines of a Harwell-Boeing header are missing or damaged");
    }
}

const FileFormat& formatOf(std::string_view start, const std::string& path) {
    static const std::array<FileFormat, 7> binaryFormats{{{isBmp, readBmp},
                                                          {isPng, readPng},
                                                          {isJpeg, readJpeg},
                                                          {isTiff, readTiff},
                                                          {isWebp, readWebp},
                                                          {isNetpbm, readNetpbm, checkNetpbmStart},
                                                          {isNpy, readNpy, checkNpyStart}}};
    static const std::array<FileFormat, 3> textFormats{
        {{isMatrixMarket, readMatrixMarket, checkMatrixMarketStart, true},
         {isHarwellBoeing, readHarwellBoeing, checkHarwellBoeingStart, true},
         {isOctaveText, readOctaveText, nullptr, true}}};
    static const FileFormat table{nullptr, readCsv, nullptr, true};

    if (start.empty()) {
        throw InputError("offset 0: the file is empty");
    }
    for (const FileFormat& format : binaryFormats) {
        if (format.matches(start)) {
            return format;
        }
    }
    if (isCompressed(start) || isArchive(start)) {
        throw InputError("offset 0: this is packed twice; unpack it and open the file inside");
    }
    refuseForeignBinary(start);
    const DecodedText text(start);
    for (const FileFormat& format : textFormats) {
        if (format.matches(text.view())) {
            return format;
        }
    }
    refuseForeignText(text.view());
    refuseBrokenPromise(path);
    if (!text.isPlainText()) {
        throw InputError("offset 0: this is neither an image nor a matrix in a format that is known");
    }
    return table;
}

Data readUnpacked(std::string_view bytes, const std::string& path, Reading& reading) {
    const FileFormat& format = formatOf(bytes.substr(0, fileStartBytes), path);
    return format.isText ? format.read(DecodedText(bytes).view(), reading) : format.read(bytes, reading);
}

void checkUnpackedStart(std::string_view start, const std::string& path) {
    if (const FileFormat& format = formatOf(start, path); format.checkStart != nullptr) {
        format.isText ? format.checkStart(DecodedText(start).view()) : format.checkStart(start);
    }
}

/// Gives each of two steps half of the progress.
template <typename Unpack, typename Parse>
Data unpackThenParse(Reading& reading, const Unpack& unpack, const Parse& parse) {
    Reading unpacking;
    unpacking.progress = [&](double share) { reading.progress(share / 2); };
    const std::string content = unpack(unpacking);
    Reading parsing;
    parsing.progress = [&](double share) { reading.progress((1 + share) / 2); };
    Data data = parse(content, parsing);
    reading.notes.insert(reading.notes.end(), parsing.notes.begin(), parsing.notes.end());
    return data;
}

Data readArchive(std::string_view bytes, Reading& reading) {
    const std::vector<std::string> members = membersOf(bytes);
    if (isScipySparse(members)) {
        return readScipySparse(bytes, reading);
    }
    const std::string name = chooseMember(members, reading);
    const Unpacked content([&name](std::string_view start) { checkUnpackedStart(start, name); });
    return naming("in " + excerpt(name), [&] {
        return unpackThenParse(
            reading, [&](Reading& step) { return unpackMember(bytes, name, content, step); },
            [&](std::string_view member, Reading& step) { return readUnpacked(member, name, step); });
    });
}

Data readDecompressed(std::string_view bytes, const std::string& path, Reading& reading) {
    return isArchive(bytes) ? readArchive(bytes, reading) : readUnpacked(bytes, path, reading);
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
    if (!isCompressed(bytes)) {
        return readDecompressed(bytes, path, reading);
    }
    const Unpacked content([&path](std::string_view start) {
        if (!isArchive(start)) {
            checkUnpackedStart(start, path);
        }
    });
    return unpackThenParse(
        reading, [&](Reading& step) { return decompress(bytes, content, step); },
        [&](std::string_view unpacked, Reading& step) { return readDecompressed(unpacked, path, step); });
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
