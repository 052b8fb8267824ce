#pragma once

#include "io/data_files.h"
#include "io/files/files.h"
#include "support/testing.h"

#include <QTemporaryDir>

#include <filesystem>

namespace speedlab::testing {

inline std::string contentOf(const std::string& path) {
    return readFile(path, 1 << 30);
}

/// Passes bytes and data through real files.
class ScratchFolder {
public:
    std::string path(const std::string& name) const { return folder_.path().toStdString() + "/" + name; }

    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        // Not atomically: waiting for the disk would slow the tests that write thousands of files.
        QFile file(asQString(path(name)));
        if (!file.open(QIODevice::WriteOnly) ||
            file.write(QByteArrayView(bytes).toByteArray()) != std::ssize(bytes)) {
            throw Error("cannot write {}", path(name));
        }
        return path(name);
    }

    LoadedFile load(const std::string& name, std::string_view bytes,
                    const LoadProgress& progress = {}) const {
        return loadFile(write(name, bytes), progress);
    }

    /// Empty if the file is read.
    std::string refusal(const std::string& name, std::string_view bytes) const {
        return refusalOf([&] { load(name, bytes); });
    }

    std::string saved(const std::string& name, const Data& data) const {
        saveFile(path(name), data);
        return contentOf(path(name));
    }

private:
    QTemporaryDir folder_;
};

} // namespace speedlab::testing
