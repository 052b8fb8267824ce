# Runs moc without include folders, so that it does not read through Qt's headers.
function(speedlab_moc target source)
    cmake_path(GET source STEM name)
    file(STRINGS ${source} needsMoc REGEX "Q_OBJECT")
    if(needsMoc)
        add_custom_command(OUTPUT ${name}.moc COMMAND Qt6::moc -i ${source} -o ${name}.moc DEPENDS ${source})
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
    endif()
endfunction()

# Most of the time that a small program takes to build goes into the same templates and the same link. So a unity
# build compiles them as one, each in a namespace of its own. Each has a link to it, whose name chooses the main().
function(speedlab_unity_test_programs)
    set(unity ${CMAKE_CURRENT_BINARY_DIR}/Unity/all_tests.cpp)
    add_executable(all_tests ${unity})
    set_target_properties(all_tests PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(all_tests PRIVATE speedlab_test_support)
    speedlab_compile_quickest(all_tests)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM name)
        cmake_path(GET source PARENT_PATH folder)
        target_include_directories(all_tests PRIVATE ${folder})
        # The headers come first, since they must stay outside the namespaces.
        file(STRINGS ${source} includes REGEX "^#include (<.*>|\".*[.]h\")$")
        list(APPEND headers ${includes})
        string(APPEND programs "namespace ${name} {\n#include \"${source}\"\n}\n")
        string(APPEND entries "\n        {\"${name}\", ${name}::main},")
        speedlab_moc(all_tests ${source})
        add_custom_target(${name} ALL ${CMAKE_COMMAND} -E create_symlink all_tests ${name})
        add_dependencies(${name} all_tests)
    endforeach()
    list(REMOVE_DUPLICATES headers)
    list(JOIN headers "\n" headers)

    file(CONFIGURE OUTPUT ${unity} @ONLY CONTENT [[
@headers@
// What the moc of a newer Qt includes.
#if __has_include(<QtCore/qtmochelpers.h>)
#include <QtCore/qtmochelpers.h>
#endif
#if __has_include(<QtCore/qxptype_traits.h>)
#include <QtCore/qxptype_traits.h>
#endif

@programs@
int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    const std::map<std::string, int (*)(int, char**)> programs{@entries@
    };
    if (const auto found = programs.find(std::filesystem::path(argv[0]).stem().string()); found != programs.end()) {
        return found->second(argc, argv);
    }
    fmt::print(stderr, "this holds all the tests: start one by its link in the same folder\n");
    return 2;
}
]])
endfunction()

# For each source, a target and a program of its name.
function(speedlab_test_programs)
    if(CMAKE_UNITY_BUILD)
        speedlab_unity_test_programs(${ARGN})
        # GCC takes an included source for a header, where an unnamed namespace would be a mistake.
        target_compile_options(all_tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
        return()
    endif()
    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        speedlab_moc(${name} ${source})
        target_link_libraries(${name} PRIVATE speedlab_test_support)
        speedlab_compile_quickest(${name})
        target_precompile_headers(${name} REUSE_FROM speedlab_test_support)
    endforeach()
endfunction()
