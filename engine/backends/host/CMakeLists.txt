find_package(OpenMP REQUIRED COMPONENTS CXX)

speedlab_backend(host *.cpp loops/*.cpp)
target_link_libraries(speedlab-host PRIVATE OpenMP::OpenMP_CXX)
target_compile_options(speedlab-host PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-math-errno -ffp-contract=fast)
target_precompile_headers(speedlab-host PRIVATE ${SPEEDLAB_COMMON_HEADERS})

# Each library is optional. OpenBLAS and OpenCV are loaded when first used, so they are optional at run time too.
find_path(OPENBLAS_INCLUDE_DIR openblas_config.h PATH_SUFFIXES openblas-pthread openblas)
find_path(LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES lapacke openblas)
if(OPENBLAS_INCLUDE_DIR AND LAPACKE_INCLUDE_DIR)
    speedlab_add_sources(speedlab-host openblas/*.cpp)
    target_include_directories(speedlab-host SYSTEM PRIVATE ${OPENBLAS_INCLUDE_DIR} ${LAPACKE_INCLUDE_DIR})
    target_compile_definitions(speedlab-host PRIVATE SPEEDLAB_HAS_OPENBLAS)
endif()

find_package(Eigen3 QUIET NO_MODULE)
if(Eigen3_FOUND)
    speedlab_add_sources(speedlab-host eigen/*.cpp)
    target_link_libraries(speedlab-host PRIVATE Eigen3::Eigen)
    target_compile_definitions(speedlab-host PRIVATE SPEEDLAB_HAS_EIGEN)
endif()

# Debian ships OpenCV's CMake package only with all of its modules.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_IMGPROC opencv_imgproc)
if(OPENCV_INCLUDE_DIR AND OPENCV_CORE AND OPENCV_IMGPROC)
    add_library(speedlab-opencv MODULE opencv/plugin.cpp)
    target_include_directories(speedlab-opencv PRIVATE ${PROJECT_SOURCE_DIR}/engine)
    target_include_directories(speedlab-opencv SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
    target_link_libraries(speedlab-opencv PRIVATE ${OPENCV_IMGPROC} ${OPENCV_CORE})
    speedlab_place_helper(speedlab-opencv)
    speedlab_add_sources(speedlab-host opencv/rotate.cpp)
    target_compile_definitions(speedlab-host PRIVATE SPEEDLAB_HAS_OPENCV)
endif()

set_source_files_properties(main.cpp PROPERTIES
    COMPILE_DEFINITIONS SPEEDLAB_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
