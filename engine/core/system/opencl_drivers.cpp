#include "core/system/opencl_drivers.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <algorithm>
#include <fstream>

namespace speedlab {

OpenClDriver readIcd(const std::filesystem::path& file) {
    std::string line;
    std::ifstream stream(file);
    std::getline(stream, line);
    return {file.string(), std::string(trimmed(line))};
}

std::vector<OpenClDriver> driversIn(const std::filesystem::path& folder) {
    std::vector<OpenClDriver> drivers;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        if (entry.path().extension() == ".icd") {
            drivers.push_back(readIcd(entry.path()));
        }
    }
    sortBy(drivers, &OpenClDriver::source);
    return drivers;
}

} // namespace speedlab
