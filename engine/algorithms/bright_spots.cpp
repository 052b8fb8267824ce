#include "algorithms/bright_spots.h"

namespace speedlab {

Algorithm brightSpotsAlgorithm() {
    return {};
}

} // namespace speedlab
