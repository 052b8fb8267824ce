#include "ui/pages/common/view_picture.h"

#include "core/base/errors.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QLayout>
#include <QPushButton>
#include <QTableWidget>

namespace speedlab {
namespace {

/// What the view lacks to show its tables without scrolling.
QSize scrolledAwayIn(const QWidget& view) {
    constexpr QSize most(3000, 3000);
    QSize lacking(0, 0);
    for (const QTableWidget* table : view.findChildren<QTableWidget*>()) {
        if (table->isVisible()) {
            const QSize whole(table->horizontalHeader()->length(), table->verticalHeader()->length());
            lacking = lacking.expandedTo(whole + QSize(2, 2) - table->viewport()->size());
        }
    }
    return lacking.boundedTo(most);
}

} // namespace

QImage pictureOfView(QWidget& view) {
    constexpr int sharpness = 2;
    constexpr int margin = 12;
    QList<QPushButton*> buttons = view.findChildren<QPushButton*>();
    buttons.removeIf([](const QPushButton* button) { return !button->isVisible(); });
    for (QPushButton* button : buttons) {
        button->hide();
    }
    const QSize size = view.size();
    view.resize(size + scrolledAwayIn(view));
    QImage image((view.size() + 2 * QSize(margin, margin)) * sharpness, QImage::Format_ARGB32_Premultiplied);
    if (!image.isNull()) {
        image.setDevicePixelRatio(sharpness);
        image.fill(Theme::current().surface);
        view.render(&image, {margin, margin}, {}, QWidget::DrawChildren);
    }
    view.resize(size);
    for (QPushButton* button : buttons) {
        button->show();
    }
    if (image.isNull()) {
        throw Error("there is no memory for a picture of this tab");
    }
    image.setDevicePixelRatio(1);
    return std::move(image).convertToFormat(QImage::Format_RGB32);
}

} // namespace speedlab
