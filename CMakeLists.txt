cmake_minimum_required(VERSION 3.25)
project(Speedlab VERSION 0.1.0 LANGUAGES C CXX)

option(SPEEDLAB_WERROR "Treat compiler warnings as errors" OFF)
# Most of a source's time goes into the same few templates, so a target's sources are compiled as one.
option(CMAKE_UNITY_BUILD "Compile each target's sources as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
option(BUILD_TESTING "Build the tests" ON)
set(SPEEDLAB_SANITIZE "" CACHE STRING "The sanitizers to build with, as -fsanitize takes them")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Qt asks for -fPIC, and a precompiled header serves only targets that agree on it.
add_compile_options(-fPIC)
add_compile_options(-Wall -Wextra $<$<BOOL:${SPEEDLAB_WERROR}>:-Werror>)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Otherwise GCC spends a tenth of its time on such a large unit in collecting garbage.
    add_compile_options(--param=ggc-min-heapsize=600000)
endif()
if(SPEEDLAB_SANITIZE)
    add_compile_options(-fsanitize=${SPEEDLAB_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=${SPEEDLAB_SANITIZE})
endif()

# The build tree has the layout of an installation, so the program finds its helpers the same way in both.
if(WIN32)
    # One folder, since a program finds its DLLs beside itself.
    set(SPEEDLAB_PROGRAM_DIR speedlab-windows)
    set(SPEEDLAB_HELPER_DIR ${SPEEDLAB_PROGRAM_DIR})
    include(app/packaging/windows/tools.cmake)
else()
    set(SPEEDLAB_PROGRAM_DIR bin)
    set(SPEEDLAB_HELPER_DIR libexec/speedlab)
endif()
set(SPEEDLAB_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

# Parsing these takes longer than compiling most of our files, so they are precompiled.
set(SPEEDLAB_COMMON_HEADERS
    <fmt/format.h> <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory>
    <mutex> <numeric> <optional> <set> <span> <string> <variant> <vector>)

# For a target whose options differ from the others'. A precompiled header does not pay for one unity source.
function(speedlab_precompile_alone target)
    if(NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE ${SPEEDLAB_COMMON_HEADERS} ${ARGN})
    endif()
endfunction()

# Clang refuses a precompiled header of another optimisation level, so only GCC gets the next two.
set(SPEEDLAB_GCC_RELEASE $<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>)

# For code that calls a driver or a parser, and has no loop to vectorise. It compiles a quarter sooner.
function(speedlab_optimise_moderately target)
    target_compile_options(${target} PRIVATE $<${SPEEDLAB_GCC_RELEASE}:-O1>)
endfunction()

# For code that only directs the work, which then compiles in half the time.
function(speedlab_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<${SPEEDLAB_GCC_RELEASE}:-Og>)
endfunction()

# For code whose time is spent in Qt or in other programs. GCC is quickest with -Og, since it emits fewer functions.
function(speedlab_compile_quickest target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>>)
endfunction()

# For a target with Q_OBJECT in its headers.
function(speedlab_run_moc target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOMOC_COMPILER_PREDEFINES OFF
        AUTOMOC_EXECUTABLE ${SPEEDLAB_GENERATED_DIR}/moc)
endfunction()
file(GENERATE OUTPUT ${SPEEDLAB_GENERATED_DIR}/moc INPUT app/packaging/moc.sh USE_SOURCE_PERMISSIONS)

# A static library of every source in and below these folders, or else the calling one.
function(speedlab_library name)
    add_library(${name} STATIC)
    if(NOT ARGN)
        set(ARGN ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${name} PRIVATE ${sources})
    endforeach()
endfunction()

# Gives the sources that match the patterns to `part`, which has options of its own. Their objects stay in `library`.
function(speedlab_compile_apart library part)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_library(${part} OBJECT ${sources})
    target_link_libraries(${part} PRIVATE speedlab_core)
    target_precompile_headers(${part} REUSE_FROM speedlab_core)
    get_target_property(others ${library} SOURCES)
    list(REMOVE_ITEM others ${sources})
    set_property(TARGET ${library} PROPERTY SOURCES ${others} $<TARGET_OBJECTS:${part}>)
endfunction()

add_subdirectory(engine)
if(SPEEDLAB_SANITIZE MATCHES fuzzer)
    # Only the parsers, so that Clang needs no OpenMP runtime.
    add_subdirectory(tests/fuzz)
    return()
endif()
add_subdirectory(ui)
add_subdirectory(app)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
