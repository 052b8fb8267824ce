#include "ui/help/manual_view.h"

#include "ui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QDirIterator>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace speedlab {
namespace {

constexpr QLatin1String manualRoot(":/manual/");

/// As GitHub names a heading.
QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression marks(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(marks).replace(' ', '-');
}

void dressManualTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(Theme::current().border);
    format.setCellPadding(5);
    format.setCellSpacing(0);
    format.setTopMargin(6);
    format.setBottomMargin(6);
    table.setFormat(format);
}

} // namespace

QStringList manualPages() {
    QStringList pages;
    for (QDirIterator files(manualRoot, {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        pages << QDir(manualRoot).relativeFilePath(files.next());
    }
    pages.sort();
    return pages;
}

QString manualText(const QString& page) {
    QFile file(manualRoot + page);
    return page.endsWith(".md") && file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll())
                                                                  : QString();
}

ManualView::ManualView() {
    setObjectName("manualPage");
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        link.isRelative() ? open(placeOf(link)) : QDesktopServices::openUrl(link);
    });
}

QString ManualView::placeOf(const QUrl& link) const {
    const QString target = link.path().isEmpty() ? page() : QDir::cleanPath(page() + "/../" + link.path());
    return link.hasFragment() ? target + '#' + link.fragment() : target;
}

bool ManualView::open(const QString& place) {
    const QString text = manualText(place.section('#', 0, 0));
    if (text.isEmpty()) {
        return false;
    }
    if (trail_.empty() || trail_.back() != place) {
        trail_ << place;
    }
    setMarkdown(text);
    dress();
    emit opened(place, trail_.size() > 1);
    return !place.contains('#') || scrollToHeading(place.section('#', 1));
}

void ManualView::goBack() {
    if (trail_.size() > 1) {
        trail_.removeLast();
        open(trail_.takeLast());
    }
}

QVariant ManualView::loadResource(int type, const QUrl& name) {
    if (type != QTextDocument::ImageResource) {
        return {};
    }
    const QImage picture(manualRoot + placeOf(name));
    const int room = std::max(viewport()->width() - 64, 320);
    return picture.width() > room ? picture.scaledToWidth(room, Qt::SmoothTransformation) : picture;
}

void ManualView::dress() {
    QTextCursor batch(document());
    batch.beginEditBlock();
    document()->setDocumentMargin(18);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            dressManualTable(*table);
        }
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0 && block.position() > 0) {
            format.setTopMargin(18);
            format.setBottomMargin(6);
        } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(Theme::current().window);
        }
        QTextCursor(block).setBlockFormat(format);
        dressText(block);
    }
    batch.endEditBlock();
}

void ManualView::dressText(const QTextBlock& block) {
    for (QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat& format = range.format;
        if (format.fontFixedPitch() || block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setFontFamilies({"DejaVu Sans Mono", "monospace"});
            format.setFontPointSize(font().pointSizeF());
        }
        if (format.isAnchor()) {
            // A link to a source file leads nowhere in an installed program.
            const QUrl link(format.anchorHref());
            const bool leadsOn =
                !link.isRelative() || QFile::exists(manualRoot + placeOf(link).section('#', 0, 0));
            format.setAnchor(leadsOn);
            format.setAnchorHref(leadsOn ? format.anchorHref() : QString());
            format.setForeground(leadsOn ? Theme::current().accent : Theme::current().text);
        }
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

bool ManualView::scrollToHeading(const QString& anchor) {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOfHeading(block.text()) == anchor) {
            // Asking for the last block lays out all, and so gives the scroll bar its range.
            document()->documentLayout()->blockBoundingRect(document()->lastBlock());
            setTextCursor(QTextCursor(block));
            verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top() - 8);
            return true;
        }
    }
    return false;
}

} // namespace speedlab

#include "moc_manual_view.cpp"
