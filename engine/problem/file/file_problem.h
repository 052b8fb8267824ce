#pragma once

#include "problem/algorithm.h"
#include "problem/file/problem_file.h"

namespace speedlab {

/// A problem file's task. Its answers are judged against Task::expected, which the reference has given.
class FileProblem : public Problem {
public:
    FileProblem(std::shared_ptr<const ProblemFile> problemFile, const Task& task);

    Data subject() const override;
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override;

    /// Whether this run is to give the right answer, since the task brings none.
    bool makesExpected() const { return expected_.empty(); }
    /// For the reference's run: whether an element of a whole-number answer is still as poison() left it.
    bool mayBeUnwritten() const;
    /// For a second run then: what is still poison after both was never written.
    void changePoison();

    std::shared_ptr<const ProblemFile> file;
    /// These three by buffer. Scratch depends on a variant's parameters, and so has no entry that counts.
    std::vector<Shape> shapes;
    /// What a buffer holds before each execution; empty if that is not defined.
    std::vector<Memory> starts;
    /// Empty unless the buffer is an answer.
    std::vector<Memory> ends;
    /// Set by a run of the reference.
    bool ranReference = false;

private:
    std::uint8_t poisonAt(std::size_t buffer, std::size_t element) const;
    bool isPoison(std::size_t buffer, std::size_t element) const;
    std::string placeOf(std::size_t buffer, std::size_t scalar) const;
    Verdict judgeReference() const;
    Verdict judge(std::size_t buffer, const Data& expected) const;

    std::vector<Data> expected_;
    /// By buffer and element, after changePoison(): whether the first run left the poison there.
    std::vector<std::vector<bool>> wasPoison_;
};

} // namespace speedlab
