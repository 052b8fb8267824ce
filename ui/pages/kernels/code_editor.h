#pragma once

#include "ui/pages/kernels/explain/figure_columns.h"
#include "ui/pages/kernels/line_diff.h"

#include <QPlainTextEdit>

#include <map>

namespace speedlab {

/// OpenCL C with highlighting and line numbers. Tab indents, so Ctrl+Tab moves the focus on.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeEditor(QWidget* parent = nullptr);

    /// Marks lines, counted from 1, and writes each one's message beside it, until the text is next changed.
    void setErrors(const std::map<int, QString>& messages);
    const std::map<int, QString>& errors() const { return errors_; }
    /// Likewise, in a margin on the right.
    void setFigures(const FigureColumns& figures);
    const FigureColumns& figures() const { return figures_; }
    /// Marks the line whose access is drawn, and scrolls to it; 0 for none.
    void setDrawnLine(int line);
    /// Replaces the text by these lines, with the changed ones marked.
    void showDiff(const std::vector<DiffLine>& lines);
    /// Both count from 1.
    void goTo(int line, int column);

signals:
    /// The cursor has come to a line that has figures, or these were clicked.
    void linePicked(int line, bool byFigures);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void forEachVisibleLine(const std::function<void(const QTextBlock&, const QRectF&)>& visit) const;
    /// Transparent for a line that is not marked.
    QColor tintOf(int index) const;
    QString labelOf(int index) const;
    void placeGutter();
    void paintGutter();
    void paintErrors();
    void paintFigures();
    /// The window's, which is narrower than the source's.
    QFont plainFont() const;

    QWidget* gutter_;
    QWidget* margin_;
    class OpenClHighlighter* highlighter_;
    std::map<int, QString> errors_;
    FigureColumns figures_;
    int drawnLine_ = 0;
    std::vector<DiffLine> diff_;
};

} // namespace speedlab
