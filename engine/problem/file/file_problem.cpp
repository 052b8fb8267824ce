#include "problem/file/file_problem.h"

#include "problem/checks/mismatch.h"
#include "problem/file/buffer_data.h"
#include "problem/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace speedlab {
namespace {

bool isReal(const BufferSpec& buffer) {
    return buffer.type == ElementType::F32 || buffer.type == ElementType::F64;
}

/// An image's are its channels.
double scalarOf(const Data& data, std::size_t index) {
    const auto* image = std::get_if<Image>(&data);
    return image != nullptr ? std::to_integer<int>(image->pixels.memory().data()[index])
                            : std::get<Matrix>(data).values.at(index);
}

} // namespace

FileProblem::FileProblem(std::shared_ptr<const ProblemFile> problemFile, const Task& task)
    : file(std::move(problemFile)), shapes(file->buffers.size()), starts(shapes.size()), ends(shapes.size()),
      expected_(task.expected) {
    const Scope scope = file->scopeOf(task.size, task.settings);
    auto input = task.inputs.begin();
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const BufferSpec& buffer = file->buffers[index];
        if (buffer.use == BufferSpec::Use::Scratch) {
            continue;
        }
        const Shape shape = shapes[index] = buffer.shapeIn(scope);
        if (buffer.isRead() && input != task.inputs.end()) {
            starts[index] = loadedBuffer(buffer, *input++);
        } else if (buffer.fill) {
            starts[index] = filledBuffer(buffer, shape, task.seed, index);
        }
        if (buffer.isAnswer()) {
            ends[index] = Memory(shape.rows * shape.columns * buffer.elementBytes());
        }
    }
}

Data FileProblem::subject() const {
    const auto read = std::ranges::find_if(file->buffers, &BufferSpec::isRead);
    const auto index = static_cast<std::size_t>(read - file->buffers.begin());
    return read == file->buffers.end() ? answers().front().data : dataOf(*read, shapes[index], starts[index]);
}

std::vector<Answer> FileProblem::answers() const {
    std::vector<Answer> all;
    for (std::size_t index = 0; index < ends.size(); ++index) {
        if (const BufferSpec& buffer = file->buffers[index]; buffer.isAnswer()) {
            all.push_back({buffer.name, dataOf(buffer, shapes[index], ends[index])});
        }
    }
    return all;
}

/// Every byte of the element gets it. That is NaN in a real; whole numbers have no such value, so theirs
/// varies from element to element, and is seldom the answer.
std::uint8_t FileProblem::poisonAt(std::size_t buffer, std::size_t element) const {
    const auto pattern = static_cast<std::uint8_t>(element % 2 == 0 ? 0xa5 : 0x3c);
    return isReal(file->buffers[buffer]) ? 0xff
           : wasPoison_.empty()          ? pattern
                                         : static_cast<std::uint8_t>(~pattern);
}

bool FileProblem::isPoison(std::size_t buffer, std::size_t element) const {
    const std::size_t bytes = file->buffers[buffer].elementBytes();
    const std::byte* first = ends[buffer].data() + element * bytes;
    return std::cmp_equal(std::count(first, first + bytes, std::byte{poisonAt(buffer, element)}), bytes);
}

void FileProblem::poison() {
    auto expected = expected_.begin();
    for (std::size_t buffer = 0; buffer < ends.size(); ++buffer) {
        const BufferSpec& spec = file->buffers[buffer];
        if (!spec.isAnswer()) {
            continue;
        }
        const std::size_t bytes = spec.elementBytes();
        for (std::size_t element = 0; element < ends[buffer].size() / bytes; ++element) {
            std::fill_n(ends[buffer].data() + element * bytes, bytes, std::byte{poisonAt(buffer, element)});
        }
        if (expected == expected_.end()) {
            continue;
        }
        withElement(spec.type, [&]<typename T>(T) {
            if constexpr (std::is_integral_v<T>) {
                const Array<T> scalars(ends[buffer]);
                for (std::size_t index = 0; index < scalars.size(); ++index) {
                    scalars[index] = scalars[index] == scalarOf(*expected, index)
                                         ? static_cast<T>(~scalars[index])
                                         : scalars[index];
                }
            }
        });
        ++expected;
    }
}

bool FileProblem::mayBeUnwritten() const {
    for (std::size_t buffer = 0; buffer < ends.size() && wasPoison_.empty(); ++buffer) {
        for (std::size_t element = 0; element < ends[buffer].size() / file->buffers[buffer].elementBytes();
             ++element) {
            if (!isReal(file->buffers[buffer]) && isPoison(buffer, element)) {
                return true;
            }
        }
    }
    return false;
}

void FileProblem::changePoison() {
    std::vector<std::vector<bool>> marks(ends.size());
    for (std::size_t buffer = 0; buffer < ends.size(); ++buffer) {
        for (std::size_t element = 0; element < ends[buffer].size() / file->buffers[buffer].elementBytes();
             ++element) {
            marks[buffer].push_back(isPoison(buffer, element));
        }
    }
    wasPoison_ = std::move(marks);
    poison();
}

std::string FileProblem::placeOf(std::size_t buffer, std::size_t scalar) const {
    const BufferSpec& spec = file->buffers[buffer];
    const std::size_t columns = shapes[buffer].columns;
    if (spec.type == ElementType::Rgba) {
        constexpr std::array channels{"red", "green", "blue", "alpha"};
        return fmt::format("{} at {}", channels.at(scalar % 4),
                           placeIn(spec.name, scalar / 4 / columns, scalar / 4 % columns));
    }
    return spec.shape.size() == 1 ? fmt::format("element {} of {}", scalar, spec.name)
                                  : placeIn(spec.name, scalar / columns, scalar % columns);
}

Verdict FileProblem::judgeReference() const {
    for (std::size_t buffer = 0; buffer < ends.size(); ++buffer) {
        const BufferSpec& spec = file->buffers[buffer];
        for (std::size_t element = 0; element < ends[buffer].size() / spec.elementBytes(); ++element) {
            const bool isBad = withElement(spec.type, [&]<typename T>(T) {
                if constexpr (std::is_integral_v<T>) {
                    return !wasPoison_.empty() && wasPoison_[buffer][element] && isPoison(buffer, element);
                } else {
                    return std::isnan(reinterpret_cast<const T*>(ends[buffer].data())[element]);
                }
            });
            if (isBad) {
                return {.status = Status::Wrong,
                        .error = 1,
                        .message = placeOf(buffer, spec.type == ElementType::Rgba ? 4 * element : element) +
                                   (isPoison(buffer, element) ? " was never written" : " is not a number")};
            }
        }
    }
    return {};
}

Verdict FileProblem::judge(std::size_t buffer, const Data& expected) const {
    return withElement(file->buffers[buffer].type, [&]<typename T>(T) {
        const Array<T> found(ends[buffer]);
        const auto allowedAt = [&](std::size_t index) {
            const double right = scalarOf(expected, index);
            return std::isfinite(right) ? file->absoluteTolerance + file->relativeTolerance * std::abs(right)
                                        : 0;
        };
        const auto errorAt = [&](std::size_t index) {
            const double right = scalarOf(expected, index);
            return found[index] == right ? 0 : std::abs(found[index] - right);
        };
        const Worst worst = worstInParallel(found.size(), [&](std::size_t index) {
            const double error = errorAt(index);
            return error == 0 ? 0 : error / allowedAt(index);
        });
        const Mismatch mismatch{placeOf(buffer, worst.index), scalarOf(expected, worst.index),
                                static_cast<double>(found[worst.index])};
        return mismatch.judged(errorAt(worst.index), allowedAt(worst.index));
    });
}

Verdict FileProblem::check() {
    if (makesExpected()) {
        return ranReference ? judgeReference()
                            : Verdict{.status = Status::Failed,
                                      .message = "it was not checked, since the reference has not run"};
    }
    Verdict worst;
    Values values;
    auto expected = expected_.begin();
    for (std::size_t buffer = 0; buffer < ends.size(); ++buffer) {
        const BufferSpec& spec = file->buffers[buffer];
        if (!spec.isAnswer()) {
            continue;
        }
        Verdict verdict = judge(buffer, *expected++);
        if (verdict.status != Status::Ok) {
            return verdict;
        }
        worst = verdict.error >= worst.error ? verdict : worst;
        if (ends[buffer].size() == spec.elementBytes() && spec.type != ElementType::Rgba) {
            values[spec.name] = scalarOf(dataOf(spec, shapes[buffer], ends[buffer]), 0);
        }
    }
    worst.values = values;
    return worst;
}

} // namespace speedlab
