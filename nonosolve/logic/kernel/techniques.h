// What one line's marks force, and the easiest argument for each such cell. Exact line logic finds
// the cells, so an argument only names them. ../twin/techniques.py is the same method in Python.
#pragma once

#include <optional>
#include <vector>

#include "board.h"

namespace nonosolve {

// The easiest first, as `Technique` in ../../results.py has them.
enum Technique {
  kFinished,
  kOverlap,
  kOutOfReach,
  kWholeBlock,
  kTooSmall,
  kGlue,
  kTooLong,
  kWholeLine,
  kSharedInk,
  kWhatIf,
};

// The argument is about the cells from `start` to before `end`, and a block of `length`.
struct Finding {
  int technique, start, end, length, cell, value;
};

class LineStudy {
 public:
  LineStudy(const Clue& clue, const Cells& marks, int values)
      : allowed(marks.size()),
        ranges(clue.size()),
        clue_(clue),
        marks_(marks),
        size_(static_cast<int>(marks.size())) {
    fits = size_ < 64 ? solve<1>(values) : size_ < 256 ? solve<4>(values) : solve<17>(values);
    int missing = 0;
    for (const Block block : clue) missing += block.length;
    for (char mark : marks) missing -= mark != kUndecided && mark != 0;
    for (int i = 0; fits && i < size_; ++i) {
      if (marks[i] != kUndecided || is_open(allowed[i])) continue;
      const int value = first_value(allowed[i]);
      Finding found = !missing ? Finding{kFinished} : value ? why_filled(i, value) : why_empty(i);
      found.cell = i;
      found.value = value;
      findings.push_back(found);
    }
  }

  bool fits;
  std::vector<Domain> allowed;
  std::vector<StartRange> ranges;
  std::vector<Finding> findings;

 private:
  struct Span {
    int start, end;
    int size() const { return end - start; }
  };

  template <int W>
  bool solve(int values) {
    Bits<W> may[kMaxValues], kept[kMaxValues];
    for (int value = 0; value < values; ++value) {
      may[value] = {};
      for (int i = 0; i < size_; ++i) {
        const uint64_t could = marks_[i] == kUndecided || marks_[i] == value;
        may[value].word[i / 64] |= could << (i % 64);
      }
    }
    if (!solve_line(clue_, size_, values, may, kept, ranges.data())) return false;
    for (int value = 0; value < values; ++value)
      for (int i = 0; i < size_; ++i) allowed[i] |= Domain{kept[value].has(i)} << value;
    return true;
  }

  Span reach(size_t block) const {
    return {ranges[block].earliest, ranges[block].latest + clue_[block].length};
  }

  // The cell, with its neighbours for as long as their marks pass the test.
  template <class Test>
  Span around(int cell, Test passes) const {
    Span span{cell, cell + 1};
    while (span.start > 0 && passes(marks_[span.start - 1])) --span.start;
    while (span.end < size_ && passes(marks_[span.end])) ++span.end;
    return span;
  }

  Span run_at(int cell, int ink) const {
    return around(cell, [&](char mark) { return mark == ink; });
  }

  Span room_at(int cell, int ink) const {
    return around(cell, [&](char mark) { return mark == ink || mark == kUndecided; });
  }

  // The least and the greatest length of the blocks that a run could belong to; 0 if none.
  std::pair<int, int> owners(Span run, int ink) const {
    const int room = room_at(run.start, ink).size();
    int least = 0, most = 0;
    for (size_t block = 0; block < clue_.size(); ++block) {
      const int length = clue_[block].length;
      const bool reaches = reach(block).start <= run.start && run.end <= reach(block).end;
      if (clue_[block].ink != ink || !reaches || length < run.size() || length > room) continue;
      least = least ? std::min(least, length) : length;
      most = std::max(most, length);
    }
    return {least, most};
  }

  Finding why_filled(int cell, int ink) const {
    for (size_t block = 0; block < clue_.size(); ++block) {
      const auto [earliest, latest] = ranges[block];
      const int length = clue_[block].length;
      if (latest <= cell && cell < earliest + length)
        return {kOverlap, earliest, latest + length, length};
    }
    const Span room = room_at(cell, ink);
    for (int at = room.start; at < room.end; ++at) {
      if (marks_[at] != ink) continue;
      const Span run = run_at(at, ink);
      const int least = owners(run, ink).first;
      if (std::min(run.start, room.end - least) <= cell &&
          cell < std::max(run.end, room.start + least))
        return {kGlue, run.start, run.end, least};
      at = run.end;
    }
    return {kWholeLine};
  }

  Finding why_empty(int cell) const {
    const Span gap = around(cell, [](char mark) { return mark != 0; });
    Domain inks = 0;  // of the blocks that reach it
    bool one_fits = false;
    for (size_t block = 0; block < clue_.size(); ++block) {
      const auto [start, end] = reach(block);
      if (start <= cell && cell < end) inks |= only(clue_[block].ink);
      one_fits |= std::min(end, gap.end) - std::max(start, gap.start) >= clue_[block].length;
    }
    if (!inks) return {kOutOfReach};
    const int ink = first_value(inks);
    for (int beside : {cell - 1, cell + 1}) {
      if (is_open(inks) || beside < 0 || beside == size_ || marks_[beside] != ink) continue;
      const Span run = run_at(beside, ink);
      if (owners(run, ink).second == run.size())
        return {kWholeBlock, run.start, run.end, run.size()};
    }
    if (!one_fits) return {kTooSmall, gap.start, gap.end};
    const Span joined = run_at(cell, ink);
    if (!is_open(inks) && joined.size() > 1 && !owners(joined, ink).second)
      return {kTooLong, joined.start, joined.end};
    return {kWholeLine};
  }

  const Clue& clue_;
  const Cells& marks_;
  const int size_;
};

}  // namespace nonosolve
