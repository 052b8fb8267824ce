#pragma once

#include "core/job.h"

#include <functional>
#include <string>
#include <vector>

/// The users' images and matrices.
namespace speedlab {

/// Is told the fraction read so far, from 0 to 1. It may throw Cancelled.
using LoadProgress = std::function<void(double)>;

struct LoadedFile {
    /// Its data is shareable.
    Input input;
    /// What the user should know, such as a colour profile that was ignored.
    std::vector<std::string> notes;
};

/// Reads an image or a matrix, told by its content. Any thread may call it.
/// Throws an InputError that names the file, the line or offset, and the cause.
LoadedFile loadFile(const std::string& path, const LoadProgress& progress = {});

/// Throws an InputError unless saveFile knows the extension.
void requireDataExtension(const std::string& path);
/// Writes by extension (.bmp .png .mtx .csv .npy), atomically. An image saved as a matrix gives its
/// brightness; a matrix saved as an image is grey, black at 0 and white at 1, or at its extremes if they lie
/// beyond.
void saveFile(const std::string& path, const Data& data);

} // namespace speedlab
