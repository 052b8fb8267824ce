#pragma once

#include <QFile>

#include <string>
#include <string_view>

namespace speedlab {

/// A file's bytes. Only those that are looked at are read, so a huge file is refused as fast as a small one.
class MappedFile {
public:
    /// Throws an InputError that names the file and the cause.
    explicit MappedFile(const std::string& path);

    std::string_view bytes() const { return bytes_; }

private:
    QFile file_;
    /// Of what cannot be mapped, such as a pipe.
    std::string copy_;
    std::string_view bytes_;
};

} // namespace speedlab
