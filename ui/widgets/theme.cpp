#include "ui/widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QProxyStyle>
#include <QSvgRenderer>
#include <QToolTip>
#include <QWidget>

#include <array>
#include <cmath>

namespace speedlab {
namespace {

Theme& applied() {
    static Theme theme = Theme::light();
    return theme;
}

QByteArray resource(const QString& path) {
    QFile file(":/" + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QFont fontOf(const Theme& theme) {
    static const double basePoints = std::max(QApplication::font().pointSizeF(), 10.0);
    QFont font = QApplication::font();
    font.setPointSizeF(basePoints * theme.scale);
    return font;
}

/// Each change of style brings back the desktop's own fonts for menus and tables, which this replaces.
class ThemeStyle : public QProxyStyle {
public:
    ThemeStyle() : QProxyStyle("Fusion") {}

    using QProxyStyle::polish;
    void polish(QApplication* application) override {
        QProxyStyle::polish(application);
        QApplication::setFont(fontOf(applied()));
    }
};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.surface, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accentWash);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Mid, theme.border);
    return palette;
}

QString styleSheetOf(const Theme& theme, double points) {
    QString sheet = QString::fromUtf8(resource("theme.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", theme.window},   {"@surface", theme.surface}, {"@border", theme.border},
        {"@grid", theme.grid},       {"@text", theme.text},       {"@muted", theme.muted},
        {"@accent", theme.accent},   {"@wash", theme.accentWash}, {"@good", theme.good},
        {"@warning", theme.warning}, {"@bad", theme.bad},         {"@solid", Theme::light().accent}};
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }
    return sheet.replace("@large", QString::number(points * 1.35) + "pt")
        .replace("@small", QString::number(points * 0.88) + "pt")
        .replace("@tabs", QString::number(points / std::sqrt(theme.scale)) + "pt")
        .replace("@box", QString::number(qRound(15 * theme.scale)) + "px");
}

} // namespace

Theme Theme::light() {
    return {false,    1,        0xf3f5f8, 0xffffff, 0xd3d9e2, 0xe8ecf1, 0x1b2430,
            0x5d6877, 0x0b69b7, 0xdcebf9, 0x15784a, 0x9a5b00, 0xbf2f2f};
}

Theme Theme::dark() {
    return {true,     1,        0x15191f, 0x1f252e, 0x3a4452, 0x2c343f, 0xe7ebf0,
            0x9ca8b8, 0x64b1f4, 0x233f5c, 0x5fcf98, 0xf0b352, 0xf58282};
}

const Theme& Theme::current() {
    return applied();
}

void Theme::apply() const {
    applyWithoutStyleSheet();
    qApp->setStyleSheet(styleSheetOf(*this, fontOf(*this).pointSizeF()));
}

void Theme::applyWithoutStyleSheet() const {
    applied() = *this;
    // Widgets under a style sheet do not follow the application's font and palette. And to replace one sheet
    // by another, Qt styles each widget once for each of its ancestors.
    qApp->setStyleSheet({});
    if (dynamic_cast<ThemeStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new ThemeStyle);
    }
    QApplication::setFont(fontOf(*this));
    QApplication::setPalette(paletteOf(*this));
    // Qt would tell the windows only later, when the next style sheet has fixed what their widgets inherit.
    for (QWidget* window : QApplication::topLevelWidgets()) {
        for (const auto type : {QEvent::ApplicationFontChange, QEvent::ApplicationPaletteChange}) {
            QEvent change(type);
            QCoreApplication::sendEvent(window, &change);
        }
    }
}

QColor Theme::seriesColour(int index) const {
    // Okabe and Ito's palette, with the yellow darkened on white and every hue lightened on dark.
    constexpr std::array<QRgb, 8> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                          0xe69f00, 0x56b4e9, 0x333333, 0x8f8500};
    constexpr std::array<QRgb, 8> onDark{0x4aa3e8, 0xf5823a, 0x2fc79b, 0xe39bc4,
                                         0xf2bd4b, 0xa3dcfa, 0xdddddd, 0xf0e442};
    return (isDark ? onDark : onLight)[static_cast<std::size_t>(index) % onLight.size()];
}

QIcon Theme::icon(const QString& name, const QColor& colour) {
    QSvgRenderer drawing(
        resource("icons/" + name + ".svg").replace("currentColor", colour.name().toLatin1()));
    QPixmap picture(96, 96);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    drawing.render(&painter);
    painter.end();
    return picture;
}

} // namespace speedlab
