#include "io/files.h"

#include "core/errors.h"
#include "core/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <filesystem>

namespace speedlab {

std::string extensionOf(const std::string& path) {
    return lowered(std::filesystem::path(path).extension().string());
}

std::string readFile(const std::string& path, std::uint64_t limit) {
    QFile file(QString::fromStdString(path));
    if (QFileInfo(file).isDir()) {
        throw InputError("{}: this is a folder", path);
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError("{}: cannot be opened: {}", path, file.errorString().toStdString());
    }
    const auto requireWithinLimit = [&](std::uint64_t bytes) {
        if (bytes > limit) {
            throw InputError("{}: the file is over the limit of {}", path,
                             formatBytes(static_cast<double>(limit)));
        }
    };
    requireWithinLimit(file.size());
    // In pieces, since a pipe does not tell its size.
    constexpr qint64 pieceBytes = 1 << 20;
    std::string content;
    content.reserve(file.size());
    for (QByteArray piece = file.read(pieceBytes); !piece.isEmpty(); piece = file.read(pieceBytes)) {
        content.append(piece.constData(), piece.size());
        requireWithinLimit(content.size());
    }
    if (file.error() != QFile::NoError) {
        throw InputError("{}: cannot be read: {}", path, file.errorString().toStdString());
    }
    return content;
}

void writeAtomically(const std::string& path, const std::function<void(QIODevice&)>& write) {
    QSaveFile file(QString::fromStdString(path));
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // Qt 6.4's commit() overlooks a failure of its own last flush.
        if (file.flush() && file.commit()) {
            return;
        }
    }
    throw Error("{}: cannot be written: {}", path, file.errorString().toStdString());
}

void writeAtomically(const std::string& path, std::string_view content) {
    writeAtomically(path, [content](QIODevice& file) {
        file.write(content.data(), static_cast<qint64>(content.size()));
    });
}

void requireWritable(const std::string& path) {
    const QFileInfo file(QString::fromStdString(path));
    const QFileInfo folder(file.absolutePath());
    if (file.isDir()) {
        throw InputError("{}: this is a folder", path);
    }
    if (!folder.isDir()) {
        throw InputError("{}: the folder {} does not exist", path, folder.filePath().toStdString());
    }
    if (!folder.isWritable() || (file.exists() && !file.isWritable())) {
        throw InputError("{}: cannot be written: no permission", path);
    }
}

} // namespace speedlab
