#include "io/formats.h"

#include "io/image/bmp.h"
#include "io/image/grey.h"
#include "io/image/jpeg.h"
#include "io/image/png.h"

namespace speedlab {

Data readAnyFormat(std::string_view bytes, const std::string& /*path*/, Reading& reading) {
    if (bytes.empty()) {
        throw InputError("offset 0: the file is empty");
    }
    if (isBmp(bytes)) {
        return readBmp(bytes, reading);
    }
    if (isPng(bytes)) {
        return readPng(bytes, reading);
    }
    if (isJpeg(bytes)) {
        return readJpeg(bytes, reading);
    }
    throw InputError("offset 0: this is not a BMP, PNG or JPEG image");
}

DataWriter writerFor(std::string_view extension) {
    if (extension == ".bmp") {
        return [](QIODevice& file, const Data& data) { writeBmp(file, toImage(data)); };
    }
    if (extension == ".png") {
        return [](QIODevice& file, const Data& data) { writePng(file, toImage(data)); };
    }
    throw InputError("the name must end in .bmp or .png");
}

} // namespace speedlab
