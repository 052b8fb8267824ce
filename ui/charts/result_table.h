#pragma once

#include "core/result.h"

#include <QAbstractTableModel>

#include <map>

namespace speedlab {

/// A row for each point, in words: for the window's table and the report's.
class ResultTable : public QAbstractTableModel {
public:
    enum Column {
        SeriesColumn,
        CaseColumn,
        TimeColumn,
        RateColumn,
        SpeedupColumn,
        TotalColumn,
        SetupColumn,
        CheckColumn,
        ColumnCount
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// A list that has only grown keeps the view's selection and place.
    void setResults(const std::vector<Result>& results,
                    const std::map<std::string, std::string>& seriesNames = {});
    const Result& resultAt(int row) const { return results_.at(static_cast<std::size_t>(row)); }
    /// False for the set-up, where no row has any.
    bool needsColumn(int column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const Result& row, int column) const;

    std::vector<Result> results_;
    std::map<std::string, QString> labels_;
    bool manyAlgorithms_ = false;
    bool manyPrecisions_ = false;
};

} // namespace speedlab
