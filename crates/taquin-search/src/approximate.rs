//! Solutions that need not be shortest.

pub(crate) mod beam;
pub(crate) mod construct;
pub(crate) mod effort;
pub(crate) mod loops;
pub(crate) mod repair;
pub(crate) mod shorten;
