//! Search cost against solution depth on 3x3, the table that AI courses show.

use std::ops::ControlFlow;

use taquin_core::{Board, Goal};
use taquin_solve::heuristics::{Algorithm, Cost, Heuristic, Textbook};
use taquin_solve::{DistanceScrambler, Error, Limit, Method};

use super::draft::{Draft, arm, square};
use crate::document::numbers::{grouped, interval, measured};
use crate::document::{Figure, Finding, Series, Stroke, Table, sources};
use crate::error::LabError;
use crate::experiment::{Starts, Trial};
use crate::report::{ArmReport, Report, figures};
use crate::statistics::Moments;

const BOARDS_PER_DEPTH: usize = 100;
const DEPTHS: [u64; 14] = [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28];

const ARMS: [(&str, Algorithm, Heuristic); 7] = [
    ("BFS", Algorithm::Bfs, Heuristic::Manhattan),
    ("A* misplaced", Algorithm::AStar, Heuristic::Misplaced),
    ("A* manhattan", Algorithm::AStar, Heuristic::Manhattan),
    ("A* linear-conflict", Algorithm::AStar, Heuristic::LinearConflict),
    ("A* walking-distance", Algorithm::AStar, Heuristic::WalkingDistance),
    ("IDA* manhattan", Algorithm::IdaStar, Heuristic::Manhattan),
    ("greedy manhattan", Algorithm::Greedy, Heuristic::Manhattan),
];

pub(super) fn run(draft: &mut Draft<'_>, trials: Option<usize>) -> Result<Report, Error> {
    draft.open("Search cost against depth", "Textbooks of AI, such as Russell and Norvig's, compare searches on the 8-puzzle, which is the 3x3 board. Here every search solves the same boards, drawn uniformly from those at each depth: the length of a shortest solution.", &[sources::SEARCHES]);
    let trials = trials.unwrap_or(BOARDS_PER_DEPTH * DEPTHS.len());
    let arms = ARMS.map(|(name, algorithm, heuristic)| {
        arm(name, Method::Textbook(Textbook { heuristic, ..Textbook::new(algorithm) }))
    });
    let starts = Starts::Boards(boards(draft, trials.div_ceil(DEPTHS.len()).min(10_000))?);
    let report = draft.experiment(starts, arms.into(), trials, 1)?;
    claims(draft, &report);

    let header: Vec<&str> = ["depth"].into_iter().chain(ARMS.map(|(name, ..)| name)).collect();
    let table = |value: fn(&Trial) -> f64| {
        let row = |place: usize| {
            [grouped(DEPTHS[place])]
                .into_iter()
                .chain(report.arms.iter().map(move |arm| measured(at_depth(arm, place, value))))
        };
        Table::new(0, &header, (0..DEPTHS.len()).map(row))
    };
    let document = &mut draft.document;
    document.heading("By depth");
    document.table("The mean nodes generated.", table(|trial| trial.steps as f64));
    let branching = |trial: &Trial| {
        Cost { generated: trial.steps, ..Cost::default() }.branching_factor(trial.length as usize).unwrap_or(f64::NAN)
    };
    document.table("The mean effective branching factor: the children of each node in an even tree of that depth and so many nodes.", table(branching));
    let line = |arm: &ArmReport| {
        let points = (0..DEPTHS.len())
            .filter_map(|place| Some((DEPTHS[place] as f64, at_depth(arm, place, |trial| trial.steps as f64)?)));
        Series::new(&arm.label, Stroke::Line, points)
    };
    let labels = ["depth of the shortest solution", "mean nodes generated"];
    let series = report.arms.iter().map(line).collect();
    let caption = "The work of each search, by how far the board is from the goal. Lower is better. On this scale a straight \
                   line is exponential growth, and a better heuristic makes it less steep.";
    let figure = Figure::new("Search cost against depth", labels, caption, series);
    document.figure(Figure { logarithmic: [false, true], in_text: true, ..figure });
    document.heading("All depths together");
    report.write_summary(document);
    report.write_comparisons(document, |each| {
        [&each.a, &each.b].contains(&&report.arms[2].name) && each.measure != "length"
    });
    document.figure(figures::solved_within(&report.arms_that(false), "seconds", |trial| trial.seconds.into()));
    document.figure(figures::solved_within(&[&report.arms[2], &report.arms[6]], "length", |trial| trial.length as f64));
    Ok(report)
}

/// So many rounds of one board at each depth.
fn boards(draft: &Draft<'_>, rounds: usize) -> Result<Vec<Board>, Error> {
    let mut by_depth = Vec::new();
    for depth in DEPTHS {
        let scrambler = DistanceScrambler::new(Goal::Last.board(square(3))?, depth, draft.seed, draft.tables.clone())?;
        let mut boards = Vec::new();
        scrambler.boards(rounds, Limit::Lifted, draft.budget, |_, board| {
            boards.extend(board);
            ControlFlow::Continue(())
        });
        by_depth.push(boards);
    }
    let in_rounds = (0..rounds).flat_map(|round| by_depth.iter().map(move |boards| boards.get(round).cloned()));
    in_rounds.collect::<Option<_>>().ok_or_else(|| LabError::StudyStopped.into())
}

fn at_depth(arm: &ArmReport, place: usize, value: fn(&Trial) -> f64) -> Option<f64> {
    Moments::of(arm.outcomes.iter().skip(place).step_by(DEPTHS.len()).map(value)).map(|moments| moments.mean)
}

fn claims(draft: &mut Draft<'_>, report: &Report) {
    let shortest = |arm: &ArmReport| {
        arm.outcomes.iter().zip(DEPTHS.iter().cycle()).filter(|&(trial, &depth)| trial.length == depth).count()
    };
    let least = report.arms[..6].iter().map(shortest).fold(usize::MAX, usize::min);
    let trials = report.arms[0].trials;
    let saving = |arm: usize| measured(report.arms[0].total_steps as f64 / report.arms[arm].total_steps as f64);
    draft.answer = format!(
        "A* with the manhattan heuristic generates {} times fewer nodes than breadth-first search, and with walking \
         distance {} times fewer, for solutions that are just as short.",
        saving(2),
        saving(4)
    );
    let found = format!(
        "Each found one for {} of the {} boards; greedy search did for {}.",
        grouped(least),
        grouped(trials),
        grouped(shortest(&report.arms[6]))
    );
    draft.claim("BFS, A* and IDA* find a shortest solution.", found, Finding::of(least == trials));
    for (weaker, stronger) in [(0, 1), (1, 2), (2, 3), (2, 4)]
        .map(|(weaker, stronger)| (&report.arms[weaker].name, &report.arms[stronger].name))
    {
        let nodes = report
            .comparisons
            .iter()
            .find(|each| each.measure == "nodes" && (&each.a, &each.b) == (weaker, stronger))
            .expect("every pair is compared");
        let verdict = nodes.better.as_ref().map_or(Finding::Undecided, |better| Finding::of(better == stronger));
        draft.claim(
            format!("{stronger} generates fewer nodes than {weaker}."),
            format!("{} times fewer (95%: {}).", measured(nodes.ratio), interval(nodes.ratio_interval)),
            verdict,
        );
    }
}
