include(found.cmake)

add_subdirectory(${PROJECT_SOURCE_DIR}/kernels ${PROJECT_BINARY_DIR}/kernels)
add_subdirectory(core)
add_subdirectory(io)

speedlab_library(speedlab_algorithms problem)
speedlab_add_parts(speedlab_algorithms OTHERS)
speedlab_list_found(algorithms.h INCLUDE problem/algorithm.h TYPE Algorithm LIST foundAlgorithms PARTS problem)
target_link_libraries(speedlab_algorithms PUBLIC speedlab_core)
target_precompile_headers(speedlab_algorithms REUSE_FROM speedlab_core)
set_source_files_properties(algorithms/nmf/reference.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)

# All that a helper does with JSON, so that the library's templates are compiled once.
speedlab_compile_apart(speedlab_algorithms speedlab_json core/messages/*.cpp problem/file/*.cpp)
speedlab_optimise_moderately(speedlab_json)
# Only its header is needed: it is loaded when a problem file is first opened.
find_path(MUPARSER_INCLUDE_DIR muParserDLL.h REQUIRED)
target_include_directories(speedlab_json SYSTEM PRIVATE ${MUPARSER_INCLUDE_DIR})

# The application's side: all that turns a request into jobs, and points into reports.
speedlab_library(speedlab_runner results helper discovery planning tuning explanation execution grading report comparing)
speedlab_run_moc(speedlab_runner)
target_link_libraries(speedlab_runner PUBLIC speedlab_algorithms speedlab_io Qt6::Core)
speedlab_optimise_lightly(speedlab_runner)
speedlab_precompile_alone(speedlab_runner <QObject>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB suites CONFIGURE_DEPENDS ${resources}/suites/*.json)
qt_add_resources(speedlab_runner suites PREFIX /suites BASE ${resources}/suites FILES ${suites})
file(GLOB problems CONFIGURE_DEPENDS ${resources}/problems/*/*)
qt_add_resources(speedlab_runner problems PREFIX / BASE ${resources} FILES ${problems})
file(GLOB references CONFIGURE_DEPENDS ${resources}/references/*.json)
qt_add_resources(speedlab_runner references PREFIX / BASE ${resources} FILES ${references})
qt_add_resources(speedlab_runner tuning PREFIX / BASE ${resources} FILES ${resources}/tuning.json)

if(NOT SPEEDLAB_SANITIZE MATCHES fuzzer)
    add_subdirectory(worker)
    add_subdirectory(backends)
endif()
