#pragma once

#include "backends/host/runtime/host_run.h"

namespace speedlab {

/// The textbook loop, with the rows divided so that each thread gets as many entries. product(x, y) sets y =
/// A x.
class CsrLoops {
public:
    CsrLoops(const HostRun& run, SparseMatrix a) : threads_(run.threads()), a_(std::move(a)) {}

    template <typename T>
    void operator()(const T* x, T* y) const;

private:
    int threads_;
    SparseMatrix a_;
};

} // namespace speedlab
