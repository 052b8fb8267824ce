#pragma once

#include "backends/opencl/runtime/cl_run.h"
#include "core/system/shared_library.h"

#include <clblast_c.h>

#include <tuple>

namespace speedlab {

/// Loads it at the first call. Throws Unsupported.
const SharedLibrary& clBlast();

/// CLBlast's routine for the type T, looked up once: SPEEDLAB_CLBLAST(T, CLBlastSgemm, CLBlastDgemm)(...).
#define SPEEDLAB_CLBLAST(T, forFloat, forDouble)                                                             \
    [] {                                                                                                     \
        static const std::tuple routines{SPEEDLAB_FUNCTION(clBlast(), forFloat),                             \
                                         SPEEDLAB_FUNCTION(clBlast(), forDouble)};                           \
        return std::get<std::is_same_v<T, float> ? 0 : 1>(routines);                                         \
    }()

class ClBlastRun : public ClRun {
public:
    /// Throws Unsupported for u32.
    explicit ClBlastRun(const ClJob& context);

protected:
    /// As CLBlast's routines take it.
    cl_command_queue* queueHandle();
    /// Throws Unsupported where the device lacks something that the routine needs, and else Error.
    void require(CLBlastStatusCode status);

private:
    cl_command_queue queue_ = nullptr;
    bool called_ = false;
};

/// The variant `library` of an algorithm.
ClVariant clBlastVariant(const std::string& algorithm, const std::string& idea,
                         const decltype(ClVariant::create)& create);

} // namespace speedlab
