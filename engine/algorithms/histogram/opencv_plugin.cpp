#include "algorithms/histogram/opencv_plugin.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <mutex>

// calcHist takes one channel on one thread, and its counts are floats. So the threads share pieces that stay
// in the cache for all three channels, and whose counts a float holds exactly.
void speedlabCalcHist(void* pixels, std::size_t count, std::uint32_t* counts) {
    constexpr int levels = 256;
    constexpr int channels = 3;
    constexpr int pieceLength = 1 << 16;
    const cv::Mat image(1, static_cast<int>(count), CV_8UC4, pixels);
    std::fill_n(counts, levels * channels, 0);
    std::mutex guard;
    cv::parallel_for_({0, (image.cols + pieceLength - 1) / pieceLength}, [&](const cv::Range& pieces) {
        const std::array<float, 2> range{0, levels};
        const float* ranges = range.data();
        std::array<std::uint32_t, std::size_t{levels} * channels> sums{};
        cv::Mat pieceCounts;
        for (int index = pieces.start; index < pieces.end; ++index) {
            const cv::Mat piece =
                image.colRange(index * pieceLength, std::min((index + 1) * pieceLength, image.cols));
            for (int channel = 0; channel < channels; ++channel) {
                cv::calcHist(&piece, 1, &channel, cv::noArray(), pieceCounts, 1, &levels, &ranges);
                for (int level = 0; level < levels; ++level) {
                    sums[level * channels + channel] +=
                        static_cast<std::uint32_t>(pieceCounts.at<float>(level));
                }
            }
        }
        const std::scoped_lock lock(guard);
        std::transform(sums.begin(), sums.end(), counts, counts, std::plus());
    });
}
