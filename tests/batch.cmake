# Most of the time that a small program takes to build goes into the same templates and the same link. So
# speedlab_batch_programs(TARGET SOURCE...) compiles programs of one source each as a single one, each in a namespace
# of its own. A link in tests/, and a target, have each source's name, and the name that is started chooses the main().
function(speedlab_batch_programs target)
    set(batch ${CMAKE_CURRENT_BINARY_DIR}/Unity/${target}.cpp)
    set(folder ${PROJECT_BINARY_DIR}/tests)
    add_executable(${target} ${batch})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} UNITY_BUILD OFF)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    # GCC takes an included source for a header, where an unnamed namespace would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM name)
        # The headers come first, since they must stay outside the namespaces.
        file(STRINGS ${source} includes REGEX "^#include (<.*>|\".*[.]h\")$")
        list(APPEND headers ${includes})
        string(APPEND programs
            "namespace ${name} {\n#include \"${source}\"\n}\n")
        string(APPEND choices "    if (name == \"${name}\") {\n        return ${name}::main(argc, argv);\n    }\n")
        file(STRINGS ${source} needsMoc REGEX "Q_OBJECT")
        if(needsMoc)
            # Without include folders, moc does not read through Qt's headers.
            add_custom_command(OUTPUT ${name}.moc COMMAND Qt6::moc -i ${source} -o ${name}.moc DEPENDS ${source})
            target_sources(${target} PRIVATE ${name}.moc)
        endif()
        add_custom_target(${name} ALL ${CMAKE_COMMAND} -E create_symlink ${target} ${folder}/${name} COMMENT "")
        add_dependencies(${name} ${target})
    endforeach()
    list(REMOVE_DUPLICATES headers)
    list(JOIN headers "\n" headers)

    file(CONFIGURE OUTPUT ${batch} @ONLY CONTENT [[
@headers@

@programs@
int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    const std::string name = std::filesystem::path(argv[0]).filename().string();
@choices@    fmt::print(stderr, "{} holds several programs: start one by its link in the same folder\n", name);
    return 2;
}
]])
endfunction()
