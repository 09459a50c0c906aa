// A set of positions along a line, in a fixed number of machine words.
#pragma once

#include <cstdint>

namespace nonosolve {

template <int Words>
struct Bits {
  uint64_t word[Words];

  static Bits only(int position) {
    Bits bits{};
    bits.word[position / 64] = uint64_t{1} << (position % 64);
    return bits;
  }

  bool has(int position) const { return word[position / 64] >> (position % 64) & 1; }

  bool any() const {
    uint64_t all = 0;
    for (uint64_t w : word) all |= w;
    return all != 0;
  }

  // `lowest` and `highest` need a set that is not empty.
  int lowest() const {
    int i = 0;
    while (i < Words - 1 && !word[i]) ++i;
    return 64 * i + __builtin_ctzll(word[i]);
  }

  int highest() const {
    int i = Words - 1;
    while (i > 0 && !word[i]) --i;
    return 64 * i + 63 - __builtin_clzll(word[i]);
  }

  friend Bits operator&(Bits a, const Bits& b) {
    for (int i = 0; i < Words; ++i) a.word[i] &= b.word[i];
    return a;
  }

  friend Bits operator|(Bits a, const Bits& b) {
    for (int i = 0; i < Words; ++i) a.word[i] |= b.word[i];
    return a;
  }

  friend Bits operator^(Bits a, const Bits& b) {
    for (int i = 0; i < Words; ++i) a.word[i] ^= b.word[i];
    return a;
  }

  friend Bits operator+(Bits a, const Bits& b) {
    bool carry = false;
    for (int i = 0; i < Words; ++i) {
      const uint64_t sum = a.word[i] + b.word[i] + carry;
      carry = sum < a.word[i] || (carry && sum == a.word[i]);
      a.word[i] = sum;
    }
    return a;
  }

  // Shifts must be shorter than the set is wide.
  Bits operator<<(int distance) const {
    if constexpr (Words == 1) return {{word[0] << distance}};
    Bits out{};
    const int whole = distance / 64, part = distance % 64;
    for (int i = whole; i < Words; ++i) {
      out.word[i] = word[i - whole] << part;
      if (part && i > whole) out.word[i] |= word[i - whole - 1] >> (64 - part);
    }
    return out;
  }

  Bits operator>>(int distance) const {
    if constexpr (Words == 1) return {{word[0] >> distance}};
    Bits out{};
    const int whole = distance / 64, part = distance % 64;
    for (int i = 0; i + whole < Words; ++i) {
      out.word[i] = word[i + whole] >> part;
      if (part && i + whole + 1 < Words) out.word[i] |= word[i + whole + 1] << (64 - part);
    }
    return out;
  }
};

}  // namespace nonosolve
