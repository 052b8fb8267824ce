#pragma once

#include "core/parameter.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace speedlab {

/// --sweep as a field: the parameter to put along the axis, and its values.
class SweepField : public QWidget {
    Q_OBJECT

public:
    SweepField();

    /// The choice stays if it is among them.
    void offer(const std::vector<Parameter>& parameters);
    bool hasOffers() const { return !offered_.empty(); }
    /// Empty for no sweep.
    std::string name() const;
    /// KEY=LIST, or empty. Throws an InputError if the values are missing.
    std::string text() const;
    void setText(const std::string& text);

signals:
    void changed();

private:
    void showChoice();

    std::vector<Parameter> offered_;
    /// The user's choice, which outlasts a time in which it is not offered.
    QString wanted_;
    QComboBox* names_;
    QLineEdit* values_;
};

} // namespace speedlab
