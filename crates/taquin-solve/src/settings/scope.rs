//! Which methods a setting belongs to.

use taquin_chain::{Formula, Metropolis, Tempering};
use taquin_search::textbook::{Algorithm, Textbook};

use crate::error::{Error, Remedy, SettingError};
use crate::operation::Operation;
use crate::request::Method;

/// The methods that a setting applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// All of them.
    Every,
    /// The walk.
    Walk,
    /// Metropolis and tempering.
    Metropolis,
    /// Those two, if their energy is made of terms that can be changed.
    Terms,
    /// Those two, unless a ladder is given.
    OneBeta,
    /// Metropolis alone.
    Untempered,
    /// Metropolis, if it cools.
    Cooling,
    /// Tempering.
    Tempering,
    /// Tempering, unless its ladder is given.
    ChosenLadder,
    /// The walk, Metropolis and tempering.
    Chains,
    /// All but the chains.
    Searches,
    /// Those whose solutions are measured: all of them, but in an experiment a chain reports only its steps.
    Lengths,
    /// Those that seek short solutions of any board: auto, optimal, beam and construct.
    Solvers,
    /// The searches of an AI course.
    Textbook,
    /// Greedy search, A* and IDA*.
    Informed,
    /// A* and IDA*.
    Weighted,
}

impl Scope {
    pub(super) fn includes(self, method: &Method, operation: Operation) -> bool {
        let algorithm = if let Method::Textbook(search) = method { Some(search.algorithm) } else { None };
        match self {
            Self::Every => true,
            Self::Walk => matches!(method, Method::Walk(_)),
            Self::Metropolis => matches!(method, Method::Metropolis(_) | Method::Tempering(_)),
            Self::Terms => matches!(
                method,
                Method::Metropolis(chain) | Method::Tempering(Tempering { chain, .. }) if chain.energy.formula == Formula::Terms
            ),
            Self::OneBeta => {
                matches!(method, Method::Metropolis(_) | Method::Tempering(Tempering { ladder: None, .. }))
            }
            Self::Untempered => matches!(method, Method::Metropolis(_)),
            Self::Tempering => matches!(method, Method::Tempering(_)),
            Self::ChosenLadder => matches!(method, Method::Tempering(Tempering { ladder: None, .. })),
            Self::Cooling => matches!(method, Method::Metropolis(Metropolis { cooling: Some(_), .. })),
            Self::Chains => method.is_chain(),
            Self::Searches => !method.is_chain(),
            Self::Lengths => !method.is_chain() || operation != Operation::Experiment,
            Self::Solvers => !method.is_chain() && algorithm.is_none(),
            Self::Textbook => algorithm.is_some(),
            Self::Informed => algorithm.is_some_and(Algorithm::is_informed),
            Self::Weighted => matches!(algorithm, Some(Algorithm::AStar | Algorithm::IdaStar)),
        }
    }

    /// The method that a setting of this scope stands for in the laboratory, where none need be named.
    pub(super) fn implied_method(self) -> Option<Method> {
        match self {
            Self::Walk => Some(Method::walk()),
            Self::Metropolis | Self::Terms | Self::OneBeta | Self::Untempered | Self::Cooling => {
                Some(Method::metropolis())
            }
            Self::Tempering | Self::ChosenLadder => Some(Method::tempering()),
            Self::Informed | Self::Weighted => Some(Method::Textbook(Textbook::new(Algorithm::AStar))),
            _ => None,
        }
    }

    /// The error for a setting of this scope that applies to none of the methods in hand.
    pub(super) fn refusal(self, methods: &[&Method], operation: Operation) -> Error {
        // A scope that narrows another by the value of a setting may have been missed by that value alone.
        let overridden =
            |what, setting| Error::from(SettingError::Overridden(what)).with_remedy(Remedy::Omit { setting });
        let (scope, near_miss) = match self {
            Self::Cooling => {
                let error = Error::from(SettingError::NeedsAnother).with_remedy(Remedy::Give { setting: "cooling" });
                (Self::Untempered, Some(error))
            }
            Self::Terms => {
                (Self::Metropolis, Some(overridden("an energy that is a function or fitted for every size", "energy")))
            }
            Self::OneBeta => (Self::Metropolis, Some(overridden("a ladder that is given", "ladder"))),
            Self::ChosenLadder => (Self::Tempering, Some(overridden("a ladder that is given", "ladder"))),
            _ => (self, None),
        };
        if let Some(error) = near_miss.filter(|_| methods.iter().any(|method| scope.includes(method, operation))) {
            return error;
        }
        let suitable = Method::named().into_iter().filter(|method| scope.includes(method, operation));
        let mut names: Vec<&str> = methods.iter().map(|method| method.name()).collect();
        names.dedup();
        Error::from(SettingError::NotOfMethod(names.join(" or ")))
            .with_remedy(Remedy::choose("method", suitable.map(|method| method.name())))
    }
}
