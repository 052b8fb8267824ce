#include "planning/suites/suite.h"

#include "core/base/text.h"
#include "core/messages/remote_address.h"
#include "io/files/reading.h"
#include "planning/parameter_sweep.h"
#include "problem/catalogue.h"
#include "results/json_file.h"

#include <algorithm>
#include <filesystem>

namespace speedlab {
namespace {

namespace fs = std::filesystem;

constexpr JsonFormat format{"speedlab-suite", 1, "suite file"};

/// A number serves where the command line takes text, as in "size": 512.
std::string wordOf(const Json& json) {
    return json.is_number() ? dumped(json) : json.get<std::string>();
}

/// One word serves for a list of one.
std::vector<std::string> wordsOf(const Json& json) {
    return json.is_array() ? listFromJson(json, wordOf) : std::vector{wordOf(json)};
}

double secondsOf(const Json& json) {
    if (!json.is_number() || json.get<double>() <= 0) {
        throw InputError("it must be a positive number of seconds");
    }
    return json;
}

std::string sizesOf(const Json& json) {
    std::string sizes = joined(wordsOf(json), ",");
    parseSizeList(sizes);
    return sizes;
}

Published publishedFromJson(const Json& json) {
    Published published{json.at("author"), json.at("hardware"), json.value("note", ""),
                        wordsOf(json.at("sizes"))};
    std::ranges::for_each(published.sizes, parseSize);
    for (const auto& [label, row] : json.at("seconds").get_ref<const Json::object_t&>()) {
        if (row.size() != published.sizes.size()) {
            throw InputError("'{}' must have a time or null for each size", label);
        }
        published.rows.push_back({label, listFromJson(row, [](const Json& seconds) {
                                      return seconds.is_null() ? Figure() : secondsOf(seconds);
                                  })});
    }
    return published;
}

Json publishedToJson(const Published& published) {
    Json json{{"author", published.author},
              {"hardware", published.hardware},
              {"note", published.note},
              {"sizes", published.sizes},
              {"seconds", Json::object()}};
    for (const Published::Row& row : published.rows) {
        for (const Figure& seconds : row.seconds) {
            json["seconds"][row.label].push_back(jsonOrNull(seconds));
        }
    }
    return json;
}

using Key = std::pair<std::string, std::function<void(const Json&)>>;

/// A misspelt key is refused, since ignoring it would time something else than was meant.
void readKeys(const Json& object, const std::vector<Key>& keys) {
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
        const auto key = std::ranges::find(keys, name, &Key::first);
        if (key == keys.end()) {
            std::vector<std::string> known(keys.size());
            std::ranges::transform(keys, known.begin(), &Key::first);
            throw InputError("unknown key '{}': a run takes {}", name, joined(known));
        }
        try {
            key->second(value);
        } catch (const InputError& error) {
            throw InputError("\"{}\": {}", name, error.what());
        } catch (const Json::exception& error) {
            throw InputError("\"{}\": {}", name, JsonFormat::causeOf(error));
        }
    }
}

SuiteRun runFromJson(const Json& json, const fs::path& folder) {
    if (!json.is_object() || !json.contains("algorithm")) {
        throw InputError(R"(it must be an object with an "algorithm")");
    }
    SuiteRun run;
    Setup& setup = run.setup;
    const auto text = [](std::string& target) {
        return [&target](const Json& value) { target = wordOf(value); };
    };
    const auto resolved = [&folder](const std::string& path) {
        return (folder / path).lexically_normal().generic_string();
    };
    const auto files = [&resolved](std::vector<Input>& target) {
        return [&](const Json& value) {
            for (const std::string& path : wordsOf(value)) {
                target.push_back(namedInput(resolved(path)));
            }
        };
    };
    const auto settings = [&setup](const Json& value) {
        for (const auto& [name, setting] : value.get_ref<const Json::object_t&>()) {
            setup.settings[name] = wordOf(setting);
        }
    };
    const auto outputs = [&](const Json& value) {
        for (const std::string& word : wordsOf(value)) {
            const Output output = parseOutput(word);
            run.outputs.push_back({output.name, resolved(output.path)});
        }
    };
    const auto exports = [&](const Json& value) {
        for (const std::string& path : wordsOf(value)) {
            run.exports.push_back(resolved(path));
        }
    };
    const auto kernels = [&](const Json& value) {
        for (const std::string& path : wordsOf(value)) {
            setup.kernels.push_back(namedKernel(resolved(path)));
        }
    };
    const auto remotes = [&run](const Json& value) {
        std::ranges::transform(wordsOf(value), std::back_inserter(run.remotes), parseRemoteAddress);
    };
    const auto shortForm = [&run](const Json& value) {
        run.inShortForm = value != false;
        run.shortSizes = value.is_boolean() ? "" : sizesOf(value);
    };
    readKeys(json,
             {{"algorithm", text(setup.algorithm)},
              {"on", [&](const Json& value) { setup.on = wordsOf(value); }},
              {"size", [&](const Json& value) { setup.sizes = sizesOf(value); }},
              {"input", files(setup.inputs)},
              {"each", files(setup.each)},
              {"precision", [&](const Json& value) { setup.precision = parsePrecision(wordOf(value)); }},
              {"set", settings},
              {"sweep", [&](const Json& value) { parseSweep(setup.sweep = wordOf(value)); }},
              {"baseline", text(setup.baseline)},
              {"once",
               [&](const Json& value) { setup.timing = value.get<bool>() ? Timing::Once : Timing::Sampled; }},
              {"budget", [&](const Json& value) { setup.budgetSeconds = secondsOf(value); }},
              {"timeout", [&](const Json& value) { setup.timeoutSeconds = secondsOf(value); }},
              {"seed", [&](const Json& value) { setup.seed = parseSeed(wordOf(value)); }},
              {"rounds", [&](const Json& value) { setup.rounds = parseRounds(wordOf(value)); }},
              {"count-traffic", [&](const Json& value) { setup.countsTraffic = value.get<bool>(); }},
              {"kernel", kernels},
              {"remote", remotes},
              {"output", outputs},
              {"export", exports},
              {"chart", text(run.chart)},
              {"chart-size", text(run.chartSize)},
              {"title", text(run.title)},
              {"notes", text(run.notes)},
              {"short", shortForm},
              {"published", [&](const Json& value) { run.published = publishedFromJson(value); }}});
    if (looksLikePath(setup.algorithm)) {
        setup.algorithm = resolved(setup.algorithm);
    }
    return run;
}

Json runToJson(const SuiteRun& run, const fs::path& folder) {
    const Setup& setup = run.setup;
    const Setup defaults;
    const auto relative = [&folder](const std::string& path) {
        return fs::absolute(path)
            .lexically_normal()
            .lexically_proximate(fs::absolute(folder / ".").lexically_normal())
            .generic_string();
    };
    Json json{{"algorithm", looksLikePath(setup.algorithm) ? relative(setup.algorithm) : setup.algorithm}};
    const auto unless = [&json](bool isDefault, const char* key, const Json& value) {
        if (!isDefault) {
            json[key] = value;
        }
    };
    unless(run.title.empty(), "title", run.title);
    unless(setup.on.empty(), "on", setup.on);
    unless(setup.sizes.empty(), "size", setup.sizes);
    for (const auto& [key, inputs] : {std::pair("input", &setup.inputs), std::pair("each", &setup.each)}) {
        for (const Input& input : *inputs) {
            if (input.path.empty()) {
                throw InputError("the input {} is in no file, so a suite cannot name it", input.name);
            }
            json[key].push_back(relative(input.path));
        }
    }
    unless(!setup.precision, "precision", toText(setup.precision.value_or(Precision::F32)));
    unless(setup.settings.empty(), "set", setup.settings);
    unless(setup.sweep.empty(), "sweep", setup.sweep);
    unless(setup.baseline.empty(), "baseline", setup.baseline);
    unless(setup.timing == defaults.timing, "once", true);
    unless(setup.budgetSeconds == defaults.budgetSeconds, "budget", setup.budgetSeconds);
    unless(setup.timeoutSeconds == defaults.timeoutSeconds, "timeout", setup.timeoutSeconds);
    unless(setup.seed == defaults.seed, "seed", setup.seed);
    unless(setup.rounds == defaults.rounds, "rounds", setup.rounds);
    unless(!setup.countsTraffic, "count-traffic", true);
    for (const KernelSource& kernel : setup.kernels) {
        if (!kernel.text.empty()) {
            throw InputError("the kernel {} is in no file, so a suite cannot name it", kernel.name);
        }
        json["kernel"].push_back(relative(kernel.name));
    }
    for (const Output& output : run.outputs) {
        json["output"].push_back(toText(Output{output.name, relative(output.path)}));
    }
    for (const std::string& path : run.exports) {
        json["export"].push_back(relative(path));
    }
    unless(run.remotes.empty(), "remote", run.remotes);
    unless(run.chart.empty(), "chart", run.chart);
    unless(run.chartSize.empty(), "chart-size", run.chartSize);
    unless(run.notes.empty(), "notes", run.notes);
    unless(run.shortSizes.empty(), "short", run.shortSizes);
    unless(run.inShortForm, "short", false);
    unless(!run.published, "published", publishedToJson(run.published.value_or(Published{})));
    return json;
}

} // namespace

Suite suiteFromJson(std::string_view text, const std::string& folder) {
    return format.read(text, [&folder](const Json& json) {
        Suite suite{.name = "",
                    .title = json.value("title", ""),
                    .notes = json.value("notes", ""),
                    .expectedSeconds = json.value("expected_s", 0.0),
                    .shortSeconds = json.value("short_expected_s", 0.0),
                    .summary =
                        json.value("scorecard", false) ? Suite::Summary::Scorecard : Suite::Summary::None};
        const Json runs = json.value("runs", Json());
        if (!runs.is_array() || runs.empty()) {
            throw InputError(R"("runs" must be a list of one run or more)");
        }
        for (const Json& run : runs) {
            suite.runs.push_back(naming(fmt::format("run {}", suite.runs.size() + 1),
                                        [&] { return runFromJson(run, folder); }));
        }
        return suite;
    });
}

std::string suiteToJson(const Suite& suite, const std::string& folder) {
    Json json = format.header();
    json.update({{"title", suite.title},
                 {"notes", suite.notes},
                 {"expected_s", suite.expectedSeconds},
                 {"short_expected_s", suite.shortSeconds},
                 {"scorecard", suite.summary == Suite::Summary::Scorecard},
                 {"runs", Json::array()}});
    for (const SuiteRun& run : suite.runs) {
        json["runs"].push_back(runToJson(run, folder));
    }
    return dumped(json, 2) + "\n";
}

} // namespace speedlab
