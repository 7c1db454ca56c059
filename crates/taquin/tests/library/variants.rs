//! Walls, identical tiles, partial goals and costs, against an exhaustive search that shares no code with the product.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::time::Duration;

use taquin::heuristics::{Algorithm, Heuristic, Textbook};
use taquin::{
    Answer, Board, Costs, Goal, Label, Method, Metric, Options, Scrambler, Size, Solver, Stages, Status, Tables, Task,
    Verdict,
};
use taquin_core::random::{Purpose, Stream};

const WALL: u32 = Label::WALL.0;
const ANY: u32 = Label::ANY.0;

/// The boards that one move leads to, each with the tile that slid last, if a move slides up to so many.
fn successors(width: usize, tiles: &[u32], longest_run: usize) -> Vec<(Vec<u32>, u32)> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let mut found = Vec::new();
    for (down, across) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let (mut next, mut at) = (tiles.to_vec(), blank);
        for _ in 0..longest_run {
            let (row, column) = ((at / width).wrapping_add_signed(down), (at % width).wrapping_add_signed(across));
            if row >= tiles.len() / width || column >= width || next[row * width + column] == WALL {
                break;
            }
            next.swap(at, row * width + column);
            found.push((next.clone(), next[at]));
            at = row * width + column;
        }
    }
    found
}

/// Dijkstra's algorithm: the price of every board that can be reached, and the number of ways to it at that price.
fn explore(start: &Board, longest_run: usize, cost: impl Fn(u32) -> u64) -> HashMap<Vec<u32>, (u64, u64)> {
    let mut known = HashMap::from([(start.tiles().to_vec(), (0, 1))]);
    let mut queue = BinaryHeap::from([Reverse((0, start.tiles().to_vec()))]);
    while let Some(Reverse((price, tiles))) = queue.pop() {
        let (least, ways) = known[&tiles];
        for (next, tile) in successors(start.size().width(), &tiles, longest_run).into_iter().filter(|_| price == least)
        {
            let entry = known.entry(next.clone()).or_insert((u64::MAX, 0));
            if price + cost(tile) < entry.0 {
                *entry = (price + cost(tile), 0);
                queue.push(Reverse((entry.0, next)));
            }
            entry.1 += if entry.0 == price + cost(tile) { ways } else { 0 };
        }
    }
    known
}

fn matches(tiles: &[u32], goal: &Board) -> bool {
    tiles.iter().zip(goal.tiles()).all(|(&tile, &wanted)| wanted == tile || wanted == ANY)
}

/// The least price of a solution, and how many have it.
fn least(known: &HashMap<Vec<u32>, (u64, u64)>, goal: &Board) -> Option<(u64, u64)> {
    let ends = || known.iter().filter(|(tiles, _)| matches(tiles, goal)).map(|(_, &end)| end);
    let price = ends().min()?.0;
    Some((price, ends().filter(|end| end.0 == price).map(|end| end.1).sum()))
}

/// Shapes with bottlenecks, dead ends, rings and cut-off cells. A dot is an open cell.
const SHAPES: [&str; 14] = [
    ".../...",
    ".....",
    ".../.=./...",
    "..=/.../=..",
    "..=../.....",
    "...=./...=.",
    "..../..=./=...",
    "....=/.=.../...==",
    "=.=/.../=.=",
    "=.==/..../=..=/=.==",
    "..=../...../==.==",
    "...==/.=.../...../",
    "...../.=.=./.....",
    "..../.==./....",
];

fn shape(text: &str) -> (Size, Vec<u32>) {
    let rows: Vec<&str> = text.split_terminator('/').collect();
    let cells = rows.concat().chars().map(|sign| if sign == '=' { WALL } else { 0 }).collect();
    (Size::new(rows[0].len(), rows.len()).unwrap(), cells)
}

/// One of those shapes or a random one, with so few boards that all can be listed.
fn random_board(stream: &mut Stream) -> Board {
    let (size, mut cells) = shape(SHAPES[stream.below(SHAPES.len())]);
    if stream.below(3) == 0 {
        cells.iter_mut().skip(1).for_each(|cell| *cell = if stream.below(4) == 0 { WALL } else { 0 });
    }
    let open: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] != WALL).collect();
    let most_kinds = if open.len() <= 7 || has_only_corridors(&cells, size) {
        12
    } else if open.len() <= 9 {
        4
    } else {
        2
    };
    let kinds = 1 + stream.below(most_kinds);
    let mut tiles: Vec<u32> = (1..open.len()).map(|tile| (1 + tile % kinds) as u32).chain([0]).collect();
    stream.shuffle(&mut tiles);
    open.iter().zip(tiles).for_each(|(&cell, tile)| cells[cell] = tile);
    Board::labelled(size, cells).unwrap()
}

fn has_only_corridors(cells: &[u32], size: Size) -> bool {
    let open = |cell: &usize| cells[*cell] != WALL;
    (0..cells.len()).filter(open).all(|cell| size.moves_from(cell).map(|(_, next)| next).filter(open).count() <= 2)
}

/// A board that can be reached, perhaps with some cells exchanged and some left open.
fn random_goal(board: &Board, known: &HashMap<Vec<u32>, (u64, u64)>, stream: &mut Stream) -> Board {
    let mut reached: Vec<&Vec<u32>> = known.keys().collect();
    reached.sort();
    let mut tiles = reached[stream.below(reached.len())].clone();
    let open: Vec<usize> = (0..tiles.len()).filter(|&cell| tiles[cell] != WALL).collect();
    for _ in 0..stream.below(3) {
        tiles.swap(open[stream.below(open.len())], open[stream.below(open.len())]);
    }
    for _ in 0..[0, 0, 1, 2, 3, open.len()][stream.below(6)] {
        tiles[open[stream.below(open.len())]] = ANY;
    }
    Board::labelled(board.size(), tiles).unwrap()
}

fn solve(options: &Options, board: &Board, goal: &Board) -> Answer {
    let budget = taquin::budget().unwrap().with_threads(1);
    let solver = Solver::new(options.request().unwrap(), Tables::new(None, Some(200_000_000)), budget);
    solver.solve_task(Task { board: board.clone(), goal: Some(Goal::Board(goal.clone())) })
}

fn method(method: Method) -> Options {
    Solver::builder().method(method)
}

fn textbook(algorithm: Algorithm) -> Options {
    method(Method::Textbook(Textbook::new(algorithm)))
}

fn cases(seed: u64, count: u64) -> impl Iterator<Item = (Board, HashMap<Vec<u32>, (u64, u64)>, Stream)> {
    (0..count).map(move |number| {
        let mut stream = Stream::new(seed, Purpose::Scramble, [number, 0, 0]);
        let board = random_board(&mut stream);
        let known = explore(&board, 1, |_| 1);
        (board, known, stream)
    })
}

#[test]
fn solvability_is_that_of_exhaustive_search_and_construction_solves_all_that_are() {
    let mut counts = [0; 2];
    for (board, known, mut stream) in cases(1, 120) {
        for _ in 0..12 {
            let goal = random_goal(&board, &known, &mut stream);
            let is_solvable = least(&known, &goal).is_some();
            let verdict = Verdict::of(&board, &Goal::Board(goal.clone())).unwrap();
            assert_eq!(verdict.is_solvable(), is_solvable, "{board} to {goal}: {verdict}");
            let answer = solve(&method(Method::Construct), &board, &goal);
            let status = if is_solvable { Status::Solved } else { Status::Unsolvable };
            assert_eq!(answer.status, status, "{board} to {goal}: {:?}", answer.message);
            counts[usize::from(is_solvable)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn lengths_costs_and_counts_are_those_of_exhaustive_search() {
    for (board, known, mut stream) in cases(2, 80) {
        let goal = random_goal(&board, &known, &mut stream);
        let Some((length, ways)) = least(&known, &goal) else { continue };
        let kinds: HashSet<u32> = board.labels().filter(|label| label.is_tile()).map(|label| label.0).collect();
        let dearest = [3, 20, 100_000][stream.below(3)];
        let costs: Vec<u32> = kinds.iter().map(|_| 1 + stream.below(dearest) as u32).collect();
        let rank = |tile: u32| kinds.iter().filter(|&&kind| kind < tile).count();
        let (cost, _) = least(&explore(&board, 1, |tile| costs[rank(tile)].into()), &goal).unwrap();
        let (runs, _) = least(&explore(&board, 9, |_| 1), &goal).unwrap();

        let expect = |options: Options, price: u64| {
            let answer = solve(&options, &board, &goal);
            let found = (answer.total_cost.or(answer.length()), answer.is_optimal());
            assert_eq!(found, (Some(price), true), "{board} to {goal} by {options:?}: {:?}", answer.message);
        };
        for options in [method(Method::Auto), method(Method::Optimal)] {
            expect(options.metric(Metric::Multi), runs);
        }
        let mut searches = vec![method(Method::Auto), method(Method::Optimal), textbook(Algorithm::Ucs)];
        searches.extend(
            [Heuristic::Misplaced, Heuristic::Manhattan].map(|name| textbook(Algorithm::AStar).heuristic(name)),
        );
        searches.extend((length < 12).then(|| textbook(Algorithm::IdaStar)).filter(|_| dearest < 100));
        for options in searches {
            expect(options.clone(), length);
            expect(options.costs(Costs::List(costs.clone())), cost);
        }
        expect(textbook(Algorithm::Bfs), length);
        if length < 14 {
            expect(textbook(Algorithm::Ids), length);
        }
        assert_eq!(solve(&method(Method::AllOptimal), &board, &goal).all.unwrap().count, ways, "{board} to {goal}");
    }
}

#[test]
fn the_other_methods_arrive_and_claim_no_more_than_is_true() {
    for (board, known, mut stream) in cases(3, 40) {
        let goal = random_goal(&board, &known, &mut stream);
        let Some((length, _)) = least(&known, &goal) else { continue };
        let all = [
            method(Method::Beam),
            method(Method::Beam).stages(Stages::Rows),
            method(Method::Optimal).stages(Stages::Fringes),
            textbook(Algorithm::Dfs),
            textbook(Algorithm::Greedy),
            method(Method::walk()).seed(1),
            method(Method::metropolis()).beta(0.3).seed(1),
            method(Method::tempering()).beta(0.5).seed(1),
        ];
        for options in all {
            let answer = solve(&options, &board, &goal);
            let found =
                answer.length().unwrap_or_else(|| panic!("{board} to {goal} by {options:?}: {:?}", answer.message));
            assert!(answer.lower_bound <= Some(length) && length <= found, "{board} to {goal} by {options:?}");
            assert!(matches(board.after(answer.moves.unwrap()).unwrap().tiles(), &goal));
        }
    }
}

#[test]
fn scrambles_are_uniform_over_the_boards_that_can_be_reached() {
    let goals =
        ["1 2 3/4 = 6/7 8 0", "1 2 =/4 0 6/= 8 9", "1 1 2/2 3 0", "1 2 = 1 2/2 1 0 1 1", "1 = 3 4/0 = 7 8", "AB/BA/A_"];
    for goal in goals {
        let Ok(Goal::Board(goal)) = goal.parse() else { panic!("{goal} is a goal") };
        let reached = explore(&goal, 1, |_| 1);
        let scrambler = Scrambler::new(goal.clone(), 1);
        let mut counts: HashMap<Vec<u32>, f64> = HashMap::new();
        for number in 0..100 * reached.len() as u64 {
            *counts.entry(scrambler.board(number).tiles().to_vec()).or_default() += 1.0;
        }
        assert!(counts.len() == reached.len() && counts.keys().all(|tiles| reached.contains_key(tiles)), "{goal}");
        let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        let freedom = reached.len() as f64 - 1.0;
        assert!(chi_squared <= freedom + 5.0 * (2.0 * freedom).sqrt(), "{goal}: {chi_squared}");
    }
}

/// Past exhaustive search, a scramble is solvable by its making, and a solution is checked by its replay.
#[test]
fn scrambles_of_large_mazes_are_solved() {
    let pillars = |row: usize, column: usize| row % 2 == 1 && column % 2 == 1;
    for number in 0..100 {
        let mut stream = Stream::new(4, Purpose::Scramble, [number, 0, 0]);
        let size = Size::new(3 + stream.below(12), 3 + stream.below(12)).unwrap();
        let (walls, kinds, open) = (stream.below(35), [3, 20, 1000][stream.below(3)], [0, 0, 30, 90][stream.below(4)]);
        let mut tile = |cell: usize| {
            let (row, column) = size.row_and_column(cell);
            let is_wall = if number % 4 == 0 {
                pillars(row, column) || stream.below(300) < walls
            } else {
                stream.below(100) < walls
            };
            if is_wall { WALL } else { 1 + cell as u32 % kinds }
        };
        let mut tiles: Vec<u32> = (0..size.cells()).map(&mut tile).collect();
        tiles[stream.below(size.cells())] = 0;
        let board = Scrambler::new(Board::labelled(size, tiles.clone()).unwrap(), number).board(0);
        tiles.iter_mut().filter(|_| stream.below(100) < open).for_each(|tile| *tile = ANY);
        let goal = Board::labelled(size, tiles).unwrap();
        let answer = match number % 20 {
            1 => {
                solve(&method(Method::Auto).metric(Metric::Multi).time_limit(Duration::from_millis(300)), &board, &goal)
            }
            _ => solve(&method(Method::Construct), &board, &goal),
        };
        let moves = answer.moves.unwrap_or_else(|| panic!("{board} to {goal}: {:?}", answer.message));
        assert!(matches(board.after(moves).unwrap().tiles(), &goal));
    }
}

#[test]
fn a_request_keeps_its_puzzle_through_serde() {
    for goal in ["1 1 ?/= ? 0", "AB?/=?_"] {
        let options = method(Method::Auto).goal(goal.parse().unwrap()).only(taquin::Part::Tiles(vec![1]));
        let request = options.costs(Costs::List(vec![2, 3])).stages(Stages::Rows).request().unwrap();
        assert_eq!(
            serde_json::from_str::<taquin::Request>(&serde_json::to_string(&request).unwrap()).unwrap(),
            request
        );
    }
}

#[test]
fn a_large_maze_that_is_nearly_solved_takes_no_more_moves_than_scrambled_it() {
    let size = Size::new(40, 40).unwrap();
    let tiles = (1..1600).map(|tile| if tile % 23 == 7 { WALL } else { tile }).chain([0]).collect();
    let goal = Board::labelled(size, tiles).unwrap();
    let (mut board, mut stream) = (goal.clone(), Stream::new(5, Purpose::Scramble, [0; 3]));
    let made = (0..200).filter_map(|_| board.slide(taquin::Move::ALL[stream.below(4)])).count() as u64;
    assert!(solve(&method(Method::Beam), &board, &goal).length() <= Some(made));
}
