#include "comparing/references.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "results/results_file.h"

#include <QDir>

#include <filesystem>

namespace speedlab {

const std::vector<Reference>& references() {
    static const std::vector<Reference> all = [] {
        std::vector<Reference> found;
        for (const QFileInfo& file :
             QDir(":/references").entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
            const std::string path = file.filePath().toStdString();
            found.push_back(
                {file.completeBaseName().toStdString(), path, loadResults(path).origins.front().machine});
        }
        return found;
    }();
    return all;
}

ResultSet loadResultsOrReference(const std::string& pathOrName) {
    if (std::error_code ignored; pathOrName.find_first_of("/.") != std::string::npos ||
                                 std::filesystem::is_regular_file(pathOrName, ignored)) {
        return loadResults(pathOrName);
    }
    std::vector<std::string> names;
    for (const Reference& reference : references()) {
        if (reference.name == pathOrName) {
            return loadResults(reference.path);
        }
        names.push_back(reference.name);
    }
    throw InputError("'{}' is neither a file nor one of the references: {}", pathOrName,
                     names.empty() ? "this build has none" : joined(names));
}

} // namespace speedlab
