#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>
#include <vector>

namespace speedlab {

/// For short lists whose order matters.
template <typename T>
void addIfNew(std::vector<T>& items, const std::type_identity_t<T>& item) {
    if (std::ranges::find(items, item) == items.end()) {
        items.push_back(item);
    }
}

/// The indices below `count`, stably sorted. Each instance of std::stable_sort costs the compiler half a
/// second, so lists that are not sorted in timed code share this one.
std::vector<std::size_t> sortedOrder(std::size_t count,
                                     const std::function<bool(std::size_t, std::size_t)>& precedes);

/// Stable. `key` is a function or a member.
template <typename List, typename Key, typename Less = std::less<>>
void sortBy(List& items, const Key& key, const Less& less = {}) {
    const std::vector<std::size_t> order = sortedOrder(items.size(), [&](std::size_t one, std::size_t other) {
        return less(std::invoke(key, items[one]), std::invoke(key, items[other]));
    });
    List sorted;
    sorted.reserve(items.size());
    for (const std::size_t index : order) {
        sorted.push_back(std::move(items[index]));
    }
    items = std::move(sorted);
}

template <typename List, typename Key>
void sortDescendingBy(List& items, const Key& key) {
    sortBy(items, key, std::greater<>{});
}

} // namespace speedlab
