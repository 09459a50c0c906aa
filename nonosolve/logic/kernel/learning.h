// Conflict-driven clause learning, with assumptions and conflict cores.
#pragma once

#include <vector>

#include "activity.h"
#include "clauses.h"
#include "restarts.h"

namespace nonosolve {

struct Lesson {
  std::vector<Literal> clause;
  int glue;
};

// A decision first tries the variable's last value, the aim's, or the opposite of its last.
enum class Course { saved, aim, contrary };

class Learner : Clauses {
 public:
  Learner(const Formula& formula, Meter& meter)
      : Clauses(formula, meter),
        weights_(formula.weights),
        phase_(formula.variables, 1),
        mark_(formula.variables),
        shrinking_(formula.variables) {
    for (int variable = 0; variable < formula.variables; ++variable) {
      meter.spend(1);
      activity_.add_variable();
      activity_.insert(variable);
      activity_.bump(variable, weights_[variable] * kFirstBump);
    }
    for (const std::vector<Literal>& clause : formula.long_clauses) {
      meter.spend(10);
      add_clause(clause);
    }
  }

  int variables() const { return static_cast<int>(weights_.size()); }

  // The best of the clauses learned since the last call. Before the first, none is recorded.
  std::vector<Lesson> take_lessons() {
    is_teaching_ = true;
    return std::exchange(lessons_, {});
  }

  bool is_true(Literal literal) const { return value_[literal] > 0; }

  // Makes the search try `literal` before its negation.
  void prefer(Literal literal) { phase_[variable_of(literal)] = literal & 1; }

  void add_clause(std::vector<Literal> clause, int glue = 0) {
    restart();
    if (std::any_of(clause.begin(), clause.end(), [&](Literal l) { return value_[l] > 0; })) return;
    clause.erase(
        std::remove_if(clause.begin(), clause.end(), [&](Literal l) { return value_[l] < 0; }),
        clause.end());
    if (clause.empty())
      refuted_ = true;
    else if (clause.size() == 1)
      assign(clause[0], {kFalse, kFalse});
    else
      add_long(clause, glue);
  }

  void restart() { backtrack(0); }

  // Remembers the phases of the assignment that `literals` lead to, as far as they agree.
  void aim_at(const std::vector<Literal>& literals, Meter& meter) {
    restart();
    refuted_ = refuted_ || !propagate(meter);
    for (Literal literal : literals) {
      if (refuted_ || value_[literal]) continue;
      decide(literal);
      if (!propagate(meter)) backtrack(level() - 1);
    }
    restart();
    aim_ = phase_;
  }

  void steer(Course course) { course_ = aim_.empty() ? Course::saved : course; }

  // Keeps the part of the assignment that rests only on assumptions which stay.
  void set_assumptions(std::vector<Literal> assumptions) {
    const auto differs = std::mismatch(assumptions.begin(), assumptions.end(), assumptions_.begin(),
                                       assumptions_.end());
    if (differs.first == assumptions.end() && differs.second == assumptions_.end()) return;
    backtrack(static_cast<int>(differs.first - assumptions.begin()));
    assumptions_ = std::move(assumptions);
  }

  // After `exhausted`: assumptions that cannot hold together; none if the clauses alone cannot.
  const std::vector<Literal>& core() const { return core_; }

  // After `found`, every variable has a value.
  Outcome run(Meter& meter) {
    core_.clear();
    while (!refuted_) {
      if (!propagate(meter)) {
        if (level() == 0)
          refuted_ = true;
        else
          learn(meter);
      } else if (meter.slice_over()) {
        return Outcome::paused;
      } else if (conflicts_ >= next_cleanup_) {
        forget_clauses(meter);
      } else if (level() < assumed_levels()) {
        const Literal assumption = assumptions_[level()];
        if (value_[assumption] < 0) {
          find_core(assumption, meter);
          return Outcome::exhausted;
        }
        decide(assumption);
      } else if (restarts_.due()) {
        backtrack(repeated_levels());
        restarts_.done();
      } else if (assigned_ == static_cast<int>(trail_.size())) {
        return Outcome::found;
      } else {
        decide(next_branch());
      }
    }
    return Outcome::exhausted;
  }

 private:
  static constexpr int kCleanupInterval = 3000, kCleanupGrowth = 100;  // conflicts
  static constexpr int kGlueKeptAlways = 3, kGlueKeptIfUsed = 8, kGlueShared = 12;
  static constexpr double kActivityDecay = 0.85, kFirstBump = 0.001;

  enum Mark : char { kClear, kSeen, kNeeded };

  int assumed_levels() const { return static_cast<int>(assumptions_.size()); }

  Literal next_branch() {
    while (value_[2 * activity_.top()]) activity_.pop();
    const int variable = activity_.top();
    if (course_ == Course::aim) return 2 * variable + aim_[variable];
    return 2 * variable + (phase_[variable] ^ (course_ == Course::contrary));
  }

  // A restart would only take these decisions again, since they outrank every open variable.
  int repeated_levels() {
    if (assigned_ == variables()) return level();
    const double rival = activity_.score(variable_of(next_branch()));
    int kept = assumed_levels();
    while (kept < level() && activity_.score(variable_of(trail_[level_start_[kept]])) > rival)
      ++kept;
    return kept;
  }

  void decide(Literal literal) {
    level_start_.push_back(assigned_);
    if (!value_[literal]) assign(literal, {kTrue, kTrue});
  }

  bool is_decision(int variable) const { return reason_[variable].first == kTrue; }

  void backtrack(int target) {
    if (level() <= target) return;
    while (assigned_ > level_start_[target]) {
      const Literal literal = trail_[--assigned_];
      value_[literal] = value_[negated(literal)] = 0;
      prefer(literal);
      activity_.insert(variable_of(literal));
    }
    propagated_ = assigned_;
    level_start_.resize(target);
  }

  void set_mark(int variable, Mark mark) {
    mark_[variable] = mark;
    marked_.push_back(variable);
  }

  void clear_marks(Meter& meter) {
    meter.spend(3 * static_cast<Work>(marked_.size()));
    for (int variable : marked_) mark_[variable] = kClear;
    marked_.clear();
  }

  // Resolves the conflict back to its first unique implication point, and jumps back.
  void learn(Meter& meter) {
    learned_.assign(1, kFalse);
    int unresolved = 0;
    const auto visit = [&](Literal literal) {
      const int variable = variable_of(literal);
      if (mark_[variable] || level_[variable] == 0) return true;
      set_mark(variable, kSeen);
      activity_.bump(variable, weights_[variable]);
      if (level_[variable] == level())
        ++unresolved;
      else
        learned_.push_back(literal);
      return true;
    };
    for (Literal literal : conflict_) visit(literal);
    for (int at = assigned_ - 1;; --at) {
      const int variable = variable_of(trail_[at]);
      if (!mark_[variable]) continue;
      if (--unresolved == 0) {
        learned_[0] = negated(trail_[at]);
        break;
      }
      if (reason_[variable].first == kLong) arena_[reason_[variable].second + kUsed] = 1;
      all_causes(variable, visit);
    }

    ++conflicts_;
    const int glue = stamp_levels();
    restarts_.record(glue);
    const auto redundant = [&](Literal literal) {
      return follows_from_clause(variable_of(literal), 0);
    };
    learned_.erase(std::remove_if(learned_.begin() + 1, learned_.end(), redundant), learned_.end());
    std::sort(learned_.begin() + 1, learned_.end(), [&](Literal a, Literal b) {
      return std::pair(level_[variable_of(a)], a) > std::pair(level_[variable_of(b)], b);
    });
    shrink();
    clear_marks(meter);
    activity_.decay(kActivityDecay);
    if (is_teaching_ && glue <= kGlueShared) lessons_.push_back({learned_, glue});

    if (learned_.size() == 1) {
      restart();
      assign(learned_[0], {kFalse, kFalse});
      return;
    }
    backtrack(level_[variable_of(learned_[1])]);
    assign(learned_[0], {kLong, add_long(learned_, glue)});
  }

  // Replaces the learned literals of each level, which stand together, by one that implies them.
  void shrink() {
    auto kept = learned_.begin() + 1;
    for (auto first = kept, last = kept; first != learned_.end(); first = last) {
      const int own = level_[variable_of(*first)];
      while (last != learned_.end() && level_[variable_of(*last)] == own) ++last;
      const Literal point = last - first > 1 ? implication_point(own, first, last) : kTrue;
      if (point != kTrue) *kept++ = point;
      while (point == kTrue && first != last) *kept++ = *first++;
    }
    learned_.erase(kept, learned_.end());
  }

  // kTrue if reaching it would add a literal of an earlier level to the clause.
  template <class Iterator>
  Literal implication_point(int own, Iterator first, Iterator last) {
    int open = 0;
    const auto visit = [&](Literal literal) {
      const int variable = variable_of(literal);
      if (level_[variable] != own) return is_implied(variable, 0);
      open += std::exchange(shrinking_[variable], conflicts_) != conflicts_;
      return true;
    };
    std::for_each(first, last, visit);
    for (int at = level_start_[own] - 1;; --at) {
      const int variable = variable_of(trail_[at]);
      if (shrinking_[variable] != conflicts_) continue;
      if (--open == 0) return negated(trail_[at]);
      if (!all_causes(variable, visit)) return kTrue;
    }
  }

  // Stamps the decision levels in the learned clause, and returns how many there are: its glue.
  int stamp_levels() {
    if (static_cast<int>(level_stamp_.size()) <= level()) level_stamp_.resize(level() + 1);
    int glue = 0;
    for (Literal literal : learned_)
      glue += std::exchange(level_stamp_[level_[variable_of(literal)]], conflicts_) != conflicts_;
    return glue;
  }

  bool follows_from_clause(int variable, int depth) {
    if (is_decision(variable) || depth > 200) return false;
    return all_causes(variable,
                      [&](Literal cause) { return is_implied(variable_of(cause), depth + 1); });
  }

  // Whether the variable is fixed, is in the learned clause, or follows from it.
  bool is_implied(int variable, int depth) {
    if (level_[variable] == 0) return true;
    if (!mark_[variable]) {
      if (level_stamp_[level_[variable]] != conflicts_) return false;
      set_mark(variable, follows_from_clause(variable, depth) ? kSeen : kNeeded);
    }
    return mark_[variable] == kSeen;
  }

  void find_core(Literal failed, Meter& meter) {
    core_.assign(1, failed);
    const auto visit = [&](Literal literal) {
      const int variable = variable_of(literal);
      if (!mark_[variable] && level_[variable] > 0) set_mark(variable, kSeen);
      return true;
    };
    visit(failed);
    for (size_t next = 0; next < marked_.size(); ++next) {
      const int variable = marked_[next];
      if (is_decision(variable))
        core_.push_back(2 * variable + (value_[2 * variable] < 0));
      else
        all_causes(variable, visit);
    }
    clear_marks(meter);
  }

  // Drops the less useful half of the learned clauses.
  void forget_clauses(Meter& meter) {
    restart();
    next_cleanup_ = conflicts_ + kCleanupInterval + kCleanupGrowth * ++cleanups_;
    const int end = static_cast<int>(arena_.size());
    const auto after = [&](int clause) { return clause + kLiterals + arena_[clause + kSize]; };
    std::vector<int> candidates;
    for (int clause = 0; clause < end; clause = after(clause)) {
      const int glue = arena_[clause + kGlue];
      const bool used = std::exchange(arena_[clause + kUsed], 0);
      if (glue > kGlueKeptAlways && !(used && glue <= kGlueKeptIfUsed))
        candidates.push_back(clause);
    }
    std::stable_sort(candidates.begin(), candidates.end(),
                     [&](int a, int b) { return arena_[a + kGlue] > arena_[b + kGlue]; });
    for (size_t i = 0; i < candidates.size() / 2; ++i) arena_[candidates[i] + kGlue] = -1;

    for (auto& watches : watches_) watches.clear();
    int kept = 0;
    for (int clause = 0, next; clause < end; clause = next) {
      next = after(clause);
      if (arena_[clause + kGlue] < 0) continue;
      if (kept != clause)
        std::copy(arena_.begin() + clause, arena_.begin() + next, arena_.begin() + kept);
      watch(kept);
      kept += next - clause;
    }
    arena_.resize(kept);
    meter.spend(end / 4 + static_cast<Work>(watches_.size()) / 4);
  }

  std::vector<float> weights_;
  Activity activity_;
  Restarts restarts_;
  std::vector<char> phase_, aim_;
  Course course_ = Course::saved;
  std::vector<Mark> mark_;
  std::vector<int64_t> shrinking_;  // by variable, the conflict in which it was last resolved
  std::vector<Lesson> lessons_;
  bool is_teaching_ = false;
  std::vector<int> marked_;
  std::vector<int64_t> level_stamp_;
  std::vector<Literal> learned_, assumptions_, core_;
  int64_t conflicts_ = 0, cleanups_ = 0, next_cleanup_ = kCleanupInterval;
};

}  // namespace nonosolve
