#include "grading/marks.h"

#include "core/base/text.h"
#include "core/kernel_source.h"

#include <algorithm>
#include <fmt/format.h>

namespace speedlab {

void MarkSheet::rank() {
    for (Mark& mark : marks) {
        const auto isFaster = [&mark](const Mark& other) {
            return other.computeSeconds && other.computeSeconds < mark.computeSeconds;
        };
        mark.rank = mark.computeSeconds
                        ? std::optional(static_cast<int>(std::ranges::count_if(marks, isFaster)) + 1)
                        : std::nullopt;
    }
}

std::string MarkSheet::method() const {
    return fmt::format("Each file takes the place of {}/{}, in {}, on {}, {}, with the seed {}. It must be "
                       "right at {} and at awkward sizes, and free of Oclgrind's findings. "
                       "It is then ranked by its median time at {}, without transfers. {} {}",
                       algorithm, variant, precision, device, deviceLabel, seed, joined(sizes), sizes.back(),
                       stockSeconds ? fmt::format("The stock kernel takes {}.", formatSeconds(*stockSeconds))
                                    : "The stock kernel has given no right answer to compare with.",
                       unconfinedBecause.empty()
                           ? "Submissions are confined: they have no network, and cannot reach your files."
                           : "Submissions are NOT confined, and run with your rights: " + unconfinedBecause +
                                 ".");
}

std::string remarkOn(const Mark& mark) {
    if (const std::vector<BuildError> errors = buildErrorsIn(mark.message); !errors.empty()) {
        return fmt::format("it did not build: line {}: {}", errors.front().line, errors.front().text);
    }
    return mark.message.empty() && !mark.notes.empty() ? mark.notes.front()
                                                       : split(mark.message, '\n').front();
}

std::map<int, std::string> markedLines(const Mark& mark) {
    std::map<int, std::string> lines;
    for (const BuildError& error : buildErrorsIn(mark.message)) {
        if (error.file == mark.sourceName) {
            lines.try_emplace(error.line, error.text);
        }
    }
    for (const Fault& fault : mark.findings) {
        if (fault.place.file == mark.sourceName) {
            lines.try_emplace(fault.place.line, fault.description);
        }
    }
    return lines;
}

} // namespace speedlab
