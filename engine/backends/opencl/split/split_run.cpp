#include "backends/opencl/split/split_run.h"

#include "core/base/text.h"

#include <future>
#include <numeric>

namespace speedlab {

/// Every device gets some rows while there are enough. Large bands start where a CPU can work on them in
/// place.
std::vector<std::size_t> SplitRun::countsFor(const std::vector<double>& speeds, std::size_t rows) const {
    const std::size_t granule = rows >= 512 * members_.size() ? 32 : 1;
    double speedLeft = std::accumulate(speeds.begin(), speeds.end(), 0.0);
    std::vector<std::size_t> counts;
    for (std::size_t member = 0; member + 1 < speeds.size(); ++member) {
        const auto fair = static_cast<std::size_t>(std::lround(
            static_cast<double>(rows) / static_cast<double>(granule) * speeds[member] / speedLeft));
        const std::size_t reserved = speeds.size() - member - 1;
        const std::size_t most = rows / granule > reserved ? rows / granule - reserved : 1;
        counts.push_back(std::min(std::clamp<std::size_t>(fair, 1, most) * granule, rows));
        rows -= counts.back();
        speedLeft -= speeds[member];
    }
    counts.push_back(rows);
    return counts;
}

void SplitRun::divide(const std::vector<std::size_t>& counts) {
    parts_.clear();
    std::size_t first = 0;
    for (std::size_t member = 0; member < counts.size() && counts[member] != 0; ++member) {
        parts_.push_back(makePart(members_[member], first, counts[member]));
        first += counts[member];
    }
}

/// PoCL's CPU devices share their loaded kernels. PoCL 5 miscounts a kernel's users, and aborts, if a grid
/// that is wider than any before it runs beside another.
void SplitRun::launchNewGridsInTurn() {
    std::set<std::string> drivers;
    if (std::ranges::none_of(members_, [&drivers](const ClJob& member) {
            return member.traits().isCpu() && !drivers.insert(member.traits().driver).second;
        })) {
        return;
    }
    Progress silent = Progress::silent();
    for (const Part& part : parts_) {
        part.run->upload();
        part.run->execute(silent);
    }
}

std::vector<double> SplitRun::together(const std::function<void(Run&, Progress&)>& action,
                                       Progress* progress) {
    const auto timed = [&](const Part& part, Progress* own) {
        Progress silent = Progress::silent();
        return secondsOf([&] { action(*part.run, own != nullptr ? *own : silent); });
    };
    std::vector<std::future<double>> others;
    for (std::size_t index = 1; index < parts_.size(); ++index) {
        others.push_back(std::async(std::launch::async, timed, std::cref(parts_[index]), nullptr));
    }
    std::vector<double> seconds{timed(parts_.front(), progress)};
    for (std::future<double>& other : others) {
        seconds.push_back(other.get());
    }
    return seconds;
}

bool SplitRun::setUp() {
    // The first trial is a small one, since one device may be a hundred times slower than another.
    std::vector<double> speeds(members_.size(), 1);
    for (const std::size_t rows : {std::max(rows_ / 8, std::min(rows_, 64 * members_.size())), rows_}) {
        const std::vector<std::size_t> counts = countsFor(speeds, rows);
        divide(counts);
        launchNewGridsInTurn();
        upload();
        std::vector<double> best(parts_.size(), std::numeric_limits<double>::infinity());
        const Stopwatch trying;
        for (int trial = 0; trial < 2 || (trial < 5 && (wasCold() || trying.seconds() < 0.2)); ++trial) {
            const std::vector<double> seconds =
                together([](Run& run, Progress& progress) { run.execute(progress); });
            std::ranges::transform(best, seconds, best.begin(),
                                   [](double old, double now) { return std::min(old, now); });
        }
        for (std::size_t member = 0; member < best.size(); ++member) {
            speeds[member] = static_cast<double>(counts[member]) / best[member];
        }
    }

    const std::vector<std::size_t> counts = countsFor(speeds, rows_);
    divide(counts);
    together([](Run& run, Progress&) { run.setUp(); });
    launchNewGridsInTurn();
    std::vector<std::string> shares;
    shares.reserve(counts.size());
    for (const std::size_t count : counts) {
        shares.push_back(
            fmt::format("{:.3g}%", 100.0 * static_cast<double>(count) / static_cast<double>(rows_)));
    }
    parameters["shares"] = joined(shares, " + ");
    return true;
}

void SplitRun::poison() {
    together([](Run& run, Progress&) { run.poison(); });
}

void SplitRun::upload() {
    together([](Run& run, Progress&) { run.upload(); });
}

void SplitRun::execute(Progress& progress) {
    together([](Run& run, Progress& own) { run.execute(own); }, &progress);
}

void SplitRun::download() {
    together([](Run& run, Progress&) { run.download(); });
}

void SplitRun::deliver() {
    together([](Run& run, Progress&) { run.deliver(); });
    if (const Values& own = parts_.front().run->parameters; own.contains("library")) {
        parameters["library"] = own.at("library");
    }
}

bool SplitRun::wasCold() const {
    return std::ranges::any_of(parts_, [](const Part& part) { return part.run->wasCold(); });
}

} // namespace speedlab
