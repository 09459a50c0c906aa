// Alternating projections: the Douglas-Rachford iteration. It finds solutions; it proves nothing.
//
// The rows keep a grid that satisfies every row clue, and the columns another. A score for each
// cell gathers their disagreements and pushes each side off any near miss, until the two are one.
// Pictures are connected and near misses are not, so a block earns a reward for touching its
// neighbour lines.
#pragma once

#include <algorithm>
#include <vector>

#include "projection_layout.h"
#include "random.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace nonosolve {

namespace portable {
#define VECTOR_WIDTH 8
#define VECTOR_TARGET
#include "projection_round.h"
}  // namespace portable

#if defined(__x86_64__)
namespace avx2 {
#define VECTOR_WIDTH 16
#define VECTOR_TARGET __attribute__((target("avx2")))
#include "projection_round.h"
}  // namespace avx2

// AVX2 already holds every attempt in one vector.
inline auto widest_round(int max_lanes) {
  return max_lanes >= 16 && __builtin_cpu_supports("avx2") ? avx2::run_round : portable::run_round;
}
#else
inline auto widest_round(int) { return portable::run_round; }
#endif

// ../tuning.py says what each means.
struct Temper {
  float step, least_leak, most_leak, stress, relief, contact, later_contact, crowding, known_weight;
  int period;
};

class Projections {
 public:
  // The board must be at a fixed point of line logic, with a clue for every line.
  Projections(const Board& board, const Temper& temper, uint64_t seed, int max_lanes, Meter& meter)
      : board_(board),
        temper_(temper),
        random_(seed),
        run_round_(widest_round(max_lanes)),
        state_(board.width, board.height, board.values - 1) {
    lay_out_cells(meter);
    lay_out_pieces(meter);
    for (int lane = 0; lane < kAttempts; ++lane) restart(lane, meter);
  }

  // Never `exhausted`. It may find a solution again.
  Outcome run(Meter& meter) {
    while (!meter.slice_over()) {
      run_round_(state_, rates(), meter);
      ++rounds_;
      meter.spend(kWorkARound);
      for (int lane = 0; lane < kAttempts; ++lane) {
        if (state_.disputed.lane[lane]) continue;
        const bool solved = take_solution(lane);
        restart(lane, meter);
        if (solved) return Outcome::found;
      }
    }
    return Outcome::paused;
  }

  // Valid after `found`.
  const Cells& solution() const { return solution_; }

 private:
  // A round's relief is too small for fixed point, so that of several is given at once.
  static constexpr int kRoundsARelief = 16;
  static constexpr Work kWorkARound = 20;  // besides that of its pieces
  static constexpr float kFirstScore = 0.3f, kFirstNoise = 0.17f;

  static int16_t fixed(float x, int one) { return static_cast<int16_t>(x * one + 0.5f); }

  void lay_out_cells(Meter& meter) {
    const int16_t known = fixed(temper_.known_weight, kOneWeight);
    state_.scores.resize(static_cast<size_t>(board_.cells()) * state_.inks);
    state_.stresses.resize(board_.cells());
    for (int cell = 0; cell < board_.cells(); ++cell) {
      meter.spend(2 + state_.inks);
      const Domain domain = board_.domain(cell);
      for (int ink = 1; ink <= state_.inks; ++ink) {
        Bounds bounds{-kHeaviest, kHeaviest};
        if (!(domain & only(ink))) bounds.most = static_cast<int16_t>(-known);
        if (domain == only(ink)) bounds.least = known;
        state_.bounds.push_back(bounds);
      }
      // No piece covers most known cells, so they keep this value on both sides.
      const int row = cell / board_.width, column = cell % board_.width;
      const auto value = static_cast<int16_t>(first_value(domain));
      std::fill_n(state_.rows.line(row)[column].lane, kAttempts, value);
      std::fill_n(state_.columns.line(column)[row].lane, kAttempts, value);
    }
  }

  void lay_out_pieces(Meter& meter) {
    size_t most_shifts = 0;
    Work cells = 0, all_shifts = 0, blocks = 0;
    for (int line = 0; line < board_.lines(); ++line) {
      meter.spend(board_.size(line));
      const bool is_row = line < board_.height;
      for (Piece& piece : pieces_of(board_, line)) {
        size_t shifts = 0;
        Domain inks = 0;
        for (const auto [earliest, latest] : piece.ranges) shifts += latest - earliest + 1;
        for (const Block& block : piece.clue) inks |= only(block.ink);
        most_shifts = std::max(most_shifts, shifts);
        all_shifts += shifts;
        blocks += piece.clue.size();
        cells += piece.size() * (3 * __builtin_popcountll(inks) + (is_row ? 1 : 1 + state_.inks));
        piece.line -= is_row ? 0 : board_.height;
        (is_row ? state_.rows : state_.columns).pieces.push_back(std::move(piece));
      }
    }
    const int span = std::max(board_.width, board_.height) + 2;
    state_.sums.resize(state_.inks * span);
    state_.reaches.resize(2 * state_.inks * span);
    state_.best.resize(2 * span);
    state_.choices.resize(most_shifts);
    state_.changes.resize(span);
    const Work work = (cells + 2 * all_shifts + 25 * blocks) / 9;  // fitted to timings
    const Work pieces = state_.rows.pieces.size() + state_.columns.pieces.size();
    state_.work_a_piece = 2 * ((work + pieces) / (2 * std::max<Work>(1, pieces)));
  }

  void restart(int lane, Meter& meter) {
    meter.spend(static_cast<Work>(state_.scores.size()));
    for (Shorts& score : state_.scores)
      score.lane[lane] = fixed(kFirstScore + kFirstNoise * random_.noise(), kOne);
    for (Shorts& stress : state_.stresses) stress.lane[lane] = kOne;
  }

  // The reward fades through each period. The lanes differ in their leak.
  Rates rates() const {
    const auto between = [](float from, float to, float part) { return from + (to - from) * part; };
    const float age = static_cast<float>(rounds_ % temper_.period) / temper_.period;
    const float contact = between(temper_.contact, temper_.later_contact, age);
    const float relief = rounds_ % kRoundsARelief ? 0 : kRoundsARelief * temper_.relief;
    Rates rates{fixed(temper_.step, kOne),     fixed(temper_.stress, kOne), fixed(relief, 1 << 16),
                fixed(temper_.crowding, kOne), fixed(contact, kOneWeight),  {}};
    for (int lane = 0; lane < kAttempts; ++lane) {
      const float part = lane / (kAttempts - 1.0f);
      rates.leak.lane[lane] =
          fixed(between(temper_.least_leak, temper_.most_leak, part * part), 1 << 16);
    }
    return rates;
  }

  // Known cells only weigh on a placement, so the two sides could agree on a grid that breaks one.
  bool take_solution(int lane) {
    solution_.resize(board_.cells());
    for (int cell = 0; cell < board_.cells(); ++cell) {
      const int row = cell / board_.width, column = cell % board_.width;
      const int value = state_.rows.line(row)[column].lane[lane];
      if (value != state_.columns.line(column)[row].lane[lane]) return false;
      if (!(board_.domain(cell) & only(value))) return false;
      solution_[cell] = static_cast<char>(value);
    }
    return true;
  }

  Board board_;
  Temper temper_;
  Random random_;
  void (*run_round_)(Attempts&, const Rates&, Meter&);
  Attempts state_;
  int64_t rounds_ = 0;
  Cells solution_;
};

}  // namespace nonosolve
