// Exact search over the cells: clause learning on the order encoding, resumable between slices.
#pragma once

#include <vector>

#include "encoding.h"
#include "learning.h"

namespace nonosolve {

class Search {
 public:
  // The board must be at a fixed point of line logic. The search keeps no reference to it.
  Search(const Board& board, Meter& meter)
      : encoding_(board, meter), learner_(encoding_.formula, meter), known_(board.grid()) {
    encoding_.formula = {};
    for (int cell = 0; cell < board.cells(); ++cell)
      if (is_open(board.domain(cell))) open_.push_back(cell);
  }

  // `exhausted` proves that there is no solution other than the forbidden ones.
  Outcome run(Meter& meter) {
    learner_.set_assumptions({});
    return learner_.run(meter);
  }

  // The same, among the grids in which `cell` does not have `value`.
  Outcome run_without(int cell, int value, Meter& meter) {
    learner_.set_assumptions({negated(encoding_.has(cell, value))});
    return learner_.run(meter);
  }

  int cells() const { return static_cast<int>(known_.size()); }

  // Valid straight after `found`.
  Cells solution() const {
    Cells grid = known_;
    for (int cell : open_)
      for (Domain left = encoding_.domain(cell); left; left &= left - 1)
        if (learner_.is_true(encoding_.has(cell, first_value(left))))
          grid[cell] = static_cast<char>(first_value(left));
    return grid;
  }

  void forbid(const Cells& grid) {
    std::vector<Literal> differs;
    for (int cell : open_) differs.push_back(negated(encoding_.has(cell, grid[cell])));
    learner_.add_clause(std::move(differs));
  }

  void prefer(const Cells& grid) {
    learner_.restart();
    for (int cell : open_)
      for (Domain left = encoding_.domain(cell); left; left &= left - 1)
        learner_.prefer(encoding_.has(cell, first_value(left)) ^ (first_value(left) != grid[cell]));
  }

  // Like `prefer`, for a solution that has not been forbidden yet.
  void aim_at(const Cells& grid, Meter& meter) {
    std::vector<Literal> literals;
    for (int cell : open_) literals.push_back(encoding_.has(cell, grid[cell]));
    learner_.aim_at(literals, meter);
  }

  void steer(int course) { learner_.steer(static_cast<Course>(course)); }

  // Searches of one board number their variables alike. What one has learned holds in another that
  // has forbidden at least the same grids. A lesson never rests on an assumption.
  std::vector<Lesson> take_lessons() { return learner_.take_lessons(); }
  int variables() const { return learner_.variables(); }

  void adopt(const std::vector<Lesson>& lessons) {
    for (const auto& [clause, glue] : lessons) learner_.add_clause(clause, glue);
  }

 protected:
  Encoding encoding_;
  Learner learner_;

 private:
  Cells known_;
  std::vector<int> open_;
};

}  // namespace nonosolve
