#include "algorithms/probes/memory_probes.h"
#include "algorithms/probes/opencl_profile.h"
#include "backends/opencl/runtime/cl_run.h"

#include <cstring>

namespace speedlab {
namespace {

enum class ReadSource { Global, Local, Strided };

class TileRead : public ClRun {
public:
    TileRead(const ClJob& context, ReadProblem& problem, ReadSource source)
        : ClRun(context), problem_(problem), source_(source), in_(input(problem.in.values.memory())) {
        const bool cpuShape = job.wantsCpuShape();
        const std::size_t items = job.fitted(cpuShape ? 1 : 256, [&](std::size_t group) {
            job.device().requireGroup({group});
            kernel_ = build(group, cpuShape ? job.traits().vectorWidth(Precision::U32) : 4);
            kernel_.require({group});
            return group;
        });
        const std::size_t units = job.traits().computeUnits;
        walk_ = cpuShape ? problem.walkApart(units) : problem.walkTogether(units, items);
        out_ = output(problem.out.values.memory());
    }

    /// Its transfers are of no interest, so nothing is pinned.
    bool setUp() override { return false; }

private:
    Kernel build(std::size_t items, std::size_t width) const {
        if (source_ == ReadSource::Strided) {
            return job.kernel("probes/strided.cl", "readWords", {{"ITEMS", items}});
        }
        const bool isLocal = source_ == ReadSource::Local;
        job.device().requireLocalBytes(isLocal ? problem_.in.values.memory().size() : 0);
        return job.kernel(
            "probes/read.cl", "readTiles",
            {{"WIDTH", width}, {"ITEMS", items}, {"LOCAL_TILES", isLocal ? problem_.tiles : 0}});
    }

    void enqueue(Progress& /*progress*/) override {
        const Grid grid{{walk_.readers * walk_.sums}, {walk_.sums}};
        if (source_ == ReadSource::Strided) {
            kernel_(grid, problem_.tiles, walk_.steps, walk_.spacing, walk_.advance, problem_.stride, in_,
                    out_);
        } else {
            kernel_(grid, problem_.tiles, walk_.steps, walk_.spacing, walk_.advance, in_, out_);
        }
    }

    ReadProblem& problem_;
    ReadSource source_;
    cl::Buffer in_;
    cl::Buffer out_;
    Kernel kernel_;
    ReadProblem::Walk walk_;
};

class PointerChase : public ClRun {
public:
    PointerChase(const ClJob& context, ChaseProblem& problem)
        : ClRun(context), problem_(problem), kernel_(job.kernel("probes/chase.cl", "chase")),
          next_(scratch(problem.next.columns)), position_(scratch(1)),
          out_(output(problem.out.values.memory())),
          // Enough that the launch, and the private caches that it finds cold, hardly count.
          steps_(job.traits().loopLimit != 0 ? job.traits().loopLimit / 2
                 : job.traits().isCpu()      ? (1 << 18) - 1
                                             : (1 << 16) - 1) {}

    /// The cycle is sent only once, since each upload would disturb the caches.
    bool setUp() override {
        const Memory& links = problem_.next.values.memory();
        const std::uint32_t start = problem_.restart(steps_);
        queue().enqueueWriteBuffer(next_, CL_TRUE, 0, links.size(), links.data());
        queue().enqueueWriteBuffer(position_, CL_TRUE, 0, sizeof start, &start);
        for (std::size_t done = 0; done < problem_.warmUps(); ++done) {
            chase();
            queue().finish();
        }
        return true;
    }

private:
    void enqueue(Progress& /*progress*/) override { chase(); }

    void chase() {
        kernel_({{1}, {1}}, steps_, next_, position_, out_);
        problem_.noteExecution();
    }

    ChaseProblem& problem_;
    Kernel kernel_;
    cl::Buffer next_;
    cl::Buffer position_;
    cl::Buffer out_;
    std::size_t steps_;
};

enum class CopyDirection { Upload, Download };

/// One direction is the execution. The other only provides the data, or brings it back for the check.
class TimedCopy : public Run {
public:
    TimedCopy(const ClJob& job, CopyProblem& problem, CopyDirection direction, bool isPinned)
        : queue_(job.device().queue()), in_(problem.in.values.memory()), out_(problem.out.values.memory()),
          isUpload_(direction == CopyDirection::Upload), buffer_(job.device().allocate(in_.size())),
          host_(isUpload_ ? in_.data() : out_.data()) {
        if (!isPinned) {
            return;
        }
        if (job.traits().pinnedFlags == 0) {
            throw Unsupported("the device has no pinned memory");
        }
        pinned_ = cl::Buffer(job.device().context(), job.traits().pinnedFlags, in_.size());
        void* mapping = queue_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, in_.size());
        host_ = std::memcpy(mapping, host_, in_.size());
    }

    ~TimedCopy() override {
        if (pinned_() != nullptr) {
            clEnqueueUnmapMemObject(queue_(), pinned_(), host_, 0, nullptr, nullptr);
            clFinish(queue_());
        }
    }

    void poison() override {
        send(isUpload_ ? out_.data() : in_.data());
        if (!isUpload_) {
            std::memmove(host_, out_.data(), out_.size());
        }
    }
    void execute(Progress& /*progress*/) override { isUpload_ ? send(host_) : fetch(host_); }
    void deliver() override {
        if (isUpload_) {
            fetch(out_.data());
        } else {
            std::memmove(out_.data(), host_, out_.size());
        }
    }

private:
    /// A blocking write may return once the data is staged.
    void send(const void* from) const {
        queue_.enqueueWriteBuffer(buffer_, CL_FALSE, 0, in_.size(), from);
        queue_.finish();
    }
    void fetch(void* to) const { queue_.enqueueReadBuffer(buffer_, CL_TRUE, 0, in_.size(), to); }

    const cl::CommandQueue& queue_;
    Memory in_;
    Memory out_;
    bool isUpload_;
    cl::Buffer buffer_;
    cl::Buffer pinned_;
    /// Where the timed transfer starts or ends.
    void* host_;
};

ClVariant readVariant(const char* probe, const char* idea, ReadSource source) {
    return {{.algorithm = probe,
             .name = "tuned",
             .summary = idea,
             .kernelFiles = {source == ReadSource::Strided ? "probes/strided.cl" : "probes/read.cl"},
             .parameters = {shapeParameter()}},
            runOf<TileRead, ReadProblem>(source)};
}

ClVariant copyVariant(const char* probe, CopyDirection direction, bool isPinned) {
    return {{.algorithm = probe, .name = "tuned", .summary = "one awaited transfer"},
            runOf<TimedCopy, CopyProblem>(direction, isPinned)};
}

} // namespace

ClVariants memoryProbeVariants() {
    return {readVariant("profile-read", "every compute unit reads the set", ReadSource::Global),
            readVariant("profile-local", "every work-group reads its own copy", ReadSource::Local),
            readVariant("profile-stride", "single words at a stride", ReadSource::Strided),
            {{.algorithm = "profile-latency",
              .name = "tuned",
              .summary = "a pointer chase",
              .kernelFiles = {"probes/chase.cl"}},
             runOf<PointerChase, ChaseProblem>()},
            copyVariant("profile-upload", CopyDirection::Upload, false),
            copyVariant("profile-download", CopyDirection::Download, false),
            copyVariant("profile-upload-pinned", CopyDirection::Upload, true),
            copyVariant("profile-download-pinned", CopyDirection::Download, true)};
}

} // namespace speedlab
