#pragma once

#include "algorithms/common/sparse/layouts/diagonal_matrix.h"
#include "algorithms/common/sparse/layouts/sliced_matrix.h"
#include "algorithms/common/sparse/opencl/csr_product.h"
#include "backends/opencl/runtime/cl_run.h"

namespace speedlab {

/// A run's ClRun::stage.
using StageInput = std::function<StagedInput(std::size_t bytes)>;

/// Our tuned y = A x, in the diagonals, slices or chunks that suit the matrix and the device.
class TunedProduct {
public:
    /// Builds the kernels.
    TunedProduct(ClJob job, SparseMatrix a);

    /// Whether the matrix is to be stored by diagonals. The first call looks at every entry.
    bool hasFewDiagonals();
    /// Converts the matrix, once, before any product. `embedded` is for a kernel that does the product
    /// itself, and needs mayBeEmbedded().
    void setUp(const InputBuffer& input, const StageInput& stage, bool embedded = false);

    /// Whether the matrix fits cg/fused.cl's MATRIX_ARGUMENTS, and the user has asked for no other layout.
    bool mayBeEmbedded() const;
    /// Sets those arguments, and returns their number.
    cl_uint passMatrixTo(Kernel& kernel) const;
    /// Those of spmv/tuned.cl.
    const Macros& macros() const { return macros_; }
    /// The work-items that a GPU's product has work for.
    std::size_t lanes() const { return slices_ == 0 ? a_.rows : slices_ * height_; }

    void operator()(const cl::Buffer& x, const cl::Buffer& y) { queue(x, y, partialSums_, false); }
    /// Also leaves partial sums of x·y in `dotPartials`, and returns their number: at most mostDotPartials().
    std::size_t withDot(const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& dotPartials) {
        return queue(x, y, dotPartials, true);
    }

    /// The work-groups that keep the device busy with so many elements.
    std::size_t groupsFor(std::size_t elements) const;
    std::size_t group() const { return group_; }
    std::size_t mostDotPartials() const;

    static std::vector<Parameter> parameters();

private:
    /// Queues the first kernel, and returns its number of work-groups.
    using Launch = std::function<std::size_t(const cl::Buffer& x, const cl::Buffer& y,
                                             const cl::Buffer& dotPartials, bool withDot)>;

    std::string askedLayout() const;
    std::size_t panelWidth() const;
    Slicing slicing(bool embedded) const;
    bool wantsChunks(const Slicing& slicing) const;
    /// The most work-items that can share a lane.
    std::size_t largestTeam() const;
    std::size_t teamFor(const SlicedMatrix& sliced) const;
    void setUpDiagonals(const StageInput& stage);
    LongSegments setUpSlices(const Slicing& slicing, const StageInput& stage);
    LongSegments setUpChunks(const InputBuffer& input);
    /// A small array, which goes to the device as a part of the set-up.
    cl::Buffer table(const std::vector<std::int32_t>& numbers) const;
    std::size_t queue(const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& dotPartials, bool withDot);
    cl::Buffer zeros(std::size_t bytes) const;
    bool hasPtx() const { return job_.traits().nvidiaArchitecture != 0; }
    Grid gridOf(std::size_t groups) const { return {{groups * group_}, {group_}}; }

    ClJob job_;
    SparseMatrix a_;
    bool cpuShape_;
    std::size_t height_;
    std::size_t group_ = 1;
    std::size_t unroll_ = 1;
    std::size_t groupsPerUnit_ = 1;
    std::map<std::string, Kernel> kernels_;
    Macros macros_;
    /// A user's copy of an earlier release's kernel knows no diagonals, folded slices or teams.
    bool isCurrent_ = false;
    bool seeksDiagonals_ = false;
    std::optional<DiagonalMatrix> diagonals_;
    Launch launch_;

    /// The arguments of spmv/tuned.cl. Those that the layout lacks are null.
    std::size_t slices_ = 0;
    std::size_t bundleCount_ = 0;
    cl_int inOrder_ = 0;
    cl::Buffer offsets_;
    cl::Buffer bundles_;
    cl::Buffer starts_;
    cl::Buffer bases_;
    cl::Buffer targets_;
    cl::Buffer columns_;
    cl::Buffer values_;

    std::size_t panels_ = 0;
    /// The long segments that are left to sumLong.
    std::size_t longSegments_ = 0;
    std::size_t itemsPerLongSegment_ = 1;
    cl::Buffer longStarts_;
    cl::Buffer longTargets_;
    cl::Buffer partialSums_ = job_.device().allocate(0);
};

} // namespace speedlab
