#include "io/files/files.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/system/descriptor.h"

#include <QFile>
#include <QRandomGenerator>

#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

// Files are opened through the system, since Qt 6 cannot name one whose name is not UTF-8.
namespace speedlab {
namespace {

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

/// A draft beside the target, which takes its place once it is whole. Unlike QSaveFile, it keeps the cause of
/// a failure.
class Replacement : public QIODevice {
public:
    explicit Replacement(const std::string& path) : path_(path), target_(targetOf(path)) {
        struct stat old{};
        const bool exists = ::stat(path.c_str(), &old) == 0;
        require(exists ? ::access(path.c_str(), W_OK) == 0 : errno == ENOENT);
        if (exists && !S_ISREG(old.st_mode)) {
            // A pipe or a device is written to, not replaced.
            file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        } else {
            draft_ = target_.parent_path() /
                     fmt::format(".speedlab-{:x}", QRandomGenerator::system()->generate64());
            file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        }
        require(file_.isOpen());
        if (exists && !draft_.empty()) {
            ::fchmod(file_.number(), old.st_mode & 0777);
        }
        QIODevice::open(WriteOnly | Unbuffered);
    }

    ~Replacement() override {
        if (!draft_.empty()) {
            ::unlink(draft_.c_str());
        }
    }

    Q_DISABLE_COPY_MOVE(Replacement)

    bool isSequential() const override { return true; }

    void commit() {
        errno = failure_;
        require(failure_ == 0);
        if (!draft_.empty()) {
            // Not every file system can synchronise.
            require(::fsync(file_.number()) == 0 || errno == EINVAL);
            require(::rename(draft_.c_str(), target_.c_str()) == 0);
            draft_.clear();
        }
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override {
        for (qint64 done = 0; done < size && failure_ == 0;) {
            const ssize_t written = ::write(file_.number(), data + done, size - done);
            failure_ = written < 0 && errno != EINTR ? errno : 0;
            done += std::max<ssize_t>(written, 0);
        }
        return failure_ == 0 ? size : -1;
    }

private:
    void require(bool succeeded) const {
        if (!succeeded) {
            throw Error("{}: cannot be written: {}", path_, lastSystemError());
        }
    }

    std::string path_;
    std::filesystem::path target_;
    std::filesystem::path draft_;
    Descriptor file_;
    int failure_ = 0;
};

} // namespace

std::string extensionOf(const std::string& path) {
    return lowered(std::filesystem::path(path).extension().string());
}

void openToRead(QFile& file, const std::string& path) {
    if (path.starts_with(":/")) {
        file.setFileName(QString::fromStdString(path));
        if (file.open(QIODevice::ReadOnly)) {
            return;
        }
    }
    if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
        throw InputError("{}: this is a folder", path);
    }
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || !file.open(descriptor, QIODevice::ReadOnly, QFileDevice::AutoCloseHandle)) {
        throw InputError("{}: cannot be opened: {}", path, lastSystemError());
    }
}

std::string readFile(const std::string& path, std::uint64_t limit) {
    QFile file;
    openToRead(file, path);
    return readRest(file, path, limit);
}

std::string readRest(QFile& file, const std::string& path, std::uint64_t limit) {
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
    Replacement file(path);
    write(file);
    file.commit();
}

void writeAtomically(const std::string& path, std::string_view content) {
    writeAtomically(path, [content](QIODevice& file) {
        file.write(content.data(), static_cast<qint64>(content.size()));
    });
}

void requireWritable(const std::string& path) {
    const std::filesystem::path target = targetOf(path);
    const std::filesystem::path folder = target.parent_path();
    std::error_code absent;
    if (std::filesystem::is_directory(target, absent)) {
        throw InputError("{}: this is a folder", path);
    }
    if (!std::filesystem::is_directory(folder, absent)) {
        throw InputError("{}: the folder {} does not exist", path, folder.string());
    }
    if ((!std::filesystem::is_other(target, absent) && ::access(folder.c_str(), W_OK) != 0) ||
        (::access(target.c_str(), W_OK) != 0 && errno != ENOENT)) {
        throw InputError("{}: cannot be written: {}", path, lastSystemError());
    }
}

std::string targetOf(const std::string& path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    std::filesystem::path target = std::filesystem::absolute(path, error);
    // A link may lead to a file that is yet to be made.
    for (int links = 0; links < mostLinks && std::filesystem::is_symlink(target, error); ++links) {
        target = target.parent_path() / std::filesystem::read_symlink(target, error);
    }
    const std::filesystem::path canonical = std::filesystem::weakly_canonical(target, error);
    return error ? target : canonical;
}

} // namespace speedlab
