// Clauses, the current assignment, and unit propagation.
//
// The clues compile to clauses of at most three literals, which are stored inline under each of
// their literals, so that visiting one reads no other memory. Learned clauses are watched.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "meter.h"

namespace nonosolve {

using Literal = int;  // twice the variable, plus one if negated
constexpr Literal kTrue = 0, kFalse = 1;
inline Literal negated(Literal literal) { return literal ^ 1; }
inline int variable_of(Literal literal) { return literal >> 1; }

struct Formula {
  int variables = 1;  // variable 0 is the constant
  std::vector<std::array<Literal, 3>> clauses;
  std::vector<std::vector<Literal>> long_clauses;
  std::vector<float> weights{0};  // how far a conflict raises each variable in the branching order

  Literal new_variable(float weight) {
    weights.push_back(weight);
    return 2 * variables++;
  }

  void add(std::vector<Literal> clause) {
    if (std::count(clause.begin(), clause.end(), kTrue)) return;
    clause.erase(std::remove(clause.begin(), clause.end(), kFalse), clause.end());
    if (clause.size() > 3) return long_clauses.push_back(std::move(clause));
    clause.resize(3, kFalse);
    add(clause[0], clause[1], clause[2]);
  }

  void add(Literal a, Literal b, Literal c = kFalse) {
    if (a != kTrue && b != kTrue && c != kTrue) clauses.push_back({a, b, c});
  }
};

class Clauses {
 protected:
  // Two false literals of a short clause or, where `first` is kLong, the offset of a long one.
  struct Reason {
    Literal first, second;
  };
  static constexpr Literal kLong = -1;

  struct Watch {
    Literal blocker;
    int clause;
  };

  // A long clause is a header followed by its literals, of which the first two are watched.
  enum Header { kSize, kGlue, kUsed, kResume, kLiterals };

  Clauses(const Formula& formula, Meter& meter)
      : value_(2 * formula.variables),
        level_(formula.variables),
        reason_(formula.variables),
        trail_(formula.variables),
        watches_(2 * formula.variables),
        first_short_(2 * formula.variables + 2) {
    for (const auto& clause : formula.clauses)
      for (Literal literal : clause)
        if (literal != kFalse) ++first_short_[literal + 2];
    for (size_t i = 1; i < first_short_.size(); ++i) first_short_[i] += first_short_[i - 1];
    short_.resize(first_short_.back());
    assign(kTrue, {kFalse, kFalse});
    for (const auto& clause : formula.clauses) {
      meter.spend(2);
      for (int i = 0; i < 3; ++i) {
        const Literal literal = clause[i], a = clause[(i + 1) % 3], b = clause[(i + 2) % 3];
        if (literal != kFalse) short_[first_short_[literal + 1]++] = {a, b};
        if (a != kFalse || b != kFalse) continue;
        if (value_[literal] < 0)
          refuted_ = true;
        else if (!value_[literal])
          assign(literal, {kFalse, kFalse});
      }
    }
  }

  int level() const { return static_cast<int>(level_start_.size()); }
  Literal* literals(int clause) { return &arena_[clause + kLiterals]; }

  void assign(Literal literal, Reason reason) {
    value_[literal] = 1;
    value_[negated(literal)] = -1;
    level_[variable_of(literal)] = level();
    reason_[variable_of(literal)] = reason;
    trail_[assigned_++] = literal;
  }

  // Calls `visit` on the false literals that forced a variable, while it returns true.
  template <class Visit>
  bool all_causes(int variable, Visit visit) {
    const Reason reason = reason_[variable];
    if (reason.first != kLong) return visit(reason.first) && visit(reason.second);
    const Literal* clause = literals(reason.second);
    return std::all_of(clause + 1, clause + arena_[reason.second + kSize], visit);
  }

  // A glue of 0 keeps the clause for good.
  int add_long(const std::vector<Literal>& clause, int glue) {
    const int offset = static_cast<int>(arena_.size());
    arena_.insert(arena_.end(), {static_cast<int>(clause.size()), glue, 1, 2});
    arena_.insert(arena_.end(), clause.begin(), clause.end());
    watch(offset);
    return offset;
  }

  void watch(int clause) {
    const Literal* first = literals(clause);
    watches_[first[0]].push_back({first[1], clause});
    watches_[first[1]].push_back({first[0], clause});
  }

  // Returns false on a conflict, and leaves the violated clause in `conflict_`.
  bool propagate(Meter& meter) {
    const int from = propagated_;
    bool consistent = true;
    Work visited = 0;
    while (consistent && propagated_ < assigned_) {
      const Literal falsified = negated(trail_[propagated_++]);
      visited += watches_[falsified].size();
      consistent = propagate_short(falsified) && propagate_long(falsified);
    }
    meter.spend(5 * (propagated_ - from) + visited);
    return consistent;
  }

  std::vector<signed char> value_;  // by literal: 1 true, -1 false, 0 open
  std::vector<int> level_;
  std::vector<Reason> reason_;
  std::vector<Literal> trail_;
  int assigned_ = 0, propagated_ = 0;
  std::vector<int> level_start_;
  std::vector<int> arena_;
  std::vector<std::vector<Watch>> watches_;
  std::vector<Literal> conflict_;
  bool refuted_ = false;

 private:
  bool propagate_short(Literal falsified) {
    const signed char* value = value_.data();
    const Reason* end = short_.data() + first_short_[falsified + 1];
    for (const Reason* rest = short_.data() + first_short_[falsified]; rest != end; ++rest) {
      const auto [a, b] = *rest;
      const int sum = value[a] + value[b];
      if (sum >= 0) continue;
      if (sum == -2) {
        conflict_ = {falsified, a, b};
        return false;
      }
      const Literal forced = value[a] ? b : a;
      assign(forced, {falsified, a ^ b ^ forced});
    }
    return true;
  }

  bool propagate_long(Literal falsified) {
    std::vector<Watch>& watches = watches_[falsified];
    const signed char* value = value_.data();
    auto kept = watches.begin();
    for (auto next = kept, end = watches.end(); next != end;) {
      const Watch watch = *kept++ = *next++;
      if (value[watch.blocker] > 0) continue;
      Literal* clause = literals(watch.clause);
      const Literal other = clause[0] ^ clause[1] ^ falsified;
      kept[-1].blocker = other;
      if (value[other] > 0) continue;
      clause[0] = other;
      clause[1] = falsified;
      if (Literal* spare = find_unfalsified(watch.clause)) {
        std::swap(clause[1], *spare);
        watches_[clause[1]].push_back({other, watch.clause});
        --kept;
      } else if (value[other] == 0) {
        assign(other, {kLong, watch.clause});
      } else {
        conflict_.assign(clause, clause + arena_[watch.clause + kSize]);
        watches.erase(kept, next);
        return false;
      }
    }
    watches.erase(kept, watches.end());
    return true;
  }

  // Resuming where the last scan stopped keeps very long clauses linear.
  Literal* find_unfalsified(int offset) {
    Literal* clause = literals(offset);
    const int size = arena_[offset + kSize], resume = arena_[offset + kResume];
    int at = resume;
    while (at < size && value_[clause[at]] < 0) ++at;
    if (at == size) {
      for (at = 2; at < resume && value_[clause[at]] < 0;) ++at;
      if (at == resume) return nullptr;
    }
    arena_[offset + kResume] = at;
    return clause + at;
  }

  std::vector<int> first_short_;
  std::vector<Reason> short_;  // by literal, the other two literals of each short clause it is in
};

}  // namespace nonosolve
