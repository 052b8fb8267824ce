#include "runner/setup_files.h"

#include <fmt/core.h>

namespace speedlab {

Input namedInput(const std::string& path) {
    return {{}, {}, {}, path};
}

std::vector<std::string> loadInputs(Setup& setup, const LoadProgress& progress) {
    std::vector<std::string> notes;
    for (std::vector<Input>* inputs : {&setup.each, &setup.inputs}) {
        for (Input& input : *inputs) {
            if (input.name.empty()) {
                LoadedFile file = loadFile(input.path, progress);
                input = std::move(file.input);
                for (const std::string& note : file.notes) {
                    notes.push_back(fmt::format("{}: {}", input.path, note));
                }
            }
        }
    }
    return notes;
}

Output parseOutput(const std::string& text) {
    // An equals sign after a dot or a slash belongs to the file's name.
    const std::size_t mark = text.find_first_of("=./");
    if (mark == std::string::npos || text[mark] != '=') {
        return {"", text};
    }
    return {text.substr(0, mark), text.substr(mark + 1)};
}

std::string toText(const Output& output) {
    if (output.name.empty()) {
        return parseOutput(output.path).path == output.path ? output.path : "./" + output.path;
    }
    return output.name + "=" + output.path;
}

} // namespace speedlab
