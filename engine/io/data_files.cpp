#include "io/data_files.h"

#include "io/files/files.h"
#include "io/files/mapped_file.h"
#include "io/formats.h"
#include "io/text/text_file.h"

#include <QCryptographicHash>

#include <filesystem>
#include <thread>

namespace speedlab {
namespace {

/// Hashes on a thread of its own, since that takes as long as parsing. It gives up when destroyed.
class BackgroundHash {
public:
    explicit BackgroundHash(std::string_view bytes)
        : thread_([this, bytes](const std::stop_token& stop) {
              constexpr std::size_t pieceBytes = 1 << 18;
              for (std::size_t done = 0; done < bytes.size() && !stop.stop_requested(); done += pieceBytes) {
                  const std::string_view piece = bytes.substr(done, pieceBytes);
                  hash_.addData(QByteArrayView(piece));
              }
          }) {}

    std::string finish() {
        thread_.join();
        return hash_.result().toHex().toStdString();
    }

private:
    QCryptographicHash hash_{QCryptographicHash::Sha256};
    std::jthread thread_;
};

} // namespace

LoadedFile loadFile(const std::string& path, const LoadProgress& progress) {
    Reading reading;
    if (progress) {
        reading.progress = progress;
    }
    const MappedFile file(path);
    reading.progress(0);
    BackgroundHash hash(file.bytes());
    const Data data = naming(path, [&] {
        try {
            return shareable(readAnyFormat(file.bytes(), path, reading));
        } catch (const std::bad_alloc&) {
            throw InputError("there is not enough free memory to read it");
        }
    });
    Input input{asUtf8(std::filesystem::path(path).filename().string()), hash.finish(), data, path};
    reading.progress(1);
    return {std::move(input), std::move(reading.notes)};
}

void requireDataExtension(const std::string& path) {
    naming(path, [&] { writerFor(extensionOf(path)); });
}

void saveFile(const std::string& path, const Data& data) {
    naming(path, [&] {
        const DataWriter write = writerFor(extensionOf(path));
        writeAtomically(path, [&](QIODevice& file) { write(file, data); });
    });
}

} // namespace speedlab
