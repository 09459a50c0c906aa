// Exact line logic on bit masks.
//
// Position p is the boundary before cell p, so a line of n cells has positions 0 to n. A forward
// pass finds the positions that each block can reach from the left; a backward pass keeps those
// from which the right end can be reached too. ../twin/lines.py is the same method in Python.
#pragma once

#include <algorithm>
#include <vector>

#include "bits.h"

namespace nonosolve {

constexpr int kMaxSide = 1024;
constexpr int kMaxValues = 33;  // the background and 32 inks

struct Block {
  int length;
  int ink;
};
using Clue = std::vector<Block>;

// The first and last cell at which a block can start.
struct StartRange {
  int earliest;
  int latest;
};

inline bool gap_before(const Clue& clue, int block) {
  return block > 0 && block < static_cast<int>(clue.size()) &&
         clue[block - 1].ink == clue[block].ink;
}

// Every position reachable rightwards from `from` across `empty` cells: the carry does the walking.
template <int W>
Bits<W> walk_right(const Bits<W>& from, const Bits<W>& empty) {
  return from | (((from & empty) + empty) ^ empty);
}

template <int W>
Bits<W> walk_left(Bits<W> from, Bits<W> empty) {
  for (int step = 1; empty.any(); step *= 2) {
    from = from | ((from >> step) & empty);
    empty = empty & (empty >> step);
  }
  return from;
}

template <int W>
Bits<W> starts_of_runs(Bits<W> cells, int length) {
  for (int have = 1; have < length; have *= 2)
    cells = cells & (cells >> std::min(have, length - have));
  return cells;
}

template <int W>
Bits<W> cells_covered(Bits<W> starts, int length) {
  for (int have = 1; have < length; have *= 2)
    starts = starts | (starts << std::min(have, length - have));
  return starts;
}

// `may[v]` holds the cells that may have value v. Returns false when no placement fits. Otherwise
// `kept[v]` holds the cells that have value v in some placement, and `ranges`, if given, is filled.
template <int W>
bool solve_line(const Clue& clue, int size, int values, const Bits<W>* may, Bits<W>* kept,
                StartRange* ranges) {
  const int blocks = static_cast<int>(clue.size());
  if (blocks > size) return false;
  Bits<W> gap[64 * W], starts[64 * W];
  const Bits<W> empty = may[0];

  gap[0] = walk_right(Bits<W>::only(0), empty);
  for (int j = 0; j < blocks; ++j) {
    const auto [length, ink] = clue[j];
    if (length > size) return false;
    const Bits<W> from = gap_before(clue, j) ? (gap[j] & empty) << 1 : gap[j];
    starts[j] = from & starts_of_runs(may[ink], length);
    gap[j + 1] = walk_right(starts[j] << length, empty);
  }
  if (!gap[blocks].has(size)) return false;

  std::fill(kept, kept + values, Bits<W>{});
  Bits<W> next = Bits<W>::only(size);
  for (int j = blocks;; --j) {
    const Bits<W> reaches_next = walk_left(next, empty);
    const Bits<W> by_an_empty_cell = (reaches_next >> 1) & empty;
    kept[0] = kept[0] | (gap[j] & by_an_empty_cell);
    if (j == 0) return true;
    const auto [length, ink] = clue[j - 1];
    next = starts[j - 1] & ((gap_before(clue, j) ? by_an_empty_cell : reaches_next) >> length);
    kept[ink] = kept[ink] | cells_covered(next, length);
    if (ranges) ranges[j - 1] = {next.lowest(), next.highest()};
  }
}

}  // namespace nonosolve
