// SplitMix64. The standard distributions differ between libraries, and a seed must not.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace nonosolve {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  int below(int bound) { return static_cast<int>(((next() >> 32) * bound) >> 32); }

  // Uniform between -1 and 1.
  float noise() { return static_cast<float>(next() >> 40) / (1 << 23) - 1; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (int i = static_cast<int>(items.size()); i > 1; --i)
      std::swap(items[i - 1], items[below(i)]);
  }

 private:
  uint64_t state_;
};

}  // namespace nonosolve
