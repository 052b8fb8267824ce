#include "core/messages/protocol.h"

#include "core/messages/json.h"

namespace speedlab {
namespace {

/// Turns a message into JSON, and collects the blocks of memory that go beside it.
class Encoder {
public:
    Json operator()(const ListRequest& /*request*/) const { return {{"type", "list"}}; }
    Json operator()(const CancelRequest& /*request*/) const { return {{"type", "cancel"}}; }
    Json operator()(const ReleaseRequest& /*request*/) const { return {{"type", "release"}}; }

    Json operator()(const ProgressReport& report) const {
        return {{"type", "progress"},
                {"phase", report.phase},
                {"silence", report.silenceSeconds},
                {"compile", report.compileSeconds}};
    }

    Json operator()(const Job& job) {
        Json inputs = Json::array();
        for (const Input& input : job.task.inputs) {
            inputs.push_back({{"name", input.name}, {"sha256", input.sha256}, {"data", data(input.data)}});
        }
        Json expected = Json::array();
        for (const Data& answer : job.task.expected) {
            expected.push_back(data(answer));
        }
        const std::shared_ptr<const ProblemText>& text = job.task.definition;
        return {{"type", "job"},
                {"algorithm", job.task.algorithm},
                {"size", toText(job.task.size)},
                {"precision", job.task.precision},
                {"settings", toJson(job.task.settings)},
                {"seed", job.task.seed},
                {"inputs", inputs},
                {"definition", text ? Json::array({text->path, text->json, text->files}) : Json()},
                {"expected", expected},
                {"device", job.device},
                {"variant", job.variant},
                {"user", toJson(job.userParameters)},
                {"timing", job.timing},
                {"budget", job.budgetSeconds},
                {"predicted", job.predictedSeconds},
                {"cache", job.measuredCacheBytes},
                {"answers", job.wantsAnswers},
                {"picture", job.wantsPicture},
                {"kernel", job.kernel ? Json::array({job.kernel->name, job.kernel->text}) : Json()},
                {"tuned", toJson(job.tunedParameters)},
                {"guarded", job.guarded}};
    }

    Json operator()(const Point& point) {
        Json answers = Json::array();
        for (const Answer& answer : point.answers) {
            answers.push_back({{"name", answer.name}, {"data", data(answer.data)}});
        }
        Json kernels = Json::array();
        for (const KernelResources& kernel : point.kernels) {
            kernels.push_back({kernel.name, kernel.localBytes.value_or(-1), kernel.privateBytes.value_or(-1),
                               kernel.largestGroup.value_or(-1)});
        }
        return {
            {"type", "point"},
            {"result", toJson(point.result)},
            {"answers", answers},
            {"picture", point.inputPicture ? data(*point.inputPicture) : Json()},
            {"range", point.inputRange ? Json{point.inputRange->lowest, point.inputRange->highest} : Json()},
            {"wrong", point.wrongAnswer ? data(*point.wrongAnswer) : Json()},
            {"kernels", kernels},
            {"refused", point.inputRefused}};
    }

    Json operator()(const Inventory& inventory) const {
        Json platforms = toJson(inventory.platforms);
        for (std::size_t index = 0; index < platforms.size(); ++index) {
            platforms[index]["shown"] = shown(inventory.platforms[index].properties);
        }
        Json devices = toJson(inventory.devices);
        for (std::size_t index = 0; index < devices.size(); ++index) {
            const Device& device = inventory.devices[index];
            devices[index].update({{"shown", shown(device.properties)},
                                   {"strength", device.strength},
                                   {"address", device.address},
                                   {"watchdog", device.hasWatchdog},
                                   {"integrated", device.isIntegrated},
                                   {"obsolete", device.isObsolete}});
        }
        return {{"type", "inventory"},
                {"platforms", platforms},
                {"devices", devices},
                {"variants", toJson(inventory.variants)},
                {"problems", toJson(inventory.problems)}};
    }

    const Channel::Blocks& blocks() const { return shared_; }

private:
    static Json shown(const std::vector<Property>& properties) {
        Json rows = Json::array();
        for (const Property& property : properties) {
            rows.push_back(
                {property.name, toJson(property.value), property.group, property.label, property.text});
        }
        return rows;
    }

    Json data(const Data& content) {
        const Shape shape = shapeOf(content);
        Json json{{"rows", shape.rows}, {"columns", shape.columns}};
        std::vector<Memory> blocks;
        if (const auto* image = std::get_if<Image>(&content)) {
            blocks = {image->pixels.memory()};
            if (image->deepBrightness.size() > 0) {
                blocks.push_back(image->deepBrightness.memory());
            }
        } else if (const auto* matrix = std::get_if<Matrix>(&content)) {
            json["precision"] = matrix->values.precision();
            blocks = {matrix->values.memory()};
        } else {
            const auto& sparse = std::get<SparseMatrix>(content);
            json["precision"] = sparse.values.precision();
            blocks = {sparse.values.memory(), sparse.rowStarts.memory(), sparse.columnIndices.memory()};
        }
        for (const Memory& block : blocks) {
            json["bytes"].push_back(block.size());
            shared_.push_back(block.share());
        }
        return json;
    }

    Channel::Blocks shared_;
};

/// Blocks are taken from the channel in the order in which the Encoder gave them.
Data decodeData(const Json& json, Channel& channel) {
    const std::vector<Memory> blocks = listFromJson(json.at("bytes"), [&channel](const Json& bytes) {
        return Memory(channel.takeBlock(), bytes.get<std::size_t>());
    });
    const Shape shape{json.at("rows"), json.at("columns")};
    if (!json.contains("precision")) {
        Image image;
        image.width = shape.columns;
        image.height = shape.rows;
        image.pixels = Array<Rgba>(blocks.at(0));
        image.deepBrightness = Array<double>(blocks.size() > 1 ? blocks[1] : Memory());
        return image;
    }
    const Numbers values(json.at("precision").get<Precision>(), blocks.at(0));
    if (blocks.size() == 1) {
        return Matrix(shape, values);
    }
    return SparseMatrix{shape.rows, shape.columns, Array<std::int32_t>(blocks.at(1)),
                        Array<std::int32_t>(blocks.at(2)), values};
}

Job decodeJob(const Json& json, Channel& channel) {
    const auto input = [&channel](const Json& item) {
        return Input{item.at("name"), item.at("sha256"), decodeData(item.at("data"), channel)};
    };
    const auto answer = [&channel](const Json& item) { return decodeData(item, channel); };
    const Json& kernel = json.at("kernel");
    const Json& text = json.at("definition");
    return {.task = {.algorithm = json.at("algorithm"),
                     .size = parseSize(json.at("size").get<std::string>()),
                     .precision = json.at("precision"),
                     .settings = valuesFromJson(json.at("settings")),
                     .seed = json.at("seed"),
                     .inputs = listFromJson(json.at("inputs"), input),
                     .definition = text.is_null() ? nullptr
                                                  : std::make_shared<const ProblemText>(
                                                        ProblemText{text.at(0), text.at(1), text.at(2)}),
                     .expected = listFromJson(json.at("expected"), answer)},
            .device = json.at("device"),
            .variant = json.at("variant"),
            .userParameters = valuesFromJson(json.at("user")),
            .tunedParameters = valuesFromJson(json.at("tuned")),
            .timing = json.at("timing"),
            .budgetSeconds = json.at("budget"),
            .predictedSeconds = json.at("predicted"),
            .wantsAnswers = json.at("answers"),
            .wantsPicture = json.at("picture"),
            .kernel =
                kernel.is_null() ? std::nullopt : std::optional(KernelSource{kernel.at(0), kernel.at(1)}),
            .guarded = json.at("guarded"),
            .measuredCacheBytes = json.at("cache")};
}

Point decodePoint(const Json& json, Channel& channel) {
    Point point{resultFromJson(json.at("result"))};
    point.answers = listFromJson(json.at("answers"), [&channel](const Json& item) {
        return Answer{item.at("name"), decodeData(item.at("data"), channel)};
    });
    if (const Json& picture = json.at("picture"); !picture.is_null()) {
        point.inputPicture = std::get<Image>(decodeData(picture, channel));
    }
    if (const Json range = json.value("range", Json()); !range.is_null()) {
        point.inputRange = {range.at(0).get<double>(), range.at(1).get<double>()};
    }
    if (const Json& wrong = json.at("wrong"); !wrong.is_null()) {
        point.wrongAnswer = decodeData(wrong, channel);
    }
    point.kernels = listFromJson(json.at("kernels"), [](const Json& item) {
        const auto figure = [&item](int index) {
            return item.at(index) < 0 ? Figure() : item.at(index).get<double>();
        };
        return KernelResources{.name = item.at(0),
                               .localBytes = figure(1),
                               .privateBytes = figure(2),
                               .largestGroup = figure(3)};
    });
    point.inputRefused = json.at("refused");
    return point;
}

std::vector<Property> decodeProperties(const Json& owner) {
    return listFromJson(owner.at("shown"), [](const Json& row) {
        return Property{row.at(0), valueFromJson(row.at(1)), row.at(2), row.at(3), row.at(4)};
    });
}

Inventory decodeInventory(const Json& json) {
    const auto platform = [](const Json& item) {
        return Platform{item.at("id"), item.at("name"), item.at("source"), decodeProperties(item)};
    };
    const auto device = [](const Json& item) {
        Device decoded = deviceFromJson(item);
        decoded.strength = item.at("strength");
        decoded.hasWatchdog = item.at("watchdog");
        decoded.isIntegrated = item.at("integrated");
        decoded.isObsolete = item.at("obsolete");
        decoded.properties = decodeProperties(item);
        item.at("address").get_to(decoded.address);
        return decoded;
    };
    const auto problem = [](const Json& item) {
        return DriverProblem{item.at("source"), item.at("message")};
    };
    return {listFromJson(json.at("platforms"), platform), listFromJson(json.at("devices"), device),
            listFromJson(json.at("variants"), variantFromJson), listFromJson(json.at("problems"), problem)};
}

} // namespace

void send(const Channel& channel, const Message& message) {
    Encoder encoder;
    std::string line = dumped(std::visit(encoder, message));
    channel.send(std::move(line), encoder.blocks());
}

std::optional<Message> receive(Channel& channel, std::chrono::milliseconds patience) {
    const std::optional<std::string> line = channel.receive(patience);
    if (!line) {
        return std::nullopt;
    }
    const Json json = parseJson(*line);
    const std::string type = json.at("type");
    if (type == "progress") {
        return ProgressReport{json.at("phase"), json.at("silence"), json.at("compile")};
    }
    if (type == "job") {
        return decodeJob(json, channel);
    }
    if (type == "point") {
        return decodePoint(json, channel);
    }
    if (type == "inventory") {
        return decodeInventory(json);
    }
    if (type == "list") {
        return ListRequest{};
    }
    if (type == "cancel") {
        return CancelRequest{};
    }
    return ReleaseRequest{};
}

} // namespace speedlab
