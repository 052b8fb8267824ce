#include "explanation/trace/trace_text.h"

#include <iomanip>
#include <sstream>

namespace speedlab {
namespace {

/// Writes fields to a stream, or reads them from one, so that their order stands once.
template <typename Stream>
class TraceFields {
public:
    explicit TraceFields(Stream& stream) : stream_(stream) {
        stream.imbue(std::locale::classic());
        stream.exceptions(std::ios::failbit);
    }

    void operator()(auto&... fields) { (pass(fields), ...); }

private:
    static constexpr bool reads = std::is_base_of_v<std::istream, Stream>;

    void pass(SourceLine& it) { (*this)(it.file, it.line); }
    void pass(WarpAccess::Lane& it) { (*this)(it.index, it.offset); }
    void pass(WarpAccess& it) { (*this)(it.width, it.lanes); }
    void pass(AccessSite& it) { (*this)(it.place, it.column, it.kind, it.space, it.buffer, it.width); }
    void pass(AccessPattern& it) { (*this)(it.access, it.cost, it.occurrences); }
    void pass(SiteCounts& it) {
        (*this)(it.site, it.bytes, it.accesses, it.lanes, it.cost, it.distinctBytes, it.bankConflicts,
                it.conflictWays, it.bufferBytes, it.patterns);
    }
    void pass(StrayAccess& it) { (*this)(it.site, it.offset, it.bufferBytes); }
    void pass(Trace& it) {
        (*this)(it.sites, it.strays, it.launches, it.finishedGroups, it.barriers, it.running);
    }

    template <typename Item>
    void pass(std::vector<Item>& items) {
        std::size_t count = items.size();
        pass(count);
        items.resize(count);
        for (Item& item : items) {
            pass(item);
        }
    }

    void pass(std::string& text) { word(std::quoted(text)); }

    /// An integer or an enumeration.
    template <typename Whole>
    void pass(Whole& field) {
        auto number = static_cast<std::int64_t>(field);
        word(number);
        field = static_cast<Whole>(number);
    }

    void word(auto&& value) {
        if constexpr (reads) {
            stream_ >> value;
        } else {
            stream_ << value << ' ';
        }
    }

    Stream& stream_;
};

} // namespace

std::string traceToText(Trace trace) {
    std::ostringstream stream;
    TraceFields{stream}(trace);
    return stream.str();
}

Trace traceFromText(const std::string& text) {
    std::istringstream stream(text);
    Trace trace;
    TraceFields{stream}(trace);
    return trace;
}

} // namespace speedlab
