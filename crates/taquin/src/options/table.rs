//! Every method and setting that has a name.

use taquin_chain::{Cooling, CoolingShape, HistoryOf, Metropolis, Walk, WhenStuck};

use super::Energies;
use crate::heuristics::{Algorithm, Heuristic, Textbook};
use crate::values::{choice, count, count_limit, metric, positive_limit, real, reals, switch, time_limit, try_number};
use crate::{Method, Request, defaults};

type NamedMethod = (&'static str, fn() -> Method);

pub(super) const METHODS: [NamedMethod; 10] = [
    ("auto", || Method::Auto),
    ("optimal", || Method::Optimal),
    ("beam", || Method::Beam),
    ("construct", || Method::Construct),
    ("bfs", || Method::Textbook(Textbook::new(Algorithm::Bfs))),
    ("greedy", || Method::Textbook(Textbook::new(Algorithm::Greedy))),
    ("astar", || Method::Textbook(Textbook::new(Algorithm::AStar))),
    ("idastar", || Method::Textbook(Textbook::new(Algorithm::IdaStar))),
    ("walk", || Method::Walk(Walk::default())),
    ("metropolis", || Method::Metropolis(Metropolis::default())),
];

/// Applies a value to a request that the setting applies to.
type Set = fn(&mut Request, &str, &Energies) -> Result<(), String>;

#[derive(Debug)]
pub(super) struct Setting {
    pub name: &'static str,
    pub applies: fn(&Method) -> bool,
    /// What to give, for it to apply.
    pub needs: &'static str,
    /// The method that it stands for in an experiment that names none.
    pub implies: Option<&'static str>,
    /// Whether an arm's name shows it even when it has one value.
    pub always_named: bool,
    pub set: Set,
}

const fn of_walk(name: &'static str, set: Set) -> Setting {
    let applies = |method: &Method| matches!(method, Method::Walk(_));
    Setting { name, applies, needs: "--method walk", implies: Some("walk"), always_named: true, set }
}

const fn of_metropolis(name: &'static str, set: Set) -> Setting {
    let applies = |method: &Method| matches!(method, Method::Metropolis(_));
    Setting { name, applies, needs: "--method metropolis", implies: Some("metropolis"), always_named: true, set }
}

const fn of_cooling(name: &'static str, set: Set) -> Setting {
    let applies = |method: &Method| matches!(method, Method::Metropolis(Metropolis { cooling: Some(_), .. }));
    Setting { applies, needs: "--cooling", ..of_metropolis(name, set) }
}

const fn of_chain(name: &'static str, always_named: bool, set: Set) -> Setting {
    let applies = |method: &Method| matches!(method, Method::Walk(_) | Method::Metropolis(_));
    Setting { name, applies, needs: "--method walk or metropolis", implies: None, always_named, set }
}

const fn of_search(name: &'static str, set: Set) -> Setting {
    let applies = |method: &Method| !matches!(method, Method::Walk(_) | Method::Metropolis(_));
    Setting { name, applies, needs: "a --method that is not a chain", implies: None, always_named: true, set }
}

fn walk(request: &mut Request) -> &mut Walk {
    if let Method::Walk(walk) = &mut request.method { walk } else { unreachable!("the setting applies") }
}

fn metropolis(request: &mut Request) -> &mut Metropolis {
    if let Method::Metropolis(settings) = &mut request.method { settings } else { unreachable!("the setting applies") }
}

fn textbook(request: &mut Request) -> &mut Textbook {
    if let Method::Textbook(settings) = &mut request.method { settings } else { unreachable!("the setting applies") }
}

fn cooling(request: &mut Request) -> &mut Cooling {
    metropolis(request).cooling.as_mut().expect("the setting applies")
}

fn set_cooling(request: &mut Request, text: &str, _: &Energies) -> Result<(), String> {
    use CoolingShape::{Geometric, Linear, Logarithmic};
    let shape = choice(
        text,
        &[("none", None), ("linear", Some(Linear)), ("geometric", Some(Geometric)), ("logarithmic", Some(Logarithmic))],
    )?;
    let (start_beta, steps) = (metropolis(request).beta * defaults::START_BETA_SHARE, defaults::COOLING_STEPS);
    metropolis(request).cooling = shape.map(|shape| Cooling { shape, start_beta, steps });
    Ok(())
}

/// In the order in which they are applied: an energy comes before the settings that change it.
pub(super) static SETTINGS: [Setting; 23] = [
    of_walk("history", |request, text, _| count(text).map(|value| walk(request).history = value)),
    of_walk("history-of", |request, text, _| {
        choice(text, &[("cells", HistoryOf::Cells), ("boards", HistoryOf::Boards)])
            .map(|value| walk(request).history_of = value)
    }),
    of_walk("when-stuck", |request, text, _| {
        let rules = [("stop", WhenStuck::Stop), ("restart", WhenStuck::Restart), ("forget", WhenStuck::Forget)];
        choice(text, &rules).map(|value| walk(request).when_stuck = value)
    }),
    of_metropolis("energy", |request, text, energies| {
        energies.find(text).map(|file| *metropolis(request) = file.settings).map_err(|error| error.to_string())
    }),
    of_metropolis("beta", |request, text, _| real(text).map(|value| metropolis(request).beta = value)),
    of_metropolis("blank-weight", |request, text, _| {
        real(text).map(|value| metropolis(request).energy.blank_weight = Some(value))
    }),
    of_metropolis("tile-weights", |request, text, _| {
        reals(text).map(|value| metropolis(request).energy.tile_weights = Some(value))
    }),
    of_metropolis("squared", |request, text, _| real(text).map(|value| metropolis(request).energy.squared = value)),
    of_metropolis("misplaced", |request, text, _| real(text).map(|value| metropolis(request).energy.misplaced = value)),
    of_metropolis("reversed", |request, text, _| real(text).map(|value| metropolis(request).energy.reversed = value)),
    of_metropolis("hastings", |request, text, _| switch(text).map(|value| metropolis(request).hastings = value)),
    of_metropolis("undo", |request, text, _| switch(text).map(|value| metropolis(request).undo = value)),
    of_metropolis("cooling", set_cooling),
    of_cooling("start-beta", |request, text, _| real(text).map(|value| cooling(request).start_beta = value)),
    of_cooling("cooling-steps", |request, text, _| count(text).map(|value| cooling(request).steps = value)),
    of_chain("restart-after", true, |request, text, _| {
        positive_limit(text).map(|value| request.restart_after = value.or(None))
    }),
    of_chain("first-try", false, |request, text, _| try_number(text).map(|value| request.first_try = value)),
    of_chain("max-steps", false, |request, text, _| count_limit(text).map(|value| request.max_steps = value)),
    Setting {
        applies: |method| matches!(method, Method::Textbook(settings) if settings.algorithm != Algorithm::Bfs),
        needs: "--method greedy, astar or idastar",
        implies: Some("astar"),
        ..of_search("heuristic", |request, text, _| {
            choice(text, &Heuristic::ALL).map(|value| textbook(request).heuristic = value)
        })
    },
    Setting {
        applies: |method| matches!(method.name(), "astar" | "idastar"),
        needs: "--method astar or idastar",
        implies: Some("astar"),
        ..of_search("weight", |request, text, _| real(text).map(|value| textbook(request).weight = value))
    },
    Setting {
        applies: |method| matches!(method, Method::Textbook(_)),
        needs: "--method bfs, greedy, astar or idastar",
        ..of_search("trace", |request, text, _| {
            count(text).map(|value| textbook(request).trace = value.try_into().unwrap_or(usize::MAX))
        })
    },
    of_search("metric", |request, text, _| metric(text).map(|value| request.metric = value)),
    of_search("trial-time", |request, text, _| time_limit(text).map(|value| request.time_limit = value)),
];
