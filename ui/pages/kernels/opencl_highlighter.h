#pragma once

#include <QPalette>
#include <QSyntaxHighlighter>

namespace speedlab {

/// Colours OpenCL C. What OpenCL adds to C (address spaces, work-item functions, barriers) stands out most.
class OpenClHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    /// Chooses those that read well on the palette's background.
    void setColours(const QPalette& palette);

protected:
    void highlightBlock(const QString& text) override;

private:
    bool dark_ = false;
};

} // namespace speedlab
