#include "app/commands/commands.h"
#include "app/commands/session.h"
#include "app/console/console.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/kernel_source.h"
#include "core/messages/json.h"
#include "problem/catalogue.h"

namespace speedlab {

ExitCode commands::kernel(const std::string& name, OutputFormat format) {
    const std::size_t slash = name.rfind('/');
    const Algorithm& algorithm = algorithmNamed(name.substr(0, slash));
    Session session;
    std::vector<std::string> known;
    for (const VariantInfo& variant : variantsOf(algorithm, session.inventory())) {
        if (variant.isEditable() && known.emplace_back(name.substr(0, slash) + "/" + variant.name) == name) {
            const std::string source = sourceOf(algorithm, variant).text;
            const Json json{{"algorithm", algorithm.id}, {"variant", variant.name}, {"source", source}};
            console::print(format == OutputFormat::Json ? dumped(json, 2) + "\n" : source);
            return Success;
        }
    }
    if (known.empty()) {
        throw InputError("no OpenCL kernel of {} is available; 'speedlab devices' may say why", algorithm.id);
    }
    throw InputError("'{}' is not a kernel: choose from {}", name, joined(known));
}

} // namespace speedlab
