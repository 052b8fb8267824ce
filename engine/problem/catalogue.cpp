#include "problem/catalogue.h"

#include "core/base/errors.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "found/algorithms.h"

#include <algorithm>
#include <filesystem>

namespace speedlab {

const std::vector<Algorithm>& catalogue() {
    static const std::vector<Algorithm> algorithms = [] {
        std::vector<Algorithm> found = foundAlgorithms();
        sortBy(found, [](const Algorithm& algorithm) { return algorithm.facts.position; });
        return found;
    }();
    return algorithms;
}

const Algorithm& showcaseFor(Algorithm::Operand operand) {
    const auto found = std::ranges::find_if(catalogue(), [operand](const Algorithm& algorithm) {
        return algorithm.facts.isShowcase && algorithm.operand == operand;
    });
    return found == catalogue().end() ? catalogue().front() : *found;
}

namespace {

const Algorithm* findBuiltIn(std::string_view id) {
    for (const std::vector<Algorithm>* list : {&catalogue(), &probes()}) {
        if (const auto found = std::ranges::find(*list, id, &Algorithm::id); found != list->end()) {
            return &*found;
        }
    }
    return nullptr;
}

} // namespace

bool isBuiltIn(std::string_view id) {
    return findBuiltIn(id) != nullptr;
}

const Algorithm* findAlgorithm(std::string_view id) {
    const Algorithm* ours = findBuiltIn(id);
    return ours != nullptr ? ours : findOpenedProblem(id);
}

bool looksLikePath(std::string_view target) {
    return target.find_first_of(R"(/\.)") != std::string_view::npos;
}

std::vector<VariantInfo> variantsOf(const Algorithm& algorithm, const Inventory& inventory,
                                    std::string_view backend) {
    std::vector<VariantInfo> variants =
        algorithm.definition ? algorithm.variants : inventory.variantsOf(algorithm.id);
    std::erase_if(variants, [backend](const VariantInfo& variant) {
        return !backend.empty() && variant.backend != backend;
    });
    return variants;
}

KernelSource sourceOf(const Algorithm& algorithm, const VariantInfo& variant) {
    const std::string& path = variant.kernelFiles.front();
    return {path, algorithm.definition ? algorithm.definition->files.at(path) : editableKernel(path)};
}

const Algorithm& algorithmNamed(std::string_view target) {
    if (const Algorithm* algorithm = findAlgorithm(target)) {
        return *algorithm;
    }
    if (std::error_code absent;
        looksLikePath(target) ||
        std::filesystem::exists(std::filesystem::path(target) / "problem.json", absent)) {
        return openProblem(std::string(target));
    }
    std::vector<std::string> ids;
    for (const Algorithm& algorithm : catalogue()) {
        ids.push_back(algorithm.id);
    }
    throw InputError("unknown algorithm '{}': choose from {}, or name a problem file", target, joined(ids));
}

} // namespace speedlab
