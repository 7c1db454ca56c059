//! Every setting, declared once for all front ends.
//!
//! ```text
//! flags, keywords, JSON, TOML ──> Value ──> Options ──> Settings, or an experiment's arms
//! Rust's typed methods ───────────────────────┘
//! ```
//!
//! A front end lists the [`Setting`]s of an [`Operation`] to make its flags and its help, and hands what its user gave
//! to [`Options`] as [`Value`]s. Resolving the options refuses any setting that the operation or the method would not
//! use, so none is ever accepted and ignored.

mod by_name;
mod options;
mod resolve;
mod resolved;
mod scope;
mod setting;
mod table;

pub use self::by_name::{Given, find};
pub use self::options::{IntoSetting, Options};
pub use self::resolved::Settings;
pub use self::scope::Scope;
pub use self::setting::{Form, Setting, Usage};
pub use self::table::all;
pub use crate::operation::Operation;
pub use crate::value::{Bytes, FromValue, Value};
