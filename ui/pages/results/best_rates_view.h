#pragma once

#include "comparing/best_rates.h"

#include <QWidget>

class QLabel;

namespace speedlab {

class BarTable;

/// Each device's highest rate for each algorithm, with a bar for its share of the best.
class BestRatesView : public QWidget {
public:
    BestRatesView();

    void setResults(const std::vector<Result>& results);
    bool isEmpty() const { return best_.cells.empty(); }

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();

    BestRates best_;
    QLabel* caption_;
    BarTable* table_;
};

} // namespace speedlab
