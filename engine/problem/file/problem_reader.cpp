#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/capabilities.h"
#include "problem/file/json_node.h"
#include "problem/file/problem_file.h"

#include <cmath>
#include <set>

namespace speedlab {
namespace {

constexpr int problemVersion = 1;
constexpr std::size_t mostDimensions = 4;
constexpr std::size_t mostOfAKind = 32;
constexpr std::size_t mostSteps = 256;

constexpr EnumTable<ElementType, 6> elementTypes{{{{ElementType::F32, "f32"},
                                                   {ElementType::F64, "f64"},
                                                   {ElementType::I32, "i32"},
                                                   {ElementType::U32, "u32"},
                                                   {ElementType::U8, "u8"},
                                                   {ElementType::Rgba, "rgba"}}}};
constexpr EnumTable<BufferSpec::Use, 4> bufferUses{{{{BufferSpec::Use::Input, "input"},
                                                     {BufferSpec::Use::Output, "output"},
                                                     {BufferSpec::Use::InOut, "inout"},
                                                     {BufferSpec::Use::Scratch, "scratch"}}}};
constexpr EnumTable<ArgumentSpec::Kind, 4> argumentKinds{{{{ArgumentSpec::Kind::Int, "int"},
                                                           {ArgumentSpec::Kind::Float, "float"},
                                                           {ArgumentSpec::Kind::Double, "double"},
                                                           {ArgumentSpec::Kind::Local, "local"}}}};

template <typename Enum, std::size_t Count>
Enum oneOf(const JsonNode& node, const EnumTable<Enum, Count>& table) {
    const std::optional<Enum> value = table.find(node.text());
    if (!value) {
        node.refuse(fmt::format("it cannot be '{}': choose from {}", node.text(), joined(table.names())));
    }
    return *value;
}

/// An id or a variant's name, which stands in series and in the names of files.
std::string wordOf(const JsonNode& node) {
    constexpr std::size_t longest = 64;
    std::string word = node.text();
    if (word.empty() || word.size() > longest ||
        lowered(word).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        node.refuse(fmt::format("'{}' must be 1 to {} letters, digits, - and _", word, longest));
    }
    return word;
}

std::pair<double, double> fillOf(const JsonNode& node, ElementType type) {
    node.allow({"uniform", "value"});
    if (node.json().size() != 1) {
        node.refuse("it must have either 'uniform' or 'value'");
    }
    const std::vector<JsonNode> ends =
        node.has("value") ? std::vector(2, node["value"]) : node["uniform"].items(2, 2);
    for (const JsonNode& end : ends) {
        withElement(type, [&]<typename T>(T) {
            const double value = end.number();
            if (value < std::numeric_limits<T>::lowest() || value > std::numeric_limits<T>::max() ||
                (std::is_integral_v<T> && value != std::floor(value))) {
                end.refuse(fmt::format("{} cannot hold {}", elementTypes.nameOf(type), value));
            }
        });
    }
    if (ends[0].number() > ends[1].number()) {
        node.refuse("its low end is above its high end");
    }
    return {ends[0].number(), ends[1].number()};
}

Parameter parameterOf(const std::string& name, const JsonNode& node) {
    std::vector<std::string> values;
    bool isWhole = true;
    for (const JsonNode& item : node.items(1, mostOfAKind)) {
        const double value = item.number();
        isWhole = isWhole && item.json().is_number_integer() && std::abs(value) <= INT32_MAX;
        values.push_back(dumped(item.json()));
    }
    const std::string summary = "to try: " + joined(values);
    if (!isWhole) {
        return Parameter::number(name, summary, values.front(), -1e300, 1e300);
    }
    Parameter parameter = Parameter::integer(name, summary, values.front(), -INT32_MAX, INT32_MAX);
    if (values.size() > 1) {
        parameter.choices = values;
    }
    return parameter;
}

class ProblemReader {
public:
    ProblemFile read(const JsonNode& top) {
        requireFormat(top);
        top.allow({"format", "version", "id", "title", "statement", "dimensions", "sizes", "tests",
                   "parameters", "buffers", "flops", "bytes", "tolerance", "reference", "variants"});
        file_.id = wordOf(top["id"]);
        file_.title = top.textOr("title", file_.id);
        file_.statement = top.textOr("statement", "");
        for (const JsonNode& node : top["dimensions"].items(1, mostDimensions)) {
            scope_[file_.dimensions.emplace_back(declare(node.text(), node))] = 1;
        }
        file_.sizes = sizesOf(top["sizes"]);
        file_.tests = top.has("tests") ? sizesOf(top["tests"]) : "";
        if (top.has("parameters")) {
            readParameters(top["parameters"]);
        }
        for (const JsonNode& node : top["buffers"].items(1, mostOfAKind)) {
            file_.buffers.push_back(bufferOf(node));
        }
        if (std::ranges::none_of(file_.buffers, &BufferSpec::isAnswer)) {
            top["buffers"].refuse("one at least must have the role output or inout");
        }
        file_.flops = top.has("flops") ? std::optional(valid(top["flops"].expression())) : std::nullopt;
        file_.bytes = top.has("bytes") ? std::optional(valid(top["bytes"].expression())) : std::nullopt;
        if (top.has("tolerance")) {
            readTolerance(top["tolerance"]);
        }
        readVariants(top);
        return file_;
    }

private:
    static void requireFormat(const JsonNode& top) {
        if (top["format"].json() != "speedlab-problem") {
            top["format"].refuse("a problem file's is \"speedlab-problem\", and this is " +
                                 dumped(top["format"].json()));
        }
        if (const double version = top["version"].number(); version != problemVersion) {
            top["version"].refuse(fmt::format("it is {}{}, and this release reads version {}", version,
                                              version > problemVersion ? ", of a newer Speedlab" : "",
                                              problemVersion));
        }
    }

    std::string declare(const std::string& name, const JsonNode& node) const {
        if (!isUsableName(name)) {
            node.refuse(fmt::format(
                "'{}' is no usable name: write it as in C, and not as min, max, floor or ceil", name));
        }
        if (scope_.contains(name) || isBuffer(name)) {
            node.refuse(fmt::format("the name '{}' is taken", name));
        }
        return name;
    }

    bool isBuffer(const std::string& name) const { return file_.indexOf(name) < file_.buffers.size(); }

    Expression valid(Expression expression) const {
        expression.requireValid(scope_);
        return expression;
    }

    std::vector<Expression> validList(const JsonNode& node, std::size_t most) const {
        std::vector<Expression> all = node.expressions(most);
        for (const Expression& expression : all) {
            expression.requireValid(scope_);
        }
        return all;
    }

    std::string sizesOf(const JsonNode& node) const {
        std::string sizes = node.expression().text;
        try {
            for (const ListedSize& listed : parseSizeList(sizes)) {
                if (const std::size_t count = listed.size.extents.size();
                    count != 1 && count != file_.dimensions.size()) {
                    throw InputError("'{}' must be one number, or {}", toText(listed.size),
                                     joined(file_.dimensions, " x "));
                }
            }
        } catch (const InputError& error) {
            node.refuse(error.what());
        }
        return sizes;
    }

    void readParameters(const JsonNode& parameters) {
        if (parameters.json().size() > mostOfAKind) {
            parameters.refuse(fmt::format("there may be {}", mostOfAKind));
        }
        // Those that every kernel gets, and the keys that results use for their own ends.
        std::set<std::string> macros{"real", "real_bytes", "seed", "shape", "guarded", "pinned", "rounds"};
        for (const auto& [name, node] : parameters.members()) {
            if (!macros.insert(lowered(declare(name, node))).second) {
                node.refuse(fmt::format("the name '{}' is taken, in capitals or not", name));
            }
            file_.parameters.push_back(parameterOf(name, node));
            scope_[name] = 1;
        }
    }

    void readTolerance(const JsonNode& node) {
        node.allow({"absolute", "relative"});
        for (const auto& [key, part] : node.members()) {
            if (part.number() < 0) {
                part.refuse("it cannot be negative");
            }
            (key == "absolute" ? file_.absoluteTolerance : file_.relativeTolerance) = part.number();
        }
    }

    BufferSpec bufferOf(const JsonNode& node) const {
        node.allow({"name", "type", "shape", "role", "fill"});
        BufferSpec buffer{.name = declare(node["name"].text(), node["name"]),
                          .type = oneOf(node["type"], elementTypes),
                          .shape = validList(node["shape"], mostDimensions),
                          .use = oneOf(node["role"], bufferUses)};
        if (buffer.type == ElementType::Rgba && buffer.shape.size() != 2) {
            node["shape"].refuse("an rgba image has two extents: its height and its width");
        }
        if (node.has("fill")) {
            buffer.fill = fillOf(node["fill"], buffer.type);
        } else if (buffer.isRead()) {
            const bool isReal = buffer.type == ElementType::F32 || buffer.type == ElementType::F64;
            buffer.fill = isReal ? std::pair(-1.0, 1.0) : std::pair(0.0, 255.0);
        }
        return buffer;
    }

    ArgumentSpec argumentOf(const JsonNode& node) const {
        if (node.json().is_object()) {
            node.allow(argumentKinds.names());
            if (node.json().size() != 1) {
                node.refuse("it must have one of " + joined(argumentKinds.names()));
            }
            const auto [kind, value] = node.members().front();
            return {*argumentKinds.find(kind), valid(value.expression())};
        }
        const Expression name = node.expression();
        if (!isBuffer(name.text) && !scope_.contains(name.text)) {
            node.refuse(fmt::format(
                R"('{}' is no buffer, dimension, parameter or loop variable; a number or an expression is written {{"int": ...}} or {{"float": ...}})",
                name.text));
        }
        return {isBuffer(name.text) ? ArgumentSpec::Kind::Buffer : ArgumentSpec::Kind::Int, name};
    }

    StepSpec launchOf(const JsonNode& node) const {
        constexpr std::size_t mostArguments = 64;
        node.allow({"kernel", "global", "local", "arguments"});
        StepSpec launch{
            .place = node.place(), .kernel = node["kernel"].text(), .global = validList(node["global"], 3)};
        if (node.has("local")) {
            launch.local = validList(node["local"], 3);
            if (launch.local.size() != launch.global.size()) {
                node["local"].refuse(fmt::format("it has {} extents, and global has {}", launch.local.size(),
                                                 launch.global.size()));
            }
        }
        for (const JsonNode& argument : node["arguments"].items(0, mostArguments)) {
            launch.arguments.push_back(argumentOf(argument));
        }
        return launch;
    }

    std::vector<std::string> swapOf(const JsonNode& node) const {
        std::vector<std::string> names;
        for (const JsonNode& name : node.items(2, 2)) {
            if (!isBuffer(names.emplace_back(name.text()))) {
                name.refuse(fmt::format("there is no buffer '{}'", name.text()));
            }
        }
        if (names[0] == names[1] ||
            file_.buffers[file_.indexOf(names[0])].type != file_.buffers[file_.indexOf(names[1])].type) {
            node.refuse("it takes two different buffers of one type");
        }
        return names;
    }

    StepSpec loopOf(const JsonNode& node) {
        node.allow({"for", "from", "while", "next", "launches", "swap"});
        const std::string variable = declare(node["for"].text(), node["for"]);
        const Expression from = valid(node["from"].expression());
        scope_[variable] = 1;
        StepSpec step{.place = node.place(),
                      .loop = StepSpec::Loop{.variable = variable,
                                             .from = from,
                                             .condition = valid(node["while"].expression()),
                                             .next = valid(node["next"].expression()),
                                             .swap = node.has("swap") ? swapOf(node["swap"])
                                                                      : std::vector<std::string>{}},
                      .body = stepsOf(node["launches"])};
        scope_.erase(variable);
        return step;
    }

    std::vector<StepSpec> stepsOf(const JsonNode& list) {
        std::vector<StepSpec> steps;
        for (const JsonNode& node : list.items(1, mostSteps)) {
            steps.push_back(node.has("for") ? loopOf(node) : launchOf(node));
        }
        return steps;
    }

    void readVariants(const JsonNode& top) {
        const JsonNode reference = top["reference"];
        reference.allow({"source", "launches"});
        file_.variants.push_back({roles.nameOf(Role::Reference), "gives the right answer",
                                  reference["source"].text(), stepsOf(reference["launches"])});
        for (const JsonNode& node : top["variants"].items(1, mostOfAKind)) {
            node.allow({"name", "summary", "source", "launches"});
            const std::string name = wordOf(node["name"]);
            if (name == "all" || std::ranges::count(file_.variants, name, &VariantSpec::name) != 0) {
                node["name"].refuse(fmt::format("the name '{}' is taken", name));
            }
            const std::string source = node["source"].text();
            file_.variants.push_back(
                {name, node.textOr("summary", source), source, stepsOf(node["launches"])});
        }
    }

    ProblemFile file_;
    /// The names so far, each with some value.
    Scope scope_;
};

} // namespace

ProblemFile parseProblem(std::string_view json) {
    const Json top = JsonNode::parse(json);
    return ProblemReader().read({top, ""});
}

} // namespace speedlab
