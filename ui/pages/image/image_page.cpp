#include "ui/pages/image/image_page.h"

#include "core/base/errors.h"
#include "io/data_files.h"
#include "io/image/qt_image.h"
#include "ui/controllers/file_paths.h"
#include "ui/pages/image/before_after.h"
#include "ui/pages/image/frame_times.h"
#include "ui/pages/image/image_controls.h"
#include "ui/pages/image/race_view.h"
#include "ui/pages/image/test_card.h"

#include <QClipboard>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>
#include <QTabBar>

namespace speedlab {
namespace {

/// The tabs before it are the modes of BeforeAfter.
constexpr int raceTab = 3;
constexpr int restMilliseconds = 300;

/// With a sum and in shared memory, so that the frames need not send it again.
Input inputOf(const std::string& name, const Image& picture) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(QByteArray::fromStdString(shapeText(picture)));
    hash.addData(QByteArrayView(picture.pixels.memory().data(),
                                static_cast<qsizetype>(picture.pixels.memory().size())));
    return {name, hash.result().toHex().toStdString(), shareable(picture)};
}

} // namespace

ImagePage::ImagePage(Workbench& workbench)
    : Page(workbench), tabs_(new QTabBar), controls_(new ImageControls(workbench.runner())),
      pictures_(new BeforeAfter(workbench)), race_(new RaceView(workbench, [this] { return setup(); })),
      times_(new FrameTimes), job_(workbench.runner()) {
    QVBoxLayout* column = makeColumn({});
    setLayout(column);
    column->setSpacing(10);
    column->addLayout(makeTopRow());
    column->addWidget(controls_);
    column->addWidget(pictures_, 1);
    column->addWidget(race_, 1);
    column->addWidget(controls_->sliderRows());
    column->addWidget(times_);
    race_->hide();
    putBackstage(controls_);
    onEnter(controls_, [this] { run(); });
    onEnter(controls_->sliderRows(), [this] { run(); });

    rest_.setSingleShot(true);
    rest_.setInterval(restMilliseconds);
    connect(&rest_, &QTimer::timeout, this, [this] {
        if (!controls_->isDragging()) {
            compute(Timing::Once);
        }
    });
    connect(controls_, &ImageControls::operationChanged, this, &ImagePage::showOperation);
    connect(controls_, &ImageControls::changed, this, [this] { compute(Timing::Frame); });
    connect(controls_, &ImageControls::dragEnded, this, [this] { compute(Timing::Once); });
    connect(tabs_, &QTabBar::currentChanged, this, &ImagePage::showTab);
    connect(&job_, &LiveJob::finished, this, &ImagePage::showFrame);
}

QLayout* ImagePage::makeTopRow() {
    tabs_->setObjectName("views");
    tabs_->setExpanding(false);
    for (const char* title : {"Before and after", "Inspector", "Holes", "Race"}) {
        tabs_->addTab(title);
    }
    const auto zoomButton = [this](const char* text, const char* name, const char* tip, double factor) {
        QPushButton* button = makeButton(text, name, [this, factor] { pictures_->zoomBy(factor); });
        button->setToolTip(tip);
        button->setAccessibleName(tip);
        connect(tabs_, &QTabBar::currentChanged, button,
                [button](int tab) { button->setVisible(tab != raceTab); });
        return button;
    };
    auto* files = new QWidget;
    files->setLayout(makeRow({makeButton("Open…", "openPicture", [this] { open(); }),
                              makeButton("Paste", "pastePicture", [this] { paste(); }),
                              makeButton("Save…", "savePicture", [this] { save(); })}));
    files->setContentsMargins(16, 0, 0, 0);
    putBackstage(files);
    QHBoxLayout* row =
        makeRow({tabs_, nullptr, zoomButton("−", "zoomOut", "Zoom out", 0.5),
                 zoomButton("+", "zoomIn", "Zoom in; the wheel does too, and dragging pans", 2),
                 zoomButton("Fit", "fit", "Show the whole picture", 0), files});
    return row;
}

void ImagePage::showEvent(QShowEvent* /*event*/) {
    if (!source_) {
        adopt("test card", testCard, false);
    } else if (stale_) {
        compute(Timing::Frame);
    }
}

void ImagePage::open() {
    emit workbench().openRequested(
        workbench().chooseFiles({FileRequest::Purpose::OpenOne, "Open a picture",
                                 "Pictures (" + picturePatterns + ");;All files (*)"}));
}

void ImagePage::paste() {
    const QClipboard* clipboard = QGuiApplication::clipboard();
    const QList<QUrl> urls = clipboard->mimeData() != nullptr ? clipboard->mimeData()->urls() : QList<QUrl>();
    if (!urls.empty() && urls.front().isLocalFile()) {
        emit workbench().openRequested({localPathOf(urls.front())});
    } else if (const QImage picture = clipboard->image(); !picture.isNull()) {
        adopt("pasted picture", [picture] { return fromQImage(picture); }, true);
    } else {
        workbench().warn("The clipboard holds no picture.");
    }
}

void ImagePage::adopt(const std::string& name, const std::function<Image()>& make, bool replaces) {
    const auto input = std::make_shared<Input>();
    workbench().inBackground(
        this, [input, name, make] { *input = inputOf(name, make()); },
        [this, input, replaces] {
            if (replaces || !source_) {
                openInputs({*input});
            }
        });
}

void ImagePage::openInputs(const std::vector<Input>& inputs) {
    job_.cancel();
    source_ = inputs.front();
    pictures_->showSource(*source_);
    race_->lineUp();
    compute(Timing::Frame);
}

bool ImagePage::isRacing() const {
    return tabs_->currentIndex() == raceTab;
}

void ImagePage::showTab(int tab) {
    controls_->setRacing(isRacing());
    pictures_->setVisible(!isRacing());
    // The inspector needs the room.
    times_->setVisible(!isRacing() && tab != static_cast<int>(BeforeAfter::Mode::Inspector));
    race_->setVisible(isRacing());
    if (!isRacing()) {
        pictures_->setMode(static_cast<BeforeAfter::Mode>(tab));
    }
    if (stale_) {
        compute(Timing::Frame);
    }
}

void ImagePage::showOperation() {
    job_.cancel();
    pictures_->showTrouble({});
    constexpr int holesTab = static_cast<int>(BeforeAfter::Mode::Holes);
    if (tabs_->currentIndex() == holesTab) {
        tabs_->setCurrentIndex(static_cast<int>(BeforeAfter::Mode::Plain));
    }
    tabs_->setTabVisible(holesTab, controls_->isRotating());
    race_->listEntrants();
}

Setup ImagePage::setup() const {
    return controls_->setup(source_);
}

std::optional<Plan> ImagePage::planOf(Timing timing) {
    Setup wanted = setup();
    wanted.timing = timing;
    std::optional<Plan> plan;
    if (source_ && !wanted.on.empty()) {
        workbench().attempt([&] { plan = makePlan(wanted, workbench().runner().inventory()); });
    }
    return plan;
}

void ImagePage::compute(Timing timing) {
    rest_.stop();
    const std::optional<Plan> plan = isVisible() && !isRacing() ? planOf(timing) : std::nullopt;
    stale_ = !plan;
    if (stale_) {
        return;
    }
    if (job_.isIdle() && workbench().runner().isBusy()) {
        times_->showMessage("Waiting for another run to end", "warning");
    } else if (pictures_->answer().width == 0) {
        times_->showMessage("Starting the device…", "muted");
    }
    job_.request(*plan);
    if (timing == Timing::Frame) {
        rest_.start();
    }
}

void ImagePage::showFrame(const Plan& plan, const Point& point) {
    if (!point.result.isOk()) {
        pictures_->showTrouble(toQt(deviceLabelOf(point.result) + " · " + point.result.variant + "\n" +
                                    troubleOf(point.result)));
        times_->showMessage(toQt(toText(point.result.status)), "bad");
        return;
    }
    const Task& task = plan.cases.front().task;
    const bool fullyChecked = plan.timing == Timing::Once;
    pictures_->showAnswer(std::get<Image>(point.answers.front().data), task, !fullyChecked);
    times_->showFrame(point.result, fullyChecked);
    const std::string& slid = controls_->operation().words.slid;
    emit frameShown(task.settings.contains(slid) ? numberOf(task.settings, slid) : 0, fullyChecked);
}

void ImagePage::run() {
    isRacing() ? race_->start() : compute(Timing::Once);
}

QString ImagePage::caption() const {
    return controls_->caption();
}

void ImagePage::stop() {
    race_->stop();
    if (!job_.isIdle()) {
        rest_.stop();
        job_.cancel();
        times_->showMessage("Stopped", "muted");
    }
}

void ImagePage::copy() {
    if (pictures_->answer().width > 0) {
        QGuiApplication::clipboard()->setImage(toQImage(pictures_->answer()));
        workbench().tell("The " + controls_->operation().words.participle + " image is on the clipboard.");
    }
}

void ImagePage::save() {
    const QString& participle = controls_->operation().words.participle;
    const std::optional<Plan> plan = planOf(Timing::Once);
    if (!plan) {
        workbench().warn("There is no " + participle + " image to save yet.");
        return;
    }
    const QString name = QFileInfo(toQt(source_->name)).completeBaseName() + "-" + participle + ".png";
    for (const QString& path :
         workbench().chooseFiles({FileRequest::Purpose::Save, "Save the " + participle + " image",
                                  "PNG (*.png);;BMP (*.bmp)", name})) {
        saveTo(path, *plan);
    }
}

/// What is saved comes from a fully checked run of its own, whatever the user does meanwhile.
void ImagePage::saveTo(const QString& path, const Plan& plan) {
    auto* job = new LiveJob(workbench().runner(), this);
    connect(job, &LiveJob::finished, this, [this, job, path](const Plan&, const Point& point) {
        job->deleteLater();
        const auto write = [path, point] {
            if (!point.result.isOk()) {
                throw Error("{} was not saved. {}", path.toStdString(), troubleOf(point.result));
            }
            saveFile(path.toStdString(), point.answers.front().data);
        };
        workbench().inBackground(this, write, [this, path] { workbench().tell("Saved " + path); });
    });
    job->request(plan);
}

} // namespace speedlab

#include "moc_image_page.cpp"
