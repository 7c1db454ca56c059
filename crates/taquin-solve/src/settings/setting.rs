//! What is known of one setting: all that a front end needs to offer it and to explain it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::resolved::Settings;
use super::scope::Scope;
use crate::error::Error;
use crate::operation::Operation;
use crate::value::Value;

/// A value that has been read as its setting's type, and is ready to be applied.
pub(super) type Edit = Arc<dyn Fn(&mut Settings) + Send + Sync>;

/// Reads a value. The folder is where a file that it names is found, if files may be read.
type Read = fn(&Value, Option<&Path>) -> Result<Edit, Error>;

/// One setting.
#[derive(Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name, with `_` between words.
    pub name: &'static str,
    /// The shape of its value.
    pub form: Form,
    /// The names of all its values, if it has only a few.
    pub choices: Vec<&'static str>,
    /// The methods that it is a setting of. Only a setting that has a scope can differ between an experiment's arms.
    pub scope: Option<Scope>,
    /// Whether it says what may be used of the machine, and not what is wanted.
    pub is_of_machine: bool,
    /// Whether an arm's name shows it even when all arms have the same value.
    pub(super) is_always_named: bool,
    /// Its place in the table.
    pub(super) rank: usize,
    pub(super) read: Read,
    help: &'static str,
    usages: Vec<(&'static [Operation], Usage)>,
}

/// The shape of a setting's value, with the word that stands for it in help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A switch that is off unless it is named.
    Flag,
    /// A number, a word or a switch. A list is so many values.
    One(&'static str),
    /// A list of numbers, which is one value.
    Numbers(&'static str),
}

/// What a setting means in one operation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// What it does.
    pub help: &'static str,
    /// What holds if it is not given.
    pub default: String,
}

impl Setting {
    /// What it means in an operation, if that takes it.
    pub fn usage(&self, operation: Operation) -> Option<&Usage> {
        self.usages.iter().find(|(operations, _)| operations.contains(&operation)).map(|(_, usage)| usage)
    }

    /// A setting that no operation takes yet.
    pub(super) fn new(
        name: &'static str,
        help: &'static str,
        form: Form,
        choices: Vec<&'static str>,
        read: Read,
    ) -> Self {
        Self {
            name,
            form,
            choices,
            scope: None,
            is_of_machine: false,
            is_always_named: true,
            rank: 0,
            read,
            help: help.trim(),
            usages: Vec::new(),
        }
    }

    pub(super) fn taken_by(self, operations: &'static [Operation], default: impl fmt::Display) -> Self {
        let help = self.help;
        self.taken_as(operations, help, default)
    }

    /// For operations in which it means something else than its own help says.
    pub(super) fn taken_as(
        mut self,
        operations: &'static [Operation],
        help: &'static str,
        default: impl fmt::Display,
    ) -> Self {
        self.usages.push((operations, Usage { help, default: default.to_string() }));
        self
    }

    pub(super) fn scope(self, scope: Scope) -> Self {
        Self { scope: Some(scope), ..self }
    }

    pub(super) fn of_machine(self) -> Self {
        Self { is_of_machine: true, ..self }
    }

    pub(super) fn named_only_in_lists(self) -> Self {
        Self { is_always_named: false, ..self }
    }

    pub(super) fn ranked(self, rank: usize) -> Self {
        Self { rank, ..self }
    }
}
