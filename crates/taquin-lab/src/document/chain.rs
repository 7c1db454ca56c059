//! A chain's settings in words, so that a saved report says what it is of.

use taquin_chain::{Chain, CoolingShape, Energy, Formula, HistoryOf, Metropolis, Walk, WhenStuck};

/// A sentence such as "Metropolis at beta 1.2, with the plain energy."
pub(crate) fn chain_in_words(chain: &Chain) -> String {
    let clauses = match chain {
        Chain::Walk(walk) => return walk_in_words(walk),
        Chain::Metropolis(settings) => [vec![format!("Metropolis at beta {}", settings.beta)], rules(settings)],
        Chain::Tempering(tempering) => [vec!["Tempering".to_owned()], rules(&tempering.chain)],
    };
    clauses.concat().join(", ") + "."
}

fn walk_in_words(&Walk { history, history_of, when_stuck }: &Walk) -> String {
    if history == 0 {
        return "The walk with no history.".to_owned();
    }
    let unit = if history_of == HistoryOf::Boards { "board" } else { "cell" };
    let rule = match when_stuck {
        WhenStuck::Stop => "",
        WhenStuck::Restart => ", which restarts when it is stuck",
        WhenStuck::Forget => ", which forgets when it is stuck",
    };
    format!("The walk with a history of {}{rule}.", taquin_solve::words::counted(history, unit))
}

fn rules(settings: &Metropolis) -> Vec<String> {
    let mut clauses = vec![format!("with {}", energy_in_words(&settings.energy))];
    clauses.extend((!settings.hastings).then(|| "no Hastings correction".to_owned()));
    clauses.extend((!settings.undo).then(|| "no undoing".to_owned()));
    clauses.extend(settings.cooling.map(|cooling| {
        let shape = match cooling.shape {
            CoolingShape::Linear => "linear",
            CoolingShape::Geometric => "geometric",
            CoolingShape::Logarithmic => "logarithmic",
        };
        format!("{shape} cooling from beta {} over {} steps", cooling.start_beta, cooling.steps)
    }));
    clauses
}

fn energy_in_words(energy: &Energy) -> String {
    let has_lists = energy.tile_weights.is_some() || energy.blank_cells.is_some();
    let name = match energy.formula {
        Formula::Fitted => "the fitted energy",
        Formula::Own(_) => "an energy that is a function",
        _ if has_lists => "an energy with its own weights",
        _ => "the plain energy",
    };
    let terms = energy.terms().into_iter().filter(|&(_, weight)| weight != 0.0);
    let terms = energy.blank_weight.map(|weight| ("blank_weight", weight)).into_iter().chain(terms);
    let terms: Vec<String> = terms.map(|(term, weight)| format!("{} {weight}", term.replace('_', "-"))).collect();
    if terms.is_empty() { name.to_owned() } else { format!("{name} and {}", terms.join(" and ")) }
}
