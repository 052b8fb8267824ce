#include "ui/pages/kernels/opencl_highlighter.h"

#include <QRegularExpression>

#include <array>

namespace speedlab {
namespace {

struct Token {
    const char* pattern;
    QRgb onLight;
    QRgb onDark;
};

/// Where two match at one place, the earlier wins.
constexpr std::array tokens{
    Token{R"(//.*|/\*.*?\*/)", 0x4f7052, 0x8fb08f},
    Token{R"(/\*.*)", 0x4f7052, 0x8fb08f},
    Token{R"(^\s*#\s*\w+)", 0x8a5a00, 0xe0b860},
    Token{R"("(?:[^"\\]|\\.)*"|\b(?:0[xX][\da-fA-F]+|\d+\.?\d*(?:[eE][-+]?\d+)?)[fFuUlL]*)", 0xa8400f,
          0xf2a274},
    Token{
        R"(\b(?:(?:__)?(?:kernel|global|local|constant|private|read_only|write_only)|get_\w+(?=\()|barrier|)"
        R"(CLK_\w+|atomic_\w+|v(?:load|store)\d+|(?:read|write)_image\w+)\b)",
        0x9b1fa8, 0xe39af0},
    Token{
        R"(\b(?:if|else|for|while|do|switch|case|default|break|continue|return|const|static|inline|restrict|)"
        R"(volatile|struct|union|enum|typedef|sizeof|__attribute__)\b)",
        0x1552c0, 0x82b4ff},
    Token{R"(\b(?:void|bool|unsigned|size_t|sampler_t|image[123]d_t|)"
          R"((?:u?(?:char|short|int|long)|half|float|double|real)(?:2|3|4|8|16)?)\b)",
          0x00707a, 0x62d0d0}};
constexpr int unclosedComment = 1;

/// Each token is a group of its own.
const QRegularExpression& anyToken() {
    static const QRegularExpression expression = [] {
        QStringList groups;
        for (const Token& token : tokens) {
            groups << QString("(%1)").arg(token.pattern);
        }
        return QRegularExpression(groups.join('|'));
    }();
    return expression;
}

} // namespace

void OpenClHighlighter::setColours(const QPalette& palette) {
    if (const bool dark = palette.color(QPalette::Text).lightness() > 128; dark != dark_) {
        dark_ = dark;
        rehighlight();
    }
}

void OpenClHighlighter::highlightBlock(const QString& text) {
    const auto paint = [this](qsizetype start, qsizetype length, int kind) {
        const QColor colour(dark_ ? tokens[kind].onDark : tokens[kind].onLight);
        setFormat(static_cast<int>(start), static_cast<int>(length), colour);
        setCurrentBlockState(kind == unclosedComment ? unclosedComment : 0);
    };
    setCurrentBlockState(0);
    qsizetype start = 0;
    if (previousBlockState() == unclosedComment) {
        const qsizetype end = text.indexOf("*/");
        start = end < 0 ? text.size() : end + 2;
        paint(0, start, end < 0 ? unclosedComment : 0);
    }
    for (const QRegularExpressionMatch& match : anyToken().globalMatch(text, start)) {
        paint(match.capturedStart(), match.capturedLength(), match.lastCapturedIndex() - 1);
    }
}

} // namespace speedlab
