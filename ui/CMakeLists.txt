find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
# Debian has a CMake package for QCustomPlot, and Fedora only a pkg-config file.
find_package(QCustomPlotQt6 QUIET)
if(NOT QCustomPlotQt6_FOUND)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(QCustomPlot REQUIRED IMPORTED_TARGET GLOBAL qcustomplot-qt6)
    add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS PkgConfig::QCustomPlot)
endif()

speedlab_library(speedlab_ui)
speedlab_run_moc(speedlab_ui)
target_include_directories(speedlab_ui PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(speedlab_ui PUBLIC speedlab_runner Qt6::Widgets PRIVATE Qt6::Svg Qt6::PrintSupport
    QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(speedlab_ui PRIVATE QCUSTOMPLOT_USE_LIBRARY SPEEDLAB_VERSION="${PROJECT_VERSION}")
# QCustomPlot includes this module's header, and so all of Qt, but needs nothing of it.
target_compile_definitions(speedlab_ui PRIVATE QT_QTPRINTSUPPORT_MODULE_H)
speedlab_compile_quickest(speedlab_ui)
speedlab_precompile_alone(speedlab_ui <QtWidgets>)

# These loop over a picture's pixels for every frame, and so are fully optimised.
speedlab_compile_apart(speedlab_ui speedlab_pixel_loops
    answers/answer_pictures.cpp pages/image/operations/forward_map.cpp widgets/resample.cpp)
target_include_directories(speedlab_pixel_loops PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(speedlab_pixel_loops PRIVATE Qt6::Gui)

# Each answers/views/<algorithm>/view.cpp defines <algorithm>View().
file(GLOB views CONFIGURE_DEPENDS answers/views/*/view.cpp)
foreach(view IN LISTS views)
    cmake_path(GET view PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    speedlab_camel_case(function ${name}_view)
    string(REPLACE _ - id ${name})
    string(APPEND declarations "AnswerView ${function};\n")
    string(APPEND entries "\n        {\"${id}\", ${function}},")
endforeach()
file(CONFIGURE OUTPUT ${SPEEDLAB_GENERATED_DIR}/found/answer_views.h @ONLY CONTENT [[
#pragma once

#include "ui/answers/answer_view.h"

namespace speedlab {

@declarations@
inline std::map<std::string, AnswerView*> foundAnswerViews() {
    return {@entries@
    };
}

} // namespace speedlab
]])

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(speedlab_ui icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons FILES ${icons})
qt_add_resources(speedlab_ui look PREFIX / BASE widgets FILES widgets/theme.qss)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(speedlab_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/README.md ${manual})
