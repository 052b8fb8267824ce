#include "tuning/tuning.h"

#include "core/base/errors.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/messages/json.h"
#include "io/files/files.h"
#include "problem/catalogue.h"

#include <QFile>
#include <QStandardPaths>

namespace speedlab {
namespace {

using Entry = Tunings::Entry;

constexpr const char* formatName = "speedlab-tuning";
constexpr int formatVersion = 1;

class NewerFile : public Error {
public:
    using Error::Error;
};

template <typename EntryType, typename Visit>
void forEachText(EntryType& entry, const Visit& visit) {
    visit("device", entry.device);
    visit("driver", entry.driver);
    visit("vendor", entry.vendor);
    visit("type", entry.type);
    visit("algorithm", entry.algorithm);
    visit("variant", entry.variant);
    visit("precision", entry.precision);
}

Entry entryFromJson(const Json& json) {
    Entry entry;
    forEachText(entry, [&json](const char* name, std::string& text) { text = json.value(name, ""); });
    entry.settings = valuesFromJson(json.value("settings", Json::object()));
    entry.parameters = valuesFromJson(json.at("parameters"));
    for (const auto& [name, value] : entry.parameters) {
        // A problem file's parameters may be any `int`.
        const Parameter range = isBuiltIn(entry.algorithm)
                                    ? Parameter::tunable(name, "", {})
                                    : Parameter::integer(name, "", "", -INT32_MAX, INT32_MAX);
        range.parse(toText(std::get<std::int64_t>(value)));
    }
    return entry;
}

std::vector<Entry> entriesIn(const std::string& text) {
    const Json json = parseJson(text, [](int depth, Json::parse_event_t, Json&) { return depth < 8; });
    if (json.at("format") != formatName) {
        throw InputError("not a tuning file");
    }
    if (json.at("version").get<int>() > formatVersion) {
        throw NewerFile("{} was written by a later release of Speedlab, and is left as it is",
                        tuningFile().string());
    }
    return listFromJson(json.at("entries"), entryFromJson);
}

std::vector<Entry> usersEntries() {
    constexpr std::uint64_t largestFile = 16 << 20;
    return entriesIn(readFile(tuningFile().string(), largestFile));
}

std::string vendorOf(const Device& device) {
    const auto found = std::ranges::find(device.properties, "CL_DEVICE_VENDOR", &Property::name);
    return found == device.properties.end() ? "" : toText(found->value);
}

bool matches(const Entry& entry, const Device& device, const std::string& variant, const Task& task) {
    const auto fits = [](const std::string& wanted, const std::string& found) {
        return wanted.empty() || wanted == found;
    };
    const auto holds = [&task](const auto& setting) {
        return task.settings.contains(setting.first) && task.settings.at(setting.first) == setting.second;
    };
    // A shipped entry names a family, such as "NVIDIA H100"; the user's has the whole name and the driver.
    const bool named =
        entry.driver.empty() ? device.name.starts_with(entry.device) : device.name == entry.device;
    return named && fits(entry.driver, device.driver) && vendorOf(device).starts_with(entry.vendor) &&
           fits(entry.type, device.type) && entry.algorithm == task.algorithm && entry.variant == variant &&
           fits(entry.precision, toText(task.precision)) && std::ranges::all_of(entry.settings, holds);
}

auto specificity(const Entry& entry) {
    return std::tuple(!entry.driver.empty(), !entry.device.empty(), !entry.vendor.empty(),
                      !entry.type.empty(), entry.settings.size());
}

/// Choices, such as a filter, select other code; numbers, such as an angle, do not.
Values choicesOf(const Task& task) {
    Values choices;
    for (const Parameter& parameter : algorithmOf(task).parameters) {
        if (parameter.kind == Parameter::Kind::Choice && task.settings.contains(parameter.name)) {
            choices[parameter.name] = task.settings.at(parameter.name);
        }
    }
    return choices;
}

std::string fileTextOf(const std::vector<Entry>& entries) {
    Json list = Json::array();
    for (const Entry& entry : entries) {
        Json json;
        forEachText(entry, [&json](const char* name, const std::string& text) {
            if (!text.empty()) {
                json[name] = text;
            }
        });
        json["settings"] = toJson(entry.settings);
        json["parameters"] = toJson(entry.parameters);
        list.push_back(json);
    }
    return dumped({{"format", formatName}, {"version", formatVersion}, {"entries", list}}, 2) + '\n';
}

} // namespace

std::filesystem::path tuningFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString() +
           "/speedlab/tuning.json";
}

Tunings::Tunings() {
    try {
        entries_ = usersEntries();
    } catch (const std::exception&) {
        entries_.clear();
    }
    if (QFile shipped(":/tuning.json"); shipped.open(QFile::ReadOnly)) {
        std::ranges::copy(entriesIn(shipped.readAll().toStdString()), std::back_inserter(entries_));
    }
    sortDescendingBy(entries_, specificity);
}

Values Tunings::parametersFor(const Device& device, const std::string& variant, const Task& task) const {
    const auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return matches(entry, device, variant, task); });
    return found == entries_.end() ? Values{} : found->parameters;
}

void keepTuning(const Device& device, const std::string& variant, const Task& task,
                const Values& parameters) {
    std::error_code ignored;
    std::vector<Entry> entries;
    try {
        entries = usersEntries();
    } catch (const NewerFile&) {
        throw;
    } catch (const std::exception&) {
        std::filesystem::rename(tuningFile(), tuningFile().string() + ".damaged", ignored);
    }
    std::erase_if(entries, [&](const Entry& entry) {
        return !entry.driver.empty() && matches(entry, device, variant, task);
    });
    entries.push_back({.device = device.name,
                       .driver = device.driver,
                       .vendor = "",
                       .type = "",
                       .algorithm = task.algorithm,
                       .variant = variant,
                       .precision = toText(task.precision),
                       .settings = choicesOf(task),
                       .parameters = parameters});
    std::filesystem::create_directories(tuningFile().parent_path(), ignored);
    writeAtomically(tuningFile().string(), fileTextOf(entries));
}

} // namespace speedlab
