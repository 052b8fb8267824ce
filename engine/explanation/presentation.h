#pragma once

#include "explanation/explanation.h"

#include <array>

/// An explanation in words and figures, for the command line and the window alike.
namespace speedlab {

/// A figure beside a line. Its text is empty where the measure does not apply.
struct LineFigure {
    std::string text;
    /// A hint is about it.
    bool isPoor = false;
};

constexpr std::array lineHeadings{"global", "coalescing", "local", "conflicts", "atomics", "lanes"};
/// What the headings mean.
extern const char* const lineLegend;
using LineFigures = std::array<LineFigure, lineHeadings.size()>;

std::map<SourceLine, LineFigures> figuresByLine(const Counts& counts);

/// A measure of two kernels.
struct Contrast {
    enum class Trend { Same, Better, Worse };

    std::string measure;
    Figure before;
    Figure after;
    std::string beforeText;
    std::string afterText;
    /// "fell 16×"
    std::string change;
    Trend trend = Trend::Same;
};

/// The totals that either has.
std::vector<Contrast> contrast(const Counts& before, const Counts& after);

/// What the access costs: "16 sectors for 32 work-items: 128 of 512 bytes are used (25%)".
std::string costText(const AccessSite& site, const WarpAccess& access);

/// "gemm: 2 KiB of local memory for a work-group, ...", with what the driver gave.
std::string toText(const KernelResources& kernel);

} // namespace speedlab
