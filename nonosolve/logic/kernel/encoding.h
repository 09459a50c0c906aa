// The order encoding of what line logic left open.
//
// Each open cell has a variable for each ink it may take, and each block one for "starts at or
// before p". A cell inside a block has the block's ink, and a cell between two consecutive blocks
// of one ink does not have that ink. The cells determine every other variable.
#pragma once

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
    formula.cell_variables = formula.variables;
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
  // Two values share one variable. More get one each, and exactly one of them holds.
  void encode_cell(const Board& board, int cell) {
    const int values = __builtin_popcountll(domains_[cell] = board.domain(cell));
    if (values == 1) return;
    first_[cell] = formula.new_variable();
    if (values == 2) return;
    for (int i = 1; i < values; ++i) formula.new_variable();
    Literal earlier = first_[cell];
    for (int i = 1; i < values - 1; ++i) {
      const Literal own = first_[cell] + 2 * i;
      const Literal so_far = i == values - 2 ? negated(own + 2) : formula.new_variable();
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
          const Literal own = formula.new_variable();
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
  }

  std::vector<Domain> domains_;
  std::vector<Literal> first_;
};

}  // namespace nonosolve
