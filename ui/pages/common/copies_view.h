#pragma once

#include "core/result.h"

#include <QWidget>

namespace speedlab {

/// For one case of a solver: how often each series copies between host and device, and what a step costs.
class CopiesView : public QWidget {
public:
    struct Lane {
        QString series;
        QString words;
        /// Empty where nothing was counted.
        Figure copiesPerStep;
    };

    CopiesView();

    static bool hasCopies(const Result& row);
    /// Shows the rows of `chosen`'s case. It may be null.
    void setResults(const std::vector<Result>& results, const Result* chosen,
                    const std::map<std::string, std::string>& seriesNames);
    const std::vector<Lane>& lanes() const { return lanes_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintTraffic(QPainter& painter, const QRectF& box, double copiesPerStep) const;

    QString heading_;
    std::vector<Lane> lanes_;
};

} // namespace speedlab
