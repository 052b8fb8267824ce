#pragma once

#include "core/precision.h"
#include "core/system/memory.h"

#include <span>
#include <stdexcept>
#include <utility>

namespace speedlab {

/// A zero-filled array in a Memory. Like a span, a copy refers to the same elements.
template <typename T>
class Array {
public:
    Array() = default;
    explicit Array(std::size_t count) : memory_(count * sizeof(T)) {}
    explicit Array(Memory memory) : memory_(std::move(memory)) {}

    std::size_t size() const { return memory_.size() / sizeof(T); }
    T* data() const { return reinterpret_cast<T*>(memory_.data()); }
    T* begin() const { return data(); }
    T* end() const { return data() + size(); }
    T& operator[](std::size_t index) const { return data()[index]; }
    const Memory& memory() const { return memory_; }

private:
    Memory memory_;
};

/// An Array whose element type is chosen at run time.
class Numbers {
public:
    Numbers() = default;
    Numbers(Precision precision, std::size_t count)
        : precision_(precision), memory_(count * bytesOf(precision)) {}
    Numbers(Precision precision, Memory memory) : precision_(precision), memory_(std::move(memory)) {}

    Precision precision() const { return precision_; }
    std::size_t size() const { return memory_.size() / bytesOf(precision_); }
    const Memory& memory() const { return memory_; }

    template <typename T>
    std::span<T> as() const {
        if (precisionOf<std::remove_const_t<T>> != precision_) {
            throw std::logic_error("numbers read in the wrong precision");
        }
        return {reinterpret_cast<T*>(memory_.data()), size()};
    }

    /// For single elements; loops use as().
    double at(std::size_t index) const {
        return withType(precision_, [&]<typename T>(T) { return static_cast<double>(as<T>()[index]); });
    }

    /// These very numbers if they have that precision, else a rounded copy.
    /// Throws InputError for a value that the precision cannot hold.
    Numbers converted(Precision precision) const;

private:
    Precision precision_ = Precision::F64;
    Memory memory_;
};

} // namespace speedlab
