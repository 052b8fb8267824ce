#include "ui/help/welcome_card.h"

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QGridLayout>

namespace speedlab {

WelcomeCard::WelcomeCard(QWidget& over, const Choices& choices) : QFrame(&over) {
    setObjectName("welcome");
    setAttribute(Qt::WA_DeleteOnClose);
    // Or the chart below would take the clicks.
    setAttribute(Qt::WA_NoMousePropagation);
    auto* grid = new QGridLayout;
    grid->setSpacing(14);
    grid->setColumnStretch(1, 1);
    const auto offer = [this, grid](const char* title, const char* name, const char* words,
                                    const std::function<void()>& choice) {
        const int row = grid->count() / 2;
        const auto choose = [this, choice] {
            close();
            choice();
        };
        grid->addWidget(makeButton(title, name, choose, row == 0 ? "primary" : ""), row, 0);
        grid->addWidget(makeParagraph(words), row, 1);
    };
    offer("Take the tour", "welcomeTour",
          "Five short experiments on when a parallel device pays, each with what to notice.", choices.tour);
    offer("Rotate a picture", "welcomePicture",
          "Drag the angle, and your device computes every frame. Drop in a picture of your own.",
          choices.picture);
    offer("Run a comparison", "welcomeComparison",
          "Time what the form at the left describes, and watch the speedup curves grow.", choices.comparison);

    QVBoxLayout* column = makeColumn(
        {makeLabel("Welcome to Speedlab", "title"),
         makeParagraph("It runs algorithms on this machine's devices, checks every answer, and times them.",
                       "muted")});
    column->addSpacing(8);
    column->addLayout(grid);
    column->addSpacing(8);
    column->addLayout(makeRow({makeLabel("F1 opens the manual.", "muted"), nullptr,
                               makeButton("Close", "closeWelcome", [this] { close(); }, "quiet")}));
    column->setContentsMargins(24, 20, 24, 16);
    setLayout(column);
    over.installEventFilter(this);
    show();
    place();
}

bool WelcomeCard::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return QFrame::eventFilter(watched, event);
}

void WelcomeCard::place() {
    const QRect room = parentWidget()->rect();
    const int wide = std::min(room.width(), 36 * fontMetrics().height());
    QRect box(0, 0, wide, heightForWidth(wide));
    box.moveCenter({room.center().x(), room.height() * 2 / 5});
    setGeometry(box);
}

} // namespace speedlab
