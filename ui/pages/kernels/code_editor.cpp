#include "ui/pages/kernels/code_editor.h"

#include "ui/pages/kernels/opencl_highlighter.h"
#include "ui/widgets/controls.h"

#include <QPainter>
#include <QTextBlock>

namespace speedlab {
namespace {

constexpr int indentWidth = 4;
constexpr QColor addedTint(0x1f, 0xa8, 0x5a, 52);
constexpr QColor removedTint(0xe5, 0x48, 0x3d, 52);
constexpr QColor errorColour(0xc0, 0x2b, 0x22);

} // namespace

CodeEditor::CodeEditor(QWidget* parent)
    : QPlainTextEdit(parent), gutter_(new QWidget(this)), margin_(new QWidget(this)),
      highlighter_(new OpenClHighlighter(document())) {
    // Only the family is set, so that the size follows the window's.
    QFont fixed;
    fixed.setFamilies({"DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    fixed.setStyleHint(QFont::Monospace);
    setFont(fixed);
    // Wrapping would break the diagrams in the kernels' headers.
    setLineWrapMode(NoWrap);
    document()->setDocumentMargin(8);
    gutter_->installEventFilter(this);
    margin_->setObjectName("figures");
    margin_->setToolTip(plainTip(lineLegend));
    margin_->installEventFilter(this);
    highlighter_->setColours(palette());

    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::updateRequest, margin_, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (const int line = textCursor().blockNumber() + 1; figures_.hasLine(line)) {
            emit linePicked(line, false);
        }
    });
    connect(document(), &QTextDocument::contentsChange, this, [this](int, int removed, int added) {
        if (removed + added > 0 && !(errors_.empty() && figures_.isEmpty())) {
            setErrors({});
            setFigures({});
        }
    });
    placeGutter();
}

void CodeEditor::setErrors(const std::map<int, QString>& messages) {
    errors_ = messages;
    viewport()->update();
    gutter_->update();
}

void CodeEditor::setFigures(const FigureColumns& figures) {
    figures_ = figures;
    setDrawnLine(0);
    placeGutter();
}

void CodeEditor::setDrawnLine(int line) {
    drawnLine_ = figures_.hasLine(line) ? line : 0;
    if (drawnLine_ != 0 && textCursor().blockNumber() + 1 != line) {
        const QSignalBlocker notPicked(this);
        goTo(line, 1);
    }
    viewport()->update();
    gutter_->update();
    margin_->update();
}

void CodeEditor::showDiff(const std::vector<DiffLine>& lines) {
    QStringList texts;
    for (const DiffLine& line : lines) {
        texts << line.text;
    }
    diff_ = lines;
    setPlainText(texts.join('\n'));
    placeGutter();
}

void CodeEditor::goTo(int line, int column) {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 1, block.length()) - 1);
    setTextCursor(cursor);
    centerCursor();
}

void CodeEditor::forEachVisibleLine(
    const std::function<void(const QTextBlock&, const QRectF&)>& visit) const {
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        QRectF box = blockBoundingGeometry(block).translated(contentOffset());
        if (box.top() > viewport()->height()) {
            break;
        }
        box.setRect(0, box.top(), viewport()->width(), block.layout()->boundingRect().height());
        visit(block, box);
    }
}

QColor CodeEditor::tintOf(int index) const {
    const auto change = std::cmp_less(index, diff_.size()) ? diff_[index].change : DiffLine::Change::Kept;
    if (change == DiffLine::Change::Removed || errors_.contains(index + 1)) {
        return removedTint;
    }
    if (index + 1 == drawnLine_) {
        return palette().color(QPalette::Highlight);
    }
    return change == DiffLine::Change::Added ? addedTint : Qt::transparent;
}

QString CodeEditor::labelOf(int index) const {
    if (std::cmp_greater_equal(index, diff_.size())) {
        return QString::number(index + 1);
    }
    const DiffLine& line = diff_[index];
    if (line.change == DiffLine::Change::Removed) {
        return "−";
    }
    return QString::number(line.number) + (line.change == DiffLine::Change::Added ? " +" : "  ");
}

void CodeEditor::placeGutter() {
    const auto digits =
        std::max<qsizetype>(QString::number(blockCount()).size(), 3) + (diff_.empty() ? 1 : 3);
    const int width = static_cast<int>(digits) * fontMetrics().horizontalAdvance('9') + 6;
    const int headings = figures_.isEmpty() ? 0 : QFontMetrics(plainFont()).height() + 2;
    const int figures = figures_.width(plainFont());
    setViewportMargins(width, headings, figures, 0);
    const QRect text = viewport()->geometry();
    gutter_->setGeometry(contentsRect().left(), text.top(), width, text.height());
    margin_->setGeometry(text.right() + 1, text.top() - headings, figures, text.height() + headings);
    setTabStopDistance(indentWidth * fontMetrics().horizontalAdvance(' '));
}

void CodeEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.setFont(font());
    forEachVisibleLine([&](const QTextBlock& block, QRectF box) {
        const QColor tint = tintOf(block.blockNumber());
        const bool stressed = tint.alpha() > 0 || (hasFocus() && block == textCursor().block());
        box.setWidth(gutter_->width());
        painter.fillRect(box, tint);
        painter.setPen(palette().color(stressed ? QPalette::Text : QPalette::PlaceholderText));
        painter.drawText(box.adjusted(0, 0, -4, 0), Qt::AlignRight | Qt::AlignTop,
                         labelOf(block.blockNumber()));
    });
}

void CodeEditor::paintErrors() {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(plainFont());
    forEachVisibleLine([&](const QTextBlock& block, const QRectF& box) {
        const auto error = errors_.find(block.blockNumber() + 1);
        const double left = contentOffset().x() + block.layout()->lineAt(0).naturalTextWidth() + 24;
        const int room = static_cast<int>(box.right() - left) - 20;
        if (error == errors_.end() || room < 60) {
            return;
        }
        const QString text = painter.fontMetrics().elidedText(error->second, Qt::ElideRight, room);
        const QRectF tag(left, box.top(), painter.fontMetrics().horizontalAdvance(text) + 16, box.height());
        painter.setPen(Qt::NoPen);
        painter.setBrush(errorColour);
        painter.drawRoundedRect(tag, 4, 4);
        painter.setPen(Qt::white);
        painter.drawText(tag, Qt::AlignCenter, text);
    });
}

QFont CodeEditor::plainFont() const {
    return parentWidget() != nullptr ? parentWidget()->font() : font();
}

void CodeEditor::paintFigures() {
    QPainter painter(margin_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(plainFont());
    const int headings = viewportMargins().top();
    painter.fillRect(margin_->rect(), palette().color(QPalette::AlternateBase));
    figures_.paintHeadings(painter, QRectF(0, 0, margin_->width(), headings));
    painter.setClipRect(margin_->rect().adjusted(0, headings, 0, 0));
    forEachVisibleLine([&](const QTextBlock& block, const QRectF& box) {
        const QRectF row(0, box.top() + headings, margin_->width(), box.height());
        painter.fillRect(row, tintOf(block.blockNumber()));
        if (figures_.hasLine(block.blockNumber() + 1)) {
            figures_.paintLine(painter, row, block.blockNumber() + 1);
        }
    });
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == margin_ && event->type() == QEvent::Paint) {
        paintFigures();
        return true;
    }
    if (watched == margin_ && event->type() == QEvent::MouseButtonPress) {
        const int y = qRound(static_cast<QMouseEvent*>(event)->position().y()) - viewportMargins().top();
        setTextCursor(cursorForPosition({0, y}));
        emit linePicked(textCursor().blockNumber() + 1, true);
        return true;
    }
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        placeGutter();
    } else if (event->type() == QEvent::PaletteChange) {
        const QSignalBlocker noEdit(document());
        highlighter_->setColours(palette());
    }
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void CodeEditor::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    forEachVisibleLine([&](const QTextBlock& block, const QRectF& box) {
        painter.fillRect(box, tintOf(block.blockNumber()));
    });
    painter.end();
    QPlainTextEdit::paintEvent(event);
    paintErrors();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const bool typing = !isReadOnly() && (event->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (event->key() == Qt::Key_Backtab || (event->key() == Qt::Key_Tab && !typing)) {
        setTabChangesFocus(true);
        focusNextPrevChild(event->key() == Qt::Key_Tab);
        setTabChangesFocus(false);
    } else if (typing && event->key() == Qt::Key_Tab) {
        insertPlainText(QString(indentWidth - textCursor().positionInBlock() % indentWidth, ' '));
    } else if (typing && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        const auto indent = std::ranges::find_if_not(line, [](QChar letter) { return letter.isSpace(); });
        insertPlainText('\n' + line.left(indent - line.begin()) +
                        QString(line.endsWith('{') ? indentWidth : 0, ' '));
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace speedlab

#include "moc_code_editor.cpp"
