speedlab_library(speedlab_core)
target_include_directories(speedlab_core PUBLIC ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(speedlab_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
target_precompile_headers(speedlab_core PRIVATE ${SPEEDLAB_COMMON_HEADERS})
