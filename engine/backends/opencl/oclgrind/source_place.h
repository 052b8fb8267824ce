#pragma once

#include "explanation/trace/trace.h"

namespace llvm {
class BasicBlock;
class Instruction;
class Value;
} // namespace llvm

/// From LLVM's instructions back to what the kernel's author wrote.
namespace speedlab {

/// An instruction, and then the calls that led to it, the innermost first.
using CallPath = std::vector<const llvm::Instruction*>;

struct SourcePlace {
    SourceLine line;
    int column = 0;
};

/// The innermost place that lies in the kernel's own file: an included function counts where it is called.
SourcePlace placeOf(const CallPath& path);

/// The optimiser joins two lines' stores to one address into one without a line, after the blocks where they
/// stood. For that, this gives an instruction of the line that a work-item came by, and for any other the
/// instruction itself.
const llvm::Instruction* originOf(const llvm::Instruction* instruction, const llvm::BasicBlock* cameFrom);

/// Of a kernel's argument or a local array.
std::string sourceNameOf(const llvm::Value* value);
bool isKernelArgument(const llvm::Value* value);
bool isLocalPointer(const llvm::Value* value);
bool isGlobalPointer(const llvm::Value* value);

/// Whether it calls one of the read_image or write_image functions.
bool accessesImage(const llvm::Instruction* instruction);

} // namespace speedlab
