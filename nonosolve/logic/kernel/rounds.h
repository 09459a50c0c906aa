// Line logic as a careful person does it: plain overlaps while there are any, and only then more.
// A round takes every line's step at once, so no order of the lines, and neither axis, is favoured.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "board.h"

namespace nonosolve {

using Removals = std::vector<Board::Removal>;

// What follows from pushing the blocks to each end: overlaps, and cells that none can reach.
inline Removals plain_removals(const Board& board, int line, const Removals& removals) {
  const Clue& clue = *board.clue(line);
  const std::vector<StartRange> ranges = board.start_ranges(line);
  std::vector<Domain> reached(board.size(line), only(0));
  std::vector<char> overlapped(board.size(line));
  for (size_t block = 0; block < clue.size(); ++block) {
    const auto [length, ink] = clue[block];
    const auto [earliest, latest] = ranges[block];
    for (int i = earliest; i < latest + length; ++i) reached[i] |= only(ink);
    for (int i = latest; i < earliest + length; ++i) overlapped[i] = 1;
  }
  Removals plain;
  for (const Board::Removal removal : removals) {
    const int i = line < board.height ? removal.cell % board.width : removal.cell / board.width;
    if (overlapped[i] || !(reached[i] & only(removal.value))) plain.push_back(removal);
  }
  return plain;
}

inline int unfinished_lines(const Board& board) {
  int unfinished = 0;
  for (int line = 0; line < board.lines(); ++line) {
    int i = 0;
    while (i < board.size(line) && !is_open(board.domain(board.cell_at(line, i)))) ++i;
    unfinished += i < board.size(line);
  }
  return unfinished;
}

// For each round: whether overlaps were enough, the lines that gave a step, and the unfinished
// ones.
inline std::vector<std::tuple<bool, int, int>> careful_rounds(Board& board, Meter& meter) {
  std::vector<std::tuple<bool, int, int>> rounds;
  std::vector<Removals> plain(board.lines()), full(board.lines());
  std::vector<char> stale(board.lines(), 1);
  const auto offering = [](const std::vector<Removals>& offers) {
    return static_cast<int>(std::count_if(offers.begin(), offers.end(),
                                          [](const Removals& own) { return !own.empty(); }));
  };
  for (;;) {
    for (int line = 0; line < board.lines(); ++line) {
      if (!std::exchange(stale[line], 0) || !board.clue(line)) continue;
      meter.spend(board.size(line));
      const size_t mark = board.mark();
      board.revise(line);
      full[line].assign(board.trail().begin() + mark, board.trail().end());
      plain[line] = full[line].empty() ? Removals{} : plain_removals(board, line, full[line]);
      board.undo(mark);
    }
    const bool is_plain = offering(plain) > 0;
    const std::vector<Removals>& taken = is_plain ? plain : full;
    if (!offering(taken)) return rounds;
    meter.spend(board.cells());
    rounds.emplace_back(is_plain, offering(taken), unfinished_lines(board));
    for (const Removals& removals : taken) {
      for (const auto [cell, value] : removals) {
        board.narrow(cell, ~only(value));
        stale[cell / board.width] = stale[board.height + cell % board.width] = 1;
      }
    }
  }
}

}  // namespace nonosolve
