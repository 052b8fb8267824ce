#include "algorithms/catalogue.h"

#include "algorithms/bidiag.h"
#include "algorithms/bright_spots.h"
#include "algorithms/cg.h"
#include "algorithms/dot.h"
#include "algorithms/gemm.h"
#include "algorithms/jacobi.h"
#include "algorithms/nas_cg.h"
#include "algorithms/nmf.h"
#include "algorithms/norm.h"
#include "algorithms/probes.h"
#include "algorithms/rotate.h"
#include "algorithms/spmv.h"
#include "algorithms/svd.h"
#include "algorithms/transpose.h"
#include "algorithms/vector_add.h"
#include "core/errors.h"
#include "core/text.h"

#include <algorithm>

namespace speedlab {

const std::vector<Algorithm>& catalogue() {
    static const std::vector<Algorithm> algorithms{
        rotateAlgorithm(), vectorAddAlgorithm(), matrixAddAlgorithm(),   dotAlgorithm(),
        normAlgorithm(),   transposeAlgorithm(), gemmAlgorithm(),        spmvAlgorithm(),
        jacobiAlgorithm(), cgAlgorithm(),        nasCgAlgorithm(),       bidiagAlgorithm(),
        svdAlgorithm(),    nmfAlgorithm(),       brightSpotsAlgorithm(),
    };
    return algorithms;
}

const Algorithm* findAlgorithm(std::string_view id) {
    for (const std::vector<Algorithm>* list : {&catalogue(), &probes()}) {
        if (const auto found = std::ranges::find(*list, id, &Algorithm::id); found != list->end()) {
            return &*found;
        }
    }
    return nullptr;
}

const Algorithm& algorithmNamed(std::string_view id) {
    if (const Algorithm* algorithm = findAlgorithm(id)) {
        return *algorithm;
    }
    std::vector<std::string> ids;
    for (const Algorithm& algorithm : catalogue()) {
        ids.push_back(algorithm.id);
    }
    throw InputError("unknown algorithm '{}': choose from {}", id, joined(ids));
}

} // namespace speedlab
