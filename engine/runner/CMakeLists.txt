speedlab_library(speedlab_runner)
set_target_properties(speedlab_runner PROPERTIES AUTOMOC ON)
target_link_libraries(speedlab_runner PUBLIC speedlab_algorithms speedlab_io Qt6::Core)
target_precompile_headers(speedlab_runner REUSE_FROM speedlab_core)
set_source_files_properties(helper.cpp PROPERTIES COMPILE_DEFINITIONS SPEEDLAB_HELPER_DIR="${SPEEDLAB_HELPER_DIR}")

file(GLOB suites CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/suites/*.json)
qt_add_resources(speedlab_runner suites PREFIX /suites BASE ${PROJECT_SOURCE_DIR}/resources/suites FILES ${suites})
qt_add_resources(speedlab_runner tuning BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/tuning.json PREFIX /)
