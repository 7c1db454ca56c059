//! A job through the Rust library. It runs in a process of its own, so that the peak memory is its own.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Instant;

use taquin::lab::{self, Study, Tune};
use taquin::picture::Painter;
use taquin::read::{self, ReadOptions};
use taquin::{DistanceScrambler, Goal, Limit, Metric, Notation, Options, Scrambler, Size, Solver, Status, Tables};

use super::job::{Feature, Job};

/// Does a job that is given as JSON, and prints the seconds from reading its files to holding its last result.
pub fn run_job(job: &str) -> Result<(), Box<dyn Error>> {
    let job = serde_json::from_str(job)?;
    let began = Instant::now();
    work(job)?;
    println!("{}", began.elapsed().as_secs_f64());
    Ok(())
}

fn work(mut job: Job) -> Result<(), Box<dyn Error>> {
    let (size, tables, budget): (Size, _, _) = (job.size.parse()?, Tables::default(), taquin::budget()?);
    let goal = job.options.remove("goal").and_then(|name| Goal::named(&name)).unwrap_or_default();
    let metric = job.options.remove("metric").map_or(Metric::Single, |_| Metric::Multi);
    let [seed, distance] = ["seed", "distance"].map(|name| job.options.remove(name)?.parse::<u64>().ok());
    let mut options = Options::default();
    job.options.iter().try_for_each(|(name, value)| options.set(name, [value]))?;
    let solver = || {
        let mut request = options.request()?;
        request.goal = goal.clone();
        request.metric = metric;
        request.seed = seed;
        Ok::<_, Box<dyn Error>>(Solver::new(request, tables.clone(), budget.clone()))
    };
    let boards = || {
        let text = fs::read_to_string(job.boards.as_ref().ok_or("the job has no boards")?)?;
        Ok::<_, Box<dyn Error>>(read::read_boards(&text, &ReadOptions::default())?)
    };
    let solved_board = || {
        let board = boards()?.get(0)?;
        let text = fs::read_to_string(job.solution.as_ref().ok_or("there is no solution")?)?;
        let moves =
            taquin::check_solution(&board, &goal.board(size)?, &read::read_moves(&text, &board)?, Notation::Tile);
        Ok::<_, Box<dyn Error>>((board, moves?))
    };

    match (job.feature, distance) {
        (Feature::Scramble, None) => {
            let scrambler = Scrambler::new(goal.board(size)?, seed.unwrap_or_default());
            (0..job.count as u64).for_each(|number| drop(black_box(scrambler.board(number))));
        }
        (Feature::Scramble, Some(distance)) => {
            let scrambler = DistanceScrambler::new(goal.board(size)?, distance, seed.unwrap_or_default(), tables)?;
            scrambler.boards(job.count, Limit::Default, &budget, |_, board| go_on_if(board.is_ok()));
        }
        (Feature::Check, _) => {
            for board in boards()?.iter() {
                assert!(taquin::check(&board?, &goal)?.verdict.is_solvable());
            }
        }
        (Feature::Replay, _) => drop(solved_board()?),
        (Feature::Solve, _) => {
            let boards = boards()?;
            solver()?.solve_all(
                boards.len(),
                |index| boards.get(index),
                |_, answer| go_on_if(answer.status == Status::Solved),
            );
        }
        (Feature::Shorten, _) => {
            let (board, moves) = solved_board()?;
            assert_eq!(solver()?.shorten(&board, moves).status, Status::Solved);
        }
        (Feature::Experiment, _) => {
            let mut study = Study::default();
            study.size = Some(size);
            study.goal = goal;
            study.trials = Some(job.count as u64);
            study.set_arms(&options)?;
            study.experiment(seed)?.run(&tables, &budget)?;
        }
        (Feature::Analyze, _) => drop(lab::question(&options, Some(size), goal, None)?.answer(&budget)?),
        (Feature::Tune, _) => {
            let mut tune = Tune::new(goal.board(size)?);
            tune.seed = seed;
            tune.run(&budget)?;
        }
        (Feature::Picture, _) => drop(Painter::new(size, &goal)?.png(&boards()?.get(0)?)?),
        (Feature::Animation, _) => {
            let (board, moves) = solved_board()?;
            Painter::new(size, &goal)?.gif(&board, &moves, 4.0, &budget)?;
        }
    }
    Ok(())
}

fn go_on_if(is_answered: bool) -> ControlFlow<()> {
    assert!(is_answered, "a board of the job got no answer");
    ControlFlow::Continue(())
}
