add_subdirectory(core)
add_subdirectory(algorithms)
add_subdirectory(io)
add_subdirectory(runner)
