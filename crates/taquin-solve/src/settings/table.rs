//! The table of settings. An entry here is all that a setting needs to become a flag, a Python keyword, a field of the
//! JSON API and a typed method of [`Options`], each with its help. One with a [`Scope`] is also a key of a study's
//! arms.

use std::num::NonZeroU64;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use taquin_chain::{Cooling, CoolingShape, HistoryOf, Metropolis, Tempering, Walk, WhenStuck};
use taquin_core::{Costs, Device, Metric, Part};
use taquin_search::textbook::{Heuristic, Textbook};

use super::options::{IntoSetting, Options};
use super::resolved::Settings;
use super::scope::Scope;
use super::setting::{Edit, Form, Setting};
use crate::defaults;
use crate::difficulty::Difficulty;
use crate::energy_file::EnergyFile;
use crate::operation::Operation::{
    self, Analyze, Audit, Check, Distances, Experiment, Hint, Render, Sample, Scramble, Serve, Shorten, Solve, Tables,
    Tune, Watch,
};
use crate::request::{Limit, Method};
use crate::stages::Stages;
use crate::value::{Bytes, FromValue};

/// Makes [`all`], and a method of [`Options`] for each entry. An entry is:
///
/// ```text
/// /// Its help.
/// name: Type, Form => what it does to the settings,
///     .calls_on_the_Setting();
/// ```
macro_rules! settings {
    ($($(#[doc = $help:literal])+ $name:ident: $type:ty, $form:expr => $apply:expr, $(.$call:ident $arguments:tt)+;)+) => {
        /// Every setting, in the order in which they are applied and stand in the name of an arm. Results files hold
        /// those names, so the order of the settings that have a scope is fixed.
        pub fn all() -> &'static [Setting] {
            static ALL: LazyLock<Vec<Setting>> = LazyLock::new(|| {
                let declared = [$(
                    Setting::new(stringify!($name), concat!($($help),+), $form, <$type>::choices(), |value, folder| {
                        Ok(edit::<$type>(FromValue::read(value, folder)?, $apply))
                    })$(.$call $arguments)+
                ),+];
                declared.into_iter().enumerate().map(|(rank, setting)| setting.ranked(rank)).collect()
            });
            &ALL
        }

        impl Options {$(
            $(#[doc = $help])+
            #[must_use]
            pub fn $name(mut self, value: impl IntoSetting<$type>) -> Self {
                let value = value.into_setting();
                let setting = all().iter().find(|setting| setting.name == stringify!($name)).expect("it is declared");
                self.replace(setting, vec![(value.label(), edit::<$type>(value, $apply))]);
                self
            }
        )+}
    };
}

/// The operations that follow a chain's rules, and those that also divide its work into tries.
const OF_CHAINS: &[Operation] = &[Solve, Experiment, Sample, Analyze, Watch];
const OF_TRIALS: &[Operation] = &[Solve, Experiment];

const DRAWN: &str = "drawn, and reported";

settings! {
    /// How to solve: auto (a shortest solution where that is cheap, otherwise the best found), optimal (proven
    /// shortest), beam, construct, a textbook search (bfs, dfs, ids, ucs, greedy, astar, idastar) or a chain (walk,
    /// metropolis, tempering)
    method: Method, Form::One("NAME") => |settings, method| settings.request.method = method,
        .scope(Scope::Every)
        .taken_by(&[Solve], "auto")
        .taken_as(&[Experiment], "The methods to run", "those whose settings are given, or metropolis")
        .taken_as(&[Sample], "The chain: walk, metropolis or tempering", "the one whose settings are given, or metropolis")
        .taken_as(&[Analyze, Watch], "The chain: walk or metropolis", "the one whose settings are given, or walk");

    /// Find every shortest solution, and count them
    all: bool, Form::Flag => |settings, all| settings.all = all,
        .taken_by(&[Solve], "off");

    /// The time for each board, from when its turn comes, or none. The methods auto and beam use it to find a shorter
    /// solution
    time_limit: Limit<Duration>, Form::One("DURATION") => |settings, limit| settings.time_limit = limit,
        .taken_by(&[Solve], format!(
            "for auto and beam, about {:?} of work; for other searches, {:?}; for a chain, {:?} unless its steps are limited",
            defaults::EFFORT, defaults::SEARCH_TIME, defaults::SOLVE_TIME
        ))
        .taken_as(&[Shorten], "The time to spend, or none", format!("about {:?} of work", defaults::EFFORT))
        .taken_as(&[Hint], "The time to spend, or none", format!("about {:?} of work", defaults::HINT_EFFORT))
        .taken_as(&[Distances], "The time for each board, or none", format!("{:?}", defaults::SEARCH_TIME))
        .taken_as(&[Scramble], "The time to find each board at a distance, or none", format!("{:?}", defaults::SEARCH_TIME))
        .taken_as(&[Experiment], "The time for each arm, or none", format!(
            "{:?}, unless every arm's steps are limited", defaults::ARM_TIME
        ))
        .taken_as(&[Analyze], "The time for the analysis, or none", format!("{:?}", defaults::ANALYSIS_TIME))
        .taken_as(&[Tune], "The time to spend on the fit, before its test", format!(
            "a fixed amount of work, in at most {:?}", defaults::TUNING_TIME
        ));

    /// The same seed gives the same result
    seed: u64, Form::One("SEED") => |settings, seed| settings.seed = Some(seed),
        .taken_by(&[Solve, Scramble, Experiment, Sample, Analyze, Tune], DRAWN)
        .taken_by(&[Audit], "drawn")
        .taken_by(&[Watch], "none: it must be given");

    // Other puzzles.

    /// Reach only a part of the goal: first-row, first-column, fringe, last-two-rows, or a list of tiles
    only: Part, Form::Numbers("PART") => |settings, part| settings.request.only = Some(part),
        .taken_by(&[Solve, Shorten, Hint, Check, Render], "all of it");

    /// What sliding each tile costs: tile (its number), or a list from the lowest tile up; the cost is then made least
    costs: Costs, Form::Numbers("COSTS") => |settings, costs| settings.request.costs = Some(costs),
        .taken_by(&[Solve, Shorten, Hint, Check, Render], "none");

    /// Solve as a person does, row by row or fringe by fringe, with each stage as short as can be found
    stages: Stages, Form::One("STAGES") => |settings, stages| settings.request.stages = Some(stages),
        .scope(Scope::Solvers)
        .taken_by(&[Solve, Render], "none");

    // Scrambles.

    /// How many boards
    count: u64, Form::One("N") => |settings, count| settings.count = Some(count),
        .taken_by(&[Scramble], 1);

    /// Draw boards whose shortest solution has exactly so many single-tile moves
    distance: u64, Form::One("D") => |settings, distance| settings.distance = Some(distance),
        .taken_by(&[Scramble], "any");

    /// Draw boards for a game: easy (8 moves from the goal) or medium (20), or fewer on small boards, or hard (any
    /// board but the goal)
    difficulty: Difficulty, Form::One("LEVEL") => |settings, difficulty| settings.difficulty = Some(difficulty),
        .taken_by(&[Scramble], "any board");

    // Checks, audits and watching.

    /// Give the value of every heuristic for every board, even where its tables take seconds to build
    heuristics: bool, Form::Flag => |settings, heuristics| settings.heuristics = heuristics,
        .taken_by(&[Check], "off");

    /// How many boards to solve, where there are too many to look at all
    samples: u64, Form::One("N") => |settings, samples| settings.samples = Some(samples),
        .taken_by(&[Audit], defaults::AUDIT_SAMPLES);

    /// How many steps to show
    steps: u64, Form::One("N") => |settings, steps| settings.steps = Some(steps),
        .taken_by(&[Watch], "none: it must be given")
        .taken_as(&[Sample], "The steps of each chain after its burn-in, rejected proposals included", defaults::SAMPLE_STEPS);

    /// How many steps to take before the first that is shown
    skip: u64, Form::One("N") => |settings, skip| settings.skip = skip,
        .taken_by(&[Watch], 0);

    // The laboratory.

    /// How many chains to run
    chains: u64, Form::One("K") => |settings, chains| settings.chains = Some(chains),
        .taken_by(&[Sample], defaults::SAMPLE_CHAINS);

    /// The steps that each chain takes first, and that are not kept
    burn_in: u64, Form::One("N") => |settings, steps| settings.burn_in = Some(steps),
        .taken_by(&[Sample], format!("1/{} of the steps from random boards; 0 from given ones", defaults::BURN_IN_DIVISOR));

    /// Keep a draw after every so many steps
    thin: NonZeroU64, Form::One("N") => |settings, steps| settings.thin = Some(steps),
        .taken_by(&[Sample], 1);

    /// Keep the board of each draw too
    boards: bool, Form::Flag => |settings, boards| settings.boards = boards,
        .taken_by(&[Sample], "off");

    /// Trials in each arm
    trials: u64, Form::One("N") => |settings, trials| settings.trials = Some(trials),
        .taken_by(&[Experiment], defaults::TRIALS);

    /// Run the arms in so many interleaved batches, and compare their CPU times
    batches: u64, Form::One("N") => |settings, batches| settings.batches = Some(batches),
        .taken_by(&[Experiment], 1);

    /// Estimate the walk's mean as on a large board, even where it could be exact
    estimate: bool, Form::Flag => |settings, estimate| settings.estimate = estimate,
        .taken_by(&[Analyze], "off");

    /// The most steps for which the exact curves are followed; 0 leaves them out
    horizon: u64, Form::One("N") => |settings, steps| settings.horizon = Some(steps),
        .taken_by(&[Analyze], "as many as take some seconds");

    // The walk.

    /// Walk: how many of the positions left last may not be entered; 1 never undoes a move
    history: u64, Form::One("H") => |settings, history| walk(settings).history = history,
        .scope(Scope::Walk)
        .taken_by(OF_CHAINS, Walk::default().history);

    /// Walk: whether the history holds cells of the blank, or whole boards
    history_of: HistoryOf, Form::One("WHAT") => |settings, what| walk(settings).history_of = what,
        .scope(Scope::Walk)
        .taken_by(OF_CHAINS, HistoryOf::default().label());

    /// Walk: when the history forbids every move, stop as stuck, restart with the next try, or forget the oldest
    /// entries
    when_stuck: WhenStuck, Form::One("RULE") => |settings, rule| walk(settings).when_stuck = rule,
        .scope(Scope::Walk)
        .taken_by(OF_CHAINS, WhenStuck::default().label());

    // Tempering. It takes Metropolis's settings too, but with a ladder that is given, not its beta.

    /// Tempering: the beta of each replica
    ladder: Vec<f64>, Form::Numbers("B1,B2,...") => |settings, betas| tempering(settings).ladder = Some(betas),
        .scope(Scope::Tempering)
        .taken_by(&[Solve, Experiment, Sample], "from beta down to half of it, by equal factors");

    /// Tempering: the number of betas in a ladder that is not given
    replicas: u64, Form::One("N") => |settings, count| tempering(settings).replicas = Some(count),
        .scope(Scope::ChosenLadder)
        .taken_by(&[Solve, Experiment, Sample], "1 more than the square root of the cells");

    // Metropolis. An energy is a whole set of its settings, so it comes before those that change one.

    /// Metropolis: the energy, with its beta and its rules: plain, fitted (for every size), fitted-4x4, fitted-5x5,
    /// or a file such as tune writes
    energy: EnergyFile, Form::One("NAME|FILE") => |settings, file| *metropolis(settings) = file.settings,
        .scope(Scope::Metropolis)
        .taken_by(OF_CHAINS, "plain");

    /// Metropolis: the inverse temperature
    beta: f64, Form::One("B") => |settings, beta| metropolis(settings).beta = beta,
        .scope(Scope::OneBeta)
        .taken_by(OF_CHAINS, Metropolis::default().beta);

    /// Metropolis: the blank's weight in the energy
    blank_weight: f64, Form::One("W") => |settings, weight| metropolis(settings).energy.blank_weight = Some(weight),
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, "1/(width+height)");

    /// Metropolis: the weights of tiles 1, 2, 3 and so on
    tile_weights: Vec<f64>, Form::Numbers("W1,W2,...") =>
        |settings, weights| metropolis(settings).energy.tile_weights = Some(weights),
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, "1 each");

    /// Metropolis: the weight of each tile's squared distance
    squared: f64, Form::One("W") => |settings, weight| metropolis(settings).energy.squared = weight,
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, 0);

    /// Metropolis: the weight of each tile that is not at home
    misplaced: f64, Form::One("W") => |settings, weight| metropolis(settings).energy.misplaced = weight,
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, 0);

    /// Metropolis: the weight of each reversed pair of tiles in their home row or column
    reversed: f64, Form::One("W") => |settings, weight| metropolis(settings).energy.reversed = weight,
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, 0);

    /// Metropolis: the extra weight of a reversed pair in a row or column at the edge
    reversed_on_edge: f64, Form::One("W") => |settings, weight| metropolis(settings).energy.reversed_on_edge = weight,
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, 0);

    /// Metropolis: the weight of how far adjacent tiles' homes fall short of being in their order
    squeezed: f64, Form::One("W") => |settings, weight| metropolis(settings).energy.squeezed = weight,
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, 0);

    /// Metropolis: the weight of how far adjacent tiles' homes are from being in one line
    sheared: f64, Form::One("W") => |settings, weight| metropolis(settings).energy.sheared = weight,
        .scope(Scope::Terms)
        .taken_by(OF_CHAINS, 0);

    /// Metropolis: whether to make the Hastings correction
    hastings: bool, Form::One("SWITCH") => |settings, hastings| metropolis(settings).hastings = hastings,
        .scope(Scope::Metropolis)
        .taken_by(OF_CHAINS, Metropolis::default().hastings.label())
        .taken_by(&[Tune], defaults::tuned_chain().hastings.label());

    /// Metropolis: whether a proposal may undo the move of the step before
    undo: bool, Form::One("SWITCH") => |settings, undo| metropolis(settings).undo = undo,
        .scope(Scope::Metropolis)
        .taken_by(OF_CHAINS, Metropolis::default().undo.label())
        .taken_by(&[Tune], defaults::tuned_chain().undo.label());

    /// Metropolis: the curve by which each try comes to its beta from a lower one
    cooling: Option<CoolingShape>, Form::One("CURVE") => set_cooling,
        .scope(Scope::Untempered)
        .taken_by(OF_CHAINS, "none");

    /// Metropolis: beta at the first step of cooling
    start_beta: f64, Form::One("B") => |settings, beta| cooling(settings).start_beta = beta,
        .scope(Scope::Cooling)
        .taken_by(&[Solve, Experiment, Sample, Watch], format!("{} times beta", defaults::START_BETA_SHARE));

    /// Metropolis: the steps that cooling takes
    cooling_steps: u64, Form::One("N") => |settings, steps| cooling(settings).steps = steps,
        .scope(Scope::Cooling)
        .taken_by(&[Solve, Experiment, Sample, Watch], defaults::COOLING_STEPS);

    // Both chains.

    /// Abandon a try after so many steps, and begin the next from the start board
    restart_after: Limit<NonZeroU64>, Form::One("N") => |settings, steps| settings.request.restart_after = steps.or(None),
        .scope(Scope::Chains)
        .taken_by(OF_TRIALS, "none");

    /// The number of the first try; the lowest-numbered try that arrives wins
    first_try: u64, Form::One("K") => |settings, number| settings.request.first_try = number,
        .scope(Scope::Chains)
        .named_only_in_lists()
        .taken_by(OF_TRIALS, 0);

    /// The steps for each board, in all its tries, or none
    max_steps: Limit<u64>, Form::One("N") => |settings, steps| settings.request.max_steps = steps,
        .scope(Scope::Chains)
        .named_only_in_lists()
        .taken_by(&[Solve], format!("{:e}, unless the time is limited", defaults::SOLVE_STEPS))
        .taken_by(&[Experiment], format!("{:e}", defaults::TRIAL_STEPS));

    // Searches.

    /// The estimate h of greedy, astar and idastar
    heuristic: Heuristic, Form::One("NAME") => |settings, heuristic| textbook(settings).heuristic = heuristic,
        .scope(Scope::Informed)
        .taken_by(OF_TRIALS, "manhattan");

    /// The W of f = g + W h, for astar and idastar; above 1, the solution may not be shortest
    weight: f64, Form::One("W") => |settings, weight| textbook(settings).weight = weight,
        .scope(Scope::Weighted)
        .taken_by(OF_TRIALS, 1);

    /// Show so many of the first expansions, with g, h and f
    trace: usize, Form::One("N") => |settings, expansions| textbook(settings).trace = expansions,
        .scope(Scope::Textbook)
        .taken_by(&[Solve], 0);

    /// What counts as one move: single for each tile that slides, or multi for each run of tiles that slide the same
    /// way
    metric: Metric, Form::One("METRIC") => |settings, metric| settings.request.metric = metric,
        .scope(Scope::Lengths)
        .taken_by(&[Solve, Shorten, Hint, Check, Distances, Tables, Experiment], "single");

    /// A search's time for each board, or none
    trial_time: Limit<Duration>, Form::One("DURATION") => |settings, limit| settings.request.time_limit = limit,
        .scope(Scope::Searches)
        .taken_by(&[Experiment], "as in solve");

    // The machine.

    /// The most threads to use; results do not depend on it
    threads: usize, Form::One("N") => |settings, threads| settings.threads = Some(threads),
        .of_machine()
        .taken_by(
            &[Solve, Shorten, Hint, Check, Scramble, Distances, Audit, Tables, Render, Experiment, Sample, Analyze, Tune, Serve],
            "all cores"
        );

    /// The most memory for tables and searches, from 1MB, such as 500MB or 4GiB, or none
    memory: Limit<Bytes>, Form::One("BYTES") => |settings, memory| settings.memory = memory,
        .of_machine()
        .taken_by(&[Solve, Shorten, Hint, Check, Scramble, Distances, Audit, Tables, Experiment, Analyze], "half of what is free")
        .taken_as(&[Sample], "The most memory for the draws, such as 500MB or 4GiB, or none", "half of what is free")
        .taken_by(&[Serve], format!("{}GB, or half of what is free if that is less", defaults::SERVER_MEMORY as f64 / 1e9));

    /// What runs the walk and Metropolis: cpu, or gpu in a build with that feature; results do not depend on it
    device: Device, Form::One("DEVICE") => |settings, device| settings.device = device,
        .of_machine()
        .taken_by(&[Solve, Experiment, Tune], "cpu");
}

fn edit<T: Clone + Send + Sync + 'static>(value: T, apply: fn(&mut Settings, T)) -> Edit {
    Arc::new(move |settings| apply(settings, value.clone()))
}

fn set_cooling(settings: &mut Settings, shape: Option<CoolingShape>) {
    let chain = metropolis(settings);
    let start_beta = chain.beta * defaults::START_BETA_SHARE;
    chain.cooling = shape.map(|shape| Cooling { shape, start_beta, steps: defaults::COOLING_STEPS });
}

// A setting is applied only to a method in its scope, so these cannot fail.

fn walk(settings: &mut Settings) -> &mut Walk {
    let Method::Walk(walk) = &mut settings.request.method else { unreachable!("the scope is the walk") };
    walk
}

fn metropolis(settings: &mut Settings) -> &mut Metropolis {
    match &mut settings.request.method {
        Method::Metropolis(chain) | Method::Tempering(Tempering { chain, .. }) => chain,
        _ => unreachable!("the scope is Metropolis or tempering"),
    }
}

fn tempering(settings: &mut Settings) -> &mut Tempering {
    let Method::Tempering(tempering) = &mut settings.request.method else { unreachable!("the scope is tempering") };
    tempering
}

fn cooling(settings: &mut Settings) -> &mut Cooling {
    metropolis(settings).cooling.as_mut().expect("the scope is a chain that cools")
}

fn textbook(settings: &mut Settings) -> &mut Textbook {
    let Method::Textbook(search) = &mut settings.request.method else { unreachable!("the scope is a textbook search") };
    search
}
