#include "backends/opencl/oclgrind/source_place.h"
#include "explanation/trace/trace_text.h"

#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include <algorithm>
#include <fstream>
#include <tuple>
#include <utility>

// Oclgrind runs a group's work-items one after another, from barrier to barrier. This plug-in keeps each
// one's addresses, and at the barrier puts them together as a warp would have issued them.
namespace speedlab {
namespace {

struct NamedBuffer {
    std::string name;
    std::int64_t bytes = 0;
};

/// One instruction's accesses to one buffer since the last barrier.
struct Pending {
    /// In Trace::sites.
    std::size_t site = 0;
    bool isModelled = true;
    /// By work-item; empty while there are none.
    std::vector<std::vector<std::int64_t>> offsets{};
};

CallPath callPathOf(const oclgrind::WorkItem& item) {
    CallPath path{originOf(item.getCurrentInstruction(), item.getPreviousBlock())};
    if (!item.getCallStack().empty()) {
        for (auto calls = item.getCallStack(); !calls.empty(); calls.pop()) {
            path.push_back(calls.top());
        }
    }
    return path;
}

/// An address is a buffer's number and an offset, so one just before a buffer looks like the far end of
/// another.
std::size_t nearestBuffer(const oclgrind::Memory& memory, std::size_t address) {
    const std::size_t within = address + (std::size_t{1} << 40);
    return within - memory.extractOffset(within);
}

/// The n-th executions by a warp's work-items are one access.
void addWarp(SiteCounts& counts, const std::vector<std::vector<std::int64_t>>& offsets, std::size_t first) {
    const std::size_t end = std::min(first + warpSize, offsets.size());
    for (std::size_t execution = 0;; ++execution) {
        WarpAccess access{.width = counts.site.width, .lanes = {}};
        for (std::size_t item = first; item < end; ++item) {
            if (execution < offsets[item].size()) {
                access.lanes.push_back({static_cast<int>(item - first), offsets[item][execution]});
            }
        }
        if (access.lanes.empty()) {
            return;
        }
        counts.add(access);
    }
}

class AccessCounter : public oclgrind::Plugin {
public:
    AccessCounter(const oclgrind::Context* context, std::string file)
        : Plugin(context), file_(std::move(file)) {}

    bool isThreadSafe() const override { return false; }

    void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
        kernel_ = invocation->getKernel();
        buffers_.clear();
        pending_.clear();
        sitesOfLaunch_.clear();
        ++trace_.launches;
        isSaved_ = false;
    }

    void workGroupBegin(const oclgrind::WorkGroup* group) override {
        if (buffers_.empty()) {
            nameBuffers(*group);
        }
    }

    void workGroupBarrier(const oclgrind::WorkGroup* /*group*/, uint32_t /*flags*/) override {
        ++trace_.barriers;
        formWarps();
    }

    void workGroupComplete(const oclgrind::WorkGroup* /*group*/) override {
        ++trace_.finishedGroups;
        formWarps();
    }

    void memoryLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, size_t address,
                    size_t size) override {
        noteAccess(*memory, *item, AccessKind::Load, address, size);
    }

    void memoryStore(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, size_t address,
                     size_t size, const uint8_t* /*data*/) override {
        noteAccess(*memory, *item, AccessKind::Store, address, size);
    }

    /// Every atomic operation loads, and not every one stores.
    void memoryAtomicLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item,
                          oclgrind::AtomicOp /*operation*/, size_t address, size_t size) override {
        noteAccess(*memory, *item, AccessKind::Atomic, address, size);
    }

    /// A work-group's asynchronous copy takes place where the group waits for it.
    void memoryLoad(const oclgrind::Memory* memory, const oclgrind::WorkGroup* group, size_t address,
                    size_t size) override {
        count(*memory, {group->getCurrentBarrier()}, AccessKind::Load, address, size);
    }

    void memoryStore(const oclgrind::Memory* memory, const oclgrind::WorkGroup* group, size_t address,
                     size_t size, const uint8_t* /*data*/) override {
        count(*memory, {group->getCurrentBarrier()}, AccessKind::Store, address, size);
    }

    /// A kernel that never ends is killed, so it leaves word of where it is.
    void instructionExecuted(const oclgrind::WorkItem* item, const llvm::Instruction* /*instruction*/,
                             const oclgrind::TypedValue& /*result*/) override {
        constexpr std::uint64_t interval = 1 << 20;
        if (++instructions_ % interval == 0) {
            save(placeOf(callPathOf(*item)).line);
        }
    }

    /// Every job ends by fetching its answer, and its helper leaves without releasing the plug-in.
    void hostMemoryLoad(const oclgrind::Memory* /*memory*/, size_t /*address*/, size_t /*size*/) override {
        saveOnce();
    }

    void memoryMap(const oclgrind::Memory* /*memory*/, size_t /*address*/, size_t /*offset*/, size_t /*size*/,
                   cl_map_flags /*flags*/) override {
        saveOnce();
    }

private:
    using BufferKey = std::pair<MemorySpace, std::size_t>;

    /// Only arguments and local arrays are named, and so counted: not printf's formats or tables of
    /// constants.
    void nameBuffers(const oclgrind::WorkGroup& group) {
        const oclgrind::Memory& global = *m_context->getGlobalMemory();
        for (auto entry = kernel_->values_begin(); entry != kernel_->values_end(); ++entry) {
            const auto& [variable, value] = *entry;
            if (isLocalPointer(variable)) {
                buffers_[{MemorySpace::Local, group.getLocalMemoryAddress(variable)}] = {
                    sourceNameOf(variable), value.size};
            } else if (isKernelArgument(variable) && isGlobalPointer(variable) && value.data != nullptr &&
                       global.isAddressValid(value.getPointer())) {
                NamedBuffer& buffer =
                    buffers_[{MemorySpace::Global, nearestBuffer(global, value.getPointer())}];
                // One buffer can be several arguments, whose order here is arbitrary.
                buffer.name = buffer.name.empty() ? sourceNameOf(variable)
                                                  : std::min(buffer.name, sourceNameOf(variable));
                buffer.bytes = static_cast<std::int64_t>(global.getBuffer(value.getPointer())->size);
            }
        }
    }

    std::size_t indexOf(const AccessSite& site, std::int64_t bufferBytes) {
        const auto [known, isNew] = siteIndices_.try_emplace(site, trace_.sites.size());
        if (isNew) {
            trace_.sites.push_back({.site = site});
        }
        if (sitesOfLaunch_.insert(known->second).second) {
            trace_.sites[known->second].bufferBytes += bufferBytes;
        }
        return known->second;
    }

    /// Counts the bytes. Null if the access is not one that warps are formed for.
    Pending* count(const oclgrind::Memory& memory, const CallPath& path, AccessKind kind, std::size_t address,
                   std::size_t size) {
        const MemorySpace space =
            memory.getAddressSpace() == oclgrind::AddrSpaceLocal ? MemorySpace::Local : MemorySpace::Global;
        const BufferKey key{space, nearestBuffer(memory, address)};
        const auto named = buffers_.find(key);
        const bool isNamed = named != buffers_.end();
        if (size == 0 || (!isNamed && !accessesImage(path.front()))) {
            return nullptr;
        }
        const auto [entry, isNew] = pending_.try_emplace({path, kind, key, size});
        Pending& pending = entry->second;
        if (isNew) {
            const SourcePlace place = placeOf(path);
            pending.isModelled = isNamed;
            pending.site = indexOf({.place = place.line,
                                    .column = place.column,
                                    .kind = kind,
                                    .space = space,
                                    .buffer = isNamed ? named->second.name : "an image",
                                    .width = static_cast<int>(size)},
                                   isNamed ? named->second.bytes : 0);
        }
        SiteCounts& counts = trace_.sites[pending.site];
        counts.bytes += static_cast<std::int64_t>(size);
        if (isNamed && !memory.isAddressValid(address, size) &&
            std::ranges::count(trace_.strays, counts.site, &StrayAccess::site) == 0) {
            trace_.strays.push_back({.site = counts.site,
                                     .offset = static_cast<std::int64_t>(address - key.second),
                                     .bufferBytes = named->second.bytes});
            save({});
        }
        return pending.isModelled ? &pending : nullptr;
    }

    void noteAccess(const oclgrind::Memory& memory, const oclgrind::WorkItem& item, AccessKind kind,
                    std::size_t address, std::size_t size) {
        if (memory.getAddressSpace() == oclgrind::AddrSpacePrivate) {
            return;
        }
        Pending* pending = count(memory, callPathOf(item), kind, address, size);
        if (pending == nullptr) {
            return;
        }
        const oclgrind::Size3 group = item.getWorkGroup()->getGroupSize();
        const oclgrind::Size3 id = item.getLocalID();
        if (pending->offsets.empty()) {
            pending->offsets.resize(group.x * group.y * group.z);
            sinceBarrier_.push_back(pending);
        }
        pending->offsets[id.x + group.x * (id.y + group.y * id.z)].push_back(
            static_cast<std::int64_t>(address - nearestBuffer(memory, address)));
    }

    void formWarps() {
        for (Pending* pending : std::exchange(sinceBarrier_, {})) {
            for (std::size_t first = 0; first < pending->offsets.size(); first += warpSize) {
                addWarp(trace_.sites[pending->site], pending->offsets, first);
            }
            pending->offsets.clear();
        }
    }

    void saveOnce() {
        if (!std::exchange(isSaved_, true)) {
            save({});
        }
    }

    /// By renaming, so that a helper that is killed leaves a whole file.
    void save(const SourceLine& running) {
        trace_.running = running;
        const std::string draft = file_ + ".new";
        std::ofstream(draft) << traceToText(trace_);
        std::rename(draft.c_str(), file_.c_str());
    }

    std::string file_;
    Trace trace_;
    std::map<AccessSite, std::size_t> siteIndices_;
    std::uint64_t instructions_ = 0;
    bool isSaved_ = false;

    /// These are of the launch under way.
    const oclgrind::Kernel* kernel_ = nullptr;
    std::map<BufferKey, NamedBuffer> buffers_;
    std::map<std::tuple<CallPath, AccessKind, BufferKey, std::size_t>, Pending> pending_;
    std::vector<Pending*> sinceBarrier_;
    std::set<std::size_t> sitesOfLaunch_;
};

std::map<const oclgrind::Context*, AccessCounter>& counters() {
    static std::map<const oclgrind::Context*, AccessCounter> byContext;
    return byContext;
}

} // namespace
} // namespace speedlab

/// Oclgrind calls these two by name.
extern "C" void initializePlugins(oclgrind::Context* context) {
    if (const char* file = std::getenv(speedlab::traceVariable)) {
        context->registerPlugin(&speedlab::counters().try_emplace(context, context, file).first->second);
    }
}

extern "C" void releasePlugins(oclgrind::Context* context) {
    if (const auto counter = speedlab::counters().find(context); counter != speedlab::counters().end()) {
        context->unregisterPlugin(&counter->second);
        speedlab::counters().erase(counter);
    }
}
