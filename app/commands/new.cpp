#include "app/commands/commands.h"
#include "app/console/console.h"
#include "core/messages/json.h"
#include "planning/examples.h"
#include "planning/setup.h"

namespace speedlab {

ExitCode commands::newProblem(const std::string& folder, const std::string& example, OutputFormat format) {
    const std::string path = writeExample(folder, example);
    console::print(format == OutputFormat::Json
                       ? dumped({{"file", path}}, 2) + "\n"
                       : fmt::format("Wrote {} and its kernels. Try it with\n  {}\n",
                                     console::printable(path), console::printable(commandLineOf({path}))));
    return Success;
}

} // namespace speedlab
