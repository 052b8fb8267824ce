#pragma once

#include "explanation/explanation.h"

#include <QTextBrowser>

namespace speedlab {

/// An explanation's faults, hints and notes as text. Each place is a link.
class FindingsView : public QTextBrowser {
    Q_OBJECT

public:
    FindingsView();

    void setExplanation(const Explanation& explanation);
    /// In place of an explanation.
    void showText(const QString& text);

signals:
    void faultChosen(int line);
    /// In Trace::sites.
    void siteChosen(std::size_t site);

protected:
    void changeEvent(QEvent* event) override;

private:
    void write();

    std::optional<Explanation> explanation_;
};

} // namespace speedlab
