// What belief propagation has been saying of each cell lately. Beliefs swing from sweep to sweep,
// so a running vote is a better guide for the finish than any one sweep.
#pragma once

#include <algorithm>
#include <vector>

#include "board.h"

namespace nonosolve {

class Votes {
 public:
  explicit Votes(const Cells& known) : leaders_(known), leads_(known.size()) {}

  void clear() { std::fill(leads_.begin(), leads_.end(), 0.0f); }

  void cast(int cell, char value, float margin) {
    float& lead = leads_[cell];
    lead = kMemory * lead + (value == leaders_[cell] ? margin : -margin);
    if (lead > 0) return;
    leaders_[cell] = value;
    lead = -lead;
  }

  const Cells& leaders() const { return leaders_; }

  // A filled cell says more about where the blocks lie than an empty one.
  float confidence(int cell) const { return leads_[cell] * (leaders_[cell] ? 2 : 1); }

 private:
  static constexpr float kMemory = 0.85f;

  Cells leaders_;
  std::vector<float> leads_;
};

}  // namespace nonosolve
