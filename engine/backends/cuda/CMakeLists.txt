# Machine code for each generation, since a driver that is older than the toolkit cannot compile its PTX.
if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES all-major)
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
add_library(speedlab_cuda_kernels OBJECT)
speedlab_add_parts(speedlab_cuda_kernels cuda npp CU)
set_target_properties(speedlab_cuda_kernels PROPERTIES
    COMPILE_OPTIONS "" UNITY_BUILD OFF CUDA_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
target_include_directories(speedlab_cuda_kernels PRIVATE ${PROJECT_SOURCE_DIR}/engine)

# NVIDIA's libraries are loaded when first used, so the helper starts quickly and needs only the driver.
speedlab_backend(cuda *.cpp runtime/*.cpp)
target_link_libraries(speedlab-cuda PRIVATE speedlab_cuda_kernels CUDA::cudart_static)
target_precompile_headers(speedlab-cuda PRIVATE ${SPEEDLAB_COMMON_HEADERS} [["backends/cuda/runtime/api.h"]])
set_source_files_properties(runtime/libraries.cpp PROPERTIES
    COMPILE_DEFINITIONS SPEEDLAB_CUDA_LIBRARY_DIR="${CUDAToolkit_LIBRARY_DIR}")

# Some toolkits come without NPP.
find_path(NPP_INCLUDE_DIR npp.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
if(NPP_INCLUDE_DIR)
    speedlab_add_parts(speedlab-cuda npp)
    target_include_directories(speedlab-cuda SYSTEM PRIVATE ${NPP_INCLUDE_DIR})
    set(libraries npp)
endif()
speedlab_list_found(cuda_variants.h INCLUDE backends/cuda/runtime/cuda_run.h TYPE CudaVariants LIST foundVariants
    PARTS cuda ${libraries})
