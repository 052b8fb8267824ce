# How the build finds the algorithms. A source below algorithms/ belongs to the part that starts its name or
# names its folder: gemm/opencl.cpp, nmf/opencl_fused_gpu.cpp, common/dense/opencl/gemm.cpp.

set(SPEEDLAB_PARTS host openblas eigen highway opencv_plugin opencv opencl clblast split cuda npp openacc pyopencl)
set(SPEEDLAB_ALGORITHM_DIR ${CMAKE_CURRENT_LIST_DIR}/algorithms)
file(GLOB_RECURSE SPEEDLAB_ALGORITHM_SOURCES CONFIGURE_DEPENDS RELATIVE ${SPEEDLAB_ALGORITHM_DIR}
     algorithms/*.cpp algorithms/*.cu)

# speedlab_add_parts(TARGET PART... [CU]) adds those parts' .cpp files, or their .cu files. OTHERS stands for
# what belongs to no backend: problems and their checks.
function(speedlab_add_parts target)
    cmake_parse_arguments(PARSE_ARGV 1 arg CU "" "")
    list(JOIN SPEEDLAB_PARTS | anyPart)
    foreach(source IN LISTS SPEEDLAB_ALGORITHM_SOURCES)
        set(part OTHERS)
        if(source MATCHES "/(${anyPart})[._/]")
            set(part ${CMAKE_MATCH_1})
        endif()
        string(REGEX MATCH "[.]cu$" isCu ${source})
        if(part IN_LIST arg_UNPARSED_ARGUMENTS AND ((arg_CU AND isCu) OR NOT (arg_CU OR isCu)))
            target_sources(${target} PRIVATE ${SPEEDLAB_ALGORITHM_DIR}/${source})
        endif()
    endforeach()
endfunction()

# bright_spots becomes brightSpots.
function(speedlab_camel_case result name)
    while(name MATCHES "_(.)")
        string(TOUPPER ${CMAKE_MATCH_1} capital)
        string(REPLACE _${CMAKE_MATCH_1} ${capital} name ${name})
    endwhile()
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# Writes found/<header> in the build folder. For each algorithms/<name>/<part>.cpp of those PARTS it declares the
# function that the file must define, and LIST() returns what they all give, part by part.
#   problem.cpp   <name>Algorithm()
#   split.cpp     <name>Splitter()
#   any other     <name><Part>Variants()
function(speedlab_list_found header)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDE;TYPE;LIST" PARTS)
    set(ending_problem algorithm)
    set(ending_split splitter)
    foreach(part IN LISTS arg_PARTS)
        if(NOT DEFINED ending_${part})
            set(ending_${part} ${part}_variants)
        endif()
        foreach(source IN LISTS SPEEDLAB_ALGORITHM_SOURCES)
            if(source MATCHES "^([a-z0-9_]+)/${part}[.]cpp$")
                speedlab_camel_case(function ${CMAKE_MATCH_1}_${ending_${part}})
                string(APPEND declarations "${arg_TYPE} ${function}();\n")
                string(APPEND calls "\n        ${function}(),")
            endif()
        endforeach()
    endforeach()
    file(CONFIGURE OUTPUT ${SPEEDLAB_GENERATED_DIR}/found/${header} @ONLY CONTENT [[
#pragma once

#include "@arg_INCLUDE@"

namespace speedlab {

@declarations@
inline std::vector<@arg_TYPE@> @arg_LIST@() {
    return {@calls@
    };
}

} // namespace speedlab
]])
endfunction()
