#pragma once

#include "core/result.h"

namespace speedlab {

/// Whether it has a right answer, a time, and no warning against it.
bool isTrusted(const Result& row);

/// The series that finished one case, from the fastest down. It points into the results.
class Contest {
public:
    struct Entrant {
        const Result* row;
        std::string label;
    };

    /// Rows that are not trusted are left out.
    explicit Contest(const std::vector<Entrant>& entrants, bool withTransfers = false);

    const std::vector<Entrant>& ranking() const { return ranking_; }
    bool hasRivals() const { return ranking_.size() > 1; }
    /// Whether the first is ahead of the second by more than their samples vary.
    bool isSettled() const;
    /// `where` leads it: "At size 64". Empty without rivals.
    std::string sentence(const std::string& where) const;

private:
    double secondsOf(const Result& row) const;
    double lead() const;
    bool lacksSpread() const;

    bool withTransfers_;
    std::vector<Entrant> ranking_;
    /// A row with a warning is faster than all those ranked.
    bool hasDoubtfulLeader_ = false;
};

} // namespace speedlab
