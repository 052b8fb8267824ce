#include "app/commands/commands.h"
#include "app/commands/session.h"
#include "app/console/console.h"
#include "app/console/table.h"
#include "core/messages/json.h"

#include <fmt/format.h>

namespace speedlab {
namespace {

using console::Table;

std::string overviewOf(const Inventory& inventory) {
    Table table({{"hardware"}, {"type"}, {"id"}, {"label"}, {"f64"}, {"driver"}});
    for (const HardwareGroup& group : groupedByHardware(inventory.devices)) {
        for (const Device& device : group.devices) {
            const bool isFirst = &device == &group.devices.front();
            table.add({isFirst ? group.name : "", isFirst ? device.type : "", device.id, device.label,
                       device.hasF64 ? "yes" : "no", device.driver});
        }
    }
    for (const Platform& platform : inventory.platforms) {
        if (inventory.findDevice(platform.id + ".0") == nullptr) {
            table.add({"(no devices)", "", platform.id, "", "", platform.name});
        }
    }
    return table.text();
}

std::string detailsOf(const std::string& id, const std::string& name,
                      const std::vector<Property>& properties) {
    Table table(1);
    for (const Property& property : properties) {
        table.add({property.name}, property.text.empty() ? toText(property.value) : property.text);
    }
    return fmt::format("\n{}  {}\n{}", id, console::printable(name), table.text(2));
}

std::string textOf(const Inventory& inventory, bool details) {
    std::string text = overviewOf(inventory);
    if (details) {
        for (const Platform& platform : inventory.platforms) {
            text += detailsOf(platform.id, platform.name, platform.properties);
        }
        for (const Device& device : inListOrder(inventory.devices)) {
            text += detailsOf(device.id, device.label, device.properties);
        }
    }
    for (const DriverProblem& problem : inventory.problems) {
        text += fmt::format("\n{}\n{}", console::printable(problem.source),
                            console::paragraph(problem.message, 2));
    }
    return text;
}

} // namespace

ExitCode commands::devices(const Remotes& remotes, OutputFormat format, bool details) {
    Session session(remotes);
    const Inventory& inventory = session.inventory();
    const Json json{{"devices", toJson(inventory.devices)},
                    {"platforms", toJson(inventory.platforms)},
                    {"problems", toJson(inventory.problems)}};
    console::print(format == OutputFormat::Json ? dumped(json, 2) + "\n" : textOf(inventory, details));
    return Success;
}

} // namespace speedlab
