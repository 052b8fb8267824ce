#include "backends/opencl/driver/failures.h"

#include "backends/opencl/driver/api.h"
#include "core/base/errors.h"

#include <map>

namespace speedlab {

std::string openClErrorName(int code) {
#define NAMED(error) {error, #error}
    static const std::map<int, const char*> names{NAMED(CL_DEVICE_NOT_FOUND),
                                                  NAMED(CL_DEVICE_NOT_AVAILABLE),
                                                  NAMED(CL_COMPILER_NOT_AVAILABLE),
                                                  NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
                                                  NAMED(CL_OUT_OF_RESOURCES),
                                                  NAMED(CL_OUT_OF_HOST_MEMORY),
                                                  NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
                                                  NAMED(CL_BUILD_PROGRAM_FAILURE),
                                                  NAMED(CL_MAP_FAILURE),
                                                  NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
                                                  NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                                                  NAMED(CL_DEVICE_PARTITION_FAILED),
                                                  NAMED(CL_INVALID_VALUE),
                                                  NAMED(CL_INVALID_PLATFORM),
                                                  NAMED(CL_INVALID_DEVICE),
                                                  NAMED(CL_INVALID_CONTEXT),
                                                  NAMED(CL_INVALID_COMMAND_QUEUE),
                                                  NAMED(CL_INVALID_MEM_OBJECT),
                                                  NAMED(CL_INVALID_IMAGE_SIZE),
                                                  NAMED(CL_INVALID_BINARY),
                                                  NAMED(CL_INVALID_BUILD_OPTIONS),
                                                  NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
                                                  NAMED(CL_INVALID_KERNEL_NAME),
                                                  NAMED(CL_INVALID_ARG_INDEX),
                                                  NAMED(CL_INVALID_ARG_VALUE),
                                                  NAMED(CL_INVALID_ARG_SIZE),
                                                  NAMED(CL_INVALID_KERNEL_ARGS),
                                                  NAMED(CL_INVALID_WORK_GROUP_SIZE),
                                                  NAMED(CL_INVALID_WORK_ITEM_SIZE),
                                                  NAMED(CL_INVALID_OPERATION),
                                                  NAMED(CL_INVALID_BUFFER_SIZE),
                                                  NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
                                                  {-9999, "an illegal memory access"}};
#undef NAMED
    const auto found = names.find(code);
    return fmt::format("{} ({})", found == names.end() ? "an unknown error" : found->second, code);
}

void rethrowExplained() {
    try {
        throw;
    } catch (const cl::Error& error) {
        const int code = error.err();
        if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_INVALID_BUFFER_SIZE ||
            code == CL_OUT_OF_HOST_MEMORY) {
            throw Unsupported("too large for the device's free memory: {} gave {}", error.what(),
                              openClErrorName(code));
        }
        throw Error("{} gave {}", error.what(), openClErrorName(code));
    }
}

} // namespace speedlab
