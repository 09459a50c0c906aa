// Cutting what logic left open into independent parts.
//
// A piece is a run of blocks in one line that can still move and can bump into each other. No
// placement of one piece restricts another piece of that line. A region is a set of open cells
// joined by pieces; the solution counts of regions multiply.
#pragma once

#include <numeric>
#include <vector>

#include "board.h"

namespace nonosolve {

struct Piece {
  int line;
  int begin, end;  // its cells along the line
  int first_block;
  Clue clue;
  std::vector<StartRange> ranges;  // counted from `begin`

  int size() const { return end - begin; }
};

// The board must be at a fixed point of line logic.
inline std::vector<Piece> pieces_of(const Board& board, int line) {
  std::vector<Piece> pieces;
  if (!board.clue(line)) return pieces;
  const Clue& clue = *board.clue(line);
  const std::vector<StartRange> ranges = board.start_ranges(line);
  for (int j = 0; j < static_cast<int>(clue.size()); ++j) {
    const auto [earliest, latest] = ranges[j];
    if (earliest == latest) continue;
    if (pieces.empty() || pieces.back().end + gap_before(clue, j) <= earliest)
      pieces.push_back({line, earliest, 0, j, {}, {}});
    Piece& piece = pieces.back();
    piece.end = latest + clue[j].length;
    piece.clue.push_back(clue[j]);
    piece.ranges.push_back({earliest - piece.begin, latest - piece.begin});
  }
  return pieces;
}

// The cells that movable blocks sweep, in all. The size of any encoding is proportional to it.
inline int64_t freedom_of(const Board& board, Meter& meter) {
  int64_t freedom = 0;
  for (int line = 0; line < board.lines(); ++line) {
    meter.spend(4 * board.size(line));
    for (const Piece& piece : pieces_of(board, line))
      for (size_t j = 0; j < piece.clue.size(); ++j)
        freedom += piece.ranges[j].latest - piece.ranges[j].earliest + piece.clue[j].length;
  }
  return freedom;
}

struct Region {
  std::string key;  // equal keys mean equal sub-problems
  std::vector<int> cells;
};

// Splits the open ones among `cells`, which must be whole regions in ascending order.
inline std::vector<Region> regions_of(const Board& board, const std::vector<int>& cells,
                                      Meter& meter) {
  std::vector<int> open;
  std::vector<char> touched(board.lines());
  for (int cell : cells) {
    if (!is_open(board.domain(cell))) continue;
    open.push_back(cell);
    touched[cell / board.width] = touched[board.height + cell % board.width] = 1;
  }
  std::vector<int> parent(open.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](int i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };

  std::vector<std::pair<int, std::string>> described;  // each piece's key, by one of its cells
  const int domain_bytes = (board.values + 7) / 8;
  for (int line = 0; line < board.lines(); ++line) {
    if (!touched[line]) continue;
    meter.spend(20 + 4 * board.size(line));
    for (const Piece& piece : pieces_of(board, line)) {
      std::string key;
      const auto append = [&](uint64_t number, int bytes) {
        for (; bytes--; number >>= 8) key.push_back(static_cast<char>(number));
      };
      for (int n :
           {line, piece.begin, piece.end, piece.first_block, static_cast<int>(piece.clue.size())})
        append(n, 2);
      int member = -1;
      for (int i = piece.begin; i < piece.end; ++i) {
        const int cell = board.cell_at(line, i);
        append(board.domain(cell), domain_bytes);
        if (!is_open(board.domain(cell))) continue;
        const auto place = std::lower_bound(open.begin(), open.end(), cell);
        if (place == open.end() || *place != cell) break;  // the piece belongs to another region
        const int index = static_cast<int>(place - open.begin());
        if (member < 0)
          member = index;
        else
          parent[root(index)] = root(member);
      }
      if (member >= 0) described.emplace_back(member, std::move(key));
    }
  }

  std::vector<Region> regions;
  std::vector<int> region_of(open.size(), -1);
  for (int i = 0; i < static_cast<int>(open.size()); ++i) {
    int& region = region_of[root(i)];
    if (region < 0) {
      region = static_cast<int>(regions.size());
      regions.emplace_back();
    }
    regions[region].cells.push_back(open[i]);
  }
  for (const auto& [member, key] : described) regions[region_of[root(member)]].key += key;
  return regions;
}

}  // namespace nonosolve
