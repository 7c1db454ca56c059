//! The two kinds of caller, and how each spells a setting.

use taquin_solve::error::Wording;
use taquin_solve::settings::{self, Operation};

/// Whose questions these are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    /// A server's clients, or the page's visitors. Their questions have caps, and cannot say how to use the machine.
    #[default]
    Server,
    /// A JavaScript program on its own machine. It has the command line's limits and defaults, and spells a setting as
    /// `timeLimit`.
    Package,
}

impl Wording for Profile {
    fn setting(&self, name: &str) -> String {
        if *self == Self::Server {
            return name.to_owned();
        }
        let mut words = name.split('_');
        let first = words.next().unwrap_or_default().to_owned();
        words
            .filter_map(|word| word.split_at_checked(1))
            .fold(first, |name, (initial, rest)| name + &initial.to_ascii_uppercase() + rest)
    }

    fn choice(&self, name: &str, value: &str) -> String {
        match self {
            Self::Server => format!("{name} \"{value}\""),
            Self::Package => format!("{}: \"{value}\"", self.setting(name)),
        }
    }

    fn switch(&self, name: &str) -> String {
        match self {
            Self::Server => format!("{name} true"),
            Self::Package => format!("{}: true", self.setting(name)),
        }
    }

    fn operation(&self, operation: Operation) -> Option<String> {
        matches!(operation, Operation::Solve | Operation::Experiment).then(|| match self {
            Self::Server => format!("the endpoint {operation}"),
            Self::Package => format!("{operation}()"),
        })
    }

    /// A server shares out its machine itself, and gives one scramble at a time. The package has one thread.
    fn offers(&self, name: &str) -> bool {
        match settings::find(name) {
            Ok(setting) if matches!(setting.name, "memory" | "count") => *self == Self::Package,
            Ok(setting) => !setting.is_of_machine,
            Err(_) => matches!(name, "size" | "goal" | "plan" | "moves"),
        }
    }
}
