//! The Metropolis-Hastings solver, after Mark Kong's account of it.

use taquin_chain::{Chain, Energy, Metropolis, Walk, Walker};
use taquin_core::{Goal, Puzzle};
use taquin_solve::{EnergyFile, Error, Method};

use super::draft::{Draft, arm, square};
use crate::analyze::shown;
use crate::document::numbers::{grouped, interval, measured, p_value};
use crate::document::{Figure, Finding, Series, Stroke, Table};
use crate::experiment::Starts;
use crate::report::LEVEL;
use crate::report::{ArmReport, Report, figures};
use crate::statistics::{Contrast, Fit, Lifetime, Moments, holm};

const TRIALS: usize = 100_000;

/// The account's own number of boards.
const STATED_TRIALS: usize = 100;
const STATED_RETURN_TIME: &str = "15692092416000";

/// The boards that are also solved optimally, at most.
const SHORTEST_TRIALS: usize = 500;

/// The walks whose visits are counted, and their length.
const VISIT_WALKS: u64 = 40;
const VISIT_STEPS: usize = 500_000;

pub(super) fn run(draft: &mut Draft<'_>, trials: Option<usize>) -> Result<Report, Error> {
    draft.open(
        "A Metropolis-Hastings solver",
        "Mark Kong, at the University of Connecticut's Markov chains REU, solves the 15-puzzle by Metropolis-Hastings on the tiles' taxicab distances.",
    );
    walk(draft)?;
    let starts = Starts::Uniform(square(4));
    let trials = trials.unwrap_or(TRIALS);
    let plain = |name: &str| arm(name, Method::Metropolis(Metropolis::default()));
    // The fit also changes the chain: it neither undoes a move nor makes the Hastings correction.
    let fit = EnergyFile::find("fitted-4x4", None)?.settings;
    let same_chain = Metropolis { energy: fit.energy.clone(), ..Metropolis::default() };
    let arms = vec![
        plain("plain energy"),
        arm("fitted energy", Method::Metropolis(fit)),
        arm("fitted energy, same chain", Method::Metropolis(same_chain)),
    ];
    let few = draft.experiment(starts.clone(), vec![plain("the first 100 boards")], STATED_TRIALS, 1)?;
    let mut report = draft.experiment(starts.clone(), arms, trials, 1)?;
    solving(draft, &few, &report);
    decay(draft, &few.arms[0], &report.arms[0]);
    remaining(draft, &report.arms[0]);
    let shortest = draft.experiment(starts, vec![arm("shortest", Method::Optimal)], SHORTEST_TRIALS.min(trials), 1)?;
    against_shortest(draft, &report, &shortest.arms[0]);
    report.other_experiments = vec![few, shortest];
    Ok(report)
}

/// How often the plain walk has its blank in a cell with 2, 3 and 4 neighbours, scaled so that the three add up to 9.
fn visits(seed: u64, trial: u64) -> Result<[f64; 3], Error> {
    let size = square(4);
    let goal = Goal::Last.board(square(4))?;
    let steps = Walker::new(&Chain::Walk(Walk::default()), &goal, &Puzzle::new(&goal, &goal)?, seed, trial)?;
    let mut blank = goal.blank();
    let mut by_cell = [0.0; 16];
    for step in steps.flatten().take(VISIT_STEPS) {
        blank = blank.wrapping_add_signed(size.blank_offset(step));
        by_cell[blank] += 1.0;
    }
    let of_degree = |degree: u32| {
        let cells = (0..size.cells()).filter(|&cell| size.legal_moves(cell).count_ones() == degree);
        Moments::of(cells.map(|cell| by_cell[cell])).expect("4x4 has such cells").mean
    };
    let means = [2, 3, 4].map(of_degree);
    Ok(means.map(|mean| 9.0 * mean / means.iter().sum::<f64>()))
}

fn walk(draft: &mut Draft<'_>) -> Result<(), Error> {
    let walks: Vec<[f64; 3]> = (0..VISIT_WALKS).map(|trial| visits(draft.seed, trial)).collect::<Result<_, _>>()?;
    let shares = [0, 1, 2].map(|place| Moments::of(walks.iter().map(|walk| walk[place])).expect("there are walks"));
    let agree = shares
        .iter()
        .zip([2.0, 3.0, 4.0])
        .all(|(share, stated)| (share.mean - stated).abs() < 4.0 * share.standard_error().unwrap_or(0.0));
    let found = format!(
        "{} in {} moves on 4x4.",
        shares.map(|share| format!("{:.3}", share.mean)).join(" : "),
        grouped(VISIT_WALKS as usize * VISIT_STEPS)
    );
    draft.claim(
        "The random walk visits boards with the blank in a corner, on a side and in the middle in the ratio 2 : 3 : 4.",
        found,
        Finding::of(agree),
    );

    let analysis = draft.analyze(Chain::Walk(Walk::default()), square(4))?;
    let return_time = analysis.return_time.expect("the plain walk has a return time");
    let claim = format!("It spends one step in {} at the goal.", grouped(STATED_RETURN_TIME));
    draft.claim(
        claim,
        format!("One in {}.", shown(&return_time, 3)),
        Finding::of(return_time.to_string() == STATED_RETURN_TIME),
    );
    let ends = analysis.interval.map(|ends| ends.map(|end| end.to_f64()));
    let found = format!(
        "It is that return time over the chance, {}, of not coming straight back: {} moves (95%: {}).",
        measured(return_time.to_f64() / analysis.mean_steps.to_f64()),
        shown(&analysis.mean_steps, 3),
        interval(ends)
    );
    draft.claim("How that bears on the walk's time to solve a board is left open.", found, Finding::Answered);
    let size = square(4);
    let weight = Energy::default().blank_weight_on(square(4));
    let sum = (size.width() + size.height()) as f64;
    let verdict = if weight == sum {
        Finding::Holds
    } else if weight * sum == 1.0 {
        Finding::Partly
    } else {
        Finding::Fails
    };
    draft.claim(
        "The blank's weight, 1/8, is the width plus the height.",
        format!("That sum is {sum}, and the weight {weight} is its reciprocal."),
        verdict,
    );

    let rows = ["corner", "side", "middle"]
        .iter()
        .zip(shares)
        .map(|(place, share)| [place.to_string(), format!("{:.4}", share.mean), interval(share.interval())]);
    draft.document.heading("The random walk");
    draft.document.table(
        "Visits to a cell of each kind, scaled to add up to 9.",
        Table::new(1, &["blank", "visits", "95% interval"], rows),
    );
    Ok(())
}

fn solving(draft: &mut Draft<'_>, few: &Report, many: &Report) {
    let mean = |arm: &ArmReport| {
        format!("{} (95%: {})", measured(arm.mean_steps), interval(arm.moments.and_then(Moments::interval)))
    };
    let hundred = &few.arms[0];
    let all = &many.arms[0];
    let found = format!(
        "100 boards took {} steps on average, and {} boards {}, at {} CPU seconds a board.",
        mean(hundred),
        grouped(all.trials),
        mean(all),
        measured(all.cpu_seconds / all.trials as f64)
    );
    draft.claim(
        "Metropolis-Hastings solves random 4x4 boards in a reasonable time.",
        found,
        Finding::of(all.cpu_seconds < all.trials as f64),
    );
    // The first comparisons are of the plain arm with each other arm.
    let gain_of = |arm: usize| {
        let gain = &many.comparisons[arm - 1];
        let ratio = measured(gain.ratio);
        let ends = interval(gain.ratio_interval);
        format!("{} steps, {ratio} times fewer (95%: {ends})", mean(&many.arms[arm]))
    };
    let found = format!(
        "On the same chain, the fitted energy takes {}. With undoing and the Hastings correction off as well, it takes {}.",
        gain_of(2),
        gain_of(1)
    );
    let gain = &many.comparisons[1];
    draft.claim(
        "A fitted energy, with a few more terms, would do better.",
        found,
        Finding::of(gain.better.as_ref() == Some(&gain.b)),
    );

    let document = &mut draft.document;
    document.heading("Solving 4x4");
    few.write_summary(document);
    many.write_summary(document);
    many.write_laws(document);
    document.figure(figures::histogram(&many.arms_that(true)));
    document.figure(figures::energy_trace(many));
}

/// The steps that each run had left, of those that lasted more than `steps`.
fn left_after(arm: &ArmReport, steps: u64) -> impl Iterator<Item = u64> + Clone {
    arm.outcomes.iter().filter(move |trial| trial.steps > steps).map(move |trial| trial.steps - steps)
}

fn decay(draft: &mut Draft<'_>, few: &ArmReport, many: &ArmReport) {
    let mean = many.mean_steps.expect("no trial has a limit");
    let tail = Fit::of(left_after(many, mean as u64).map(|steps| Lifetime { steps, arrived: true }));
    let is_faster = |fit: Option<Fit>| fit.is_some_and(|fit| fit.weibull_shape > 1.0 && fit.p_exponential < LEVEL);
    let shape = |fit: Option<Fit>| {
        format!("{} (95%: {})", measured(fit.map(|fit| fit.weibull_shape)), interval(fit.map(|fit| fit.shape_interval)))
    };
    let (verdict, reading) = match (is_faster(many.fit), is_faster(tail)) {
        (true, true) => (Finding::Holds, "The tail is faster too."),
        (true, false) => (Finding::Partly, "So few runs end early, but the tail is as good as exponential."),
        (false, _) => (Finding::Undecided, "These runs do not tell it from an exponential."),
    };
    let found = format!(
        "The Weibull shape, 1 for an exponential, is {} on 100 boards, {} on all, and {} past the mean. {reading}",
        shape(few.fit),
        shape(many.fit),
        shape(tail)
    );
    draft.claim("The times decay faster than an exponential.", found, verdict);

    let mut figure = Figure { title: "The decay of the times".into(), ..figures::survival(&[many, few]) };
    let steps = (0..=100).map(|step| f64::from(step) / 100.0 * (many.trials as f64).ln());
    figure.series.push(Series::new(
        "an exponential of the same mean",
        Stroke::Dashed,
        steps.map(|means| (means * mean, (-means).exp())),
    ));
    draft.document.heading("The decay");
    draft.document.figure(figure);
}

fn remaining(draft: &mut Draft<'_>, arm: &ArmReport) {
    // Old runs and fresh ones come from different halves of the trials, so that they are independent.
    let half = |parity: usize, age: u64| {
        let lasting = arm.outcomes.iter().skip(parity).step_by(2).filter(move |trial| trial.steps > age);
        Moments::of(lasting.map(move |trial| (trial.steps - age) as f64))
    };
    let mean = arm.mean_steps.expect("no trial has a limit");
    let warmed = (mean / 4.0) as u64;
    let old = mean as u64;
    let test = |young: u64| half(0, young).zip(half(1, old)).and_then(|(young, old)| Contrast::welch(young, old));
    let tests = [test(0), test(warmed)];
    let mut p = tests.map(|test| test.map_or(1.0, |test| test.p_one_tailed));
    holm(&mut p);
    let ratios = tests.map(|test| interval(test.and_then(|test| test.ratio_interval)));
    let (verdict, reading) = match p.map(|p| p < LEVEL) {
        [true, true] => (Finding::Holds, "The gain goes on growing with age."),
        [true, false] => {
            (Finding::Partly, "The gain is the first descent from a random board; after that, age shows none.")
        }
        [false, _] => (Finding::Undecided, "These runs show no gain."),
    };
    let found = format!(
        "Against a run that has lasted {} steps, a fresh one has {} times as many left (p = {}), and one that has lasted {} has {} times (p = {}). {reading}",
        grouped(old),
        ratios[0],
        p_value(p[0]),
        grouped(warmed),
        ratios[1],
        p_value(p[1])
    );
    draft.claim("A run that has lasted long has fewer steps left than a fresh one.", found, verdict);

    let row = |means: f64| {
        let age = (means * mean) as u64;
        let left = Moments::of(left_after(arm, age).map(|steps| steps as f64));
        [
            grouped(age),
            grouped(left_after(arm, age).count()),
            measured(left.map(|left| left.mean)),
            interval(left.and_then(Moments::interval)),
        ]
    };
    let rows = [0.0, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0].map(row);
    draft.document.table(
        "The steps that a run has left, by its age. Under an exponential law they do not change.",
        Table::new(0, &["age", "runs", "mean steps left", "95% interval"], rows),
    );
}

fn against_shortest(draft: &mut Draft<'_>, report: &Report, shortest: &ArmReport) {
    let length = shortest.mean_length.unwrap_or(f64::NAN);
    let steps = report.arms[0].mean_steps.unwrap_or(f64::NAN);
    let found = format!(
        "The shortest solutions of {} boards average {} moves. The chain takes {} times as many steps: {} orders of magnitude.",
        shortest.trials,
        measured(length),
        measured(steps / length),
        measured((steps / length).log10())
    );
    draft.claim(
        "The steps exceed the shortest solution by several orders of magnitude.",
        found,
        Finding::of(steps / length > 10_f64.powf(2.5)),
    );
    let dots = |arm: &ArmReport| {
        let points =
            shortest.outcomes.iter().zip(&arm.outcomes).map(|(best, trial)| (best.length as f64, trial.steps as f64));
        Series { name: arm.name.clone(), stroke: Stroke::Dots, points: points.collect() }
    };
    let labels = ["moves in the shortest solution", "steps of the chain"];
    let series = report.arms.iter().map(dots).collect();
    draft.document.figure(Figure {
        title: "Steps against the shortest solution".into(),
        labels,
        logarithmic: [false, true],
        series,
        in_text: false,
    });
}
