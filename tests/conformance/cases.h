#pragma once

#include "algorithms/catalogue.h"
#include "support/running.h"

/// What the conformance tests run, derived from the catalogue, so that a new algorithm or variant is tested
/// at once.
namespace speedlab {

/// 1, primes, a tile less and plus one, and tall and wide shapes. The `small` ones suit a simulator.
inline std::string awkwardSizes(const Algorithm& algorithm, bool small) {
    const auto takes = [&algorithm](std::size_t extents) {
        return std::ranges::any_of(algorithm.sizeForms, [extents](const std::string& form) {
            return std::cmp_equal(std::ranges::count(form, 'x') + 1, extents);
        });
    };
    if (algorithm.sizeForms.front() != "N") {
        return small ? "" : algorithm.sizeForms.front();
    }
    if (takes(3)) {
        return small ? "1,33x35x17,3x5x300"
                     : "1,2,31,33,127,129,257,300x3x17,3x300x17,17x3x1031,1x1x5000,128x256x64";
    }
    // Several launches for each column, and a second run for the check, are slow to simulate.
    if (small && (algorithm.id == "bidiag" || algorithm.id == "svd")) {
        return algorithm.id == "svd" ? "1,3x5" : "1,35x6";
    }
    // Some kinds of generated sparse matrix are always square.
    if (takes(2) && std::ranges::count(algorithm.parameters, "matrix", &Parameter::name) == 0) {
        return small ? "1,19,35x5,5x35" : "1,2,31,33,63,65,131,259x3,3x259,1x67,67x1,97x150";
    }
    if (algorithm.id == "vector-add" || algorithm.id == "dot") {
        return small ? "1,67,1031" : "1,2,31,255,257,1023,1025,65537,1000003";
    }
    return small ? "1,17" : "1,2,31,63,65,257,521";
}

/// The defaults, and then each other choice of each parameter.
inline std::vector<std::map<std::string, std::string>> everyChoice(const Algorithm& algorithm, bool small) {
    std::map<std::string, std::string> base;
    const auto shorten = [&](const char* name, const char* value) {
        if (small && std::ranges::count(algorithm.parameters, name, &Parameter::name) != 0) {
            base[name] = value;
        }
    };
    shorten("iterations", "3");
    shorten("tolerance", "1e-2");
    std::vector all{base};
    for (const Parameter& parameter : algorithm.parameters) {
        for (std::size_t choice = 1; choice < parameter.choices.size(); ++choice) {
            all.emplace_back(base)[parameter.name] = parameter.choices[choice];
        }
    }
    if (algorithm.id == "bright-spots") {
        // The default window does not fit the smallest sizes; windowedCases() has the larger ones.
        all = {{{"k", "1"}}};
    }
    return all;
}

/// bright-spots with windows within a word of bits and across words, and thresholds at which some are found.
inline std::vector<Setup> windowedCases(bool small) {
    std::vector<Setup> setups;
    for (const auto& [k, threshold] :
         {std::pair("2", "0.3"), std::pair("9", "0.3"), std::pair("35", "0.001")}) {
        setups.push_back({.algorithm = "bright-spots",
                          .sizes = small ? "37x41" : "35,63x65,131x259,700x517",
                          .settings = {{"k", k}, {"threshold", threshold}}});
    }
    return setups;
}

/// Large enough for several of the largest tiles, and for several work-groups on each core.
inline std::string severalTiles(const Algorithm& algorithm) {
    static const std::map<std::string, std::string> sizes{{"gemm", "600x700x530"}, {"vector-add", "3000017"},
                                                          {"dot", "3000017"},      {"spmv", "70001"},
                                                          {"cg", "10007"},         {"bidiag", "330x270"},
                                                          {"svd", "330x270"},      {"nmf", "330x270"},
                                                          {"jacobi", "1100"},      {"nas-cg", ""}};
    const auto special = sizes.find(algorithm.id);
    return special == sizes.end() ? "1100x1300" : special->second;
}

/// A row of the column `algorithm` for each.
inline void addEveryAlgorithm() {
    QTest::addColumn<QString>("algorithm");
    for (const Algorithm& algorithm : catalogue()) {
        QTest::newRow(algorithm.id.c_str()) << QString::fromStdString(algorithm.id);
    }
}

inline const Algorithm& fetchedAlgorithm() {
    QFETCH(QString, algorithm);
    return algorithmNamed(algorithm.toStdString());
}

/// Whether the device or the variant truly cannot do it. A library that is installed has no other excuse.
inline bool isRightlySkipped(const Result& result) {
    static const std::vector<std::string> reasons{"no f64", "tensor cores", "no integer", "u32",
                                                  "translucent", "no images", "cannot be split",
                                                  // A library that is absent.
                                                  "cannot open shared object file"};
    const bool always = std::set<std::string>{"serial", "openmp", "naive", "tuned"}.contains(result.variant);
    return result.status == Status::Skipped && std::ranges::any_of(reasons, [&](const std::string& reason) {
               return result.message.find(reason) != std::string::npos && (!always || reason == "no f64");
           });
}

/// The accounts of the points that are neither ok nor rightly skipped.
inline std::string complaintsAbout(const std::vector<Point>& points) {
    std::string complaints = points.empty() ? "nothing was run" : "";
    for (const Point& point : points) {
        const Result& result = point.result;
        if (!result.isOk() && !isRightlySkipped(result)) {
            complaints += "\n" + accountOf(result);
        }
    }
    return complaints;
}

#define VERIFY_CONFORMS(points)                                                                              \
    do {                                                                                                     \
        const std::string complaints = complaintsAbout(points);                                              \
        QVERIFY2(complaints.empty(), complaints.c_str());                                                    \
    } while (false)

} // namespace speedlab
