#include "backends/opencl/driver/property_table.h"

// Only the constants are taken from the newest version: a driver that lacks a property refuses the question.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>

#define NAMED(constant) constant, #constant
#define WORD(constant, text) {constant, #constant, text}

namespace speedlab {
namespace {

using enum PropertyKind;
using Words = std::vector<PropertyWord>;

const Words deviceTypes{WORD(CL_DEVICE_TYPE_DEFAULT, "default"), WORD(CL_DEVICE_TYPE_CPU, "CPU"),
                        WORD(CL_DEVICE_TYPE_GPU, "GPU"), WORD(CL_DEVICE_TYPE_ACCELERATOR, "accelerator"),
                        WORD(CL_DEVICE_TYPE_CUSTOM, "custom")};
const Words arithmetic{WORD(CL_FP_DENORM, "denormals"),
                       WORD(CL_FP_INF_NAN, "infinity and NaN"),
                       WORD(CL_FP_ROUND_TO_NEAREST, "round to nearest"),
                       WORD(CL_FP_ROUND_TO_ZERO, "round to zero"),
                       WORD(CL_FP_ROUND_TO_INF, "round to infinity"),
                       WORD(CL_FP_FMA, "fused multiply-add"),
                       WORD(CL_FP_SOFT_FLOAT, "in software"),
                       WORD(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, "exact division and root")};
const Words cacheTypes{WORD(CL_NONE, "none"), WORD(CL_READ_ONLY_CACHE, "read-only"),
                       WORD(CL_READ_WRITE_CACHE, "read and write")};
const Words localTypes{WORD(CL_NONE, "none"), WORD(CL_LOCAL, "dedicated"),
                       WORD(CL_GLOBAL, "part of global memory")};
const Words sharing{WORD(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, "coarse buffers"),
                    WORD(CL_DEVICE_SVM_FINE_GRAIN_BUFFER, "fine buffers"),
                    WORD(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, "all host memory"),
                    WORD(CL_DEVICE_SVM_ATOMICS, "atomics")};
const Words atomics{WORD(CL_DEVICE_ATOMIC_ORDER_RELAXED, "relaxed"),
                    WORD(CL_DEVICE_ATOMIC_ORDER_ACQ_REL, "acquire and release"),
                    WORD(CL_DEVICE_ATOMIC_ORDER_SEQ_CST, "sequentially consistent"),
                    WORD(CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM, "work-item scope"),
                    WORD(CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP, "work-group scope"),
                    WORD(CL_DEVICE_ATOMIC_SCOPE_DEVICE, "device scope"),
                    WORD(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, "all devices")};
const Words queues{WORD(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, "out of order"),
                   WORD(CL_QUEUE_PROFILING_ENABLE, "profiling")};
const Words enqueueing{WORD(CL_DEVICE_QUEUE_SUPPORTED, "supported"),
                       WORD(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT, "replaceable default queue")};
const Words execution{WORD(CL_EXEC_KERNEL, "OpenCL kernels"), WORD(CL_EXEC_NATIVE_KERNEL, "native kernels")};
const Words partitions{WORD(CL_DEVICE_PARTITION_EQUALLY, "equally"),
                       WORD(CL_DEVICE_PARTITION_BY_COUNTS, "by counts"),
                       WORD(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, "by affinity domain")};
const Words domains{WORD(CL_DEVICE_AFFINITY_DOMAIN_NUMA, "NUMA node"),
                    WORD(CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE, "L4 cache"),
                    WORD(CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE, "L3 cache"),
                    WORD(CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE, "L2 cache"),
                    WORD(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE, "L1 cache"),
                    WORD(CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, "the next that can be divided")};

} // namespace

const std::vector<PropertyGroup>& platformPropertyTable() {
    static const std::vector<PropertyGroup> table{
        {"Platform",
         {
             {NAMED(CL_PLATFORM_NAME), "Name", Text},
             {NAMED(CL_PLATFORM_VENDOR), "Vendor", Text},
             {NAMED(CL_PLATFORM_VERSION), "Version", Text},
             {NAMED(CL_PLATFORM_NUMERIC_VERSION), "Numeric version", Version},
             {NAMED(CL_PLATFORM_PROFILE), "Profile", Text},
             {NAMED(CL_PLATFORM_ICD_SUFFIX_KHR), "Function suffix", Text},
             {NAMED(CL_PLATFORM_HOST_TIMER_RESOLUTION), "Host timer resolution", Count, "ns"},
             {NAMED(CL_PLATFORM_EXTENSIONS), "Extensions", Text},
             {NAMED(CL_PLATFORM_EXTENSIONS_WITH_VERSION), "Extensions with versions", NamedVersions},
         }},
    };
    return table;
}

const std::vector<PropertyGroup>& devicePropertyTable() {
    static const std::vector<PropertyGroup> table{
        {"Identity",
         {
             {NAMED(CL_DEVICE_NAME), "Name", Text},
             {NAMED(CL_DEVICE_VENDOR), "Vendor", Text},
             {NAMED(CL_DEVICE_VENDOR_ID), "Vendor id", Hexadecimal},
             {NAMED(CL_DEVICE_TYPE), "Type", Flags, "", deviceTypes},
             {NAMED(CL_DEVICE_VERSION), "OpenCL version", Text},
             {NAMED(CL_DEVICE_NUMERIC_VERSION), "Numeric version", Version},
             {NAMED(CL_DRIVER_VERSION), "Driver version", Text},
             {NAMED(CL_DEVICE_PROFILE), "Profile", Text},
             {NAMED(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED), "Conformance tests passed", Text},
             {NAMED(CL_DEVICE_AVAILABLE), "Available", Boolean},
             {NAMED(CL_DEVICE_UUID_KHR), "Device UUID", Identifier},
             {NAMED(CL_DRIVER_UUID_KHR), "Driver UUID", Identifier},
             {NAMED(CL_DEVICE_LUID_VALID_KHR), "Has a local id", Boolean},
             {NAMED(CL_DEVICE_LUID_KHR), "Local id", Identifier},
             {NAMED(CL_DEVICE_NODE_MASK_KHR), "Node mask", Hexadecimal},
             {NAMED(CL_DEVICE_PCI_BUS_INFO_KHR), "PCI address", Identifier},
         }},
        {"Compute",
         {
             {NAMED(CL_DEVICE_MAX_COMPUTE_UNITS), "Compute units"},
             {NAMED(CL_DEVICE_MAX_CLOCK_FREQUENCY), "Clock", Count, "MHz"},
             {NAMED(CL_DEVICE_MAX_WORK_GROUP_SIZE), "Largest work-group", Count, "work-items"},
             {NAMED(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), "Dimensions"},
             {NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES), "Largest work-group sides", Extents},
             {NAMED(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), "Preferred work-group multiple"},
             {NAMED(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), "Uneven work-groups", Boolean},
             {NAMED(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), "Work-group collectives", Boolean},
             {NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS), "Sub-groups in a work-group"},
             {NAMED(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), "Independent sub-groups", Boolean},
             {NAMED(CL_DEVICE_PARTITION_MAX_SUB_DEVICES), "Most partitions"},
             {NAMED(CL_DEVICE_PARTITION_PROPERTIES), "Can be partitioned", Choices, "", partitions},
             {NAMED(CL_DEVICE_PARTITION_AFFINITY_DOMAIN), "Affinity domains", Flags, "", domains},
         }},
        {"Memory",
         {
             {NAMED(CL_DEVICE_GLOBAL_MEM_SIZE), "Global memory", Bytes},
             {NAMED(CL_DEVICE_MAX_MEM_ALLOC_SIZE), "Largest buffer", Bytes},
             {NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), "Cache", Bytes},
             {NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), "Cache type", Choice, "", cacheTypes},
             {NAMED(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE), "Cache line", Bytes},
             {NAMED(CL_DEVICE_LOCAL_MEM_SIZE), "Local memory", Bytes},
             {NAMED(CL_DEVICE_LOCAL_MEM_TYPE), "Local memory type", Choice, "", localTypes},
             {NAMED(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), "Largest constant buffer", Bytes},
             {NAMED(CL_DEVICE_MAX_CONSTANT_ARGS), "Constant arguments"},
             {NAMED(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), "Largest global variable", Bytes},
             {NAMED(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE), "Preferred total of global variables",
              Bytes},
             {NAMED(CL_DEVICE_HOST_UNIFIED_MEMORY), "Shares the host's memory", Boolean},
             {NAMED(CL_DEVICE_SVM_CAPABILITIES), "Shared virtual memory", Flags, "", sharing},
             {NAMED(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), "Generic address space", Boolean},
             {NAMED(CL_DEVICE_ERROR_CORRECTION_SUPPORT), "Error correction", Boolean},
             {NAMED(CL_DEVICE_ADDRESS_BITS), "Address width", Count, "bits"},
             {NAMED(CL_DEVICE_ENDIAN_LITTLE), "Little-endian", Boolean},
             {NAMED(CL_DEVICE_MEM_BASE_ADDR_ALIGN), "Buffer alignment", Count, "bits"},
             {NAMED(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE), "Alignment for any type", Bytes},
         }},
        {"Arithmetic",
         {
             {NAMED(CL_DEVICE_HALF_FP_CONFIG), "Half precision", Flags, "", arithmetic},
             {NAMED(CL_DEVICE_SINGLE_FP_CONFIG), "Single precision", Flags, "", arithmetic},
             {NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), "Double precision", Flags, "", arithmetic},
             {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR), "Preferred char width"},
             {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR), "Native char width"},
             {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT), "Preferred short width"},
             {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT), "Native short width"},
             {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT), "Preferred int width"},
             {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT), "Native int width"},
             {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG), "Preferred long width"},
             {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG), "Native long width"},
             {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), "Preferred half width"},
             {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), "Native half width"},
             {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT), "Preferred float width"},
             {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), "Native float width"},
             {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE), "Preferred double width"},
             {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE), "Native double width"},
         }},
        {"Atomics",
         {
             {NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), "Atomic operations", Flags, "", atomics},
             {NAMED(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), "Fences", Flags, "", atomics},
             {NAMED(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT), "Alignment in shared memory", Bytes},
             {NAMED(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT), "Alignment in global memory", Bytes},
             {NAMED(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT), "Alignment in local memory", Bytes},
         }},
        {"Images",
         {
             {NAMED(CL_DEVICE_IMAGE_SUPPORT), "Images", Boolean},
             {NAMED(CL_DEVICE_IMAGE2D_MAX_WIDTH), "Widest 2-D image", Count, "pixels"},
             {NAMED(CL_DEVICE_IMAGE2D_MAX_HEIGHT), "Tallest 2-D image", Count, "pixels"},
             {NAMED(CL_DEVICE_IMAGE3D_MAX_WIDTH), "Widest 3-D image", Count, "pixels"},
             {NAMED(CL_DEVICE_IMAGE3D_MAX_HEIGHT), "Tallest 3-D image", Count, "pixels"},
             {NAMED(CL_DEVICE_IMAGE3D_MAX_DEPTH), "Deepest 3-D image", Count, "pixels"},
             {NAMED(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), "Largest image over a buffer", Count, "pixels"},
             {NAMED(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), "Images in an array"},
             {NAMED(CL_DEVICE_IMAGE_PITCH_ALIGNMENT), "Row alignment", Count, "pixels"},
             {NAMED(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT), "Image alignment", Count, "pixels"},
             {NAMED(CL_DEVICE_MAX_SAMPLERS), "Samplers in a kernel"},
             {NAMED(CL_DEVICE_MAX_READ_IMAGE_ARGS), "Images read by a kernel"},
             {NAMED(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), "Images written by a kernel"},
             {NAMED(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), "Images both read and written"},
         }},
        {"Queues",
         {
             {NAMED(CL_DEVICE_EXECUTION_CAPABILITIES), "Runs", Flags, "", execution},
             {NAMED(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES), "Queues on the host", Flags, "", queues},
             {NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), "Launching from kernels", Flags, "", enqueueing},
             {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES), "Queues on the device", Flags, "", queues},
             {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), "Preferred device queue", Bytes},
             {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), "Largest device queue", Bytes},
             {NAMED(CL_DEVICE_MAX_ON_DEVICE_QUEUES), "Device queues"},
             {NAMED(CL_DEVICE_MAX_ON_DEVICE_EVENTS), "Device events"},
             // By number, since newer headers hide the names of provisional extensions.
             {0x12A9, "CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR", "Command buffers", Hexadecimal},
             {0x12AA, "CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR", "Queues for command buffers",
              Flags, "", queues},
             {NAMED(CL_DEVICE_PROFILING_TIMER_RESOLUTION), "Timer resolution", Count, "ns"},
             {NAMED(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC), "Prefers the user to synchronise with graphics",
              Boolean},
             {NAMED(CL_DEVICE_PIPE_SUPPORT), "Pipes", Boolean},
             {NAMED(CL_DEVICE_MAX_PIPE_ARGS), "Pipe arguments"},
             {NAMED(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), "Pipe reservations"},
             {NAMED(CL_DEVICE_PIPE_MAX_PACKET_SIZE), "Largest pipe packet", Bytes},
         }},
        {"Language",
         {
             {NAMED(CL_DEVICE_COMPILER_AVAILABLE), "Compiler", Boolean},
             {NAMED(CL_DEVICE_LINKER_AVAILABLE), "Linker", Boolean},
             {NAMED(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C version", Text},
             {NAMED(CL_DEVICE_OPENCL_C_ALL_VERSIONS), "All OpenCL C versions", NamedVersions},
             {NAMED(CL_DEVICE_OPENCL_C_FEATURES), "OpenCL C features", NamedVersions},
             {NAMED(CL_DEVICE_IL_VERSION), "Intermediate language", Text},
             {NAMED(CL_DEVICE_ILS_WITH_VERSION), "Intermediate languages with versions", NamedVersions},
             {NAMED(CL_DEVICE_SPIR_VERSIONS), "SPIR versions", Text},
             {NAMED(CL_DEVICE_MAX_PARAMETER_SIZE), "Size of a kernel's arguments", Bytes},
             {NAMED(CL_DEVICE_PRINTF_BUFFER_SIZE), "Buffer for printf", Bytes},
             {NAMED(CL_DEVICE_BUILT_IN_KERNELS), "Built-in kernels", Text},
             {NAMED(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION), "Built-in kernels with versions",
              NamedVersions},
             {NAMED(CL_DEVICE_EXTENSIONS), "Extensions", Text},
             {NAMED(CL_DEVICE_EXTENSIONS_WITH_VERSION), "Extensions with versions", NamedVersions},
         }},
        {"NVIDIA",
         {
             {NAMED(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV), "Compute capability, major"},
             {NAMED(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV), "Compute capability, minor"},
             {NAMED(CL_DEVICE_REGISTERS_PER_BLOCK_NV), "Registers for a work-group"},
             {NAMED(CL_DEVICE_WARP_SIZE_NV), "Warp", Count, "work-items"},
             {NAMED(CL_DEVICE_GPU_OVERLAP_NV), "Copies while it computes", Boolean},
             {NAMED(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV), "Ends long kernels", Boolean},
             {NAMED(CL_DEVICE_INTEGRATED_MEMORY_NV), "Integrated memory", Boolean},
         },
         "cl_nv_device_attribute_query"},
        {"AMD",
         {
             {NAMED(CL_DEVICE_BOARD_NAME_AMD), "Board", Text},
             {NAMED(CL_DEVICE_GFXIP_MAJOR_AMD), "Graphics generation, major"},
             {NAMED(CL_DEVICE_GFXIP_MINOR_AMD), "Graphics generation, minor"},
             {NAMED(CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD), "SIMD units in a compute unit"},
             {NAMED(CL_DEVICE_SIMD_WIDTH_AMD), "SIMD width"},
             {NAMED(CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD), "SIMD instruction width"},
             {NAMED(CL_DEVICE_WAVEFRONT_WIDTH_AMD), "Wavefront", Count, "work-items"},
             {NAMED(CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD), "Memory channels"},
             {NAMED(CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD), "Banks in a channel"},
             {NAMED(CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD), "Bank width", Bytes},
             {NAMED(CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD), "Local memory in a compute unit", Bytes},
             {NAMED(CL_DEVICE_LOCAL_MEM_BANKS_AMD), "Local memory banks"},
         },
         "cl_amd_device_attribute_query"},
        {"Intel",
         {
             {NAMED(CL_DEVICE_IP_VERSION_INTEL), "Architecture version", Hexadecimal},
             {NAMED(CL_DEVICE_ID_INTEL), "Device id", Hexadecimal},
             {NAMED(CL_DEVICE_NUM_SLICES_INTEL), "Slices"},
             {NAMED(CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL), "Sub-slices in a slice"},
             {NAMED(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL), "Execution units in a sub-slice"},
             {NAMED(CL_DEVICE_NUM_THREADS_PER_EU_INTEL), "Threads in an execution unit"},
             {NAMED(CL_DEVICE_SUB_GROUP_SIZES_INTEL), "Sub-group sizes", Extents},
         },
         "cl_intel_device_attribute_query"},
    };
    return table;
}

} // namespace speedlab
