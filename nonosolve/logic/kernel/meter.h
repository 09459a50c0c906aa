// Work accounting. Slices are measured in work, not seconds, so that a run repeats exactly.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace nonosolve {

// One unit of work is roughly ten nanoseconds, whichever technique spends it.
using Work = int64_t;

enum class Outcome { paused, found, exhausted };

class Meter {
 public:
  // `poll` stops a computation by throwing. The object that was interrupted must not be reused.
  explicit Meter(std::function<void()> poll, Work slice = std::numeric_limits<Work>::max())
      : poll_(std::move(poll)), slice_(slice) {}

  void spend(Work work) {
    spent_ += work;
    if (spent_ >= next_poll_) {
      next_poll_ = spent_ + kPollInterval;
      poll_();
    }
  }

  bool slice_over() const { return spent_ >= slice_; }

 private:
  static constexpr Work kPollInterval = 1'000'000;
  std::function<void()> poll_;
  Work slice_;
  Work spent_ = 0;
  Work next_poll_ = kPollInterval;
};

}  // namespace nonosolve
