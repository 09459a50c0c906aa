// The branching order of the clause-learning search: variables in recent conflicts come first.
#pragma once

#include <vector>

namespace nonosolve {

class Activity {
 public:
  void add_variable() {
    score_.push_back(0);
    place_.push_back(-1);
  }

  int top() const { return heap_[0]; }

  double score(int variable) const { return score_[variable]; }

  void insert(int variable) {
    if (place_[variable] >= 0) return;
    heap_.push_back(variable);
    rise(variable, static_cast<int>(heap_.size()) - 1);
  }

  void pop() {
    place_[heap_[0]] = -1;
    const int last = heap_.back();
    heap_.pop_back();
    const int size = static_cast<int>(heap_.size());
    if (size == 0) return;
    int at = 0;
    for (int child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && score_[heap_[child + 1]] > score_[heap_[child]]) ++child;
      if (score_[heap_[child]] <= score_[last]) break;
      put(heap_[child], at);
    }
    put(last, at);
  }

  void bump(int variable, double weight) {
    score_[variable] += weight * increment_;
    if (place_[variable] >= 0) rise(variable, place_[variable]);
  }

  void decay(double factor) {
    increment_ /= factor;
    if (increment_ < 1e100) return;
    for (double& score : score_) score *= 1e-100;
    increment_ *= 1e-100;
  }

 private:
  void put(int variable, int at) {
    heap_[at] = variable;
    place_[variable] = at;
  }

  void rise(int variable, int at) {
    for (; at > 0 && score_[heap_[(at - 1) / 2]] < score_[variable]; at = (at - 1) / 2)
      put(heap_[(at - 1) / 2], at);
    put(variable, at);
  }

  std::vector<double> score_;
  std::vector<int> heap_, place_;
  double increment_ = 1;
};

}  // namespace nonosolve
