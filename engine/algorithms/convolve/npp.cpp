#include "algorithms/common/images/npp_context.h"
#include "algorithms/convolve/problem.h"
#include "found/cuda_variants.h"

#include <algorithm>

namespace speedlab {
namespace {

NvidiaLibrary& nppFilters() {
    static NvidiaLibrary library = nppLibraryNamed("nppif");
    return library;
}

enum class NppMethod { General, RowThenColumn, SmallGaussian };

/// The fastest that can compute it. Between NPP's two passes lies an image of bytes, which holds no negative
/// sum, and whose error the second pass must not magnify. Up to 3 x 3, one pass is faster anyway.
NppMethod nppMethodFor(const FilterMask& mask) {
    constexpr double nearly = 1e-9;
    if (!mask.isSeparable() || std::ranges::min(mask.weights) < 0 || mask.sum() > 1 + nearly) {
        return NppMethod::General;
    }
    if (mask.weights.size() > 9) {
        return NppMethod::RowThenColumn;
    }
    const auto isClose = [](double left, double right) { return std::abs(left - right) <= nearly; };
    const bool isRound = mask.width == 3 && std::ranges::equal(mask.across, mask.down, isClose) &&
                         isClose(mask.across.front(), mask.across.back());
    return isRound ? NppMethod::SmallGaussian : NppMethod::General;
}

/// The AC4 functions skip alpha, and are the faster ones.
class NppConvolve : public CudaRun {
public:
    NppConvolve(const CudaJob& context, ConvolveProblem& problem)
        : CudaRun(context), problem_(problem), method_(nppMethodFor(problem.mask)),
          source_(input(problem.source.pixels.memory())), filtered_(output(problem.filtered.pixels.memory())),
          size_{static_cast<int>(problem.source.width), static_cast<int>(problem.source.height)},
          maskSize_{static_cast<int>(problem.mask.width), static_cast<int>(problem.mask.height)},
          weights_(flipped(method_ == NppMethod::General ? problem.mask.weights : problem.mask.across)) {
        noteLibrary(nppVersion());
        if (method_ == NppMethod::RowThenColumn) {
            down_ = flipped(problem.mask.down);
            between_ = allocate(source_.bytes);
        }
    }

    /// Alpha is left out of NPP's time.
    void deliver() override {
        CudaRun::deliver();
        problem_.copyAlpha();
        problem_.truncations = method_ == NppMethod::RowThenColumn ? 2 : 1;
    }

private:
    /// NPP convolves in the strict sense, and so takes the weights in reverse.
    DeviceArray flipped(const std::vector<double>& weights) {
        return input(inF32({weights.rbegin(), weights.rend()}).memory());
    }

    template <typename Function, typename... MaskArguments>
    void filter(Function function, DeviceArray from, DeviceArray to, MaskArguments... mask) const {
        const int rowBytes = size_.width * static_cast<int>(sizeof(Rgba));
        const NppStatus status = function(from.as<Npp8u>(), rowBytes, size_, {0, 0}, to.as<Npp8u>(), rowBytes,
                                          size_, mask..., NPP_BORDER_REPLICATE, nppContextOf(device));
        if (status < NPP_SUCCESS) {
            throw Error("NPP's filter failed with status {}", static_cast<int>(status));
        }
    }

    void enqueue(Progress& /*progress*/) override {
        const auto [width, height] = maskSize_;
        switch (method_) {
        case NppMethod::General:
            filter(general_, source_, filtered_, weights_.as<float>(), maskSize_,
                   NppiPoint{width / 2, height / 2});
            break;
        case NppMethod::RowThenColumn:
            filter(row_, source_, between_, weights_.as<float>(), width, width / 2);
            filter(column_, between_, filtered_, down_.as<float>(), height, height / 2);
            break;
        case NppMethod::SmallGaussian:
            filter(gaussian_, source_, filtered_, width, weights_.as<float>());
            break;
        }
    }

    ConvolveProblem& problem_;
    NppMethod method_;
    DeviceArray source_;
    DeviceArray filtered_;
    NppiSize size_;
    NppiSize maskSize_;
    /// The whole mask, or its row.
    DeviceArray weights_;
    DeviceArray down_;
    DeviceArray between_;
    decltype(&nppiFilterBorder32f_8u_AC4R_Ctx) general_ =
        SPEEDLAB_FUNCTION(nppFilters().load(), nppiFilterBorder32f_8u_AC4R_Ctx);
    decltype(&nppiFilterRowBorder32f_8u_AC4R_Ctx) row_ =
        SPEEDLAB_FUNCTION(nppFilters().load(), nppiFilterRowBorder32f_8u_AC4R_Ctx);
    decltype(&nppiFilterColumnBorder32f_8u_AC4R_Ctx) column_ =
        SPEEDLAB_FUNCTION(nppFilters().load(), nppiFilterColumnBorder32f_8u_AC4R_Ctx);
    /// Here the one that filters alpha too is the faster.
    decltype(&nppiFilterGaussAdvancedBorder_8u_C4R_Ctx) gaussian_ =
        SPEEDLAB_FUNCTION(nppFilters().load(), nppiFilterGaussAdvancedBorder_8u_C4R_Ctx);
};

} // namespace

CudaVariants convolveNppVariants() {
    return {cudaLibraryVariant("convolve", "NPP's general filter, or its row and column filters",
                               nppFilters(), runOf<NppConvolve, ConvolveProblem>())};
}

} // namespace speedlab
