// The memory layout of belief propagation: sixteen pieces side by side, one to a vector lane.
//
// A piece's clue is a chain of states: a gap, one state for each cell of the first block, a gap,
// and so on. Every lane takes the same steps, so the inner loop needs no shuffles and no branches.
#pragma once

#include <vector>

#include "pieces.h"

namespace nonosolve {

constexpr int kLanes = 16;
constexpr float kImpossible = -1e9f;

struct alignas(64) Lanes {
  float lane[kLanes];
};

struct Bundle {
  struct Band {
    int first, last;
  };

  bool rows;
  int steps = 0;  // one more than the longest piece: every lane ends on an empty cell
  int states = 0;
  std::vector<Band> bands;  // by step, the states that any lane can be in

  // By state.
  std::vector<Lanes> value;  // the value of the cell that is read in it
  std::vector<Lanes> loops;  // 1 in a gap
  std::vector<Lanes> skips;  // 1 where a block may follow the one before it with no gap
  std::vector<Lanes> final;  // 1 in the last gap

  // By step and value, all as base-2 logarithms of weights.
  std::vector<Lanes> bias;      // only rows are reinforced; they pass it on with their message
  std::vector<Lanes> incoming;  // from the crossing piece
  std::vector<Lanes> message;

  std::vector<Lanes> choice, margin;  // by step: the likeliest value, and its lead over the next

  // An open cell: where its first value is in this bundle, and in the crossing bundle's `incoming`.
  struct Link {
    int cell, step, lane;
    float* crossing;
  };
  std::vector<Link> links;
};

inline Bundle make_bundle(const Board& board, const Piece* pieces, int count) {
  Bundle bundle;
  bundle.rows = pieces[0].line < board.height;
  for (int lane = 0; lane < count; ++lane) {
    int states = 1;
    for (const Block& block : pieces[lane].clue) states += block.length + 1;
    bundle.states = std::max(bundle.states, states);
    bundle.steps = std::max(bundle.steps, pieces[lane].size() + 1);
  }
  bundle.bands.assign(bundle.steps, {bundle.states, 0});
  // Two spare states let the last ones look ahead.
  for (auto* by_state : {&bundle.value, &bundle.loops, &bundle.skips, &bundle.final})
    by_state->resize(bundle.states + 2);
  for (auto* by_value : {&bundle.bias, &bundle.incoming, &bundle.message})
    by_value->resize(bundle.steps * board.values);
  for (auto* by_step : {&bundle.choice, &bundle.margin}) by_step->resize(bundle.steps);

  for (int lane = 0; lane < count; ++lane) {
    const Piece& piece = pieces[lane];
    int state = 0, gap_begins = 0;
    const auto add_state = [&](int value, int first_step, int last_step) {
      bundle.value[state].lane[lane] = static_cast<float>(value);
      bundle.loops[state].lane[lane] = value == 0;
      for (int step = first_step; step <= last_step; ++step)
        bundle.bands[step] = {std::min(bundle.bands[step].first, state),
                              std::max(bundle.bands[step].last, state)};
      ++state;
    };
    for (int j = 0; j < static_cast<int>(piece.clue.size()); ++j) {
      const auto [length, ink] = piece.clue[j];
      const auto [earliest, latest] = piece.ranges[j];
      add_state(0, gap_begins, latest - 1);
      bundle.skips[state].lane[lane] = j > 0 && !gap_before(piece.clue, j);
      for (int i = 0; i < length; ++i) add_state(ink, earliest + i, latest + i);
      gap_begins = earliest + length;
    }
    bundle.final[state].lane[lane] = 1;
    add_state(0, gap_begins, bundle.steps - 1);

    for (int step = 0; step < bundle.steps; ++step) {
      const int cell = step < piece.size() ? board.cell_at(piece.line, piece.begin + step) : -1;
      const Domain domain = cell < 0 ? only(0) : board.domain(cell);
      for (int value = 0; value < board.values; ++value)
        if (!(domain & only(value)))
          bundle.bias[step * board.values + value].lane[lane] = kImpossible;
      if (is_open(domain)) bundle.links.push_back({cell, step, lane, nullptr});
    }
  }
  return bundle;
}

struct Tuning {
  float rate;     // how fast beliefs are reinforced
  float damping;  // the share of the old message that is kept
};

}  // namespace nonosolve
