#include "io/files/mapped_file.h"

#include "core/system/machine.h"
#include "io/files/files.h"

namespace speedlab {

MappedFile::MappedFile(const std::string& path) {
    openToRead(file_, path);
    if (!file_.isSequential()) {
        const qint64 size = file_.size();
        if (const uchar* start = file_.map(0, size)) {
            bytes_ = {reinterpret_cast<const char*>(start), static_cast<std::size_t>(size)};
            return;
        }
    }
    // A growing string briefly takes three times its size.
    copy_ = readRest(file_, path, machine::memoryBytes() / 4);
    bytes_ = copy_;
}

} // namespace speedlab
