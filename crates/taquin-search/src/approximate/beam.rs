//! Beam search: breadth-first, keeping only the boards with the best score in each layer.
//!
//! The score is a weighted sum of a board's features, and the weights are learned for each metric. A layer is one
//! move of that metric.
//!
//! - The score: `features` numbers the features, and `geometry` finds those of a board. `model` holds the weights that
//!   `fit` learns, and `score` updates their sum over one move.
//! - The search: `layer` makes each layer from the last, and `backpointers` remembers how. `search` runs layers to the
//!   goal, and steers the blank with a bias when the score stops falling.
//! - Large boards: `sweep` keeps the blank moving over the whole board, and `regional` runs a beam on only the
//!   `region` round the blank. `retrace` does so along the trail of a short scramble.

mod backpointers;
mod features;
mod fit;
mod geometry;
mod layer;
mod model;
mod region;
mod regional;
mod retrace;
mod score;
mod search;
mod sweep;

pub use self::fit::{Fitting, fit};
pub(crate) use self::geometry::MAX_CELLS;
pub(crate) use self::layer::{max_width, threads_for};
pub use self::model::{Weights, warm_beam};
pub(crate) use self::region::region_size;
pub(crate) use self::regional::{has_room_for_regions, search_by_regions};
pub(crate) use self::retrace::retrace;
pub(crate) use self::search::{Outcome, search};
