#include "problem/file/problem_file.h"

#include "core/base/errors.h"
#include "core/limits.h"

#include <algorithm>

namespace speedlab {

Shape BufferSpec::shapeIn(const Scope& scope) const {
    constexpr auto most = static_cast<std::int64_t>(maxMatrixCount);
    std::int64_t count = 1;
    std::int64_t last = 1;
    for (const Expression& extent : shape) {
        last = extent.whole(scope, 1, most);
        count *= last;
        if (count > most) {
            throw TooLarge("{}: '{}' would have {} elements or more, and a buffer may have {}", extent.place,
                           name, count, most);
        }
    }
    const std::int64_t columns = shape.size() == 1 ? 1 : last;
    return {static_cast<std::size_t>(count / columns), static_cast<std::size_t>(columns)};
}

Scope ProblemFile::scopeOf(const Size& size, const Values& settings) const {
    Scope scope;
    for (std::size_t axis = 0; axis < dimensions.size(); ++axis) {
        scope[dimensions[axis]] = static_cast<double>(size[axis]);
    }
    for (const Parameter& parameter : parameters) {
        scope[parameter.name] = numberOf(settings, parameter.name);
    }
    return scope;
}

std::size_t ProblemFile::indexOf(const std::string& buffer) const {
    return static_cast<std::size_t>(std::ranges::find(buffers, buffer, &BufferSpec::name) - buffers.begin());
}

} // namespace speedlab
