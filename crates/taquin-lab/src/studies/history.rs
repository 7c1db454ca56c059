//! The random walk with a history, after an answer from Bryn Mawr's course CS372.

use std::collections::HashSet;

use taquin_chain::{Chain, HistoryOf, Walk, Walker, WhenStuck};
use taquin_core::{Board, Goal, Puzzle, Verdict};
use taquin_solve::{Error, Limit, Method};

use super::draft::{Draft, arm, square};
use crate::analysis::solvable_boards;
use crate::analyze::pages::shown;
use crate::document::numbers::{grouped, interval, measured};
use crate::document::{Figure, Finding, Series, Stroke, Table, sources};
use crate::experiment::{Ending, Starts};
use crate::report::{ArmReport, Report, figures, sweeps};
use crate::statistics::{Moments, Z_95};

const TRIALS: usize = 3000;
const BATCHES: usize = 6;
const LONGEST: u64 = 6;

const STICKING_TRIALS: usize = 20_000;
const LONGEST_STICKING: u64 = 9;

/// The walks that distinct boards are averaged over, and their length.
const COVER_WALKS: u64 = 3;
const COVER_STEPS: usize = 500_000;

/// The answer's figures.
const STATED_COUNTS: [&str; 4] = ["12", "181440", "10461394944000", "7755605021665492992000000"];
const STATED_MEANS: [f64; 2] = [438_000.0, 273_000.0];
const STATED_RATE: f64 = 600.0;
const STATED_BOARDS: [&str; 4] = [
    "3 2/0 1",
    "3 2 1/6 5 4/8 7 0",
    "4 3 2 1/8 7 6 5/12 11 10 9/0 15 14 13",
    "5 4 3 2 1/10 9 8 7 6/15 14 13 12 11/20 19 18 17 16/0 24 23 22 21",
];

/// A rough figure holds if it is within this factor.
const ROUGHLY: f64 = 1.5;

/// A gain of less than this share is none to speak of. Verdicts go by such margins, which no seed moves a result
/// across.
const SLIGHT: f64 = 0.02;
const SLIGHT_COVERAGE: f64 = 0.005;

/// Times on a busy machine differ by this share for no reason.
const TIME_NOISE: f64 = 0.15;

/// The least history with which a walk that forgets is trapped on 3x3.
const TRAPPED_HISTORY: u64 = 7;

fn walk(history: u64, when_stuck: WhenStuck) -> Walk {
    Walk { history, history_of: HistoryOf::Cells, when_stuck }
}

fn is_roughly(found: f64, stated: f64) -> Finding {
    Finding::of((1.0 / ROUGHLY..ROUGHLY).contains(&(found / stated)))
}

pub(super) fn run(draft: &mut Draft<'_>, trials: Option<usize>) -> Result<Report, Error> {
    draft.open(
        "A random walk with a history",
        "An answer from Bryn Mawr's course CS372 (2007) solves the 8-puzzle by random moves, and asks whether it helps to forbid the cells that the blank left last.",
        &[sources::WALK],
    );
    boards(draft)?;
    let arms =
        (0..=LONGEST).map(|history| arm(format!("history {history}"), Method::Walk(walk(history, WhenStuck::Forget))));
    let mut report = draft.experiment(Starts::Uniform(square(3)), arms.collect(), trials.unwrap_or(TRIALS), BATCHES)?;
    // An even history is the same chain as the odd one below it.
    let distinct = [0, 1, 3, 5].map(|history| Chain::Walk(walk(history, WhenStuck::Forget)));
    let exact = draft.exact_means(&distinct, square(3))?;
    let exact: Vec<f64> = (0..=LONGEST as usize).map(|history| exact[history.div_ceil(2)]).collect();
    means(draft, &report, &exact);
    times(draft, &report, &exact);
    show_means(draft, &report, &exact);
    coverage(draft)?;
    report.other_experiments.push(sticking(draft)?);
    projections(draft, &report)?;
    Ok(report)
}

fn boards(draft: &mut Draft<'_>) -> Result<(), Error> {
    let counts = [2, 3, 4, 5].map(|side| solvable_boards(square(side)));
    let agree = counts.iter().zip(STATED_COUNTS).all(|(count, stated)| count.to_string() == stated);
    let claim = format!("From 2x2 to 5x5, the solvable boards number {}.", STATED_COUNTS.map(grouped).join("; "));
    draft.claim(claim, format!("{}.", counts.each_ref().map(|count| shown(count, 3)).join("; ")), Finding::of(agree));
    let seconds = counts[1].to_f64() / STATED_RATE;
    draft.claim(
        "At 600 boards a second, all 3x3 boards could be seen in about 30 seconds.",
        format!("It takes {} seconds.", measured(seconds)),
        is_roughly(seconds, 30.0),
    );

    let mut rows = Vec::new();
    for (text, count) in STATED_BOARDS.iter().zip(&counts) {
        let board: Board = text.parse()?;
        let reaches = |goal: &Goal| Verdict::of(&board, goal).is_ok_and(|verdict| verdict.is_solvable());
        let goals: Vec<String> = Goal::USUAL.into_iter().filter(reaches).map(|goal| goal.to_string()).collect();
        rows.push([board.size().to_string(), board.to_string(), goals.join(", "), shown(count, 3)]);
    }
    draft.document.heading("The boards");
    let text = "The source lists four boards and names no goal. No one of the usual goals suits them all, so trials here start from random boards.";
    draft.document.table(text, Table::new(3, &["size", "board", "goals that it reaches", "solvable boards"], rows));
    Ok(())
}

/// Judges the claims about moves by the `exact` mean of each history.
fn means(draft: &mut Draft<'_>, report: &Report, exact: &[f64]) {
    draft.answer = format!(
        "History 1 needs {:.1} times fewer moves than none, and longer histories save at most {:.0}% more.",
        exact[0] / exact[1],
        100.0 * (1.0 - exact[LONGEST as usize] / exact[1])
    );
    for ((&mean, stated), name) in exact.iter().zip(STATED_MEANS).zip(["With no history", "With a history of 1"]) {
        // The answer gives a sample's mean, but not the sample's size. One run's spread is about its mean.
        let largest = (Z_95 * mean / (mean - stated)).powi(2);
        let found = format!(
            "The exact mean is {}. The stated figure is a likely mean for a sample of up to {} runs.",
            measured(mean),
            grouped(largest as u64)
        );
        let verdict = match largest {
            _ if (stated / mean - 1.0).abs() < SLIGHT => Finding::Holds,
            10.0.. => Finding::Partly,
            _ => Finding::Fails,
        };
        draft.claim(format!("{name}, a 3x3 board takes {} moves on average.", measured(stated)), found, verdict);
    }
    let visits = exact[0] / solvable_boards(report.size).to_f64();
    let found = format!("With no history it takes {} moves for each board that there is.", measured(visits));
    draft.claim("A solution takes about three visits for each board.", found, is_roughly(visits, 3.0));

    let gains = |from: usize, to: usize| exact[to] < exact[from] * (1.0 - SLIGHT);
    let found = format!("Exactly, it takes {} times fewer.", measured(exact[0] / exact[1]));
    draft.claim("A history of 1 takes fewer moves than none.", found, Finding::of(gains(0, 1)));
    let are_equal = report.comparisons.iter().any(|each| each.equal && each.a == report.arms[1].name);
    draft.claim(
        "A history of 2 is faster still, though not significantly.",
        "No gain is possible: the cell left two moves ago is never next to the blank, so histories 1 and 2 are one chain."
            .to_owned(),
        if are_equal { Finding::Partly } else { Finding::Undecided },
    );
    let found = format!(
        "Exactly, histories 3 and 4 take {} times the moves of history 1, and 5 and 6 take {} times, if the walk forgets \
         when it is stuck. The gain is real, but too small for a few dozen runs to show.",
        measured(exact[3] / exact[1]),
        measured(exact[5] / exact[1])
    );
    let verdict = if gains(1, 3) || gains(1, 5) { Finding::Partly } else { Finding::Holds };
    draft.claim("Longer histories bring no significant gain in moves.", found, verdict);
}

/// Judges the claims about CPU time. A history's time is its exact mean steps times the least that a step took in any
/// batch, which depends neither on the seed's luck nor much on other work.
fn times(draft: &mut Draft<'_>, report: &Report, exact: &[f64]) {
    let time = |(arm, mean_steps): (&ArmReport, &f64)| {
        let of_a_step = arm.batch_seconds.iter().enumerate().map(|(batch, seconds)| {
            let trials = &arm.outcomes[report.experiment.batch(batch)];
            seconds * trials.len() as f64 / trials.iter().map(|trial| trial.steps as f64).sum::<f64>()
        });
        of_a_step.fold(f64::INFINITY, f64::min) * mean_steps
    };
    let times: Vec<f64> = report.arms.iter().zip(exact).map(time).collect();
    let is_slower = |ratio: f64| ratio > 1.0 + TIME_NOISE;
    let found = format!("On this machine it takes {} times less.", measured(times[0] / times[1]));
    draft.claim("A history of 1 saves CPU time.", found, Finding::of(is_slower(times[0] / times[1])));

    let longer: Vec<f64> = times[3..].iter().map(|time| time / times[1]).collect();
    let listed: Vec<String> = longer.iter().map(|&ratio| measured(ratio)).collect();
    let found =
        format!("On this machine, histories 3 to 6 take {} times the CPU time of history 1.", listed.join(", "));
    let usual = longer.iter().sum::<f64>() / longer.len() as f64;
    draft.claim("Longer histories cost CPU time.", found, Finding::of(is_slower(usual)));
}

fn show_means(draft: &mut Draft<'_>, report: &Report, exact: &[f64]) {
    let document = &mut draft.document;
    document.heading("Histories 0 to 6, forgetting when stuck");
    report.write_summary(document);
    // These are the source's own two tests.
    let names = [0, 1, 2].map(|history| &report.arms[history].name);
    report.write_comparisons(document, |each| {
        each.measure == "steps" && names.array_windows().any(|&pair| pair == [&each.a, &each.b])
    });
    let measured_means = sweeps::line("measured", (0..).map(f64::from).zip(&report.arms));
    let exact_means =
        Series::of_all("exact", Stroke::Dashed, (0..).map(f64::from).zip(exact.iter().copied()).collect());
    let caption = "The mean moves to solve a random 3x3 board, with 95% intervals. Lower is better. The first cell of history \
                   does most of the good.";
    let figure = Figure::new(
        "Mean moves against history",
        ["history", "mean moves"],
        caption,
        vec![measured_means, exact_means],
    );
    document.figure(Figure { in_text: true, ..figure });
    document.figure(Figure { in_text: false, ..figures::survival(&report.arms_that(true)) });
    document.figure(figures::histogram(&report.arms_that(true)));
    document.figure(figures::energy_trace(report, 2));
}

/// The distinct boards that one walk has seen, at each hundredth of its length.
fn distinct_boards(history: u64, seed: u64, trial: u64) -> Result<Vec<f64>, Error> {
    let goal = Goal::Last.board(square(3))?;
    let steps =
        Walker::new(&Chain::Walk(walk(history, WhenStuck::Forget)), &goal, &Puzzle::new(&goal, &goal)?, seed, trial)?;
    let mut board = goal;
    let mut seen = HashSet::new();
    let mut counts = vec![0.0];
    for (number, step) in (1..=COVER_STEPS).zip(steps.flatten()) {
        board.slide(step);
        seen.insert(board.tiles().iter().fold(0, |key, tile| key * 9 + tile));
        if number.is_multiple_of(COVER_STEPS / 100) {
            counts.push(seen.len() as f64);
        }
    }
    Ok(counts)
}

fn coverage(draft: &mut Draft<'_>) -> Result<(), Error> {
    let mut series = Vec::new();
    let mut totals = Vec::new();
    for history in 0..=LONGEST {
        let walks: Vec<Vec<f64>> =
            (0..COVER_WALKS).map(|trial| distinct_boards(history, draft.seed, trial)).collect::<Result<_, _>>()?;
        let at = |point: usize| Moments::of(walks.iter().map(|walk| walk[point])).expect("there are walks");
        series.push(Series::new(
            format!("history {history}"),
            Stroke::Line,
            (0..=100).map(|point| ((point * COVER_STEPS / 100) as f64, at(point).mean)),
        ));
        totals.push(at(100));
    }
    let gain = |from: usize, to: usize| totals[to].mean - totals[from].mean;
    let best_longer = (3..totals.len()).map(|history| gain(1, history)).fold(f64::MIN, f64::max);
    let counts: Vec<String> = totals.iter().map(|total| measured(total.mean)).collect();
    let found =
        format!("In {} moves, histories 0 to 6 see {} distinct boards.", grouped(COVER_STEPS), counts.join("; "));
    let slight = SLIGHT_COVERAGE * totals[1].mean;
    let verdict = if gain(0, 1) <= slight {
        Finding::Fails
    } else if slight < best_longer && best_longer < gain(0, 1) {
        Finding::Holds
    } else {
        Finding::Partly
    };
    draft.claim(
        "A history of 1 covers the boards much better than none, and longer ones a little better again.",
        found,
        verdict,
    );
    draft.document.heading("Distinct boards seen");
    let rows = totals
        .iter()
        .zip(0..)
        .map(|(total, history)| [grouped(history), measured(total.mean), measured(total.standard_error())]);
    draft.document.table(
        format!("The mean of {COVER_WALKS} walks of {} moves on 3x3.", grouped(COVER_STEPS)),
        Table::new(0, &["history", "distinct boards", "± s.e."], rows),
    );
    let caption = "How many of the 181,440 boards a walk has seen. Higher is better. The lines of histories 1 and 2 \
                   coincide, as do those of 3 and 4, and of 5 and 6.";
    draft.document.figure(Figure::new("Distinct boards seen", ["steps", "boards"], caption, series));
    let trapped = Chain::Walk(walk(TRAPPED_HISTORY, WhenStuck::Forget));
    if let Some(boards) =
        Starts::Uniform(square(3)).circled_boards(&trapped, &Goal::Last.board(square(3))?, draft.seed, 0)
    {
        draft.document.text(format!(
            "The study ends at {LONGEST} because with a history of {TRAPPED_HISTORY} or more, a walk that forgets is trapped: \
             one here circled among {boards} boards, and would never meet the goal."
        ));
    }
    Ok(())
}

fn sticking(draft: &mut Draft<'_>) -> Result<Report, Error> {
    let stopping = |history: u64| {
        let mut arm = arm(format!("history {history}, stop"), Method::Walk(walk(history, WhenStuck::Stop)));
        arm.request.max_steps = Limit::At(2000);
        arm
    };
    let report = draft.experiment(
        Starts::Uniform(square(3)),
        (0..=LONGEST_STICKING).map(stopping).collect(),
        STICKING_TRIALS,
        1,
    )?;
    let places = |arm: &ArmReport| [arm.stuck_at.corner, arm.stuck_at.side, arm.stuck_at.middle];
    for (place, (words, stated)) in [("in a corner", 4), ("on a side", 6), ("in the middle", 9)].into_iter().enumerate()
    {
        let least = report.arms.iter().position(|arm| places(arm)[place] > 0);
        let found = least.map_or_else(
            || "No run stuck there.".to_owned(),
            |least| {
                format!(
                    "The least history that stuck there holds {least} cells, or {} with the blank's own.",
                    least + 1
                )
            },
        );
        draft.claim(
            format!("A history of {stated} is enough to stick {words}."),
            found,
            Finding::of(least.is_some_and(|least| least <= stated)),
        );
    }
    let stuck_after = |arm: &ArmReport| {
        Moments::of(
            arm.outcomes
                .iter()
                .filter(|trial| matches!(trial.ending, Ending::Stuck(_)))
                .map(|trial| trial.steps as f64),
        )
        .map(|moments| moments.mean)
    };
    let times = [3, 5, 7].map(|history| stuck_after(&report.arms[history]));
    let found = format!("Histories 3, 5 and 7 stick after {} moves on average.", times.map(measured).join(", "));
    draft.claim("Longer histories stick more readily.", found, Finding::of(times[0] > times[1] && times[1] > times[2]));

    let row = |(history, arm): (u32, &ArmReport)| {
        let shares = places(arm).map(|count| format!("{:.1}%", 100.0 * count as f64 / arm.trials as f64));
        [grouped(history), grouped(arm.stuck)].into_iter().chain(shares).chain([measured(stuck_after(arm))])
    };
    draft.document.heading("Histories 0 to 9, stopping when stuck");
    let header = ["history", "stuck", "in a corner", "on a side", "in the middle", "mean moves to stick"];
    draft.document.table(
        format!("{} trials each on 3x3, of at most 2,000 moves.", grouped(STICKING_TRIALS)),
        Table::new(0, &header, (0..).zip(&report.arms).map(row)),
    );
    Ok(report)
}

fn duration(seconds: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let (unit, length) = units.into_iter().find(|&(_, length)| seconds >= 2.0 * length).unwrap_or(("seconds", 1.0));
    format!("{} {unit}", measured(seconds / length))
}

fn projections(draft: &mut Draft<'_>, report: &Report) -> Result<(), Error> {
    let mut rows = Vec::new();
    for (side, history) in [(4, 0), (4, 1), (5, 0), (5, 1)] {
        // No walk on these boards will arrive, so each lane is busy to the end.
        let mut timed = arm("timed", Method::Walk(walk(history, WhenStuck::Stop)));
        timed.request.max_steps = Limit::At(200 * report.experiment.trials.min(TRIALS) as u64);
        let timed = &draft.experiment(Starts::Uniform(square(side)), vec![timed], 2048, 1)?.arms[0];
        let rate = timed.total_steps as f64 / timed.cpu_seconds;
        let analysis = draft.analyze(Chain::Walk(walk(history, WhenStuck::Stop)), square(side), false)?;
        let mean = analysis.mean_steps.to_f64();
        if (side, history) == (4, 0) {
            let found = format!(
                "It would need {} a second, so as a rough figure that is right. At the {} a second measured here on each core, it takes {}.",
                measured(mean / 60.0),
                measured(rate / 1e9) + " billion",
                duration(mean / rate)
            );
            draft.claim(
                "To solve 4x4 in a minute, the walk would need 400 billion moves a second.",
                found,
                is_roughly(mean / 60.0, 4e11),
            );
        }
        let ends = analysis.interval.map(|ends| ends.map(|end| end.to_f64()));
        rows.push([
            square(side).to_string(),
            grouped(history),
            measured(mean),
            interval(ends),
            measured(rate / 1e6),
            duration(mean / rate),
            duration(mean / STATED_RATE),
        ]);
    }
    draft.document.heading("Larger boards");
    let header = ["size", "history", "mean steps", "95% interval", "M steps/s", "time on one core", "at 600 a second"];
    draft.document.table(
        "The mean steps are estimated from the exact return time and the chance of escaping the goal.",
        Table::new(1, &header, rows),
    );
    Ok(())
}
