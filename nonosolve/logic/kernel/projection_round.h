// One round of alternating projections.
//
// projections.h includes this file once for each instruction set, with VECTOR_WIDTH and
// VECTOR_TARGET defined. Lanes never mix, so every width computes the same numbers.

typedef int16_t Numbers __attribute__((vector_size(2 * VECTOR_WIDTH), may_alias));
typedef uint16_t Wrapping __attribute__((vector_size(2 * VECTOR_WIDTH)));

#if VECTOR_WIDTH == 16
#define INSTRUCTION(name, a, b) (Numbers) _mm256_##name##_epi16((__m256i)(a), (__m256i)(b))
#elif defined(__x86_64__) && !defined(NONOSOLVE_NO_INTRINSICS)
#define INSTRUCTION(name, a, b) (Numbers) _mm_##name##_epi16((__m128i)(a), (__m128i)(b))
#endif

#ifdef INSTRUCTION
VECTOR_TARGET inline Numbers share_of(Numbers a, Numbers b) { return INSTRUCTION(mulhi, a, b); }
VECTOR_TARGET inline Numbers capped_sum(Numbers a, Numbers b) { return INSTRUCTION(adds, a, b); }
VECTOR_TARGET inline Numbers higher(Numbers a, Numbers b) { return INSTRUCTION(max, a, b); }
VECTOR_TARGET inline Numbers lower(Numbers a, Numbers b) { return INSTRUCTION(min, a, b); }
#else
typedef int32_t Wide __attribute__((vector_size(4 * VECTOR_WIDTH)));
inline Numbers share_of(Numbers a, Numbers b) {
  const Wide product = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
  return __builtin_convertvector(product >> 16, Numbers);
}
inline Numbers capped_sum(Numbers a, Numbers b) {
  const Numbers sum = (Numbers)((Wrapping)a + (Wrapping)b);
  const Numbers overflowed = ((a ^ sum) & (b ^ sum)) >> 15;
  return (sum & ~overflowed) | (((a >> 15) ^ INT16_MAX) & overflowed);
}
inline Numbers higher(Numbers a, Numbers b) { return a ^ ((a ^ b) & (b > a)); }
inline Numbers lower(Numbers a, Numbers b) { return a ^ ((a ^ b) & (b < a)); }
#endif

// A running sum may wrap around, since only the differences between two of them are used.
VECTOR_TARGET inline Numbers plus(Numbers a, Numbers b) {
  return (Numbers)((Wrapping)a + (Wrapping)b);
}
VECTOR_TARGET inline Numbers minus(Numbers a, Numbers b) {
  return (Numbers)((Wrapping)a - (Wrapping)b);
}
VECTOR_TARGET inline Numbers every(int x) { return Numbers{} + static_cast<int16_t>(x); }

// `Inks` is 1 for black and white, where the loops over inks vanish, and 0 for any number.
// Without `Connected`, the neighbour lines have no say.
// A comparison gives -1 in each lane where it holds, so `&` with it picks a value or 0.
template <int Inks, bool Connected>
class Round {
 public:
  // It runs the lanes from `first`.
  Round(Attempts& attempts, const Rates& rates, int first)
      : state_(attempts), rates_(rates), first_(first) {}

  // Lines are placed in order, so each sees the new line before it and the old line after it.
  VECTOR_TARGET void run(Meter& meter) {
    const Work work = state_.work_a_piece * VECTOR_WIDTH / kAttempts;
    for (const Piece& piece : state_.rows.pieces) {
      place<true>(piece, state_.rows);
      meter.spend(work);
    }
    at(state_.disputed) = Numbers{};
    for (const Piece& piece : state_.columns.pieces) {
      place<false>(piece, state_.columns);
      gather_disagreements(piece);
      meter.spend(work);
    }
  }

 private:
  int inks() const { return Inks ? Inks : state_.inks; }
  int span(const Piece& piece) const { return piece.size() + 2; }

  VECTOR_TARGET Numbers& at(const Shorts& shorts) const {
    return *reinterpret_cast<Numbers*>(const_cast<int16_t*>(shorts.lane) + first_);
  }

  template <bool IsRow>
  VECTOR_TARGET void place(const Piece& piece, Side& side) {
    Shorts* line = side.line(piece.line) + piece.begin;
    Domain weighed = 0;
    for (const Block& block : piece.clue) {
      if (weighed & only(block.ink)) continue;
      weighed |= only(block.ink);
      weigh<IsRow>(piece, line, side.stride, block.ink);
      if (Inks == 1) break;
    }
    paint(piece, line, choose(piece));
  }

  // A row wishes for the scores, and a column for their mirror image in the rows' grid.
  template <bool IsRow>
  VECTOR_TARGET void weigh(const Piece& piece, const Shorts* line, int stride, int ink) {
    const int size = piece.size(), width = state_.width, along = IsRow ? 1 : width;
    const int start = IsRow ? piece.line * width + piece.begin : piece.begin * width + piece.line;
    const Shorts* scores = &state_.scores[start * inks() + ink - 1];
    const Bounds* bounds = &state_.bounds[start * inks() + ink - 1];
    const Shorts* stresses = &state_.stresses[start];
    const Shorts* in_rows = IsRow ? line : state_.rows.line(piece.begin) + piece.line;
    const int rows_stride = state_.rows.stride;
    const Numbers inked = every(ink), crowding = every(rates_.crowding);
    Shorts* sums = &state_.sums[(ink - 1) * span(piece)];
    Numbers sum = at(sums[0]) = Numbers{};
    for (int i = 0; i < size; ++i) {
      const Numbers score = at(scores[i * along * inks()]);
      Numbers wish = score - every(kOne / 2);
      if (!IsRow)
        wish =
            ((at(in_rows[i * rows_stride]) == inked) & every(2 * kOne)) - score - every(kOne / 2);
      // A stroke one empty cell away from a parallel one is seldom part of a picture.
      if (Connected) {
        for (const int way : {-stride, stride})
          wish -= (at(line[i + 2 * way]) == inked) & ~(at(line[i + way]) == inked) & crowding;
      }
      const Bounds bound = bounds[i * along * inks()];
      const Numbers weight = share_of(wish, at(stresses[i * along]));
      at(sums[i + 1]) = sum =
          plus(sum, lower(higher(weight, every(bound.least)), every(bound.most)));
    }
    if (Connected) measure_reaches(piece, line, stride, ink);
  }

  // Corners count as contact, so these run from one cell before the piece to one after it.
  VECTOR_TARGET void measure_reaches(const Piece& piece, const Shorts* line, int stride, int ink) {
    const Numbers inked = every(ink);
    Shorts* reaches = &state_.reaches[2 * (ink - 1) * span(piece)];
    Numbers before = every(2 * kMaxSide), after = before;
    for (int i = piece.size(); i >= -1; --i) {
      at(reaches[2 * i + 2]) = before = (before + 1) & ~(at(line[i - stride]) == inked);
      at(reaches[2 * i + 3]) = after = (after + 1) & ~(at(line[i + stride]) == inked);
    }
  }

  static int slack(const Piece& piece, int block) {
    return piece.ranges[block].latest - piece.ranges[block].earliest;
  }

  // How far the block before can shift while this one stays at its earliest.
  static int room_before(const Piece& piece, int block) {
    const int earliest_end = piece.ranges[block - 1].earliest + piece.clue[block - 1].length;
    return piece.ranges[block].earliest - earliest_end - gap_before(piece.clue, block);
  }

  // After each block, best[s] is the most that it and those before it earn if it shifts by at most
  // s: the higher of best[s - 1], and its own earnings at s plus the last block's best[room + s].
  // So one array serves, read ahead of where it is written. Returns the end of the choices.
  VECTOR_TARGET const Shorts* choose(const Piece& piece) {
    Shorts *best = state_.best.data(), *choices = state_.choices.data();
    const Numbers contact = every(rates_.contact);
    Numbers top{};
    for (int block = 0, known = 0; block < static_cast<int>(piece.clue.size()); ++block) {
      const auto [length, ink] = piece.clue[block];
      const int shifts = slack(piece, block) + 1, start = piece.ranges[block].earliest;
      const int room = block ? std::min(room_before(piece, block), known) : 0;
      for (int shift = known; shift < room + shifts; ++shift) at(best[shift]) = top;
      const Shorts* sums = &state_.sums[(ink - 1) * span(piece) + start];
      const Shorts* reaches = &state_.reaches[2 * ((ink - 1) * span(piece) + start)];
      // Values are kept near 0, by counting them from the earlier blocks' best and this one's
      // first.
      const Numbers earlier = minus(Numbers{}, top), first = minus(at(sums[length]), at(sums[0]));
      const Numbers within_reach = every(length + 2);
      Numbers chosen{}, shifted{};
      top = every(-INT16_MAX);
      for (int shift = 0; shift < shifts; ++shift, shifted += 1) {
        Numbers earned = minus(minus(at(sums[shift + length]), at(sums[shift])), first);
        if (Connected) {
          earned = plus(earned, (within_reach > at(reaches[2 * shift])) & contact);
          earned = plus(earned, (within_reach > at(reaches[2 * shift + 1])) & contact);
        }
        const Numbers value = capped_sum(capped_sum(at(best[room + shift]), earlier), earned);
        at(choices[shift]) = chosen = higher(chosen, (value > top) & shifted);
        at(best[shift]) = top = higher(top, value);
      }
      choices += shifts;
      known = shifts;  // past these, the best is `top`
    }
    return choices;
  }

  // Follows each lane's choices back from the last block. `shifts` holds how far a block may shift,
  // and then how far it does. `changes` is all 0 between calls.
  VECTOR_TARGET void paint(const Piece& piece, Shorts* line, const Shorts* choices) {
    Shorts* changes = state_.changes.data();
    Shorts shifts;
    at(shifts) = every(kMaxSide);
    for (int block = static_cast<int>(piece.clue.size()); block-- > 0;) {
      const auto [length, ink] = piece.clue[block];
      const int most = slack(piece, block);
      Shorts* starts = changes + piece.ranges[block].earliest;
      choices -= most + 1;
      const Numbers allowed = at(shifts) = lower(at(shifts), every(most));
      if (most < kFewShifts) {
        Numbers chosen{}, shifted{};
        for (int shift = 0; shift <= most; ++shift, shifted += 1)
          chosen |= (allowed == shifted) & at(choices[shift]);
        shifted = Numbers{};
        for (int shift = 0; shift <= most; ++shift, shifted += 1) {
          const Numbers edge = (chosen == shifted) & every(ink);
          at(starts[shift]) += edge;
          at(starts[shift + length]) -= edge;
        }
        at(shifts) = chosen;
      } else {
        for (int lane = first_; lane < first_ + VECTOR_WIDTH; ++lane) {
          const int shift = shifts.lane[lane] = choices[shifts.lane[lane]].lane[lane];
          starts[shift].lane[lane] += ink;
          starts[shift + length].lane[lane] -= ink;
        }
      }
      if (block) at(shifts) += every(room_before(piece, block));
    }
    Numbers value{};
    for (int i = 0, size = piece.size(); i < size; ++i) {
      at(line[i]) = value += at(changes[i]);
      at(changes[i]) = Numbers{};
    }
    at(changes[piece.size()]) = Numbers{};
  }

  VECTOR_TARGET void gather_disagreements(const Piece& piece) {
    const int size = piece.size(), width = state_.width, rows_stride = state_.rows.stride;
    const int start = piece.begin * width + piece.line;
    const Shorts* in_rows = state_.rows.line(piece.begin) + piece.line;
    const Shorts* in_columns = state_.columns.line(piece.line) + piece.begin;
    Shorts *scores = &state_.scores[start * inks()], *stresses = &state_.stresses[start];
    const Numbers step = every(rates_.step), leak = at(rates_.leak);
    const Numbers strain = every(rates_.stress), relief = every(rates_.relief);
    Numbers disputed{};
    for (int i = 0; i < size; ++i) {
      const Numbers by_row = at(in_rows[i * rows_stride]), by_column = at(in_columns[i]);
      for (int ink = 1; ink <= inks(); ++ink) {
        Numbers& score = at(scores[i * width * inks() + ink - 1]);
        const Numbers row_has = by_row == every(ink), column_has = by_column == every(ink);
        const Numbers moved = score + (column_has & step) - (row_has & step) +
                              share_of((row_has & every(kOne)) - score, leak);
        score = lower(higher(moved, every(-kFarthestScore)), every(kFarthestScore));
      }
      const Numbers differs = by_row != by_column;
      Numbers& stress = at(stresses[i * width]);
      stress = capped_sum(stress, (differs & strain) - share_of(stress - every(kOne), relief));
      disputed -= differs;
    }
    at(state_.disputed) = capped_sum(at(state_.disputed), disputed);
  }

  // Up to here, trying every shift in all lanes at once is quicker than going lane by lane.
  static constexpr int kFewShifts = 16;

  Attempts& state_;
  const Rates& rates_;
  int first_;
};

VECTOR_TARGET inline void run_round(Attempts& attempts, const Rates& rates, Meter& meter) {
  for (int first = 0; first < kAttempts; first += VECTOR_WIDTH) {
    if (attempts.inks > 1)
      Round<0, true>(attempts, rates, first).run(meter);
    else if (rates.contact || rates.crowding)
      Round<1, true>(attempts, rates, first).run(meter);
    else
      Round<1, false>(attempts, rates, first).run(meter);
  }
}

#undef INSTRUCTION
#undef VECTOR_WIDTH
#undef VECTOR_TARGET
