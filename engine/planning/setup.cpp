#include "planning/setup.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

std::string shellWord(const std::string& word) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](unsigned char letter) {
        return (letter < 128 && std::isalnum(letter) != 0) ||
               std::string_view("+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
    });
    return plain ? word : "'" + joined(split(word, '\''), R"('\'')") + "'";
}

} // namespace

std::string commandLineOf(const Setup& setup) {
    std::vector<std::string> words{"speedlab", "run", shellWord(setup.algorithm)};
    const auto option = [&words](const char* name, const std::string& value, bool wanted = true) {
        if (wanted) {
            words.insert(words.end(), {name, shellWord(value)});
        }
    };
    const auto fileOf = [](const Input& input) { return input.path.empty() ? input.name : input.path; };
    const Setup defaults;

    for (const std::string& series : setup.on) {
        option("--on", series);
    }
    option("--size", setup.sizes, !setup.sizes.empty());
    for (const Input& input : setup.each) {
        option("--each", fileOf(input));
    }
    for (const Input& input : setup.inputs) {
        option("--input", fileOf(input));
    }
    if (setup.precision) {
        option("--precision", toText(*setup.precision));
    }
    for (const auto& [name, value] : setup.settings) {
        option("--set", fmt::format("{}={}", name, value));
    }
    option("--sweep", setup.sweep, !setup.sweep.empty());
    for (const KernelSource& kernel : setup.kernels) {
        option("--kernel", kernel.name);
    }
    option("--rounds", std::to_string(setup.rounds), setup.rounds != defaults.rounds);
    option("--baseline", setup.baseline, !setup.baseline.empty());
    option("--budget", toText(setup.budgetSeconds), setup.budgetSeconds != defaults.budgetSeconds);
    option("--timeout", toText(setup.timeoutSeconds), setup.timeoutSeconds != defaults.timeoutSeconds);
    option("--seed", std::to_string(setup.seed), setup.seed != defaults.seed);
    if (setup.timing != Timing::Sampled) {
        words.emplace_back("--once");
    }
    if (setup.countsTraffic) {
        words.emplace_back("--count-traffic");
    }
    return joined(words, " ");
}

} // namespace speedlab
