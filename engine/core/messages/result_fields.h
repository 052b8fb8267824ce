#pragma once

#include "core/result.h"

namespace speedlab {

/// Calls visit(name, member) for each field of a row, in the order of the files. This is the one list from
/// which JSON is written and read, and CSV is written.
template <typename Row, typename Visit>
void forEachField(Row& row, const Visit& visit) {
    // Written for the reader's convenience, and never read back: samples_s holds the samples themselves.
    std::optional<std::size_t> samples;
    if (!row.sampleSeconds.empty()) {
        samples = row.sampleSeconds.size();
    }
    visit("algorithm", row.algorithm);
    visit("device", row.device);
    visit("device_name", row.deviceName);
    visit("variant", row.variant);
    visit("precision", row.precision);
    visit("size", row.size);
    visit("status", row.status);
    visit("message", row.message);
    visit("compute_s", row.computeSeconds);
    visit("compute_q1_s", row.computeQ1Seconds);
    visit("compute_q3_s", row.computeQ3Seconds);
    visit("samples", samples);
    visit("upload_s", row.uploadSeconds);
    visit("download_s", row.downloadSeconds);
    visit("total_s", row.totalSeconds);
    visit("build_s", row.buildSeconds);
    visit("setup_s", row.setupSeconds);
    visit("device_s", row.deviceSeconds);
    visit("predicted_s", row.predictedSeconds);
    visit("gflops", row.gflops);
    visit("gbytes_s", row.gbytesPerSecond);
    visit("peak_gflops", row.peakGflops);
    visit("peak_gbytes_s", row.peakGbytesPerSecond);
    visit("speedup", row.speedup);
    visit("speedup_total", row.speedupTotal);
    visit("speedup_estimated", row.speedupEstimated);
    visit("error", row.error);
    visit("tolerance", row.tolerance);
    visit("fits_cache", row.fitsCache);
    visit("machine", row.machine);
    visit("driver", row.driver);
    visit("baseline", row.baseline);
    visit("input", row.input);
    visit("input_sha256", row.inputSha256);
    visit("values", row.values);
    visit("parameters", row.parameters);
    visit("samples_s", row.sampleSeconds);
    visit("history", row.history);
    visit("warnings", row.warnings);
}

} // namespace speedlab
