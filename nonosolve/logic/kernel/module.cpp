// The Python face of the kernel; ../interface.py documents it. Long calls release the GIL and
// call `check` now and then, which stops them by raising.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "belief.h"
#include "finish.h"
#include "hunt.h"
#include "probing.h"
#include "projections.h"
#include "rounds.h"
#include "search.h"
#include "sweeps.h"

namespace py = pybind11;
using namespace nonosolve;

namespace {

using Pairs = std::vector<std::pair<int, int>>;
using Lines = std::vector<std::optional<Pairs>>;

void require(bool condition, const char* message) {
  if (!condition) throw py::value_error(message);
}

template <class Action>
auto metered(const py::function& check, Work slice, Action action) {
  check();
  Meter meter(
      [&check] {
        py::gil_scoped_acquire gil;
        check();
      },
      slice);
  py::gil_scoped_release no_gil;
  return action(meter);
}

template <class Action>
auto metered(const py::function& check, Action action) {
  return metered(check, std::numeric_limits<Work>::max(), action);
}

template <class Technique>
int run_slice(Technique& technique, Work slice, const py::function& check) {
  return static_cast<int>(
      metered(check, slice, [&](Meter& meter) { return technique.run(meter); }));
}

Clue clue_of(const Pairs& blocks, int values) {
  Clue clue;
  for (const auto& [length, ink] : blocks) {
    require(length > 0 && ink > 0 && ink < values, "bad block");
    clue.push_back({length, ink});
  }
  return clue;
}

py::object study_line(const Pairs& blocks, const Cells& marks, int values) {
  require(values >= 2 && values <= kMaxValues && marks.size() <= kMaxSide, "bad line");
  const Clue clue = clue_of(blocks, values);
  const LineStudy study(clue, marks, values);
  if (!study.fits) return py::none();
  py::list ranges, findings;
  for (const auto [earliest, latest] : study.ranges) ranges.append(py::make_tuple(earliest, latest));
  for (const auto [technique, start, end, length, cell, value] : study.findings)
    findings.append(py::make_tuple(technique, start, end, length, cell, value));
  return py::make_tuple(study.allowed, ranges, findings);
}

Board make_board(int width, int height, int values, const Lines& lines, const Cells& givens) {
  require(width > 0 && height > 0 && width <= kMaxSide && height <= kMaxSide, "bad size");
  require(values >= 2 && values <= kMaxValues, "bad number of values");
  require(static_cast<int>(lines.size()) == width + height, "bad number of lines");
  require(givens.empty() || static_cast<int>(givens.size()) == width * height,
          "bad number of givens");
  std::vector<std::optional<Clue>> clues(lines.size());
  for (size_t line = 0; line < lines.size(); ++line) {
    if (lines[line]) clues[line] = clue_of(*lines[line], values);
  }
  Board board(width, height, values, std::move(clues));
  for (int cell = 0; cell < static_cast<int>(givens.size()); ++cell) {
    if (givens[cell] == kUndecided) continue;
    require(static_cast<unsigned char>(givens[cell]) < values, "bad given");
    board.narrow(cell, only(givens[cell]));
  }
  return board;
}

template <class Owner>
int checked_cell(const Owner& owner, int cell) {
  require(cell >= 0 && cell < owner.cells(), "bad cell");
  return cell;
}

template <class Owner>
const Cells& checked_grid(const Owner& owner, const Cells& grid) {
  const auto is_value = [](char value) { return static_cast<unsigned char>(value) < kMaxValues; };
  require(static_cast<int>(grid.size()) == owner.cells() &&
              std::all_of(grid.begin(), grid.end(), is_value),
          "bad grid");
  return grid;
}

struct Lessons {
  int variables;
  std::vector<Lesson> each;
};

Temper temper_of(const py::object& temper) {
  const auto rate = [&](const char* name, float most) {
    const float value = temper.attr(name).cast<float>();
    require(value >= 0 && value <= most, "bad temper");  // so that fixed point holds it
    return value;
  };
  const int period = temper.attr("period").cast<int>();
  require(period > 0, "bad temper");
  return {rate("step", 1),          rate("least_leak", 0.4f), rate("most_leak", 0.4f),
          rate("stress", 1),        rate("relief", 0.03f),    rate("contact", 8),
          rate("later_contact", 8), rate("crowding", 1),
          rate("known_weight", 12), period};
}

}  // namespace

PYBIND11_MODULE(_nonosolve_kernel, module) {
  py::class_<Board>(module, "Board")
      .def(py::init(&make_board))
      .def("copy", [](const Board& board) { return board; })
      .def("grid", [](const Board& board) { return py::bytes(board.grid()); })
      .def("domain",
           [](const Board& board, int cell) { return board.domain(checked_cell(board, cell)); })
      .def("narrow",
           [](Board& board, int cell, int64_t allowed) {  // signed, so that Python can pass ~mask
             return board.narrow(checked_cell(board, cell), static_cast<Domain>(allowed));
           })
      .def("propagate",
           [](Board& board, const py::function& check) {
             return metered(check, [&](Meter& meter) { return board.propagate(meter); });
           })
      .def("revise",
           [](Board& board, int line) {
             require(line >= 0 && line < board.lines() && board.clue(line), "bad line");
             return board.revise(line);
           })
      .def("freedom",
           [](const Board& board, const py::function& check) {
             return metered(check, [&](Meter& meter) { return freedom_of(board, meter); });
           })
      .def("sweeps",
           [](const Board& board, const py::function& check) {
             return metered(check,
                            [&](Meter& meter) { return productive_lines_by_sweep(board, meter); });
           })
      .def("removals",
           [](const Board& board, size_t mark) {
             std::vector<std::pair<int, int>> removals;
             for (; mark < board.mark(); ++mark)
               removals.emplace_back(board.trail()[mark].cell, board.trail()[mark].value);
             return removals;
           })
      .def("failed_line", &Board::failed_line)
      .def("mark", &Board::mark)
      .def("undo", &Board::undo)
      .def("start_ranges",
           [](const Board& board, int line) {
             require(line >= 0 && line < board.lines() && board.clue(line), "bad line");
             std::vector<std::pair<int, int>> ranges;
             for (const auto [earliest, latest] : board.start_ranges(line))
               ranges.emplace_back(earliest, latest);
             return ranges;
           })
      .def("regions",
           [](const Board& board, const std::vector<int>& cells, const py::function& check) {
             for (int cell : cells) checked_cell(board, cell);
             py::list regions;
             for (const Region& region :
                  metered(check, [&](Meter& meter) { return regions_of(board, cells, meter); }))
               regions.append(py::make_tuple(py::bytes(region.key), region.cells));
             return regions;
           });

  py::class_<Prober>(module, "Prober")
      .def(py::init<Board&>(), py::keep_alive<1, 2>())
      .def("run", &run_slice<Prober>);

  py::class_<Lessons>(module, "Lessons");
  py::class_<Search>(module, "Search")
      .def(py::init([](const Board& board, const py::function& check) {
        return metered(check, [&](Meter& meter) { return std::make_unique<Search>(board, meter); });
      }))
      .def("run", &run_slice<Search>)
      .def("run_without",
           [](Search& search, int cell, int value, Work slice, const py::function& check) {
             require(value >= 0 && value < kMaxValues, "bad value");
             checked_cell(search, cell);
             return static_cast<int>(metered(check, slice, [&](Meter& meter) {
               return search.run_without(cell, value, meter);
             }));
           })
      .def("solution", [](const Search& search) { return py::bytes(search.solution()); })
      .def("forbid",
           [](Search& search, const Cells& grid) { search.forbid(checked_grid(search, grid)); })
      .def("aim_at",
           [](Search& search, const Cells& grid, const py::function& check) {
             checked_grid(search, grid);
             metered(check, [&](Meter& meter) { search.aim_at(grid, meter); });
           })
      .def("take_lessons",
           [](Search& search) { return Lessons{search.variables(), search.take_lessons()}; })
      .def("adopt",
           [](Search& search, const Lessons& lessons) {
             require(lessons.variables == search.variables(), "bad lessons");
             py::gil_scoped_release no_gil;
             search.adopt(lessons.each);
           })
      .def("steer", &Search::steer)
      .def("prefer",
           [](Search& search, const Cells& grid) { search.prefer(checked_grid(search, grid)); });

  py::class_<Finish, Search>(module, "Finish")
      .def(py::init([](const Board& board, const py::function& check) {
        return metered(check, [&](Meter& meter) { return std::make_unique<Finish>(board, meter); });
      }))
      .def("start",
           [](Finish& finish, const Belief& belief, double trust) {
             require(trust >= 0 && trust <= 1, "bad trust");
             std::vector<int> ranked = belief.ranked();
             ranked.resize(static_cast<size_t>(trust * static_cast<double>(ranked.size())));
             finish.start(checked_grid(finish, belief.guess()), ranked);
           })
      .def("run", &run_slice<Finish>);

  py::class_<Belief>(module, "Belief")
      .def(
          py::init([](const Board& board, uint64_t seed, int max_lanes, const py::function& check) {
            for (int line = 0; line < board.lines(); ++line)
              require(board.clue(line).has_value(), "a line has no clue");
            return metered(check, [&](Meter& meter) {
              return std::make_unique<Belief>(board, seed, max_lanes, meter);
            });
          }))
      .def("sweep_work", &Belief::sweep_work)
      .def("restart", &Belief::restart)
      .def("run",
           [](Belief& belief, int sweeps, float rate, float damping, const py::function& check) {
             return metered(
                 check, [&](Meter& meter) { return belief.run(sweeps, {rate, damping}, meter); });
           })
      .def("guess", [](const Belief& belief) { return py::bytes(belief.guess()); });

  module.def("rounds", [](Board& board, const py::function& check) {
    return metered(check, [&](Meter& meter) { return Rounds(board, meter).play(); });
  });
  module.def("study", &study_line);

  py::class_<Projections>(module, "Projections")
      .def(py::init([](const Board& board, const py::object& temper, uint64_t seed, int max_lanes,
                       const py::function& check) {
        for (int line = 0; line < board.lines(); ++line)
          require(board.clue(line).has_value(), "a line has no clue");
        const Temper own = temper_of(temper);
        return metered(check, [&](Meter& meter) {
          return std::make_unique<Projections>(board, own, seed, max_lanes, meter);
        });
      }))
      .def("run", &run_slice<Projections>)
      .def("solution", [](const Projections& own) { return py::bytes(own.solution()); });

  py::class_<Hunt>(module, "Hunt")
      .def(py::init(
          [](const Board& board, const Cells& solution, uint64_t seed, const py::function& check) {
            checked_grid(board, solution);
            return metered(check, [&](Meter& meter) {
              return std::make_unique<Hunt>(board, solution, seed, meter);
            });
          }))
      .def("run", &run_slice<Hunt>)
      .def("solution", [](const Hunt& hunt) { return py::bytes(hunt.solution()); });
}
