// The memory of alternating projections: sixteen attempts side by side, one to a vector lane.
//
// All is in 16-bit fixed point, so a lane is narrow and every processor gets the same numbers.
#pragma once

#include <vector>

#include "pieces.h"

namespace nonosolve {

constexpr int kAttempts = 16;
constexpr int kOne = 2048;                     // in a score or a stress
constexpr int kOneWeight = kOne * kOne >> 16;  // in their product, which is a cell's weight
constexpr int kHeaviest = 12 * kOneWeight;     // so that a block's sum seldom overflows
constexpr int kFarthestScore = 12 * kOne;

struct alignas(32) Shorts {
  int16_t lane[kAttempts];
};

// One grid for each attempt, which satisfies the clues of every row, or of every column.
struct Side {
  static constexpr int kMargin = 2;  // of empty lines and cells, so that all have neighbours

  Side(int lines, int size) : stride(size + 2 * kMargin), values((lines + 2 * kMargin) * stride) {}

  Shorts* line(int index) { return &values[(index + kMargin) * stride + kMargin]; }
  const Shorts* line(int index) const { return &values[(index + kMargin) * stride + kMargin]; }

  int stride;
  std::vector<Shorts> values;
  std::vector<Piece> pieces;  // their `line` counts within this side
};

// What a weight may be. Logic's knowledge of a cell pins it.
struct Bounds {
  int16_t least, most;
};

// The rates of one round.
struct Rates {
  int16_t step, stress;  // of kOne
  int16_t relief;        // of 65,536
  int16_t crowding;      // of kOne
  int16_t contact;       // of kOneWeight
  Shorts leak;           // of 65,536
};

struct Attempts {
  Attempts(int width, int height, int inks)
      : width(width), inks(inks), rows(height, width), columns(width, height) {}

  int width, inks;
  Side rows, columns;
  Work work_a_piece = 0;         // on average; even, so that half the lanes spend just half
  std::vector<Shorts> scores;    // by cell and ink: the disagreements so far
  std::vector<Bounds> bounds;    // by cell and ink
  std::vector<Shorts> stresses;  // by cell: how much its score counts
  Shorts disputed;               // the cells on which the sides differed in the last round

  // Scratch, for one piece.
  std::vector<Shorts> sums;     // by ink and place: of the weights before it
  std::vector<Shorts> reaches;  // by ink, neighbour and place: how far its next cell of that ink is
  std::vector<Shorts> best;     // by shift: the most that the blocks so far can earn
  std::vector<Shorts> choices;  // by block and shift: the best shift up to that one
  std::vector<Shorts> changes;  // by place: what a block's edge adds to the value of the cells
};

}  // namespace nonosolve
