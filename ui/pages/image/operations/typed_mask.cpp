#include "ui/pages/image/operations/typed_mask.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

double parseWeight(const QString& word, qsizetype line) {
    const std::vector<std::string> parts = split(QString(word).replace(u'−', u'-').toStdString(), '/');
    const std::optional<double> above = parseNumber(parts.front());
    const std::optional<double> below = parts.size() > 1 ? parseNumber(parts.back()) : 1;
    if (parts.size() > 2 || !above || !below || *below == 0) {
        throw InputError("line {}: '{}' is not a number", line, word.left(20).toStdString());
    }
    return *above / *below;
}

Matrix parseWeights(const QString& text) {
    // Brackets and commas are allowed, so that a matrix can be pasted from a program.
    static const QRegularExpression gaps(R"([\s,;()\[\]{}]+)");
    const QStringList lines = text.split(u'\n');
    std::vector<double> weights;
    qsizetype columns = 0;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        const QStringList words = lines[line].split(gaps, Qt::SkipEmptyParts);
        for (const QString& word : words) {
            weights.push_back(parseWeight(word, line + 1));
        }
        columns = columns == 0 ? words.size() : columns;
        if (!words.empty() && words.size() != columns) {
            throw InputError("the rows must be equally long: the first has {}, and line {} has {}", columns,
                             line + 1, words.size());
        }
    }
    if (weights.empty()) {
        throw InputError("type the weights, a row on each line");
    }
    const Matrix matrix(weights.size() / columns, columns);
    std::ranges::copy(weights, matrix.values.as<double>().begin());
    return matrix;
}

} // namespace

TypedMask::TypedMask(const QString& text, bool dividesBySum) {
    const Matrix matrix = parseWeights(text);
    const std::span<double> weights = matrix.values.as<double>();
    double sum = 0;
    double magnitude = 0;
    for (const double weight : weights) {
        sum += weight;
        magnitude += std::abs(weight);
    }
    // Weights that were rounded for typing leave a little over where they should cancel.
    if (dividesBySum && std::abs(sum) > 0.005 * magnitude) {
        divisor = sum;
    }
    std::ranges::transform(weights, weights.begin(), [this](double weight) { return weight / divisor; });
    const FilterMask mask{Data(matrix)};

    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(QByteArray::fromStdString(fmt::format("{} {}", mask.width, divisor)) + text.toUtf8());
    input = {.name = "typed mask", .sha256 = hash.result().toHex().toStdString(), .data = shareable(matrix)};
}

QString maskText(const FilterMask& mask) {
    std::vector<std::string> words;
    std::size_t widest = 0;
    for (const double weight : mask.weights) {
        words.push_back(fmt::format("{:.3g}", weight));
        widest = std::max(widest, words.back().size());
    }
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const char* gap = index == 0 ? "" : index % mask.width == 0 ? "\n" : " ";
        text += fmt::format("{}{:>{}}", gap, words[index], widest);
    }
    return QString::fromStdString(text);
}

} // namespace speedlab
