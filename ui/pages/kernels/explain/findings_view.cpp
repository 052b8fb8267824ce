#include "ui/pages/kernels/explain/findings_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <set>

namespace speedlab {
namespace {

QString colouredHtml(const QColor& colour, const std::string& text) {
    return QString("<span style='color:%1'>%2</span>")
        .arg(colour.name(), toQt(text).toHtmlEscaped().replace('\n', "<br>"));
}

QString paragraphHtml(const QString& html) {
    return "<p style='margin:0 0 6px 0'>" + html + "</p>";
}

} // namespace

FindingsView::FindingsView() {
    setObjectName("findings");
    setAccessibleName("What was found");
    setOpenLinks(false);
    document()->setDocumentMargin(8);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.scheme() == "line") {
            emit faultChosen(link.path().toInt());
        } else {
            emit siteChosen(link.path().toULongLong());
        }
    });
}

void FindingsView::setExplanation(const Explanation& explanation) {
    explanation_ = explanation;
    write();
}

void FindingsView::showText(const QString& text) {
    explanation_.reset();
    setHtml(paragraphHtml(text.toHtmlEscaped()));
}

void FindingsView::write() {
    const Theme& theme = Theme::current();
    QString html;
    std::set<std::string> remedies;
    const auto add = [&](const auto& remark, const QColor& colour, const QString& link) {
        const SourceLine& place = remark.place;
        const QString where = place.file == explanation_->source.name
                                  ? QString("<a href='%1'>Line %2</a>").arg(link).arg(place.line)
                              : place.line == 0
                                  ? "Somewhere"
                                  : toQt(fmt::format("{}:{}", place.file, place.line)).toHtmlEscaped();
        html += paragraphHtml(
            "<b>" + where + ": " + colouredHtml(colour, remark.description) + "</b> " +
            (remedies.insert(remark.remedy).second ? colouredHtml(theme.text, remark.remedy) : ""));
    };
    if (std::string obstacle = explanation_->obstacle; !obstacle.empty()) {
        obstacle.front() = static_cast<char>(std::toupper(obstacle.front()));
        html += paragraphHtml(colouredHtml(theme.bad, obstacle + "."));
    } else if (!explanation_->hasCertainFault()) {
        html += paragraphHtml(colouredHtml(
            theme.good, fmt::format("Oclgrind found no race, access out of bounds or divergent barrier "
                                    "at size {}.",
                                    toText(explanation_->size))));
    }
    for (const Fault& fault : explanation_->faults) {
        add(fault, fault.isCertain() ? theme.bad : theme.warning, QString("line:%1").arg(fault.place.line));
    }
    if (!explanation_->wrongAnswer.empty()) {
        html += paragraphHtml(colouredHtml(theme.bad, "The answer is " + explanation_->wrongAnswer + "."));
    }
    for (const Hint& hint : explanation_->counts ? explanation_->counts->hints : std::vector<Hint>{}) {
        add(hint, theme.warning, QString("site:%1").arg(hint.site));
    }
    for (const std::string& note : explanation_->notes) {
        html += paragraphHtml(colouredHtml(theme.muted, note));
    }
    setHtml(html);
}

void FindingsView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange && explanation_) {
        write();
    }
}

} // namespace speedlab

#include "moc_findings_view.cpp"
