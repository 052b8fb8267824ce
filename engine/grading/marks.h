#pragma once

#include "core/result.h"
#include "explanation/faults.h"

namespace speedlab {

/// What became of one submission.
struct Mark {
    std::string file;
    /// What the compiler and Oclgrind call it.
    std::string sourceName{};
    /// Empty if it could not be read.
    std::string source{};
    /// Empty until it is judged.
    std::optional<Status> status{};
    std::string message{};
    /// What is worth knowing and changes no rank, such as a search that did not finish.
    std::vector<std::string> notes{};
    std::vector<Fault> findings{};
    /// These three only if it is ok, in the last case. The speedup is over the stock variant.
    std::optional<int> rank{};
    Figure computeSeconds{};
    Figure speedup{};
};

struct MarkSheet {
    std::string algorithm;
    std::string title;
    std::string variant;
    std::string device;
    std::string deviceName;
    std::string deviceLabel{};
    std::string precision;
    /// Those that are timed.
    std::vector<std::string> sizes{};
    std::uint64_t seed = 0;
    std::string date{};
    /// Empty if the stock variant is not right, as a starter may not be.
    Figure stockSeconds{};
    /// Why the submissions ran with the user's rights; empty if they were confined.
    std::string unconfinedBecause{};
    std::vector<Mark> marks{};

    void rank();
    /// What was marked and how, in a few sentences.
    std::string method() const;
};

/// A line for the table: the message's first, or else the first note.
std::string remarkOn(const Mark& mark);
/// The findings and the compiler's errors in its own source, by line.
std::map<int, std::string> markedLines(const Mark& mark);

} // namespace speedlab
