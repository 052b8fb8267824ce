// An OpenCL driver that crashes, hangs, lies or refuses on demand. It is the real driver $MOCK_DRIVER, with
// some entries of its dispatch table replaced. $MOCK_FAULT names the fault. Under the name of a card
// in mock_cards.h, it also poses as that card.
#include "mock_cards.h"
#include "mock_system.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace {

cl_icd_dispatch real;
/// A launch with this many items across meets the fault of a job.
constexpr std::size_t unluckyItems = 48;

bool is(std::string_view fault) {
    const char* wanted = std::getenv("MOCK_FAULT");
    return wanted != nullptr && fault == wanted;
}

void crashOrHang(std::string_view crash, std::string_view hang) {
    if (is(crash)) {
        mock::crash();
    }
    while (is(hang)) {
        std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

cl_int answer(const void* from, std::size_t bytes, void* to, std::size_t* length) {
    if (to != nullptr) {
        std::memcpy(to, from, bytes);
    }
    if (length != nullptr) {
        *length = bytes;
    }
    return CL_SUCCESS;
}

template <typename T>
cl_int answer(const T& value, void* to, std::size_t* length) {
    return answer(&value, sizeof(value), to, length);
}

/// Null if it poses as none.
const mock::Card* card() {
    const std::string file = mock::ownFileName();
    for (const mock::Card& one : mock::cards) {
        if (one.file == file) {
            return &one;
        }
    }
    return nullptr;
}

cl_int getCardInfo(const mock::Card& posed, cl_device_id device, cl_device_info name, std::size_t room,
                   void* to, std::size_t* length) {
    const auto text = [=](const char* words) { return answer(words, std::strlen(words) + 1, to, length); };
    switch (name) {
    case CL_DEVICE_TYPE:
        return answer(cl_device_type{CL_DEVICE_TYPE_GPU}, to, length);
    case CL_DEVICE_NAME:
        return text(posed.name);
    case CL_DEVICE_VENDOR_ID:
        return answer(posed.vendor, to, length);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return answer(posed.computeUnits, to, length);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
        return answer(posed.megahertz, to, length);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return answer(static_cast<cl_bool>(posed.isIntegrated), to, length);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return answer(posed.largestGroup, to, length);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return answer(posed.localBytes, to, length);
    case CL_DEVICE_EXTENSIONS:
        return text(posed.extensions);
    case CL_DEVICE_OPENCL_C_VERSION:
        return text(posed.language);
    case CL_DEVICE_BOARD_NAME_AMD:
        return posed.board != nullptr ? text(posed.board) : CL_INVALID_VALUE;
    case CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV:
        return answer(cl_uint{9}, to, length);
    case CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV:
    case CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV:
        return answer(cl_uint{0}, to, length);
    default:
        return real.clGetDeviceInfo(device, name, room, to, length);
    }
}

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info name, std::size_t room, void* to,
                       std::size_t* length) {
    return name == CL_PLATFORM_NAME ? answer("Mock", to, length)
                                    : real.clGetPlatformInfo(platform, name, room, to, length);
}

cl_int getDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                    cl_uint* count) {
    crashOrHang("crash-listing", "hang-listing");
    return is("no-devices") ? CL_DEVICE_NOT_FOUND : real.clGetDeviceIDs(platform, type, room, devices, count);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, std::size_t room, void* to,
                     std::size_t* length) {
    if (const mock::Card* posed = card()) {
        return getCardInfo(*posed, device, name, room, to, length);
    }
    if (is("lying-clocks") && name == CL_DEVICE_MAX_CLOCK_FREQUENCY) {
        return answer(cl_uint{0}, to, length);
    }
    if (is("no-f64") && name == CL_DEVICE_EXTENSIONS) {
        return answer("cl_khr_byte_addressable_store", to, length);
    }
    if (is("small-buffers") && name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) {
        return answer(cl_ulong{1} << 20, to, length);
    }
    if (is("narrow-groups") && name == CL_DEVICE_MAX_WORK_ITEM_SIZES) {
        const std::size_t sides[] = {12, 1, 1};
        return answer(sides, to, length);
    }
    if ((is("display-gpu") || is("slow-gpu")) && name == CL_DEVICE_TYPE) {
        return answer(cl_device_type{CL_DEVICE_TYPE_GPU}, to, length);
    }
    if (is("display-gpu") && name == CL_DEVICE_MAX_COMPUTE_UNITS) {
        return answer(cl_uint{1}, to, length);
    }
    if (is("display-gpu") && name == CL_DEVICE_HOST_UNIFIED_MEMORY) {
        return answer(cl_bool{CL_FALSE}, to, length);
    }
    return real.clGetDeviceInfo(device, name, room, to, length);
}

cl_int getKernelGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                          std::size_t room, void* to, std::size_t* length) {
    if (is("small-kernels") && name == CL_KERNEL_WORK_GROUP_SIZE) {
        return answer(std::size_t{12}, to, length);
    }
    return real.clGetKernelWorkGroupInfo(kernel, device, name, room, to, length);
}

cl_int getProfilingInfo(cl_event event, cl_profiling_info name, std::size_t room, void* to,
                        std::size_t* length) {
    if (is("lying-clocks")) {
        return answer(cl_ulong{name == CL_PROFILING_COMMAND_END ? 1U : 0U}, to, length);
    }
    return real.clGetEventProfilingInfo(event, name, room, to, length);
}

void log(std::string_view event) {
    if (const char* file = std::getenv("MOCK_LOG")) {
        std::ofstream(file, std::ios::app) << event << '\n';
    }
}

/// Works for longer than the tests' timeouts, with a fifth of a CPU.
void compileSlowly() {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2500);
    while (is("slow-compiler") && std::chrono::steady_clock::now() < end) {
        for (const std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC / 50;) {
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(80));
    }
}

/// Of the program that is about to be built.
std::string source;

/// `__asm__(` and `__asm__ volatile(` become calls of a macro that yields nothing.
std::string withoutAssembly(std::string text) {
    for (std::size_t at = 0; (at = text.find("__asm__", at)) != std::string::npos;) {
        text.replace(at, text.find('(', at) - at, "NO_PTX");
    }
    return "#define NO_PTX(...)\n" + text;
}

cl_program createFromSource(cl_context context, cl_uint /*count*/, const char** texts,
                            const std::size_t* lengths, cl_int* status) {
    log("compile");
    source.assign(texts[0], lengths[0]);
    // The real driver cannot take PTX, and a recording runs nothing.
    const std::string text = is("record") ? withoutAssembly(source) : source;
    const char* start = text.c_str();
    return real.clCreateProgramWithSource(context, 1, &start, nullptr, status);
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void (*notify)(cl_program, void*), void* data) {
    compileSlowly();
    if (const char* folder = std::getenv("MOCK_RECORDING"); is("record") && folder != nullptr) {
        std::ofstream(std::filesystem::path(folder) /
                      (std::to_string(std::hash<std::string>{}(options + source)) + ".cl"))
            << "// " << options << '\n'
            << source;
    }
    // OpenCL C 1.1 has no static functions.
    const bool isObsolete = card() != nullptr && card()->file == "clover.so";
    const std::string all = options + std::string(isObsolete ? " -cl-std=CL1.1" : "");
    return real.clBuildProgram(program, count, devices, all.c_str(), notify, data);
}

cl_int getProgramInfo(cl_program program, cl_program_info name, std::size_t room, void* to,
                      std::size_t* length) {
    // Asking PoCL for a binary makes it compile every kernel to the end.
    const bool withholds = !is("gives-binaries");
    if (withholds && name == CL_PROGRAM_BINARY_SIZES) {
        return answer(std::size_t{0}, to, length);
    }
    return withholds && name == CL_PROGRAM_BINARIES ? CL_SUCCESS
                                                    : real.clGetProgramInfo(program, name, room, to, length);
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host, cl_int* status) {
    log((flags & CL_MEM_FORCE_HOST_MEMORY_INTEL) != 0 ? "force-host-memory"
        : (flags & CL_MEM_ALLOC_HOST_PTR) != 0        ? "alloc-host-ptr"
                                                      : "buffer");
    return real.clCreateBuffer(context, flags & ~cl_mem_flags{CL_MEM_FORCE_HOST_MEMORY_INTEL}, bytes, host,
                               status);
}

/// PoCL 5's fault, made certain: it crashes if the widest grid so far runs beside another.
void runBesideOthers(std::size_t width) {
    static std::mutex mutex;
    static std::size_t widest = 0;
    static int running = 0;
    static bool widestIsNew = false;
    std::unique_lock lock(mutex);
    widestIsNew = widestIsNew || width > widest;
    widest = std::max(widest, width);
    if (++running > 1 && widestIsNew) {
        mock::crash();
    }
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    lock.lock();
    --running;
    widestIsNew = false;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
              const std::size_t* items, const std::size_t* group, cl_uint waits, const cl_event* waitFor,
              cl_event* event) {
    log("launch");
    if (offset != nullptr && offset[0] != 0) {
        log("offset");
    }
    if (is("record")) {
        return CL_SUCCESS;
    }
    if (static bool compiled = false; !std::exchange(compiled, true)) {
        compileSlowly();
    }
    if (is("slow-gpu")) {
        // Each work-item takes 40 µs, and the watchdog bites after half a second.
        const std::chrono::microseconds time(40 * items[0]);
        if (time > std::chrono::milliseconds(500)) {
            return CL_OUT_OF_RESOURCES;
        }
        std::this_thread::sleep_for(time);
    }
    if (is("shared-kernels")) {
        runBesideOthers(items[0]);
    }
    static bool lost = false;
    if (items[0] == unluckyItems) {
        crashOrHang("crash-job", "hang-job");
        lost = is("lose-context");
    }
    if (lost) {
        return CL_INVALID_CONTEXT;
    }
    if ((is("small-kernels") && group[0] * group[1] * group[2] > 12) ||
        (is("narrow-groups") && (group[0] > 12 || group[1] * group[2] > 1))) {
        return CL_INVALID_WORK_GROUP_SIZE;
    }
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits, waitFor,
                                       event);
}

cl_platform_id takeOverPlatform() {
    cl_platform_id platform = mock::writablePlatformOf(std::getenv("MOCK_DRIVER"));
    cl_icd_dispatch* table = *reinterpret_cast<cl_icd_dispatch**>(platform);
    real = *table;
    table->clGetPlatformInfo = getPlatformInfo;
    table->clGetDeviceIDs = getDeviceIds;
    table->clGetDeviceInfo = getDeviceInfo;
    table->clGetKernelWorkGroupInfo = getKernelGroupInfo;
    table->clGetEventProfilingInfo = getProfilingInfo;
    table->clCreateProgramWithSource = createFromSource;
    table->clBuildProgram = build;
    table->clGetProgramInfo = getProgramInfo;
    table->clCreateBuffer = createBuffer;
    table->clEnqueueNDRangeKernel = launch;
    return platform;
}

cl_int listPlatforms(cl_uint /*room*/, cl_platform_id* platforms, cl_uint* count) {
    static cl_platform_id platform = takeOverPlatform();
    if (platforms != nullptr) {
        *platforms = platform;
    }
    if (count != nullptr) {
        *count = 1;
    }
    return CL_SUCCESS;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the parameter is named as in Khronos's header.
extern "C" void* clGetExtensionFunctionAddress(const char* func_name) {
    if (std::string_view(func_name) == "clIcdGetPlatformIDsKHR") {
        return reinterpret_cast<void*>(listPlatforms);
    }
    return std::string_view(func_name) == "clGetPlatformInfo" ? reinterpret_cast<void*>(getPlatformInfo)
                                                              : nullptr;
}
