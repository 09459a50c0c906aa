// Reinforced belief propagation. It finds solutions that exact search cannot reach; it proves
// nothing.
//
// Every piece tells each of its cells how likely each value is, given what the crossing pieces
// say about the other cells. A bias that grows with the belief pushes the cells to commit.
#pragma once

#include <vector>

#include "belief_layout.h"
#include "random.h"
#include "votes.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace nonosolve {

namespace portable {
#define VECTOR_WIDTH 4
#define VECTOR_TARGET
#include "belief_sweep.h"
}  // namespace portable

#if defined(__x86_64__)
namespace avx2 {
#define VECTOR_WIDTH 8
#define VECTOR_TARGET __attribute__((target("avx2")))
#include "belief_sweep.h"
}  // namespace avx2

namespace avx512 {
#define VECTOR_WIDTH 16
#define VECTOR_TARGET __attribute__((target("avx512f,avx512dq")))
#include "belief_sweep.h"
}  // namespace avx512

// Weights underflow all the time here, and x86 is very slow at numbers that nearly have.
class FlushToZero {
 public:
  FlushToZero() { _mm_setcsr(saved_ | 0x8040); }
  ~FlushToZero() { _mm_setcsr(saved_); }

 private:
  unsigned saved_ = _mm_getcsr();
};

inline auto widest_update(int max_lanes) {
  if (max_lanes >= 16 && __builtin_cpu_supports("avx512dq")) return avx512::update;
  return max_lanes >= 8 && __builtin_cpu_supports("avx2") ? avx2::update : portable::update;
}
#else
struct FlushToZero {};
inline auto widest_update(int) { return portable::update; }
#endif

class Belief {
 public:
  // The board must be at a fixed point of line logic, with a clue for every line.
  Belief(const Board& board, uint64_t seed, int max_lanes, Meter& meter)
      : values_(board.values),
        width_(board.width),
        height_(board.height),
        random_(seed),
        update_(widest_update(max_lanes)),
        grid_(board.grid()),
        votes_(grid_) {
    add_bundles(board, 0, board.height, meter);
    add_bundles(board, board.height, board.lines(), meter);
    link_crossings();
    size_t scratch = 0;
    for (Bundle& bundle : bundles_) {
      size_t visits = 0;
      for (const auto [first, last] : bundle.bands) visits += last - first + 1;
      scratch = std::max(scratch, visits + bundle.steps * values_ + bundle.states + 6);
      sweep_work_ +=
          (visits * (values_ + 2) + bundle.steps * values_ * 12 + bundle.links.size() * values_) /
              12 +
          1;
      order_.push_back(&bundle);
    }
    scratch_.resize(scratch);
  }

  Belief(const Belief&) = delete;  // the links point into its own bundles

  Work sweep_work() const { return sweep_work_; }

  // Forgets all messages, and starts again from fresh noise.
  void restart() {
    solved_ = false;
    votes_.clear();
    for (Bundle& bundle : bundles_) {
      std::fill(bundle.incoming.begin(), bundle.incoming.end(), Lanes{});
      std::fill(bundle.message.begin(), bundle.message.end(), Lanes{});
      if (!bundle.rows) continue;
      for (const Bundle::Link& link : bundle.links)
        for (int v = 0; v < values_; ++v) {
          float& bias = bundle.bias[link.step * values_ + v].lane[link.lane];
          if (bias > kImpossible / 2) bias = kNoise * random_.noise();
        }
    }
  }

  // Returns whether `guess` is a solution.
  bool run(int sweeps, Tuning tuning, Meter& meter) {
    for (int sweep = 1; sweep <= sweeps && !solved_; ++sweep) {
      random_.shuffle(order_);
      for (Bundle* bundle : order_) {
        meter.spend(sweep_work_ / static_cast<Work>(order_.size()));
        [[maybe_unused]] const FlushToZero flush;
        update_(*bundle, values_, tuning, scratch_.data());
        send(*bundle);
      }
      if (sweep % 8 == 0 || sweep == sweeps) round_beliefs();
    }
    return solved_;
  }

  const Cells& guess() const { return solved_ ? grid_ : votes_.leaders(); }

  // The open cells, from the most to the least confident.
  std::vector<int> ranked() const {
    std::vector<int> cells;
    for (const Bundle& bundle : bundles_)
      if (bundle.rows)
        for (const Bundle::Link& link : bundle.links) cells.push_back(link.cell);
    std::stable_sort(cells.begin(), cells.end(),
                     [&](int a, int b) { return votes_.confidence(a) > votes_.confidence(b); });
    return cells;
  }

 private:
  static constexpr float kNoise = 0.18f;

  // Pieces of similar length share a bundle, so that few lanes idle.
  void add_bundles(const Board& board, int first_line, int end_line, Meter& meter) {
    const size_t first = pieces_.size();
    for (int line = first_line; line < end_line; ++line) {
      meter.spend(board.size(line));
      for (Piece& piece : pieces_of(board, line)) pieces_.push_back(std::move(piece));
    }
    std::stable_sort(pieces_.begin() + first, pieces_.end(),
                     [](const Piece& a, const Piece& b) { return a.size() > b.size(); });
    for (size_t i = first; i < pieces_.size(); i += kLanes) {
      bundles_.push_back(make_bundle(
          board, &pieces_[i], static_cast<int>(std::min<size_t>(kLanes, pieces_.size() - i))));
      meter.spend(static_cast<Work>(bundles_.back().steps) *
                  (bundles_.back().states + kLanes * values_));
    }
  }

  void link_crossings() {
    std::vector<float*> inbox[2] = {std::vector<float*>(grid_.size()),
                                    std::vector<float*>(grid_.size())};
    for (Bundle& bundle : bundles_)
      for (const Bundle::Link& link : bundle.links)
        inbox[bundle.rows][link.cell] = &bundle.incoming[link.step * values_].lane[link.lane];
    for (Bundle& bundle : bundles_)
      for (Bundle::Link& link : bundle.links) link.crossing = inbox[!bundle.rows][link.cell];
  }

  void send(const Bundle& bundle) const {
    const int values = values_;
    const Lanes *message = bundle.message.data(), *bias = bundle.bias.data();
    for (const Bundle::Link& link : bundle.links)
      for (int v = 0, at = link.step * values; v < values; ++v, ++at)
        link.crossing[v * kLanes] = message[at].lane[link.lane] + bias[at].lane[link.lane];
  }

  void round_beliefs() {
    for (const Bundle& bundle : bundles_)
      if (bundle.rows)
        for (const Bundle::Link& link : bundle.links) {
          grid_[link.cell] = static_cast<char>(bundle.choice[link.step].lane[link.lane]);
          votes_.cast(link.cell, grid_[link.cell], bundle.margin[link.step].lane[link.lane]);
        }
    solved_ = std::all_of(pieces_.begin(), pieces_.end(),
                          [&](const Piece& piece) { return holds(piece); });
  }

  bool holds(const Piece& piece) const {
    const bool row = piece.line < height_;
    const auto at = [&](int i) {
      return row ? grid_[piece.line * width_ + i] : grid_[i * width_ + piece.line - height_];
    };
    int i = piece.begin;
    for (const auto [length, ink] : piece.clue) {
      while (i < piece.end && at(i) == 0) ++i;
      const int start = i;
      while (i < piece.end && at(i) == ink) ++i;
      if (i - start != length) return false;
    }
    while (i < piece.end && at(i) == 0) ++i;
    return i == piece.end;
  }

  int values_, width_, height_;
  Random random_;
  void (*update_)(Bundle&, int, Tuning, Lanes*);
  std::vector<Piece> pieces_;
  std::vector<Bundle> bundles_;
  std::vector<Bundle*> order_;
  std::vector<Lanes> scratch_;
  Work sweep_work_ = 0;
  Cells grid_;
  Votes votes_;
  bool solved_ = false;
};

}  // namespace nonosolve
