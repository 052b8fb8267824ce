#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// One job on several devices at once. Each takes a band of its rows, in proportion to its measured speed.
class SplitRun : public Run {
public:
    /// A device's band, as a job of its own.
    struct Part {
        std::unique_ptr<Problem> problem;
        std::unique_ptr<Run> run;
    };

    SplitRun(std::vector<ClJob> members, std::size_t rows) : members_(std::move(members)), rows_(rows) {}

    /// Finds the shares, by timing the devices side by side.
    bool setUp() override;
    void poison() override;
    void upload() override;
    void execute(Progress& progress) override;
    void download() override;
    void deliver() override;
    bool isOnDevice() const override { return true; }
    bool wasCold() const override;

protected:
    virtual Part makePart(const ClJob& member, std::size_t first, std::size_t count) = 0;

    const std::vector<Part>& parts() const { return parts_; }

private:
    void divide(const std::vector<std::size_t>& counts);
    void launchNewGridsInTurn();
    std::vector<std::size_t> countsFor(const std::vector<double>& speeds, std::size_t rows) const;
    /// Acts on every band at the same time, and returns the seconds that each took.
    std::vector<double> together(const std::function<void(Run&, Progress&)>& action,
                                 Progress* progress = nullptr);

    std::vector<ClJob> members_;
    std::size_t rows_;
    std::vector<Part> parts_;
};

/// How an algorithm's jobs are split.
struct Splitter {
    std::string algorithm;
    /// The variant on those devices together.
    std::unique_ptr<Run> (*create)(const std::vector<ClJob>& members, const ClVariant& variant,
                                   Problem& problem);
    /// Empty if it serves every variant.
    std::string onlyVariant{};

    bool serves(const VariantInfo& variant) const {
        return variant.algorithm == algorithm && (onlyVariant.empty() || variant.name == onlyVariant);
    }
};

} // namespace speedlab
