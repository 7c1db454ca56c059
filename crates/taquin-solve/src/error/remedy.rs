//! What a user can do about an error, and how a front end says so.

use serde::Serialize;
use taquin_core::Label;

use crate::operation::Operation;

/// One thing that a user could do about an error. A `setting` is named as in [`crate::settings`], or is an input such
/// as `size` or `goal`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Remedy {
    /// Give a setting that was left out.
    Give { setting: &'static str },
    /// Give a setting one of these values.
    Choose { setting: &'static str, values: Vec<String> },
    /// Raise a limit.
    Raise { setting: &'static str },
    /// Lower a setting.
    Lower { setting: &'static str },
    /// Leave a setting out.
    Omit { setting: &'static str },
    /// Ask for another operation.
    Use { operation: Operation },
    /// See whether the board was entered as it really is.
    CheckEntry,
    /// Exchange these two tiles, which makes the board solvable.
    Exchange {
        #[serde(serialize_with = "as_labels")]
        tiles: [u32; 2],
    },
    /// Write to another file.
    NameAnotherFile,
    /// Allow the file to be replaced.
    Overwrite,
    /// Discard the trials in a results file.
    StartOver,
}

fn as_labels<S: serde::Serializer>(tiles: &[u32; 2], serializer: S) -> Result<S::Ok, S::Error> {
    tiles.map(Label).serialize(serializer)
}

/// How one front end's users name things. A remedy that they could not follow is left out of their messages.
pub trait Wording: Sync {
    /// A setting's name: `--time-limit`, or `time_limit`.
    fn setting(&self, name: &str) -> String;

    /// A setting with a value: `--goal snail`, or `goal="snail"`.
    fn choice(&self, name: &str, value: &str) -> String;

    /// A switch that is on: `--overwrite`, or `overwrite=True`.
    fn switch(&self, name: &str) -> String;

    /// An operation, if the front end has it.
    fn operation(&self, operation: Operation) -> Option<String>;

    /// Whether its users can give this setting.
    fn offers(&self, _setting: &str) -> bool {
        true
    }
}

impl Remedy {
    /// A [`Remedy::Choose`].
    pub fn choose(setting: &'static str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Choose { setting, values: values.into_iter().map(|value| value.to_string()).collect() }
    }

    pub(super) fn worded(&self, wording: &dyn Wording) -> Option<String> {
        let if_offered = |setting: &str, advice: String| wording.offers(setting).then_some(advice);
        match self {
            Self::Give { setting } => if_offered(setting, format!("give {}", wording.setting(setting))),
            Self::Raise { setting } => if_offered(setting, format!("raise {}", wording.setting(setting))),
            Self::Lower { setting } => if_offered(setting, format!("lower {}", wording.setting(setting))),
            Self::Omit { setting } => if_offered(setting, format!("leave out {}", wording.setting(setting))),
            Self::Choose { setting, values } => {
                let choices: Vec<String> = values.iter().map(|value| wording.choice(setting, value)).collect();
                if_offered(setting, format!("give {}", choices.join(" or ")))
            }
            Self::Use { operation } => Some(format!("use {}", wording.operation(*operation)?)),
            Self::CheckEntry => Some("check the entry".to_owned()),
            Self::Exchange { tiles: [one, other] } => {
                Some(format!("exchange tiles {} and {}", Label(*one), Label(*other)))
            }
            Self::NameAnotherFile => Some("name another file".to_owned()),
            Self::Overwrite => if_offered("overwrite", format!("give {}", wording.switch("overwrite"))),
            Self::StartOver => {
                if_offered("start_over", format!("give {} to discard its trials", wording.switch("start_over")))
            }
        }
    }
}
