// Probing: try each value of an open cell, run line logic, and undo. A value that ends in a
// contradiction goes, and so does whatever all the surviving values rule out elsewhere. The fixed
// point does not depend on the order of the probes.
#pragma once

#include <vector>

#include "board.h"

namespace nonosolve {

class Prober {
 public:
  // The board must be at a fixed point of line logic, and outlive the prober.
  explicit Prober(Board& board) : board_(board) {}

  // `found` means a fixed point, solved or not; `exhausted` means a contradiction.
  Outcome run(Meter& meter) {
    for (; quiet_ < board_.cells(); ++quiet_, cell_ = (cell_ + 1) % board_.cells()) {
      if (!is_open(board_.domain(cell_))) continue;
      if (meter.slice_over()) return Outcome::paused;
      const size_t before = board_.mark();
      if (!probe(cell_, meter)) return Outcome::exhausted;
      if (board_.mark() != before) quiet_ = -1;
    }
    return Outcome::found;
  }

 private:
  bool probe(int cell, Meter& meter) {
    const size_t mark = board_.mark();
    Domain surviving = 0;
    agreed_.clear();
    for (Domain left = board_.domain(cell); left; left &= left - 1) {
      const Domain value = only(first_value(left));
      if (board_.assume(cell, value, meter)) {
        if (surviving)
          keep_agreed();
        else
          agreed_.assign(board_.trail().begin() + mark, board_.trail().end());
        surviving |= value;
      }
      meter.spend(board_.mark() - mark);
      board_.undo(mark);
    }
    if (!board_.narrow(cell, surviving)) return false;
    for (const auto [other, value] : agreed_) board_.narrow(other, ~only(value));
    return board_.propagate(meter);
  }

  void keep_agreed() {
    const auto still_allowed = [&](Board::Removal r) {
      return board_.domain(r.cell) & only(r.value);
    };
    agreed_.erase(std::remove_if(agreed_.begin(), agreed_.end(), still_allowed), agreed_.end());
  }

  Board& board_;
  std::vector<Board::Removal> agreed_;
  int cell_ = 0;
  int quiet_ = 0;  // cells passed since the last deduction
};

}  // namespace nonosolve
