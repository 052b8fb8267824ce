#include "algorithms/common/images/image_operand.h"

#include "core/base/errors.h"
#include "problem/random.h"

namespace speedlab {

void takeSizeFromImage(Task& task) {
    if (task.inputs.empty()) {
        return;
    }
    const auto* image = std::get_if<Image>(&task.inputs.front().data);
    if (image == nullptr) {
        throw InputError("{} needs an image, and {} is a matrix", task.algorithm,
                         task.inputs.size() > 1 ? "the first file" : "this");
    }
    task.size = {{image->width, image->height}};
}

Image imageOrNoise(const Task& task) {
    return task.inputs.empty() ? randomImage(task.size[0], task.size[1], Random(task.seed, 0))
                               : std::get<Image>(task.inputs.front().data);
}

double pixelCountOf(const Task& task) {
    return static_cast<double>(task.size[0]) * static_cast<double>(task.size[1]);
}

} // namespace speedlab
