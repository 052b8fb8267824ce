#include "planning/examples.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/messages/json.h"
#include "io/files/files.h"
#include "problem/catalogue.h"

#include <QDir>
#include <cstring>
#include <filesystem>

namespace speedlab {
namespace {

constexpr const char* firstExample = "row-sums";

std::string exampleFile(const std::string& example, const std::string& name) {
    return readFile(fmt::format(":/problems/{}/{}", example, name), maxKernelBytes);
}

/// Tuning and results know a problem by its id, so each new one gets its own.
std::string idFor(const std::filesystem::path& folder) {
    std::string id = lowered(std::filesystem::absolute(folder / "x")
                                 .lexically_normal()
                                 .parent_path()
                                 .filename()
                                 .string()
                                 .substr(0, 60));
    std::ranges::replace_if(
        id, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
        '-');
    return id.empty() || isBuiltIn(id) ? "my-" + id : id;
}

} // namespace

std::vector<Example> examples() {
    std::vector<Example> all;
    for (const QString& folder : QDir(":/problems").entryList(QDir::Dirs, QDir::Name)) {
        const std::string name = folder.toStdString();
        all.insert(name == firstExample ? all.begin() : all.end(),
                   {name, parseJson(exampleFile(name, "problem.json")).at("title")});
    }
    return all;
}

std::string writeExample(const std::string& folder, const std::string& name) {
    const std::string example = name.empty() ? firstExample : name;
    std::vector<std::string> known;
    std::ranges::transform(examples(), std::back_inserter(known), &Example::name);
    if (std::ranges::count(known, example) == 0) {
        throw InputError("there is no example '{}': choose from {}", name, joined(known));
    }
    const std::filesystem::path place(folder);
    std::map<std::string, std::string> files;
    std::error_code error;
    for (const QString& entry :
         QDir(QString::fromStdString(":/problems/" + example)).entryList(QDir::Files)) {
        const std::string file = entry.toStdString();
        if (std::filesystem::exists(std::filesystem::symlink_status(place / file, error))) {
            throw InputError("{} exists, and is left as it is: choose another folder",
                             (place / file).string());
        }
        files[file] = exampleFile(example, file);
    }
    if (name.empty()) {
        std::string& json = files["problem.json"];
        json.replace(json.find(firstExample), std::strlen(firstExample), idFor(place));
    }
    if (std::filesystem::create_directories(place, error); error) {
        throw InputError("cannot make the folder {}: {}", folder, error.message());
    }
    for (const auto& [file, text] : files) {
        writeAtomically((place / file).string(), text);
    }
    return (place / "problem.json").string();
}

} // namespace speedlab
