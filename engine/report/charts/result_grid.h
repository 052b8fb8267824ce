#pragma once

#include "core/result.h"
#include "report/charts/chart_model.h"

namespace speedlab {

/// Rows sorted into series and cases, at most one to a cell. It points into the results.
struct ResultGrid {
    struct Column {
        std::string key;
        QString label;
        /// On an axis of sizes; 0 for a file, a class or an oblong.
        double side = 0;
        /// Empty for a file, or among several algorithms.
        std::string size;
        /// The value of a swept parameter, if that is a number.
        Figure sweptNumber{};

        bool hasSize(const std::string& other) const;
    };
    struct Line {
        /// Without points.
        ChartSeries series;
        /// By column; null where it has not run.
        std::vector<const Result*> cells;
    };

    std::vector<Column> columns;
    std::vector<Line> lines;
    /// What the one case is called, once partitions are folded; else empty.
    QString foldedCase;
    /// The parameter whose values are the columns; else empty.
    QString sweptName;

    ResultGrid(const std::vector<Result>& results, const ChartOptions& options);

    /// If one case ran on several partitions of a device, their compute units become the columns, and the
    /// other series are repeated in each.
    void foldPartitions();
    /// Whether the cases lie on one axis of sizes. They are then in ascending order.
    bool isSweep() const;
    /// "at size 64", "on web.mtx", "with tile=8"
    QString whereOf(std::size_t column) const;
    /// The column of the case in focus; or else the last of those that most series finished.
    std::size_t focusColumn(const ChartOptions& options) const;
};

} // namespace speedlab
