// What is known about every cell, with line logic run to a fixed point and a trail to undo it.
#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "line.h"
#include "meter.h"

namespace nonosolve {

using Domain = uint64_t;    // bit v is set while the cell may have value v; 0 is the background
using Cells = std::string;  // one value a cell, row by row
constexpr char kUndecided = static_cast<char>(255);

inline Domain only(int value) { return Domain{1} << value; }
inline bool is_open(Domain domain) { return (domain & (domain - 1)) != 0; }
inline int first_value(Domain domain) { return __builtin_ctzll(domain); }

class Board {
 public:
  struct Removal {
    int cell;
    int value;
  };

  // The rows' clues come first, then the columns'. A line without a clue may hold anything.
  Board(int width, int height, int values, std::vector<std::optional<Clue>> clues)
      : width(width),
        height(height),
        values(values),
        clues_(std::make_shared<const std::vector<std::optional<Clue>>>(std::move(clues))),
        words_(words_for(std::max(width, height))),
        masks_(static_cast<size_t>(lines()) * values * words_),
        domains_(cells(), only(values) - 1),
        queue_(lines() + 1),
        queued_(lines()) {
    for (int line = 0; line < lines(); ++line) {
      for (int value = 0; value < values; ++value)
        for (int w = 0, left = size(line); left > 0; ++w, left -= 64)
          mask(line, value)[w] = left >= 64 ? ~uint64_t{0} : (uint64_t{1} << left) - 1;
      enqueue(line);
    }
  }

  const int width, height, values;

  int cells() const { return width * height; }
  int lines() const { return width + height; }
  int size(int line) const { return line < height ? width : height; }
  int cell_at(int line, int i) const {
    return line < height ? line * width + i : i * width + line - height;
  }
  const std::optional<Clue>& clue(int line) const { return (*clues_)[line]; }
  Domain domain(int cell) const { return domains_[cell]; }
  const std::vector<Removal>& trail() const { return trail_; }
  int failed_line() const { return failed_line_; }

  Cells grid() const {
    Cells out(cells(), kUndecided);
    for (int cell = 0; cell < cells(); ++cell)
      if (!is_open(domains_[cell])) out[cell] = static_cast<char>(first_value(domains_[cell]));
    return out;
  }

  // Keeps only the `allowed` values. Returns false, and changes nothing, if none would be left.
  bool narrow(int cell, Domain allowed) {
    if (!(domains_[cell] & allowed)) return false;
    const int row = cell / width, column = cell % width;
    for (Domain gone = domains_[cell] & ~allowed; gone; gone &= gone - 1) {
      remove(row, column, first_value(gone));
      enqueue(row);
      enqueue(height + column);
    }
    return true;
  }

  // Allows values again. The trail does not record it, so earlier marks become meaningless.
  void widen(int cell, Domain allowed) {
    const int row = cell / width, column = cell % width;
    for (Domain back = allowed & ~domains_[cell]; back; back &= back - 1)
      toggle(row, column, first_value(back));
    enqueue(row);
    enqueue(height + column);
  }

  // Returns false on a contradiction; the board is then good only for `undo`.
  bool propagate(Meter& meter) {
    while (head_ != tail_) {
      const int line = dequeue();
      if (!clue(line)) continue;
      meter.spend(words_ * (4 + 2 * static_cast<Work>(clue(line)->size())));
      if (!revise(line)) {
        failed_line_ = line;
        while (head_ != tail_) dequeue();
        return false;
      }
    }
    return true;
  }

  // Line logic on one line that has a clue. Returns false, changing nothing, if no placement fits.
  bool revise(int line) {
    return with_words([&](auto words) { return revise<words()>(line); });
  }

  bool assume(int cell, Domain allowed, Meter& meter) {
    return narrow(cell, allowed) && propagate(meter);
  }

  // Take a mark only at a fixed point: undoing does not requeue lines.
  size_t mark() const { return trail_.size(); }

  void undo(size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) {
      const auto [cell, value] = trail_.back();
      toggle(cell / width, cell % width, value);
    }
  }

  void forget_trail() { trail_.clear(); }

  // Where each block of a line with a clue can start. The board must be at a fixed point.
  std::vector<StartRange> start_ranges(int line) const {
    std::vector<StartRange> ranges(clue(line)->size());
    with_words([&](auto words) {
      Bits<words()> may[kMaxValues], kept[kMaxValues];
      return solve<words()>(line, may, kept, ranges.data());
    });
    return ranges;
  }

 private:
  // A line needs one bit more than it has cells.
  static int words_for(int size) {
    return size < 64 ? 1 : size < 128 ? 2 : size < 256 ? 4 : size < 576 ? 9 : 17;
  }

  template <class Action>
  bool with_words(Action action) const {
    switch (words_) {
      case 1:
        return action(std::integral_constant<int, 1>{});
      case 2:
        return action(std::integral_constant<int, 2>{});
      case 4:
        return action(std::integral_constant<int, 4>{});
      case 9:
        return action(std::integral_constant<int, 9>{});
      default:
        return action(std::integral_constant<int, 17>{});
    }
  }

  size_t mask_index(int line, int value) const {
    return (static_cast<size_t>(line) * values + value) * words_;
  }
  uint64_t* mask(int line, int value) { return &masks_[mask_index(line, value)]; }

  template <int W>
  bool solve(int line, Bits<W>* may, Bits<W>* kept, StartRange* ranges) const {
    for (int value = 0; value < values; ++value)
      std::memcpy(&may[value], &masks_[mask_index(line, value)], sizeof(Bits<W>));
    return solve_line(*clue(line), size(line), values, may, kept, ranges);
  }

  template <int W>
  bool revise(int line) {
    Bits<W> may[kMaxValues], kept[kMaxValues];
    if (!solve<W>(line, may, kept, nullptr)) return false;
    const bool is_row = line < height;
    for (int value = 0; value < values; ++value)
      for (int w = 0; w < W; ++w)
        for (uint64_t gone = may[value].word[w] ^ kept[value].word[w]; gone; gone &= gone - 1) {
          const int i = 64 * w + __builtin_ctzll(gone);
          remove(is_row ? line : i, is_row ? i : line - height, value);
          enqueue(is_row ? height + i : i);
        }
    return true;
  }

  void toggle(unsigned row, unsigned column, int value) {
    domains_[row * width + column] ^= only(value);
    mask(row, value)[column / 64] ^= uint64_t{1} << (column % 64);
    mask(height + column, value)[row / 64] ^= uint64_t{1} << (row % 64);
  }

  void remove(int row, int column, int value) {
    toggle(row, column, value);
    trail_.push_back({row * width + column, value});
  }

  void enqueue(int line) {
    if (queued_[line]) return;
    queued_[line] = 1;
    queue_[tail_] = line;
    if (++tail_ == queue_.size()) tail_ = 0;
  }

  int dequeue() {
    const int line = queue_[head_];
    if (++head_ == queue_.size()) head_ = 0;
    queued_[line] = 0;
    return line;
  }

  std::shared_ptr<const std::vector<std::optional<Clue>>> clues_;
  int words_;
  std::vector<uint64_t> masks_;  // the domains again, by line and value, as line logic wants them
  std::vector<Domain> domains_;
  std::vector<Removal> trail_;
  std::vector<int> queue_, queued_;
  size_t head_ = 0, tail_ = 0;
  int failed_line_ = -1;
};

}  // namespace nonosolve
