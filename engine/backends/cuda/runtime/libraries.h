#pragma once

#include "backends/cuda/runtime/failures.h"
#include "core/system/shared_library.h"

#include <array>
#include <optional>
#include <vector>

namespace speedlab {

/// One of the toolkit's libraries. They run to hundreds of megabytes, so each is loaded when first called.
class NvidiaLibrary {
public:
    /// `files` are in the order of loading: those that it needs, then its own.
    NvidiaLibrary(std::string name, std::vector<std::string> files)
        : name_(std::move(name)), files_(std::move(files)) {}

    /// Throws Unsupported. Where the file is in a toolkit's folder, this does not load it.
    void requireInstalled();
    /// Throws Unsupported.
    const SharedLibrary& load();

private:
    std::string name_;
    std::vector<std::string> files_;
    std::optional<SharedLibrary> loaded_;
};

NvidiaLibrary& cublasLibrary();
NvidiaLibrary& cusparseLibrary();
NvidiaLibrary& cusolverLibrary();

/// A function of cuBLAS, cuSPARSE or cuSOLVER, which throws where the original would return a failure.
template <typename Function>
class NvidiaFunction;

template <typename Status, typename... Arguments>
class NvidiaFunction<Status(Arguments...)> {
public:
    explicit NvidiaFunction(const char* name)
        : name_(name), function_(library().load().template function<Status(Arguments...)>(name)) {}

    void operator()(Arguments... arguments) const { require(function_(arguments...), name_); }

private:
    static NvidiaLibrary& library() {
        if (std::is_same_v<Status, cublasStatus_t>) {
            return cublasLibrary();
        }
        return std::is_same_v<Status, cusparseStatus_t> ? cusparseLibrary() : cusolverLibrary();
    }

    const char* name_;
    Status (*function_)(Arguments...);
};

/// A name as a template's argument.
template <std::size_t Length>
struct SymbolName : std::array<char, Length> {};

template <typename Function, SymbolName Name>
const NvidiaFunction<Function>& nvidiaFunction() {
    static const NvidiaFunction<Function> function(Name.data());
    return function;
}

template <typename T, typename Single, typename Double>
const auto& byPrecision(const Single& forFloat, const Double& forDouble) {
    if constexpr (std::is_same_v<T, float>) {
        return forFloat;
    } else {
        return forDouble;
    }
}

} // namespace speedlab

// In two steps, since cuBLAS's names are macros for those that it exports.
#define SPEEDLAB_NVIDIA_SYMBOL(name) nvidiaFunction<decltype(::name), SymbolName<sizeof(#name)>{#name}>()
/// SPEEDLAB_NVIDIA(cusparseSpMV)(handle, ...) calls that function and checks its status.
#define SPEEDLAB_NVIDIA(name) SPEEDLAB_NVIDIA_SYMBOL(name)
/// The same with the first function if T is float, else the second.
#define SPEEDLAB_NVIDIA_REAL(T, forFloat, forDouble)                                                         \
    byPrecision<T>(SPEEDLAB_NVIDIA(forFloat), SPEEDLAB_NVIDIA(forDouble))
