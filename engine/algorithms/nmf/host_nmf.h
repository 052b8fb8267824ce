#pragma once

#include "algorithms/nmf/iteration.h"
#include "backends/host/runtime/host_run.h"

namespace speedlab {

/// NMF on the host's arrays. A derived class supplies the matrix products.
class HostNmf : public NmfOperations {
public:
    explicit HostNmf(NmfProblem& nmf);

    void start() override;

protected:
    template <typename T>
    T* array(NmfArray name) const {
        return arrays_[static_cast<std::size_t>(name)].as<T>().data();
    }

    /// Updates the factor's elements [first, last), and returns the sum of their nmfExplained().
    double updateRange(NmfArray factor, std::size_t first, std::size_t last) const;
    void record(std::optional<std::size_t> step, double explained) const;

    NmfProblem& problem;

private:
    std::vector<Numbers> arrays_;
};

} // namespace speedlab
