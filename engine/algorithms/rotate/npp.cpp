#include "algorithms/rotate/problem.h"

#include "algorithms/common/images/npp_context.h"
#include "algorithms/rotate/npp_fill.h"
#include "found/cuda_variants.h"

#include <bit>
#include <cfloat>
#include <numbers>

namespace speedlab {
namespace {

/// NPP writes only where a position lies within its source, and repeats the edge for taps beyond. So the
/// source is kept in a frame of fill, wide enough for a cubic.
constexpr int frame = 4;

NvidiaLibrary& nppLibrary() {
    static NvidiaLibrary library = nppLibraryNamed("nppig");
    return library;
}

NppiInterpolationMode modeOf(Filter filter) {
    if (filter == Filter::Nearest) {
        return NPPI_INTER_NN;
    }
    return filter == Filter::Bilinear ? NPPI_INTER_LINEAR : NPPI_INTER_CUBIC2P_CATMULLROM;
}

/// For each row of the rotated image, the columns that lie within the source, and so are sure to be written.
Array<ColumnSpan> spansWithin(const Image& source, const Rotation& rotation) {
    Array<ColumnSpan> spans(rotation.height);
    for (std::size_t row = 0; row < rotation.height; ++row) {
        double first = 0;
        auto last = static_cast<double>(rotation.width);
        // −½ ≤ start + slope x ≤ extent − ½
        const auto narrow = [&](double start, double slope, std::size_t extent) {
            const double below = -0.5 - start;
            const double above = static_cast<double>(extent) - 0.5 - start;
            if (slope != 0) {
                first = std::max(first, std::ceil((slope > 0 ? below : above) / slope));
                last = std::min(last, std::floor((slope > 0 ? above : below) / slope) + 1);
            } else if (below > 0 || above < 0) {
                last = 0;
            }
        };
        narrow(rotation.sourceX(0, static_cast<double>(row)), rotation.cosine, source.width);
        narrow(rotation.sourceY(0, static_cast<double>(row)), rotation.sine, source.height);
        if (first < last) {
            spans[row] = {static_cast<int>(first), static_cast<int>(last)};
        }
    }
    return spans;
}

class NppRotate : public CudaRun {
public:
    NppRotate(const CudaJob& context, RotateProblem& problem)
        : CudaRun(context), problem_(problem), source_(input(problem.source.pixels.memory())),
          rotated_(output(problem.rotated.pixels.memory())),
          spans_(input(spansWithin(problem.source, problem.rotation).memory())),
          framedSize_{static_cast<int>(problem.source.width) + 2 * frame,
                      static_cast<int>(problem.source.height) + 2 * frame},
          pitch_((framedSize_.width + 127) / 128 * 128),
          framed_(allocate(sizeof(Rgba) * pitch_ * framedSize_.height)) {
        problem.requireOpaque("NPP");
        noteLibrary(nppVersion());

        const DeviceArray emptySpans = allocate(sizeof(ColumnSpan) * framedSize_.height);
        require(cudaMemsetAsync(emptySpans.address, 0, emptySpans.bytes, stream()), "cudaMemsetAsync");
        fill(framed_, pitch_, framedSize_.height, emptySpans, std::nullopt);
    }

    void upload() override {
        CudaRun::upload();
        const std::size_t rowBytes = problem_.source.width * sizeof(Rgba);
        require(cudaMemcpy2DAsync(framed_.as<Rgba>() + std::ptrdiff_t{frame} * (pitch_ + 1),
                                  pitch_ * sizeof(Rgba), source_.address, rowBytes, rowBytes,
                                  problem_.source.height, cudaMemcpyDeviceToDevice, stream()),
                "cudaMemcpy2DAsync");
        device.finish();
    }

    /// NPP finds positions in f32, from three rounded coefficients.
    void deliver() override {
        CudaRun::deliver();
        const int longest = std::max(framedSize_.width, framedSize_.height);
        problem_.filterModel = {.positionSlack = 2.0 * FLT_EPSILON * longest, .blendsEdge = false};
    }

private:
    void fill(DeviceArray picture, int width, int height, DeviceArray spans,
              std::optional<std::uint32_t> inside) const {
        launchFill(stream(), picture.as<std::uint32_t>(), width, height, spans.as<ColumnSpan>(),
                   std::bit_cast<std::uint32_t>(problem_.rotation.fill), inside);
    }

    void enqueue(Progress& /*progress*/) override {
        const Rotation& rotation = problem_.rotation;
        const auto width = static_cast<int>(rotation.width);
        const auto height = static_cast<int>(rotation.height);
        constexpr auto opaque = std::bit_cast<std::uint32_t>(Rgba{0, 0, 0, 255});
        fill(rotated_, width, height, spans_, skipsAlpha_ ? std::optional(opaque) : std::nullopt);

        // NPP rotates about the source's corner, and then shifts.
        const double x = rotation.originX + frame;
        const double y = rotation.originY + frame;
        const double degrees = std::atan2(rotation.sine, rotation.cosine) * 180 / std::numbers::pi;
        constexpr int pixelBytes = sizeof(Rgba);
        const NppStatus status =
            rotate_(framed_.as<Npp8u>(), framedSize_, pitch_ * pixelBytes,
                    {0, 0, framedSize_.width, framedSize_.height}, rotated_.as<Npp8u>(), width * pixelBytes,
                    {0, 0, width, height}, degrees, -rotation.cosine * x - rotation.sine * y,
                    rotation.sine * x - rotation.cosine * y, modeOf(rotation.filter), nppContextOf(device));
        if (status < NPP_SUCCESS) {
            throw Error("nppiRotate failed with status {}", static_cast<int>(status));
        }
    }

    RotateProblem& problem_;
    DeviceArray source_;
    DeviceArray rotated_;
    DeviceArray spans_;
    NppiSize framedSize_;
    /// In pixels.
    int pitch_;
    DeviceArray framed_;
    /// NPP can skip the alpha channel, which must then be filled beforehand. That pays only for the cubic.
    bool skipsAlpha_ = problem_.rotation.filter == Filter::Bicubic;
    decltype(&nppiRotate_8u_C4R_Ctx) rotate_ =
        skipsAlpha_ ? SPEEDLAB_FUNCTION(nppLibrary().load(), nppiRotate_8u_AC4R_Ctx)
                    : SPEEDLAB_FUNCTION(nppLibrary().load(), nppiRotate_8u_C4R_Ctx);
};

} // namespace

CudaVariants rotateNppVariants() {
    CudaVariant variant = cudaLibraryVariant("rotate", "NPP's rotation, and a kernel that fills the corners",
                                             nppLibrary(), runOf<NppRotate, RotateProblem>());
    variant.info.opaqueOnly = true;
    return {variant};
}

} // namespace speedlab
