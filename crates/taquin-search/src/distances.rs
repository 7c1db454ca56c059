//! Questions about distances from the goal, as opposed to solutions.
//!
//! - `census` answers "how far is this board?" for the smallest sizes, from one array that holds every distance.
//! - `scrambles` answers the reverse, "give me a board this far away". It draws from a full list of such boards where
//!   `listing` can make one, and otherwise walks from the goal and proves the distance with the optimal search.

mod census;
mod listing;
mod scrambles;

pub use self::census::Census;
pub use self::scrambles::{AtDistance, DistanceError, Distribution};
