#include "discovery/inquiry.h"

namespace speedlab {

Inquiry::Inquiry(const std::string& backend, const std::vector<std::string>& arguments) {
    try {
        helper_.emplace(backend, arguments).tell(ListRequest{});
    } catch (const Error& error) {
        failure_ = error.what();
    }
}

Inventory Inquiry::answer(const Stopwatch& searching, const std::atomic<bool>& stop) {
    constexpr double patienceSeconds = 9;
    try {
        if (helper_) {
            return helper_->awaitInventory(patienceSeconds - searching.seconds(), stop);
        }
    } catch (const Error& error) {
        failure_ = error.what();
    }
    Inventory failed;
    failed.problems.push_back({"", "it could not be listed: " + failure_});
    return failed;
}

} // namespace speedlab
