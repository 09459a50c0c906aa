// A person's solving, in rounds. A round takes the easiest technique on offer, in every line that
// offers it at once, so no order of the lines, and neither axis, is favoured.
#pragma once

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include "techniques.h"

namespace nonosolve {

class Rounds {
 public:
  // The board holds only marks, and some solution fits them. It gets the marks that follow.
  Rounds(Board& board, Meter& meter)
      : board_(board),
        meter_(meter),
        offers_(board.lines()),
        stale_(board.lines(), 1),
        unfinished_(board.lines()) {
    for (int line = 0; line < board.lines(); ++line)
      if (board.clue(line) && board.clue(line)->empty()) board.revise(line);
  }

  // For each round: its technique, and the steps that it took.
  std::vector<std::pair<int, int>> play() {
    std::vector<std::pair<int, int>> rounds;
    for (;;) {
      int easiest = kSharedInk, steps = 0;
      for (int line = 0; line < board_.lines(); ++line) {
        if (std::exchange(stale_[line], 0)) study(line);
        for (const Finding& found : offers_[line]) easiest = std::min(easiest, found.technique);
      }
      for (int line = 0; line < board_.lines(); ++line) steps += take(line, easiest);
      if (!steps && board_.values > 2) std::tie(easiest, steps) = compare_inks();
      if (!steps) return rounds;
      rounds.emplace_back(easiest, steps);
    }
  }

 private:
  void study(int line) {
    Cells marks(board_.size(line), kUndecided);
    for (int i = 0; i < board_.size(line); ++i)
      if (const Domain domain = board_.domain(board_.cell_at(line, i)); !is_open(domain))
        marks[i] = static_cast<char>(first_value(domain));
    meter_.spend(board_.size(line));
    unfinished_[line] = marks.find(kUndecided) != Cells::npos;
    offers_[line].clear();
    if (unfinished_[line] && board_.clue(line))
      offers_[line] = LineStudy(*board_.clue(line), marks, board_.values).findings;
  }

  bool take(int line, int technique) {
    bool taken = false;
    for (const Finding& found : offers_[line]) {
      if (found.technique != technique) continue;
      mark(board_.cell_at(line, found.cell), only(found.value));
      taken = true;
    }
    return taken;
  }

  void mark(int cell, Domain value) {
    board_.narrow(cell, value);
    stale_[cell / board_.width] = stale_[board_.height + cell % board_.width] = 1;
  }

  // All lines rule inks out at once, until that decides some cells. One pass is `shared_ink`.
  std::pair<int, int> compare_inks() {
    Board inks = board_;
    for (int technique = kSharedInk;; technique = kWhatIf) {
      std::vector<Board::Removal> found;
      inks.forget_trail();
      for (int line = 0; line < inks.lines(); ++line) {
        meter_.spend(inks.size(line));
        if (unfinished_[line] && inks.clue(line)) inks.revise(line);
        found.insert(found.end(), inks.trail().begin(), inks.trail().end());
        inks.undo(0);
      }
      std::set<int> decided;
      for (const auto [cell, value] : found) {
        inks.narrow(cell, ~only(value));
        if (!is_open(inks.domain(cell))) decided.insert(cell);
      }
      for (int cell : decided) mark(cell, inks.domain(cell));
      if (found.empty() || !decided.empty()) return {technique, static_cast<int>(decided.size())};
    }
  }

  Board& board_;
  Meter& meter_;
  std::vector<std::vector<Finding>> offers_;
  std::vector<char> stale_, unfinished_;
};

}  // namespace nonosolve
