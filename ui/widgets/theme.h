#pragma once

#include <QColor>
#include <QIcon>

namespace speedlab {

/// The colours and the scale of everything that is drawn. After a change, every widget gets a
/// QEvent::StyleChange.
struct Theme {
    bool isDark = false;
    /// Of type and lines: 1, and more while presenting.
    double scale = 1;

    QColor window;
    /// Of cards, charts, tables and fields.
    QColor surface;
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    /// Behind what is selected.
    QColor accentWash;
    QColor good;
    QColor warning;
    QColor bad;

    static Theme light();
    static Theme dark();
    static const Theme& current();
    /// Makes this the application's look.
    void apply() const;
    /// For while many widgets are made: under a style sheet, Qt styles one anew whenever an ancestor gets a
    /// parent.
    void applyWithoutStyleSheet() const;

    /// Told apart also with a colour-vision deficiency. They repeat after eight.
    QColor seriesColour(int index) const;
    /// One of resources/icons, by its name.
    static QIcon icon(const QString& name, const QColor& colour);
};

} // namespace speedlab
