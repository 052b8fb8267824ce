#include "algorithms/rotate/opencv_plugin.h"

#include <opencv2/imgproc.hpp>

void speedlabWarpAffine(const speedlab::WarpRequest& request) {
    const cv::Mat source(request.source.height, request.source.width, CV_8UC4, request.source.pixels);
    cv::Mat rotated(request.rotated.height, request.rotated.width, CV_8UC4, request.rotated.pixels);
    const int filter = request.taps == 1   ? cv::INTER_NEAREST
                       : request.taps == 2 ? cv::INTER_LINEAR
                                           : cv::INTER_CUBIC;
    const auto [red, green, blue, alpha] = request.fill;
    cv::warpAffine(source, rotated, cv::Matx23d(request.map.data()), rotated.size(),
                   filter | cv::WARP_INVERSE_MAP, cv::BORDER_CONSTANT, cv::Scalar(red, green, blue, alpha));
}
