#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// Every algorithm. Forms, menus, help and the conformance test are built from it.
const std::vector<Algorithm>& catalogue();

/// Jobs that measure a device itself, and are not in the catalogue: `self-test`, `peak-arithmetic`
/// (LANESxSTEPS, in multiples of 1024 lanes), `peak-memory` (BLOCKSxREADS) and those of a profile.
const std::vector<Algorithm>& probes();

/// What a form starts at, for that kind of input. The first algorithm, if none is marked for it.
const Algorithm& showcaseFor(Algorithm::Operand operand);

bool isBuiltIn(std::string_view id);
/// One of ours, or a problem that has been opened. Null if there is none, as for results from elsewhere.
const Algorithm* findAlgorithm(std::string_view id);
/// By its id, or by the path of a problem file, which is opened if it has not been. Throws an InputError that
/// lists the algorithms, or names the file's mistake.
const Algorithm& algorithmNamed(std::string_view target);
const Algorithm& algorithmOf(const Task& task);

/// Whether the target is meant as a file, and not as an id.
bool looksLikePath(std::string_view target);
/// Reads the file, or a folder's problem.json, anew, with its kernels. It runs nothing. Throws InputError.
const Algorithm& openProblem(const std::string& path);
/// As it was last opened; null if it has not been.
const Algorithm* findOpenedProblem(std::string_view pathOrId);

/// On that backend, or on all if none is named.
std::vector<VariantInfo> variantsOf(const Algorithm& algorithm, const Inventory& inventory,
                                    std::string_view backend = {});
/// An editable variant's own source, as one file.
KernelSource sourceOf(const Algorithm& algorithm, const VariantInfo& variant);

} // namespace speedlab
