#pragma once

#include "core/parameter.h"

#include <QWidget>

class QFormLayout;

namespace speedlab {

/// Labels on the left, and fields that take the rest.
QFormLayout* makeFormLayout();

/// A field for each parameter. An empty one stands for the default.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    using Texts = std::map<std::string, std::string>;

    ParameterForm();

    /// Of several with one name, the first counts.
    void setParameters(const std::vector<Parameter>& parameters, const Texts& texts);
    /// Hides the swept parameter's field, and those that have no effect with this many files.
    void setContext(std::size_t fileCount, const std::string& swept);
    /// What the user has typed, in hidden fields too.
    Texts typed() const;
    /// The part of it that applies, as --set takes it.
    Texts texts() const;
    /// Those that have an effect.
    std::vector<Parameter> effective() const;

signals:
    /// Other parameters may have an effect now.
    void choiceChanged();

private:
    QWidget* addField(const Parameter& parameter, const QString& text);
    bool hasEffect(const Parameter& parameter) const;
    void showFields();

    /// By row.
    std::vector<Parameter> parameters_;
    std::size_t fileCount_ = 0;
    std::string swept_;
    QFormLayout* form_;
    std::map<std::string, std::function<QString()>> readers_;
};

} // namespace speedlab
