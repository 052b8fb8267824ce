#pragma once

#include "core/system/descriptor.h"

#include <cstddef>
#include <memory>

namespace speedlab {

/// A page-aligned block of bytes. Copies of a Memory refer to the same block.
class Memory {
public:
    Memory() = default;
    /// Zero-filled. Throws std::bad_alloc.
    explicit Memory(std::size_t bytes);
    /// Maps a block that another process has shared.
    Memory(Descriptor shared, std::size_t bytes);

    std::byte* data() const { return data_.get(); }
    std::size_t size() const { return size_; }

    /// A part of this block, not a copy.
    Memory slice(std::size_t offset, std::size_t bytes) const;
    /// A descriptor through which another process can map these bytes, or a copy if they are private.
    /// It has no name in any file system, so a crash leaves nothing behind.
    std::shared_ptr<const Descriptor> share() const;
    /// The same bytes in a block that share() hands out without copying.
    Memory shareable() const;

private:
    void map();

    std::shared_ptr<std::byte> data_;
    std::size_t size_ = 0;
    std::shared_ptr<const Descriptor> descriptor_;
};

} // namespace speedlab
