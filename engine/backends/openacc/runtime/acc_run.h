#pragma once

#include "backends/openacc/runtime/acc_device.h"
#include "worker/backend.h"

namespace speedlab {

using AccVariant = Variant<const AccDevice>;
using AccVariants = std::vector<AccVariant>;

/// A run whose arrays stay in a data region for as long as it lives. Its loops take the host's pointers, and
/// declare them `present`.
class AccRun : public Run {
public:
    explicit AccRun(const AccDevice& device);
    ~AccRun() override;

    void poison() override;
    void upload() override;
    void download() override;
    bool isOnDevice() const final { return offloads_; }

protected:
    /// An array that upload() sends.
    void input(const Memory& memory) { inputs_.push_back(enter(memory)); }
    /// An array that download() fetches.
    void output(const Memory& memory) { outputs_.push_back(enter(memory)); }
    /// An array that is never transferred.
    void scratch(const Memory& memory) { enter(memory); }

    /// Calls body(first, last) on ranges that cover [0, count), and reports progress between them. `cost` is
    /// about the operations that one index takes.
    void inBands(std::size_t count, std::size_t cost, Progress& progress,
                 const std::function<void(std::size_t first, std::size_t last)>& body) const;

private:
    const Memory& enter(const Memory& memory);

    bool offloads_;
    std::vector<Memory> present_;
    std::vector<Memory> inputs_;
    std::vector<Memory> outputs_;
};

} // namespace speedlab
