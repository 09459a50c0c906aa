// A local hunt for another solution: free a window of a known one, and search only that.
#pragma once

#include <vector>

#include "board.h"
#include "random.h"

namespace nonosolve {

class Hunt {
 public:
  // The board must be at a fixed point of line logic, and `solution` must fit it.
  Hunt(const Board& board, const Cells& solution, uint64_t seed, Meter& meter)
      : board_(board), solution_(solution), allowed_(board.cells()), random_(seed) {
    for (int cell = 0; cell < board.cells(); ++cell) {
      allowed_[cell] = board.domain(cell);
      if (is_open(allowed_[cell])) open_.push_back(cell);
      board_.narrow(cell, only(solution[cell]));
    }
    board_.propagate(meter);
  }

  // Never `exhausted`: finding nothing here proves nothing.
  Outcome run(Meter& meter) {
    while (!open_.empty() && !meter.slice_over()) {
      choose_window();
      meter.spend(10 + 4 * static_cast<Work>(window_.size()));
      for (int cell : window_) board_.widen(cell, allowed_[cell]);
      board_.propagate(meter);
      board_.forget_trail();
      nodes_left_ = kNodesPerWindow;
      const bool found = differ(0, false, meter);
      for (int cell : window_) board_.narrow(cell, only(solution_[cell]));
      if (found) return Outcome::found;
    }
    return Outcome::paused;
  }

  // Valid after `found`.
  const Cells& solution() const { return other_; }

 private:
  static constexpr int kNodesPerWindow = 100;

  // Squares catch small switches; strips catch two lines that trade blocks far apart.
  void choose_window() {
    const int centre = open_[random_.below(static_cast<int>(open_.size()))];
    const int area = 32 << random_.below(5);
    const int across = 2 + random_.below(static_cast<int>(__builtin_sqrt(area)));
    const bool wide = random_.below(2);
    const int rows = std::min(board_.height, wide ? across : area / across);
    const int columns = std::min(board_.width, wide ? area / across : across);
    const int top = std::clamp(centre / board_.width - rows / 2, 0, board_.height - rows);
    const int left = std::clamp(centre % board_.width - columns / 2, 0, board_.width - columns);
    window_.clear();
    for (int row = top; row < top + rows; ++row)
      for (int cell = row * board_.width + left, end = cell + columns; cell < end; ++cell)
        if (is_open(allowed_[cell])) window_.push_back(cell);
  }

  // Depth-first: leave the known solution as early as possible, then stay as close as possible.
  bool differ(size_t from, bool changed, Meter& meter) {
    while (from < window_.size() && !is_open(board_.domain(window_[from]))) ++from;
    if (from == window_.size()) {
      if (changed) other_ = board_.grid();
      return changed;
    }
    const int cell = window_[from];
    const Domain same = only(solution_[cell]);
    const Domain first = !changed                     ? ~same
                         : board_.domain(cell) & same ? same
                                                      : only(first_value(board_.domain(cell)));
    const size_t mark = board_.mark();
    for (const Domain allowed : {first, ~first}) {
      if (--nodes_left_ < 0) return false;
      const bool found =
          board_.assume(cell, allowed, meter) && differ(from, changed || !(allowed & same), meter);
      board_.undo(mark);
      if (found) return true;
    }
    return false;
  }

  Board board_;
  Cells solution_, other_;
  std::vector<Domain> allowed_;
  std::vector<int> open_, window_;
  Random random_;
  int nodes_left_ = 0;
};

}  // namespace nonosolve
