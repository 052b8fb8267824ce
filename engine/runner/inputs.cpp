#include "runner/inputs.h"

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

} // namespace speedlab
