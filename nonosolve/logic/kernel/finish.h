// Completing a near miss: assume the confident part of the guess, and whenever that is refuted,
// drop the least confident cells of the conflict core. What is not assumed is left to exact search.
#pragma once

#include <vector>

#include "search.h"

namespace nonosolve {

class Finish : public Search {
 public:
  using Search::Search;

  // `ranked` lists the cells to assume, from the most to the least confident.
  void start(const Cells& guess, const std::vector<int>& ranked) {
    assumed_.clear();
    for (int cell : ranked) assumed_.push_back(encoding_.has(cell, guess[cell]));
    prefer(guess);
  }

  // `exhausted` comes only from a refutation that used no assumption.
  Outcome run(Meter& meter) {
    for (;;) {
      learner_.set_assumptions(assumed_);
      const Outcome outcome = learner_.run(meter);
      if (outcome != Outcome::exhausted || learner_.core().empty()) return outcome;
      relax(learner_.core());
      meter.spend(static_cast<Work>(assumed_.size()) / 2);
    }
  }

 private:
  void relax(std::vector<Literal> core) {
    std::sort(core.begin(), core.end());
    size_t to_drop = 1 + core.size() / 30;
    for (size_t i = assumed_.size(); to_drop && i-- > 0;) {
      if (!std::binary_search(core.begin(), core.end(), assumed_[i])) continue;
      assumed_[i] = kTrue;
      --to_drop;
    }
    assumed_.erase(std::remove(assumed_.begin(), assumed_.end(), kTrue), assumed_.end());
  }

  std::vector<Literal> assumed_;
};

}  // namespace nonosolve
