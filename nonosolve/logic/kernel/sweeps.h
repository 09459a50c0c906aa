// Line logic in sweeps, for grading. In one sweep every line is solved against the grid that the
// last sweep left, so the result depends on no order and is the same for the transposed puzzle.
#pragma once

#include <vector>

#include "board.h"

namespace nonosolve {

// How many lines made progress in each sweep, until line logic stalls or fails.
inline std::vector<int> productive_lines_by_sweep(Board board, Meter& meter) {
  std::vector<int> productive;
  std::vector<char> changed(board.lines(), 1);
  std::vector<Board::Removal> found;
  for (;;) {
    int lines = 0;
    found.clear();
    board.forget_trail();
    for (int line = 0; line < board.lines(); ++line) {
      if (!std::exchange(changed[line], 0) || !board.clue(line)) continue;
      meter.spend(board.size(line));
      if (!board.revise(line)) return productive;
      lines += board.mark() > 0;
      found.insert(found.end(), board.trail().begin(), board.trail().end());
      board.undo(0);
    }
    if (!lines) return productive;
    productive.push_back(lines);
    for (const auto [cell, value] : found) {
      if (!board.narrow(cell, ~only(value))) return productive;
      changed[cell / board.width] = changed[board.height + cell % board.width] = 1;
    }
  }
}

}  // namespace nonosolve
