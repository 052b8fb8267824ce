#pragma once

/// OpenCV has no C interface to load by name, so a small plug-in links it and offers one. An algorithm adds
/// its functions in an opencv_plugin.cpp.
extern "C" {

/// Sets the number of threads, and returns OpenCV's version.
const char* speedlabStartOpenCv(int threads);
}
