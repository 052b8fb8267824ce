#pragma once

#include "core/parameter.h"

#include <QWidget>

class QFormLayout;

namespace speedlab {

/// Labels on the left, and fields that take the rest.
QFormLayout* makeFormLayout();

/// A field for each parameter. An empty one stands for the default.
class ParameterForm : public QWidget {
public:
    using Texts = std::map<std::string, std::string>;

    ParameterForm();

    /// Of several with one name, the first counts.
    void setParameters(const std::vector<Parameter>& parameters, const Texts& texts);
    /// What the user has changed, as --set takes it.
    Texts texts() const;

private:
    QWidget* addField(const Parameter& parameter, const QString& text);

    QFormLayout* form_;
    std::map<std::string, std::function<QString()>> readers_;
};

} // namespace speedlab
