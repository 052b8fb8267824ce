#include "core/kernel_source.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace speedlab {
namespace {

const std::map<std::string_view, std::string_view>& stockFiles() {
    static const std::map<std::string_view, std::string_view> files{
#include "kernel_files.inc"
    };
    return files;
}

std::vector<std::string> linesOf(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    return split(text, '\n');
}

/// The file that this line includes, if it does.
std::optional<std::string> includedBy(std::string_view line) {
    const std::vector<std::string> parts = split(line, '"');
    const std::string_view directive = trimmed(parts[0]);
    if (parts.size() >= 3 && directive.starts_with('#') && trimmed(directive.substr(1)) == "include") {
        return parts[1];
    }
    return std::nullopt;
}

/// `open` holds the files that are being filled in. One that includes itself is passed over, as its guard
/// would have it.
void appendExpanded(std::string& whole, const KernelSource& source, const KernelFiles& problemFiles,
                    std::set<std::string> open) {
    std::string name = source.name;
    std::ranges::replace_if(
        name, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; }, '_');
    const auto mark = [&name](int number) { return fmt::format("#line {} \"{}\"\n", number, name); };

    whole += mark(1);
    int number = 1;
    for (const std::string& line : linesOf(source.text)) {
        const std::optional<std::string> included = includedBy(line);
        const bool isKnown =
            included && (problemFiles.contains(*included) || stockFiles().contains(*included));
        if (!isKnown) {
            whole += line + '\n';
        } else if (open.insert(*included).second) {
            const auto own = problemFiles.find(*included);
            appendExpanded(whole,
                           own != problemFiles.end() ? KernelSource{own->first, own->second}
                                                     : stockKernel(*included),
                           problemFiles, open);
            open.erase(*included);
        }
        ++number;
        // The mark after an include is lost if it lies in a branch that is not taken.
        if (isKnown || trimmed(line).starts_with("#else") || trimmed(line).starts_with("#endif")) {
            whole += mark(number);
        }
        if (whole.size() > 16 * maxKernelBytes) {
            throw InputError("with its includes, {} is larger than {}", source.name,
                             formatBytes(16.0 * maxKernelBytes));
        }
    }
}

/// Takes ":12" off the end of `text`.
std::optional<int> takeLastNumber(std::string_view& text) {
    const std::size_t colon = text.rfind(':');
    const auto number = colon == std::string_view::npos ? std::nullopt : parseInteger(text.substr(colon + 1));
    if (!number) {
        return std::nullopt;
    }
    text = text.substr(0, colon);
    return static_cast<int>(*number);
}

/// Clang writes "FILE:LINE:COLUMN: error: text", and PoCL "error: FILE:LINE:COLUMN: text".
std::optional<BuildError> errorIn(std::string_view line) {
    const bool marked = line.starts_with("error: ");
    line.remove_prefix(marked ? 7 : 0);
    for (std::size_t end = line.find(": "); end != std::string_view::npos; end = line.find(": ", end + 1)) {
        // Within a macro, PoCL adds where that was spelt.
        std::string_view place = line.substr(0, std::min(end, line.find(" <Spelling=")));
        const std::optional<int> column = takeLastNumber(place);
        const std::optional<int> number = takeLastNumber(place);
        if (!column || !number) {
            continue;
        }
        std::string_view text = line.substr(end + 2);
        if (text.starts_with("error: ") || text.starts_with("fatal error: ")) {
            text.remove_prefix(text.find(':') + 2);
        } else if (!marked) {
            return std::nullopt;
        }
        return BuildError{std::string(place), *number, *column, std::string(trimmed(text))};
    }
    return std::nullopt;
}

} // namespace

KernelSource stockKernel(const std::string& path) {
    const auto found = stockFiles().find(path);
    if (found == stockFiles().end()) {
        throw InputError("there is no kernel file {}", path);
    }
    return {path, std::string(found->second)};
}

std::string editableKernel(const std::string& path) {
    std::string whole;
    for (const std::string& line : linesOf(stockKernel(path).text)) {
        const std::optional<std::string> included = includedBy(line);
        whole += included && stockFiles().contains(*included) && !included->starts_with("common/")
                     ? editableKernel(*included)
                     : line + '\n';
    }
    return whole;
}

std::string compilableKernel(const KernelSource& source, const KernelFiles& problemFiles) {
    std::string whole;
    appendExpanded(whole, source, problemFiles, {});
    return whole;
}

std::vector<std::string> includesIn(std::string_view text) {
    std::vector<std::string> names;
    for (const std::string& line : linesOf(text)) {
        if (std::optional<std::string> name = includedBy(line)) {
            names.push_back(std::move(*name));
        }
    }
    return names;
}

std::vector<BuildError> buildErrorsIn(std::string_view log) {
    std::vector<BuildError> errors;
    for (const std::string& line : split(log, '\n')) {
        if (std::optional<BuildError> error = errorIn(line)) {
            errors.push_back(std::move(*error));
        }
    }
    return errors;
}

} // namespace speedlab
