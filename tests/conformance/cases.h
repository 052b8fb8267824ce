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
        // The default window does not fit the smallest sizes.
        all = {{{"k", "1"}}};
    }
    return all;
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

/// The accounts of the points that are neither ok nor rightly skipped. The variants that every device must be
/// able to run may not be skipped at all.
inline std::string complaintsAbout(const std::vector<Point>& points) {
    std::string complaints = points.empty() ? "nothing was run" : "";
    for (const Point& point : points) {
        const Result& result = point.result;
        const bool always =
            std::set<std::string>{"serial", "openmp", "naive", "tuned"}.contains(result.variant);
        const bool excused = result.status == Status::Skipped && !result.message.empty() &&
                             (!always || result.message.find("no f64") != std::string::npos);
        if (!result.isOk() && !excused) {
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
