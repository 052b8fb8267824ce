#include "backends/opencl/oclgrind/source_place.h"

// LLVM's C interface is the same in every release, and compiles ten times as fast as its C++ one.
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>

#include <algorithm>

namespace speedlab {
namespace {

/// SPIR's numbers for the address spaces.
constexpr unsigned globalSpace = 1;
constexpr unsigned constantSpace = 2;
constexpr unsigned localSpace = 3;

/// A handle is the object's address.
LLVMValueRef handleOf(const void* value) {
    return static_cast<LLVMValueRef>(const_cast<void*>(value));
}

std::string_view nameOf(LLVMValueRef value) {
    std::size_t length = 0;
    const char* name = LLVMGetValueName2(value, &length);
    return {name, length};
}

/// The optimiser drops the line of an access that it merges with another, or moves out of a loop. The nearest
/// instruction that uses or feeds it still has one.
LLVMMetadataRef locationOf(LLVMValueRef instruction) {
    constexpr std::size_t mostVisited = 200;
    std::vector<LLVMValueRef> near{instruction};
    for (std::size_t next = 0; next < std::min(near.size(), mostVisited); ++next) {
        LLVMValueRef candidate = LLVMIsAInstruction(near[next]);
        if (candidate == nullptr) {
            continue;
        }
        if (LLVMMetadataRef location = LLVMInstructionGetDebugLoc(candidate);
            location != nullptr && LLVMDILocationGetLine(location) != 0) {
            return location;
        }
        for (LLVMUseRef use = LLVMGetFirstUse(candidate); use != nullptr; use = LLVMGetNextUse(use)) {
            near.push_back(LLVMGetUser(use));
        }
        for (int operand = 0; operand < LLVMGetNumOperands(candidate); ++operand) {
            near.push_back(LLVMGetOperand(candidate, operand));
        }
    }
    return nullptr;
}

SourcePlace placeAt(LLVMMetadataRef location) {
    unsigned length = 0;
    const char* file = LLVMDIFileGetFilename(LLVMDIScopeGetFile(LLVMDILocationGetScope(location)), &length);
    return {{std::string(file, length), static_cast<int>(LLVMDILocationGetLine(location))},
            static_cast<int>(LLVMDILocationGetColumn(location))};
}

bool pointsTo(const llvm::Value* value, unsigned space) {
    LLVMTypeRef type = LLVMTypeOf(handleOf(value));
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetPointerAddressSpace(type) == space;
}

} // namespace

SourcePlace placeOf(const CallPath& path) {
    std::vector<SourcePlace> frames;
    for (const llvm::Instruction* instruction : path) {
        for (LLVMMetadataRef frame = instruction != nullptr ? locationOf(handleOf(instruction)) : nullptr;
             frame != nullptr; frame = LLVMDILocationGetInlinedAt(frame)) {
            if (LLVMDILocationGetLine(frame) != 0) {
                frames.push_back(placeAt(frame));
            }
        }
    }
    const auto own = std::ranges::find_if(
        frames, [&frames](const SourcePlace& frame) { return frame.line.file == frames.back().line.file; });
    return own == frames.end() ? SourcePlace{} : *own;
}

const llvm::Instruction* originOf(const llvm::Instruction* instruction, const llvm::BasicBlock* cameFrom) {
    LLVMValueRef store = LLVMIsAStoreInst(handleOf(instruction));
    if (store == nullptr || LLVMGetDebugLocLine(store) != 0) {
        return instruction;
    }
    LLVMValueRef choice = LLVMIsAPHINode(LLVMGetOperand(store, 0));
    if (choice == nullptr || LLVMGetInstructionParent(choice) != LLVMGetInstructionParent(store)) {
        return instruction;
    }
    for (unsigned way = 0; way < LLVMCountIncoming(choice); ++way) {
        LLVMValueRef stored = LLVMIsAInstruction(LLVMGetIncomingValue(choice, way));
        if (stored != nullptr && static_cast<const void*>(LLVMGetIncomingBlock(choice, way)) == cameFrom) {
            return reinterpret_cast<const llvm::Instruction*>(stored);
        }
    }
    return instruction;
}

std::string sourceNameOf(const llvm::Value* value) {
    // A local array is called KERNEL.NAME, and its pieces, if the optimiser splits it, KERNEL.NAME.0 and so
    // on.
    std::string_view name = nameOf(handleOf(value));
    name.remove_prefix(isKernelArgument(value) ? 0 : name.find('.') + 1);
    return std::string(name.substr(0, name.find('.')));
}

bool isKernelArgument(const llvm::Value* value) {
    return LLVMIsAArgument(handleOf(value)) != nullptr;
}

bool isLocalPointer(const llvm::Value* value) {
    return pointsTo(value, localSpace);
}

bool isGlobalPointer(const llvm::Value* value) {
    return pointsTo(value, globalSpace) || pointsTo(value, constantSpace);
}

bool accessesImage(const llvm::Instruction* instruction) {
    LLVMValueRef call = LLVMIsACallInst(handleOf(instruction));
    const std::string_view callee = call != nullptr ? nameOf(LLVMGetCalledValue(call)) : "";
    return callee.find("read_image") != std::string_view::npos ||
           callee.find("write_image") != std::string_view::npos;
}

} // namespace speedlab
