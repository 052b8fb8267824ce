#pragma once

#include "worker/backend.h"

namespace speedlab {

/// Turns jobs into points on one backend. It keeps the last problem, since a device's variants run one after
/// another on the same input.
class JobRunner {
public:
    explicit JobRunner(Backend& backend) : backend_(backend) {}

    /// Whatever goes wrong becomes the point's status.
    Point run(const Job& job, Progress& progress);
    void release() { problem_.reset(); }

private:
    Point attempt(const Job& job, Progress& progress);

    Backend& backend_;
    std::unique_ptr<Problem> problem_;
    std::string problemKey_;
};

} // namespace speedlab
