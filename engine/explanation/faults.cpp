#include "explanation/faults.h"

#include "core/base/enum_table.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace speedlab {
namespace {

constexpr EnumTable<FaultKind, 4> faultKinds{{{{FaultKind::Race, "race"},
                                               {FaultKind::OutOfBounds, "out-of-bounds"},
                                               {FaultKind::Uninitialised, "uninitialised"},
                                               {FaultKind::BarrierDivergence, "barrier-divergence"}}}};

struct LogReport {
    /// Without the address, which alone tells most reports apart.
    QString headline;
    std::set<SourceLine> places;

    bool operator==(const LogReport&) const = default;

    const char* memory() const {
        return headline.contains("local memory")     ? "local memory"
               : headline.contains("private memory") ? "a private array"
                                                     : "global memory";
    }
};

/// The distinct ones. A report starts with a line that is not indented.
std::vector<LogReport> reportsIn(std::string_view log) {
    static const QRegularExpression start("^(?=\\S)", QRegularExpression::MultilineOption);
    static const QRegularExpression place(
        R"(\tAt line (\d+) (?:\(column \d+\) )?of (.*):\n|\tDebugging information not available)");
    static const QRegularExpression particulars(R"( address 0x\w+| \(-?\d+\)(?= exceeds))");
    std::vector<LogReport> reports;
    for (const QString& text : QString::fromStdString(std::string(log)).split(start)) {
        LogReport report{.headline = text.section('\n', 0, 0).remove(particulars), .places = {}};
        for (const QRegularExpressionMatch& match : place.globalMatch(text)) {
            const int line = match.captured(1).toInt();
            report.places.insert({line == 0 ? "" : match.captured(2).toStdString(), line});
        }
        if (!report.places.empty() && std::ranges::count(reports, report) == 0) {
            reports.push_back(std::move(report));
        }
    }
    return reports;
}

/// "line 7 and line 10 of race.cl"
std::string placesText(const std::set<SourceLine>& places) {
    std::vector<std::string> parts;
    for (auto place = places.begin(); place != places.end(); ++place) {
        const bool endsFile = std::next(place) == places.end() || std::next(place)->file != place->file;
        parts.push_back(place->line == 0
                            ? "an unknown line"
                            : fmt::format("line {}{}", place->line, endsFile ? " of " + place->file : ""));
    }
    return joined(parts, " and ");
}

Fault raceAt(const LogReport& report, const SourceLine& place) {
    const bool isLocal = report.headline.contains("local memory");
    const SourceLine& other =
        *report.places.begin() == place ? *report.places.rbegin() : *report.places.begin();
    return {.kind = FaultKind::Race,
            .place = place,
            .summary =
                fmt::format("a data race in {} at {}: {}", report.memory(), placesText(report.places),
                            isLocal ? "a barrier is probably missing"
                                    : "two work-items use one element, and at least one of them writes it"),
            .description = fmt::format("Data race in {}, with {}.", report.memory(),
                                       other == place             ? "another work-item on this line"
                                       : other.file == place.file ? fmt::format("line {}", other.line)
                                                                  : placesText({other})),
            .remedy =
                isLocal
                    ? "One work-item writes an element while another uses it, so the answer depends on "
                      "their order. Put barrier(CLK_LOCAL_MEM_FENCE) between the two accesses; in a loop, "
                      "also before the next pass overwrites what this one reads."
                    : "One work-item writes an element while another uses it, so the answer depends on "
                      "their order. Give each its own element, or use an atomic operation. Work-groups "
                      "can wait for one another only between launches."};
}

/// "Reads element -1 of a, which has 256."
std::string strayText(const StrayAccess& stray) {
    const char* verb = stray.site.kind == AccessKind::Load ? "Reads" : "Writes";
    const int width = stray.site.width;
    return width <= 8 ? fmt::format("{} element {} of {}, which has {}.", verb, unitAt(stray.offset, width),
                                    stray.site.buffer, stray.bufferBytes / width)
                      : fmt::format("{} bytes {} to {} of {}, which has {}.", verb, stray.offset,
                                    stray.offset + width - 1, stray.site.buffer, stray.bufferBytes);
}

Fault overrunAt(const LogReport& report, const SourceLine& place, const std::vector<StrayAccess>& strays) {
    static const QRegularExpression extent(R"(static array size \((\d+)\))");
    Fault fault{.kind = FaultKind::OutOfBounds,
                .place = place,
                .summary = {},
                .description = {},
                .remedy =
                    "That reads rubbish, or damages other data. A launch is rounded up to whole work-groups, "
                    "so test each index against its size, and check the ends of loops and tiles."};
    if (const QRegularExpressionMatch match = extent.match(report.headline); match.hasMatch()) {
        fault.summary = "an index out of an array's bounds at " + placesText(report.places);
        fault.description =
            fmt::format("An index is out of bounds for an extent of {}.", match.captured(1).toInt());
        return fault;
    }
    const bool isRead = report.headline.startsWith("Invalid read");
    const auto stray = std::ranges::find_if(strays, [&](const StrayAccess& known) {
        return known.site.place == place && (known.site.kind == AccessKind::Load) == isRead;
    });
    fault.summary = fmt::format("a {} out of bounds in {} at {}", isRead ? "read" : "write", report.memory(),
                                placesText(report.places));
    fault.description = stray != strays.end() ? "Out of bounds. " + strayText(*stray)
                                              : fmt::format("{} out of bounds in {}.",
                                                            isRead ? "Reads" : "Writes", report.memory());
    return fault;
}

Fault divergenceAt(const LogReport& report, const SourceLine& place) {
    return {
        .kind = FaultKind::BarrierDivergence,
        .place = place,
        .summary = "barrier divergence at " + placesText(report.places) +
                   ": every work-item of a work-group must reach a barrier",
        .description = "Only some work-items of a work-group reach this barrier.",
        .remedy =
            "A GPU may then hang, or carry on with wrong data. Move the barrier out of any branch or loop "
            "that differs between work-items, and let none return before it."};
}

Fault uninitialisedAt(const LogReport& report, const SourceLine& place) {
    return {.kind = FaultKind::Uninitialised,
            .place = place,
            .summary = "a possible use of an uninitialised value at " + placesText(report.places),
            .description = "Seems to use a value that was never set.",
            .remedy =
                "Variables and local memory start with whatever was there. Follow this line's values back: "
                "start sums at 0, and fill the whole of a tile. This search can raise false alarms."};
}

std::optional<Fault> faultAt(const LogReport& report, const SourceLine& place,
                             const std::vector<StrayAccess>& strays) {
    static const QRegularExpression overrun("^Invalid (read|write) of size|exceeds static array size");
    if (report.headline.contains("data race")) {
        return raceAt(report, place);
    }
    if (report.headline.contains(overrun)) {
        return overrunAt(report, place, strays);
    }
    if (report.headline.contains("divergence")) {
        return divergenceAt(report, place);
    }
    if (report.headline.contains("uninitialized", Qt::CaseInsensitive)) {
        return uninitialisedAt(report, place);
    }
    return std::nullopt;
}

} // namespace

std::string toText(FaultKind kind) {
    return faultKinds.nameOf(kind);
}

std::vector<Fault> faultsIn(std::string_view log, const std::vector<StrayAccess>& strays) {
    std::vector<Fault> faults;
    for (const LogReport& report : reportsIn(log)) {
        for (const SourceLine& place : report.places) {
            const std::optional<Fault> fault = faultAt(report, place, strays);
            if (fault && std::ranges::none_of(faults, [&fault](const Fault& known) {
                    return known.kind == fault->kind && known.place == fault->place;
                })) {
                faults.push_back(*fault);
            }
        }
    }
    return faults;
}

std::vector<std::string> otherReportsIn(std::string_view log) {
    std::vector<std::string> others;
    for (const LogReport& report : reportsIn(log)) {
        if (!faultAt(report, *report.places.begin(), {})) {
            others.push_back(
                fmt::format("at {}: {}", placesText(report.places), report.headline.toStdString()));
        }
    }
    return others;
}

} // namespace speedlab
