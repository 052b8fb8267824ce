#include "algorithms/convolve/opencv_plugin.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace {

using speedlab::FilterRequest;

/// From this many weights on, filter2D's Fourier transform beats its direct sum.
constexpr int fewestTransformedWeights = 17 * 17;

/// filter2D transforms only an image that stands alone, so the band takes its halo along.
void transformBand(const cv::Mat& source, const cv::Range& rows, const cv::Mat& mask, cv::Mat& band) {
    const cv::Range widened(std::max(rows.start - mask.rows / 2, 0),
                            std::min(rows.end + mask.rows / 2, source.rows));
    thread_local cv::Mat withHalo;
    cv::filter2D(source.rowRange(widened), withHalo, -1, mask, {-1, -1}, 0,
                 cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    withHalo.rowRange(rows - widened.start).copyTo(band);
}

/// A band of a cv::Mat reads the rows around it where there are any.
void filterBand(const FilterRequest& request, const cv::Range& rows) {
    const cv::Mat source(request.height, request.width, CV_8UC4, request.source);
    cv::Mat band = cv::Mat(source.size(), CV_8UC4, request.filtered).rowRange(rows);
    const cv::Mat mask(request.maskHeight, request.maskWidth, CV_32F, request.weights);
    const cv::Point centre(-1, -1);
    switch (request.function) {
    case FilterRequest::Function::Filter2D:
        if (mask.size().area() >= fewestTransformedWeights) {
            transformBand(source, rows, mask, band);
        } else {
            cv::filter2D(source.rowRange(rows), band, -1, mask, centre, 0, cv::BORDER_REPLICATE);
        }
        break;
    case FilterRequest::Function::SepFilter2D:
        cv::sepFilter2D(source.rowRange(rows), band, -1, cv::Mat(1, mask.cols, CV_32F, request.across),
                        cv::Mat(mask.rows, 1, CV_32F, request.down), centre, 0, cv::BORDER_REPLICATE);
        break;
    case FilterRequest::Function::Blur:
        cv::blur(source.rowRange(rows), band, mask.size(), centre, cv::BORDER_REPLICATE);
        break;
    }
}

} // namespace

// These filters run on one thread, so each thread gets a band of rows.
void speedlabFilter(const FilterRequest& request) {
    cv::parallel_for_(
        {0, request.height}, [&request](const cv::Range& rows) { filterBand(request, rows); },
        cv::getNumThreads());
}
