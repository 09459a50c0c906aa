// One update of a bundle's messages: a rescaled forward-backward pass over all placements.
//
// belief.h includes this file once for each instruction set, with VECTOR_WIDTH and VECTOR_TARGET
// defined. Lanes never mix, so every width computes the same numbers.

typedef float Floats __attribute__((vector_size(4 * VECTOR_WIDTH), may_alias));
typedef int Ints __attribute__((vector_size(4 * VECTOR_WIDTH)));

VECTOR_TARGET inline Floats& slice(Lanes& lanes, int first) {
  return *reinterpret_cast<Floats*>(lanes.lane + first);
}
VECTOR_TARGET inline Floats larger(Floats a, Floats b) { return a > b ? a : b; }
VECTOR_TARGET inline Floats smaller(Floats a, Floats b) { return a < b ? a : b; }
VECTOR_TARGET inline Floats all(float x) { return Floats{} + x; }

// Both approximations are good to about a thousandth, which is ample for a heuristic.
VECTOR_TARGET inline Floats power_of_two(Floats x) {
  const Floats biased = x + 127;
  const Ints whole = __builtin_convertvector(biased, Ints);
  const Floats part = biased - __builtin_convertvector(whole, Floats);
  return (Floats)(whole << 23) * (1 + part * (0.6951f + part * (0.2262f + part * 0.0787f)));
}

VECTOR_TARGET inline Floats logarithm(Floats x) {
  const Floats part = (Floats)(((Ints)x & 0x7fffff) | 0x3f800000) - 1;
  return __builtin_convertvector(((Ints)x >> 23) - 127, Floats) +
         part * (1.4235f + part * (-0.5878f + part * 0.1643f));
}

// `Values` is 2 for black and white, where the loops over values unroll, and 0 for any number.
template <int Values>
class Pass {
 public:
  Pass(Bundle& bundle, int first_lane, int values, Lanes* scratch)
      : bundle_(bundle),
        lane_(first_lane),
        any_values_(values),
        weights_(reinterpret_cast<Floats*>(scratch)),
        now_(weights_ + bundle.steps * values + 2),
        arrivals_(now_ + bundle.states + 4) {}

  // Each cell's weights, from its bias and the crossing piece, scaled so that the largest is 1.
  VECTOR_TARGET void weigh() {
    for (int at = 0; at < bundle_.steps * values(); at += values()) {
      Floats* weight = weights_ + at;
      Floats top = all(kImpossible);
      for (int v = 0; v < values(); ++v) top = larger(top, weight[v] = from_outside(at + v));
      for (int v = 0; v < values(); ++v)
        weight[v] = weight[v] > kImpossible / 2
                        ? power_of_two(larger(weight[v] - top, all(kWeightFloor)))
                        : Floats{};
    }
  }

  // Stores the weight of all ways to arrive in each state, before the cell's own weight.
  VECTOR_TARGET void forward() {
    Lanes *value_of = bundle_.value.data(), *loops = bundle_.loops.data(),
          *skips = bundle_.skips.data();
    Floats *const now = now_, *arrivals = arrivals_, scaled[Values ? Values : kMaxValues];
    const int lane = lane_, count = values();
    std::fill(now - 2, arrivals, Floats{});
    Floats total = now[0] = all(kScale);
    for (int step = 0; step < bundle_.steps; ++step) {
      rescale(step, total, scaled);
      const Bundle::Band band = bundle_.bands[step];
      Floats one_back = now[band.first - 1], two_back = now[band.first - 2];
      total = Floats{};
      for (int state = band.first; state <= band.last; ++state) {
        const Floats here = now[state];
        Floats sum = one_back + here * slice(loops[state], lane);
        if (!Values) sum += two_back * slice(skips[state], lane);
        two_back = one_back;
        one_back = here;
        Floats weight = scaled[0];
        for (int v = 1; v < count; ++v)
          weight = slice(value_of[state], lane) == static_cast<float>(v) ? scaled[v] : weight;
        *arrivals++ = sum;
        total += now[state] = sum * weight;
      }
      move_band(band);
    }
    arrivals_ = arrivals;
  }

  // Meets the forward sums from the other end, which gives the support for each value of a cell.
  VECTOR_TARGET void backward(Tuning tuning) {
    Lanes *value_of = bundle_.value.data(), *loops = bundle_.loops.data(),
          *skips = bundle_.skips.data();
    Floats *const now = now_, *arrivals = arrivals_, scaled[Values ? Values : kMaxValues];
    const int lane = lane_, count = values();
    for (int state = 0; state < bundle_.states + 2; ++state)
      now[state] = slice(bundle_.final[state], lane) * kScale;
    Floats total = all(kScale);
    for (int step = bundle_.steps - 1; step >= 0; --step) {
      rescale(step, total, scaled);
      Floats support[Values ? Values : kMaxValues];
      for (int v = 0; v < count; ++v) support[v] = Floats{};
      const Bundle::Band band = bundle_.bands[step];
      Floats one_on = now[band.last + 1], two_on = now[band.last + 2];
      total = Floats{};
      for (int state = band.last; state >= band.first; --state) {
        const Floats here = now[state];
        Floats sum = one_on + here * slice(loops[state], lane);
        if (!Values) sum += two_on * slice(skips[state + 2], lane);
        two_on = one_on;
        one_on = here;
        const Floats through = sum * *--arrivals;
        Floats weight = scaled[0];
        support[0] += through * slice(loops[state], lane);
        for (int v = 1; v < count; ++v) {
          const Ints reads_v = slice(value_of[state], lane) == static_cast<float>(v);
          weight = reads_v ? scaled[v] : weight;
          support[v] = reads_v ? support[v] + through : support[v];
        }
        total += now[state] = sum * weight;
      }
      move_band(band);
      update_messages(step * count, support, tuning.damping);
      if (bundle_.rows) reinforce(step, tuning.rate);
    }
  }

 private:
  static constexpr float kScale = 1e16f;  // sums are kept high, to leave room above underflow
  static constexpr float kWeightFloor = -60, kMessageFloor = -50;

  int values() const { return Values ? Values : any_values_; }

  VECTOR_TARGET Floats from_outside(int at) const {
    return slice(bundle_.bias[at], lane_) + slice(bundle_.incoming[at], lane_);
  }

  VECTOR_TARGET void rescale(int step, Floats total, Floats* scaled) const {
    const Floats factor = kScale / larger(total, all(1e-20f));
    for (int v = 0; v < values(); ++v) scaled[v] = weights_[step * values() + v] * factor;
  }

  // Clears the states that have dropped out of reach.
  VECTOR_TARGET void move_band(Bundle::Band band) {
    for (int state = live_.first; state < band.first; ++state) now_[state] = Floats{};
    for (int state = band.last + 1; state <= live_.last; ++state) now_[state] = Floats{};
    live_ = band;
  }

  VECTOR_TARGET void update_messages(int at, Floats* support, float damping) {
    Floats top = all(kImpossible);
    for (int v = 0; v < values(); ++v) {
      support[v] = logarithm(support[v]);
      top = larger(top, weights_[at + v] > 0 ? support[v] : all(kImpossible));
    }
    for (int v = 0; v < values(); ++v) {
      Floats& message = slice(bundle_.message[at + v], lane_);
      const Floats fresh = smaller(larger(support[v] - top, all(kMessageFloor)), Floats{});
      message = fresh + damping * (message - fresh);
    }
  }

  // Records the likeliest value, and raises each value's bias in proportion to its probability.
  VECTOR_TARGET void reinforce(int step, float rate) {
    const int at = step * values();
    Floats belief[Values ? Values : kMaxValues], best = all(kImpossible), second = best, choice{},
                                                 sum{};
    for (int v = 0; v < values(); ++v) {
      belief[v] = slice(bundle_.message[at + v], lane_) + from_outside(at + v);
      choice = belief[v] > best ? all(static_cast<float>(v)) : choice;
      second = larger(second, smaller(best, belief[v]));
      best = larger(best, belief[v]);
    }
    slice(bundle_.choice[step], lane_) = choice;
    slice(bundle_.margin[step], lane_) = best - second;
    for (int v = 0; v < values(); ++v)
      sum += belief[v] = power_of_two(larger(belief[v] - best, all(kWeightFloor)));
    const Floats share = rate / sum;
    for (int v = 0; v < values(); ++v) slice(bundle_.bias[at + v], lane_) += belief[v] * share;
  }

  Bundle& bundle_;
  const int lane_, any_values_;
  Floats* const weights_;  // by step and value
  Floats* const now_;      // by state, with two spare entries before and after
  Floats* arrivals_;       // band after band
  Bundle::Band live_{0, 0};
};

template <int Values>
VECTOR_TARGET __attribute__((flatten)) void update_lanes(Bundle& bundle, int first_lane, int values,
                                                         Tuning tuning, Lanes* scratch) {
  Pass<Values> pass(bundle, first_lane, values, scratch);
  pass.weigh();
  pass.forward();
  pass.backward(tuning);
}

VECTOR_TARGET inline void update(Bundle& bundle, int values, Tuning tuning, Lanes* scratch) {
  for (int lane = 0; lane < kLanes; lane += VECTOR_WIDTH) {
    if (values == 2)
      update_lanes<2>(bundle, lane, values, tuning, scratch);
    else
      update_lanes<0>(bundle, lane, values, tuning, scratch);
  }
}

#undef VECTOR_WIDTH
#undef VECTOR_TARGET
