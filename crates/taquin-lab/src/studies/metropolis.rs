//! The Metropolis-Hastings solver, after Mark Kong's account of it.

use taquin_chain::{Chain, Energy, Metropolis, Tempering, Walk, Walker};
use taquin_core::{Goal, Puzzle};
use taquin_solve::{EnergyFile, Error, Method};

use super::draft::{Draft, arm, square};
use crate::analysis::Analysis;
use crate::analyze::pages::{decay_in_words, shown, steps_left_figure, survival_figure};
use crate::document::numbers::{grouped, interval, measured};
use crate::document::{Figure, Finding, Series, Stroke, Table, sources};
use crate::experiment::Starts;
use crate::report::{ArmReport, Report, figures, sweeps};
use crate::statistics::Moments;

const TRIALS: usize = 20_000;

/// The account's own number of boards.
const STATED_TRIALS: usize = 100;
const STATED_RETURN_TIME: &str = "15692092416000";

/// The boards that are also solved optimally, at most.
const SHORTEST_TRIALS: usize = 500;

/// The betas that tempering is set against, and its trials, which run on no vector kernel.
const BETAS: [f64; 5] = [1.0, 1.2, 1.4, 1.6, 1.8];
const TEMPERING_BETA: f64 = 1.8;
const TEMPERING_TRIALS: usize = 400;

/// The steps left are taken to change with age if they do so by this share.
const NOTABLE: f64 = 0.01;

/// The walks whose visits are counted, and their length.
const VISIT_WALKS: u64 = 40;
const VISIT_STEPS: usize = 500_000;

pub(super) fn run(draft: &mut Draft<'_>, trials: Option<usize>) -> Result<Report, Error> {
    draft.open(
        "A Metropolis-Hastings solver",
        "Mark Kong, at the University of Connecticut's Markov chains REU, solves the 15-puzzle by Metropolis-Hastings on the tiles' taxicab distances.",
        &[sources::METROPOLIS, sources::TEMPERING],
    );
    walk(draft)?;
    let starts = Starts::Uniform(square(4));
    let trials = trials.unwrap_or(TRIALS);
    let plain = |name: &str| arm(name, Method::Metropolis(Metropolis::default()));
    // The fit also changes the chain: it neither undoes a move nor makes the Hastings correction.
    let fit = EnergyFile::find("fitted", None)?.settings;
    let same_chain = Metropolis { energy: fit.energy.clone(), ..Metropolis::default() };
    let arms = vec![
        plain("plain energy"),
        arm("fitted energy", Method::Metropolis(fit)),
        arm("fitted energy, published rules", Method::Metropolis(same_chain)),
    ];
    let few = draft.experiment(starts.clone(), vec![plain("the first 100 boards")], STATED_TRIALS, 1)?;
    let mut report = draft.experiment(starts.clone(), arms, trials, 1)?;
    solving(draft, &few, &report);
    let exact = draft.analyze(Chain::Metropolis(Metropolis::default()), square(3), true)?;
    decay(draft, &exact, &few.arms[0], &report.arms[0]);
    remaining(draft, &exact, &report.arms[0]);
    let tempered = tempering(draft, trials)?;
    let shortest = draft.experiment(starts, vec![arm("shortest", Method::Optimal)], SHORTEST_TRIALS.min(trials), 1)?;
    against_shortest(draft, &report, &shortest.arms[0]);
    report.other_experiments = vec![few, shortest, tempered];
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

    let analysis = draft.analyze(Chain::Walk(Walk::default()), square(4), false)?;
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
        "With the published rules, the fitted energy takes {}. With undoing and the Hastings correction off as well, it takes {}.",
        gain_of(2),
        gain_of(1)
    );
    draft.answer = format!(
        "Metropolis solves a random 4x4 board in {} steps on average, and with a fitted energy in {}. Its times are \
         exponential after a short start, and decay no faster.",
        measured(all.mean_steps),
        measured(many.arms[1].mean_steps)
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
    document.figure(figures::energy_trace(many, many.arms.len()));
}

/// The steps that each run had left, of those that lasted more than `steps`.
fn left_after(arm: &ArmReport, steps: u64) -> impl Iterator<Item = u64> + Clone {
    arm.outcomes.iter().filter(move |trial| trial.steps > steps).map(move |trial| trial.steps - steps)
}

/// The exact mean steps left to a fresh run, to one that has lasted that long, and to one in the tail.
fn steps_left(exact: &Analysis) -> [f64; 3] {
    let mean = exact.mean_steps.to_f64();
    let at_age = |age: f64| {
        exact.steps_left.iter().take_while(|&&(step, _)| step as f64 <= age).last().map_or(mean, |&(_, left)| left)
    };
    [0.0, mean, f64::INFINITY].map(at_age)
}

fn decay(draft: &mut Draft<'_>, exact: &Analysis, few: &ArmReport, many: &ArmReport) {
    let [fresh, _, old] = steps_left(exact);
    let verdict = match exact.tail_steps {
        None => Finding::Undecided,
        Some(_) if fresh > old * (1.0 + NOTABLE) => Finding::Partly,
        Some(_) => Finding::Fails,
    };
    let found = format!("On 3x3 it can be settled exactly. {}", decay_in_words(exact).unwrap_or_default());
    draft.claim("The times decay faster than an exponential.", found, verdict);

    let mean = many.mean_steps.expect("no trial has a limit");
    let mut figure = Figure { title: "The solve time on 4x4".into(), ..figures::survival(&[many, few]) };
    let steps = (0..=100).map(|step| f64::from(step) / 100.0 * (many.trials as f64).ln());
    let law = steps.map(|means| (means * mean, (-means).exp()));
    figure.series.push(Series::new("an exponential of the same mean", Stroke::Dashed, law));
    draft.document.heading("The decay");
    draft.document.figure(figure);
    draft.document.figure(survival_figure(exact));
    draft.document.figure(steps_left_figure(exact));
}

fn remaining(draft: &mut Draft<'_>, exact: &Analysis, arm: &ArmReport) {
    let [fresh, aged, old] = steps_left(exact);
    let verdict = match [fresh / aged, aged / old].map(|ratio| ratio > 1.0 + NOTABLE) {
        [true, true] => Finding::Holds,
        [true, false] => Finding::Partly,
        [false, _] => Finding::Fails,
    };
    let [fresh, aged, old] = [fresh, aged, old].map(measured);
    let found = format!(
        "Exactly, on 3x3: a fresh run has {fresh} steps left on average, one that has lasted as long as that has {aged}, and \
         one far older has {old}. The gain is the first descent from a random board."
    );
    draft.claim("A run that has lasted long has fewer steps left than a fresh one.", found, verdict);

    let mean = arm.mean_steps.expect("no trial has a limit");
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
        "The steps that a run on 4x4 has left, by its age. Under an exponential law they do not change.",
        Table::new(0, &["age", "runs", "mean steps left", "95% interval"], rows),
    );
}

/// Sets tempering against Metropolis at several betas.
fn tempering(draft: &mut Draft<'_>, trials: usize) -> Result<Report, Error> {
    let at = |beta: f64| Metropolis { beta, ..Metropolis::default() };
    let mut arms: Vec<_> = BETAS.map(|beta| arm(format!("beta {beta}"), Method::Metropolis(at(beta)))).into();
    arms.push(arm("tempering", Method::Tempering(Tempering { chain: at(TEMPERING_BETA), ..Tempering::default() })));
    let report = draft.experiment(Starts::Uniform(square(4)), arms, trials.min(TEMPERING_TRIALS), 1)?;
    let (tempered, single) = report.arms.split_last().expect("there are arms");
    let least = single.iter().filter_map(|arm| arm.mean_steps).fold(f64::INFINITY, f64::min);
    let ratio = tempered.mean_steps.unwrap_or(f64::NAN) / least;
    let found = format!(
        "Parallel tempering is the usual next step, and it {} the best single beta: it takes {} steps, against {}.",
        if ratio < 1.0 { "beats" } else { "does not beat" },
        measured(tempered.mean_steps),
        measured(least)
    );
    draft.claim("Something cleverer could be done, which is left open.", found, Finding::Answered);

    draft.document.heading("Beta, and tempering");
    report.write_summary(&mut draft.document);
    let level = [BETAS[0], BETAS[BETAS.len() - 1]].map(|beta| (beta, ratio * least));
    let series = vec![
        sweeps::line("one beta", BETAS.into_iter().zip(single)),
        Series::of_all("tempering", Stroke::Line, level.into()),
    ];
    let caption = "The mean steps to solve a random 4x4 board, with 95% intervals. Lower is better. Too hot a chain wanders, \
                   and too cold a one is trapped.";
    draft.document.figure(Figure::new("Mean steps against beta", ["beta", "mean steps"], caption, series));
    Ok(report)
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
        Series::of_all(&arm.label, Stroke::Dots, points.collect())
    };
    let labels = ["moves in the shortest solution", "steps of the chain"];
    let series = report.arms.iter().map(dots).collect();
    let caption = "A dot for each board. The chain's steps hardly depend on how far the board is from the goal.";
    draft.document.heading("The shortest solutions");
    draft.document.figure(Figure {
        logarithmic: [false, true],
        ..Figure::new("Steps against the shortest solution", labels, caption, series)
    });
}
