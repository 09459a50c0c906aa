// When the clause-learning search starts over: once its recent clauses are worse than its usual
// ones. The glue of a clause, the number of decision levels in it, is lower the better it is.
#pragma once

#include <algorithm>

namespace nonosolve {

class Restarts {
 public:
  void record(int glue) {
    usual_weight_ = std::min(usual_weight_ + 1, kUsualSpan);
    usual_ += (glue - usual_) / usual_weight_;
    recent_ += (glue - recent_) / kRecentSpan;
    wait_ = std::max(wait_ - 1, 0);
  }

  bool due() const { return wait_ == 0 && recent_ > kMargin * usual_; }

  void done() { wait_ = kLeastInterval; }

 private:
  static constexpr int kRecentSpan = 32, kUsualSpan = 4096, kLeastInterval = 5;  // conflicts
  static constexpr double kMargin = 1.1;

  double recent_ = 0, usual_ = 0;
  int usual_weight_ = 0, wait_ = 0;
};

}  // namespace nonosolve
