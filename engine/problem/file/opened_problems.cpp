#include "core/base/errors.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "problem/file/file_algorithm.h"
#include "problem/file/problem_file.h"

#include <filesystem>
#include <fstream>
#include <list>
#include <mutex>

namespace speedlab {
namespace {

constexpr std::size_t mostKernelFiles = 100;

std::string textOfFile(const std::filesystem::path& path, std::size_t limit) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        throw InputError("{}: {}", path.string(), error ? error.message() : "it is not a file");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw InputError("{}: {}", path.string(), std::generic_category().message(errno));
    }
    std::string text(limit + 1, '\0');
    text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
    if (text.size() > limit) {
        throw InputError("{} is larger than {}", path.string(), formatBytes(static_cast<double>(limit)));
    }
    return {text.begin(), text.end()};
}

/// With the files beside the problem that it includes.
void addKernelFile(KernelFiles& files, const std::filesystem::path& folder, const std::string& name) {
    if (files.contains(name)) {
        return;
    }
    if (files.size() == mostKernelFiles) {
        throw InputError("a problem may have {} kernel files", mostKernelFiles);
    }
    const std::string& text = files[name] = textOfFile(folder / name, maxKernelBytes);
    for (const std::string& included : includesIn(text)) {
        if (std::error_code absent; std::filesystem::is_regular_file(folder / included, absent)) {
            addKernelFile(files, folder, included);
        }
    }
}

std::shared_ptr<const ProblemText> readProblem(const std::filesystem::path& path) {
    ProblemText text{.path = path.string(), .json = textOfFile(path, ProblemFile::mostBytes)};
    try {
        const ProblemFile file = parseProblem(text.json);
        if (isBuiltIn(file.id)) {
            throw InputError("id: '{}' is one of Speedlab's own algorithms, so choose another", file.id);
        }
        for (std::size_t index = 0; index < file.variants.size(); ++index) {
            try {
                addKernelFile(text.files, path.parent_path(), file.variants[index].source);
            } catch (const InputError& error) {
                throw InputError("{}.source: {}",
                                 index == 0 ? "reference" : fmt::format("variants[{}]", index - 1),
                                 error.what());
            }
        }
    } catch (const Error& error) {
        throw InputError("{}: {}", text.path, error.what());
    }
    return std::make_shared<const ProblemText>(std::move(text));
}

/// Every problem that this process has met, the latest first. None is dropped, since plans refer to them.
class OpenedProblems {
public:
    const Algorithm* find(const std::function<bool(const Algorithm&)>& matches) {
        const std::scoped_lock lock(guard_);
        const auto found = std::ranges::find_if(problems_, matches);
        return found == problems_.end() ? nullptr : &*found;
    }

    const Algorithm& add(const std::shared_ptr<const ProblemText>& text) {
        const std::scoped_lock lock(guard_);
        const auto known = std::ranges::find_if(
            problems_, [&text](const Algorithm& one) { return *one.definition == *text; });
        if (known == problems_.end()) {
            return problems_.emplace_front(fileAlgorithm(text));
        }
        problems_.splice(problems_.begin(), problems_, known);
        return problems_.front();
    }

private:
    std::mutex guard_;
    std::list<Algorithm> problems_;
};

OpenedProblems& openedProblems() {
    static OpenedProblems problems;
    return problems;
}

std::filesystem::path problemFileAt(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::is_directory(path, absent) ? path / "problem.json" : path;
}

} // namespace

const Algorithm& openProblem(const std::string& path) {
    return openedProblems().add(readProblem(problemFileAt(path)));
}

const Algorithm* findOpenedProblem(std::string_view pathOrId) {
    const std::string path = std::string(pathOrId);
    const std::string inFolder = (std::filesystem::path(path) / "problem.json").string();
    return openedProblems().find([&](const Algorithm& problem) {
        return problem.id == pathOrId || problem.definition->path == path ||
               problem.definition->path == inFolder;
    });
}

const Algorithm& algorithmOf(const Task& task) {
    if (!task.definition) {
        return algorithmNamed(task.algorithm);
    }
    const Algorithm* known = openedProblems().find(
        [&task](const Algorithm& problem) { return problem.definition == task.definition; });
    return known != nullptr ? *known : openedProblems().add(task.definition);
}

} // namespace speedlab
