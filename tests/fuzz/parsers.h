#pragma once

#include "core/base/errors.h"
#include "grading/submissions.h"
#include "io/formats.h"
#include "io/image/bmp/bmp.h"
#include "io/image/jpeg.h"
#include "io/image/netpbm.h"
#include "io/image/png.h"
#include "io/image/tiff.h"
#include "io/image/webp.h"
#include "io/matrix/harwell_boeing.h"
#include "io/matrix/matrix_market.h"
#include "io/matrix/npy.h"
#include "io/matrix/octave.h"
#include "io/packed/archive.h"
#include "io/text/text_file.h"
#include "planning/suites/suite.h"
#include "problem/file/file_algorithm.h"
#include "problem/file/own_launch.h"
#include "report/comparison.h"
#include "results/results_file.h"

#include <map>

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

/// Plans its first size, which evaluates every expression and unrolls every loop.
inline void useProblem(std::string_view json) {
    const Algorithm problem =
        fileAlgorithm(std::make_shared<const ProblemText>(ProblemText{"problem.json", std::string(json)}));
    Task task{problem.id, parseSizeList(problem.defaultSizes).front().size};
    for (const Parameter& parameter : problem.parameters) {
        task.settings[parameter.name] = parameter.parse(parameter.defaultText);
    }
    problem.complete(task);
}

/// Keeps each fuzzer to its own readers. That of CSV takes anything, as the last resort that it is.
inline bool isMeantFor(std::string_view parser, std::string_view bytes) {
    const DecodedText text(bytes);
    const std::map<std::string_view, bool> matches{
        {"archive", isArchive(bytes) || isCompressed(bytes)},
        {"bmp", isBmp(bytes)},
        {"csv", true},
        {"harwell-boeing", isHarwellBoeing(text.view())},
        {"image", isPng(bytes) || isJpeg(bytes) || isTiff(bytes) || isWebp(bytes) || isNetpbm(bytes)},
        {"matrix-market", isMatrixMarket(text.view())},
        {"npy", isNpy(bytes)},
        {"octave", isOctaveText(text.view())}};
    return matches.at(parser);
}

/// Whether the parser accepts the bytes. Any exception but an InputError is a finding, and passes through.
inline bool accepts(std::string_view parser, std::string_view bytes) {
    Reading reading;
    try {
        if (parser == "results") {
            useResults(resultsFromJson(bytes));
        } else if (parser == "suite") {
            suiteToJson(shortFormOf(suiteFromJson(bytes, "folder")), "folder");
        } else if (parser == "problem") {
            useProblem(bytes);
        } else if (parser == "submission") {
            ownLaunchIn({"mine.cl", std::string(bytes)});
            requireOnlyKnownIncludes({"mine.cl", std::string(bytes)}, {});
        } else if (isMeantFor(parser, bytes)) {
            // Through the front door, so that the telling of formats, encodings and packing is covered too.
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
