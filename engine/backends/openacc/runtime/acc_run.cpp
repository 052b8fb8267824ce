#include "backends/openacc/runtime/acc_run.h"

#include <openacc.h>

namespace speedlab {
namespace {

void updateDevice(const std::vector<Memory>& arrays) {
    for (const Memory& memory : arrays) {
        acc_update_device(memory.data(), memory.size());
    }
}

} // namespace

AccRun::AccRun(const AccDevice& device) : offloads_(device.offloads()) {
    parameters["ran_on"] = std::string(offloads_ ? "gpu" : "host fallback");
}

AccRun::~AccRun() {
    for (const Memory& memory : present_) {
        acc_delete(memory.data(), memory.size());
    }
}

const Memory& AccRun::enter(const Memory& memory) {
    acc_create(memory.data(), memory.size());
    return present_.emplace_back(memory);
}

void AccRun::poison() {
    updateDevice(outputs_);
}

void AccRun::upload() {
    updateDevice(inputs_);
}

void AccRun::download() {
    for (const Memory& memory : outputs_) {
        acc_update_self(memory.data(), memory.size());
    }
}

void AccRun::inBands(std::size_t count, std::size_t cost, Progress& progress,
                     const std::function<void(std::size_t, std::size_t)>& body) const {
    // A fraction of a second's work.
    const std::size_t operations = std::size_t{1} << (offloads_ ? 35U : 26U);
    const std::size_t band = std::max<std::size_t>(operations / std::max<std::size_t>(cost, 1), 1);
    for (std::size_t first = 0; first < count; first += band) {
        body(first, std::min(first + band, count));
        progress();
    }
}

} // namespace speedlab
