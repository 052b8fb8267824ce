#include "runner/discovery.h"

#include "core/stopwatch.h"
#include "core/system/machine.h"
#include "runner/helper.h"
#include "runner/opencl_drivers.h"

#include <algorithm>
#include <list>
#include <set>

namespace speedlab {
namespace {

constexpr double patienceSeconds = 9;

/// A question to one helper, which is asked at once and answered later.
class Inquiry {
public:
    Inquiry(const std::string& backend, const std::vector<std::string>& arguments) {
        try {
            helper_.emplace(backend, arguments).tell(ListRequest{});
        } catch (const Error& error) {
            failure_ = error.what();
        }
    }

    /// A failure comes back as an inventory with one problem.
    Inventory answer(const Stopwatch& sinceAsked, const std::atomic<bool>& stop) {
        try {
            if (helper_) {
                return helper_->awaitInventory(patienceSeconds - sinceAsked.seconds(), stop);
            }
        } catch (const Error& error) {
            failure_ = error.what();
        }
        Inventory failed;
        failed.problems.push_back({"", "it could not be listed: " + failure_});
        return failed;
    }

private:
    std::optional<Helper> helper_;
    std::string failure_;
};

template <typename T>
void append(std::vector<T>& all, const std::vector<T>& more) {
    all.insert(all.end(), more.begin(), more.end());
}

void add(Inventory& inventory, Inventory part, const std::string& source) {
    for (DriverProblem& problem : part.problems) {
        problem.source = source;
    }
    for (Platform& platform : part.platforms) {
        platform.source = source;
    }
    append(inventory.platforms, part.platforms);
    append(inventory.devices, part.devices);
    append(inventory.variants, part.variants);
    append(inventory.problems, part.problems);
}

/// Numbers the platforms across the drivers, whose helpers each count from 0.
class OpenClNumbering {
public:
    void add(Inventory& inventory, const OpenClDriver& driver, Inventory part) {
        const bool absent = driver.unregistered && part.devices.empty();
        const bool repeated =
            !part.platforms.empty() && !libraries_.insert(part.platforms.front().source).second;
        if (absent || repeated) {
            return;
        }
        for (Platform& platform : part.platforms) {
            platform.id = shifted(platform.id);
        }
        for (Device& device : part.devices) {
            device.id = shifted(device.id);
        }
        if (driver.unregistered) {
            part.problems.push_back(
                {"", "this driver has no .icd file. It is used all the same, but other OpenCL "
                     "programs will not find it"});
        }
        // A driver that failed keeps a number, so that the others' ids hold when it recovers.
        next_ += std::max<std::size_t>(part.platforms.size(), 1);
        speedlab::add(inventory, std::move(part), driver.source);
    }

private:
    std::string shifted(const std::string& id) const {
        const std::string numbers = id.substr(id.find(':') + 1);
        std::size_t digits = 0;
        const std::size_t platform = std::stoul(numbers, &digits);
        return fmt::format("opencl:{}{}", next_ + platform, numbers.substr(digits));
    }

    std::size_t next_ = 0;
    std::set<std::string> libraries_;
};

} // namespace

Inventory discoverDevices(const std::atomic<bool>& stop) {
    const Stopwatch sinceAsked;
    // Without arguments a helper lists its variants, and the devices that need no driver.
    const std::vector<std::string> backends{"host", "opencl", "cuda", "openacc"};
    const std::vector<OpenClDriver> drivers = findOpenClDrivers();
    std::list<Inquiry> inquiries;
    for (const std::string& backend : backends) {
        inquiries.emplace_back(backend, std::vector<std::string>{});
    }
    for (const OpenClDriver& driver : drivers) {
        inquiries.emplace_back("opencl", std::vector{driver.library});
    }

    Inventory inventory;
    auto inquiry = inquiries.begin();
    for (const std::string& backend : backends) {
        add(inventory, inquiry++->answer(sinceAsked, stop), backend);
    }
    OpenClNumbering numbering;
    for (const OpenClDriver& driver : drivers) {
        numbering.add(inventory, driver, inquiry++->answer(sinceAsked, stop));
    }
    append(inventory.problems, adviseOnMissingDrivers(inventory, machine::gpuVendorIds()));
    return inventory;
}

} // namespace speedlab
