#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// Any run, on GuardedBuffers: they are rewound before each execution, and a breach is the run's fault.
class GuardedRun : public Run {
public:
    GuardedRun(const std::vector<ClJob>& members, const std::function<std::unique_ptr<Run>()>& create) {
        for (const ClJob& member : members) {
            buffers_.push_back(member.device().guardBuffers(member.precision()));
        }
        run_ = create();
    }

    bool setUp() override { return run_->setUp(); }
    void poison() override { run_->poison(); }
    void upload() override { run_->upload(); }
    void execute(Progress& progress) override { run_->execute(progress); }
    void download() override { run_->download(); }
    bool isOnDevice() const override { return true; }
    bool overwritesInput() const override { return true; }
    bool wasCold() const override { return run_->wasCold(); }
    Figure deviceSeconds(Progress& progress) override { return run_->deviceSeconds(progress); }

    void restore() override {
        for (const auto& buffers : buffers_) {
            buffers->rewind();
        }
        run_->restore();
    }

    void deliver() override {
        run_->deliver();
        parameters.insert(run_->parameters.begin(), run_->parameters.end());
        parameters["guarded"] = true;
    }

    std::string fault() override {
        for (const auto& buffers : buffers_) {
            if (std::string breach = buffers->breach(); !breach.empty()) {
                return breach;
            }
        }
        return {};
    }

private:
    std::vector<std::shared_ptr<GuardedBuffers>> buffers_;
    std::unique_ptr<Run> run_;
};

} // namespace speedlab
