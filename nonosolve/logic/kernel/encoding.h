// The order encoding of what line logic left open.
//
// Each open cell has a variable for each ink it may take, and each block one for "starts at or
// before p". A cell inside a block has the block's ink, and a cell between two consecutive blocks
// of one ink does not have that ink. The cells determine every other variable.
#pragma once

#include <cmath>
#include <vector>

#include "clauses.h"
#include "pieces.h"

namespace nonosolve {

class Encoding {
 public:
  // The board must be at a fixed point of line logic.
  Encoding(const Board& board, Meter& meter) : domains_(board.cells()), first_(board.cells()) {
    for (int cell = 0; cell < board.cells(); ++cell) {
      meter.spend(board.values);
      encode_cell(board, cell);
    }
    for (int line = 0; line < board.lines(); ++line)
      for (const Piece& piece : pieces_of(board, line)) encode_piece(board, piece, meter);
  }

  Formula formula;

  Domain domain(int cell) const { return domains_[cell]; }

  Literal has(int cell, int value) const {
    const Domain domain = domains_[cell];
    if (!(domain & only(value))) return kFalse;
    if (!is_open(domain)) return kTrue;
    const int rank = __builtin_popcountll(domain & (only(value) - 1));
    return __builtin_popcountll(domain) == 2 ? first_[cell] + 1 - rank : first_[cell] + 2 * rank;
  }

 private:
  // Branching on where a block starts decides more than branching on a cell, the more so the longer.
  static constexpr float kCellWeight = 0.5;
  static constexpr int kLongestRun = 4;  // that gets a clause of its own

  // Two values share one variable. More get one each, and exactly one of them holds.
  void encode_cell(const Board& board, int cell) {
    const int values = __builtin_popcountll(domains_[cell] = board.domain(cell));
    if (values == 1) return;
    first_[cell] = formula.new_variable(kCellWeight);
    if (values == 2) return;
    for (int i = 1; i < values; ++i) formula.new_variable(kCellWeight);
    Literal earlier = first_[cell];
    for (int i = 1; i < values - 1; ++i) {
      const Literal own = first_[cell] + 2 * i;
      const Literal so_far = i == values - 2 ? negated(own + 2) : formula.new_variable(kCellWeight);
      formula.add(negated(earlier), negated(own));
      formula.add(negated(earlier), so_far);
      formula.add(negated(own), so_far);
      formula.add(negated(so_far), earlier, own);
      earlier = so_far;
    }
  }

  void encode_piece(const Board& board, const Piece& piece, Meter& meter) {
    const int blocks = static_cast<int>(piece.clue.size());
    const auto cell_has = [&](int i, int value) {
      return has(board.cell_at(piece.line, piece.begin + i), value);
    };

    // A start that known cells forbid shares the variable of the start before it.
    std::vector<std::vector<Literal>> order(blocks);
    for (int j = 0; j < blocks; ++j) {
      const auto [length, ink] = piece.clue[j];
      const auto [earliest, latest] = piece.ranges[j];
      meter.spend(10 * (latest - earliest + length));
      Literal previous = kFalse;
      for (int i = earliest, room = 0; i < latest + length - 1; ++i) {
        room = cell_has(i, ink) == kFalse ? 0 : room + 1;
        const int start = i - length + 1;
        if (start < earliest) continue;
        if (start == earliest || (room >= length && cell_has(start - 1, ink) != kTrue &&
                                  cell_has(i + 1, ink) != kTrue)) {
          const Literal own = formula.new_variable(std::sqrt(static_cast<float>(length)));
          formula.add(negated(previous), own);
          previous = own;
        }
        order[j].push_back(previous);
      }
    }
    const auto started = [&](int j, int i) {
      const auto [earliest, latest] = piece.ranges[j];
      return i < earliest ? kFalse : i >= latest ? kTrue : order[j][i - earliest];
    };
    const auto ended = [&](int j, int i) { return started(j, i - piece.clue[j].length); };

    int last_of_ink[kMaxValues];
    std::fill_n(last_of_ink, kMaxValues, -1);
    const auto forbid_between = [&](int before, int after, int ink) {
      const int from = before < 0 ? 0 : piece.ranges[before].earliest + piece.clue[before].length;
      const int to = after < 0 ? piece.size() : piece.ranges[after].latest;
      for (int i = from; i < to; ++i)
        formula.add(before < 0 ? kFalse : negated(ended(before, i)),
                    after < 0 ? kFalse : started(after, i), negated(cell_has(i, ink)));
    };
    for (int j = 0; j < blocks; ++j) {
      const auto [length, ink] = piece.clue[j];
      const auto [earliest, latest] = piece.ranges[j];
      for (int i = earliest; j > 0 && i < latest; ++i)
        if (started(j, i) != started(j, i - 1))
          formula.add(negated(started(j, i)), ended(j - 1, i - gap_before(piece.clue, j)));
      for (int i = earliest; i < latest + length; ++i)
        formula.add(negated(started(j, i)), ended(j, i), cell_has(i, ink));
      forbid_between(std::exchange(last_of_ink[ink], j), j, ink);
    }
    for (int ink = 1; ink < board.values; ++ink)
      if (last_of_ink[ink] >= 0) forbid_between(last_of_ink[ink], -1, ink);
    if (board.values == 2) forbid_impossible_runs(board, piece);  // in colour they gain nothing
  }

  // A run has the length of some block that can lie there. That follows from the other clauses, but
  // they notice it only once blocks are pinned.
  void forbid_impossible_runs(const Board& board, const Piece& piece) {
    const auto filled = [&](int i) {
      if (i < 0 || i >= piece.size()) return kFalse;
      return has(board.cell_at(piece.line, piece.begin + i), 1);
    };
    const auto forbid = [&](int from, int length, std::vector<Literal> unless) {
      for (int i = from; i < from + length; ++i) unless.push_back(negated(filled(i)));
      formula.add(std::move(unless));
    };
    std::vector<int> longest(piece.size());  // of the blocks that can cover each cell
    // Bit n is set if a block of n cells can start here. All longer ones share the last bit.
    std::vector<uint32_t> starting(piece.size());
    for (size_t block = 0; block < piece.clue.size(); ++block) {
      const int length = piece.clue[block].length;
      const auto [earliest, latest] = piece.ranges[block];
      for (int i = earliest; i < latest + length; ++i) {
        longest[i] = std::max(longest[i], length);
        if (i <= latest) starting[i] |= 1u << std::min(length, kLongestRun + 1);
      }
    }
    for (int i = 0; i < piece.size(); ++i) {
      if (0 < longest[i] && longest[i] <= kLongestRun) forbid(i, longest[i] + 1, {});
      for (int length = 1; starting[i] >> (length + 1); ++length)
        if (!(starting[i] >> length & 1)) forbid(i, length, {filled(i - 1), filled(i + length)});
    }
  }

  std::vector<Domain> domains_;
  std::vector<Literal> first_;
};

}  // namespace nonosolve
