find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)

speedlab_library(speedlab_io)
target_link_libraries(speedlab_io PUBLIC speedlab_core Qt6::Gui PRIVATE LibArchive::LibArchive ZLIB::ZLIB)
target_precompile_headers(speedlab_io REUSE_FROM speedlab_core)
