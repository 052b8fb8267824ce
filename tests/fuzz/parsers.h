#pragma once

#include "core/errors.h"
#include "io/formats.h"
#include "io/image/bmp.h"
#include "io/matrix/matrix_market.h"
#include "io/matrix/npy.h"
#include "io/matrix/text_file.h"
#include "io/results_file.h"
#include "runner/comparison.h"
#include "runner/suite.h"

namespace speedlab::testing {

/// What is done with results that have been opened.
inline void useResults(const ResultSet& set) {
    std::vector<std::string> warnings;
    ResultSet merged = mergeResults({set, set}, warnings);
    applyBaseline(merged.results, "host/serial");
    winnerSentence(merged.results);
    resultsToCsv(merged.results);
    resultsToJson(merged);
}

/// Whether the parser accepts the bytes. Any exception but an InputError is a finding, and passes through.
inline bool accepts(std::string_view parser, std::string_view bytes) {
    Reading reading;
    try {
        if (parser == "results") {
            useResults(resultsFromJson(bytes));
        } else if (parser == "suite") {
            suiteToJson(shortFormOf(suiteFromJson(bytes, "folder")), "folder");
        } else if (parser == "csv" || (parser == "bmp" && isBmp(bytes)) ||
                   (parser == "npy" && isNpy(bytes)) ||
                   (parser == "matrix-market" && isMatrixMarket(DecodedText(bytes).view()))) {
            // Through the front door, so that the telling of formats, encodings and gzip is covered too.
            readAnyFormat(bytes, "input", reading);
        } else {
            return false;
        }
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace speedlab::testing
