#include "backends/host/opencv/plugin.h"

#include <opencv2/core.hpp>

const char* speedlabStartOpenCv(int threads) {
    if (cv::getNumThreads() != threads) {
        cv::setNumThreads(threads);
    }
    return "OpenCV " CV_VERSION;
}
