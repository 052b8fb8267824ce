if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(choosesArchitectures ON)
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual)
endif()
if(NOT DEFINED ENV{CUDACXX} AND NOT CMAKE_CUDA_COMPILER)
    find_program(SPEEDLAB_NVCC nvcc PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
    if(NOT SPEEDLAB_NVCC)
        return()
    endif()
    set(ENV{CUDACXX} ${SPEEDLAB_NVCC})
endif()
# An nvcc that refuses the host's compiler counts as absent.
include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
    return()
endif()
enable_language(CUDA)
find_package(CUDAToolkit 12 QUIET)
find_path(CUSOLVER_INCLUDE_DIR cusolverDn.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
if(NOT CUDAToolkit_FOUND OR NOT CUSOLVER_INCLUDE_DIR)
    message(STATUS "No cuda backend: it needs CUDA 12 or later, with cuBLAS, cuSPARSE and cuSOLVER")
    return()
endif()

# The .cu files hold only kernels and their launchers. The host compiler's options are not for nvcc.
function(speedlab_cuda_kernels target architectures)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL)
    speedlab_add_parts(${target} cuda npp CU)
    if(CMAKE_UNITY_BUILD)
        # CMake batches CUDA only from 3.31 on, and each source would read CUB again.
        get_target_property(sources ${target} SOURCES)
        list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
        list(JOIN sources "" lines)
        file(CONFIGURE OUTPUT kernels.cu CONTENT "@lines@" @ONLY)
        set_target_properties(${target} PROPERTIES SOURCES ${CMAKE_CURRENT_BINARY_DIR}/kernels.cu)
    endif()
    set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES "${architectures}"
        COMPILE_OPTIONS "" UNITY_BUILD OFF CUDA_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
endfunction()

# A driver that is older than the toolkit cannot compile its PTX, so this machine's GPUs get machine code.
# Each further generation would take as long again.
if(choosesArchitectures AND CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
    set(CMAKE_CUDA_ARCHITECTURES native)
endif()
speedlab_cuda_kernels(speedlab_cuda_kernels "${CMAKE_CUDA_ARCHITECTURES}")

# NVIDIA's libraries are loaded when first used, so the helper starts quickly and needs only the driver.
speedlab_backend(cuda *.cpp runtime/*.cpp)
target_link_libraries(speedlab-cuda PRIVATE speedlab_cuda_kernels CUDA::cudart_static)
target_precompile_headers(speedlab-cuda REUSE_FROM speedlab_core)
target_compile_definitions(speedlab-cuda PRIVATE SPEEDLAB_CUDA_LIBRARY_DIR="${CUDAToolkit_LIBRARY_DIR}")

# Some toolkits come without NPP.
find_path(NPP_INCLUDE_DIR npp.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
if(NPP_INCLUDE_DIR)
    speedlab_add_parts(speedlab-cuda npp)
    target_include_directories(speedlab-cuda SYSTEM PRIVATE ${NPP_INCLUDE_DIR})
    set(libraries npp)
endif()
speedlab_list_found(cuda_variants.h INCLUDE backends/cuda/runtime/cuda_run.h TYPE CudaVariants LIST foundVariants
    PARTS cuda ${libraries})

# The portable archive's copy is for GPUs that are not known yet, and has machine code for every generation.
if(choosesArchitectures)
    speedlab_cuda_kernels(speedlab_cuda_portable_kernels all-major)
    add_executable(speedlab-cuda-portable EXCLUDE_FROM_ALL $<TARGET_OBJECTS:speedlab-cuda>)
    set_target_properties(speedlab-cuda-portable PROPERTIES OUTPUT_NAME speedlab-cuda LINKER_LANGUAGE CXX)
    target_link_libraries(speedlab-cuda-portable PRIVATE speedlab_worker speedlab_cuda_portable_kernels
        CUDA::cudart_static)
    add_dependencies(speedlab-cuda-portable speedlab-cuda)
    install(TARGETS speedlab-cuda-portable DESTINATION ${SPEEDLAB_HELPER_DIR} COMPONENT portable EXCLUDE_FROM_ALL)
endif()
