#include "io/mapped_file.h"

#include "core/system/machine.h"
#include "io/files.h"

#include <QFileInfo>

namespace speedlab {

MappedFile::MappedFile(const std::string& path) : file_(QString::fromStdString(path)) {
    if (QFileInfo(file_).isFile() && file_.open(QIODevice::ReadOnly)) {
        const qint64 size = file_.size();
        if (const uchar* start = file_.map(0, size)) {
            bytes_ = {reinterpret_cast<const char*>(start), static_cast<std::size_t>(size)};
            return;
        }
    }
    // A growing string briefly takes three times its size.
    copy_ = readFile(path, machine::memoryBytes() / 4);
    bytes_ = copy_;
}

} // namespace speedlab
