//! The library's settings as flags. None is named here but where the command line treats it in a way of its own.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::error::Wording;
use crate::settings::{self, Form, Operation, Scope, Setting};
use crate::{Error, Options};

const NO_HASTINGS: &str = "no-hastings";

/// Settings as the command line's users write them.
pub struct Flags;

impl Wording for Flags {
    fn setting(&self, name: &str) -> String {
        format!("--{}", name.replace('_', "-"))
    }

    fn choice(&self, name: &str, value: &str) -> String {
        format!("{} {value}", self.setting(name))
    }

    fn switch(&self, name: &str) -> String {
        self.setting(name)
    }

    fn operation(&self, operation: Operation) -> Option<String> {
        Some(format!("`taquin {operation}`"))
    }
}

/// The operation that a command is named for.
fn operation_of(command: &str) -> Option<Operation> {
    Operation::ALL.into_iter().find(|operation| operation.to_string() == command)
}

/// Gives each command the flags of its operation.
pub fn add(program: Command) -> Command {
    program.mut_subcommands(|command| match operation_of(command.get_name()) {
        // Only `tables build` takes settings, but `--threads` may stand anywhere, as with every command.
        Some(Operation::Tables) => {
            let (anywhere, of_build): (Vec<Arg>, _) =
                flags_of(Operation::Tables).into_iter().partition(|flag| flag.get_id() == "threads");
            command
                .args(anywhere.into_iter().map(|flag| flag.global(true)))
                .mut_subcommand("build", |build| build.args(of_build))
        }
        Some(operation) => command.args(flags_of(operation)),
        None => command,
    })
}

fn flags_of(operation: Operation) -> Vec<Arg> {
    let takes = |name: &str| settings::find(name).is_ok_and(|setting| setting.usage(operation).is_some());
    // A command with methods knows all their settings, so that it can say why it takes some and not others.
    let has_methods = takes("method");
    let is_known = |setting: &&Setting| setting.usage(operation).is_some() || (has_methods && setting.scope.is_some());
    let mut flags: Vec<Arg> = settings::all().iter().filter(is_known).map(|setting| flag(setting, operation)).collect();
    if takes("hastings") {
        let flag = Arg::new(NO_HASTINGS).long(NO_HASTINGS).action(ArgAction::SetTrue).conflicts_with("hastings");
        flags.push(flag.help("The same as --hastings off").help_heading("Chains"));
    }
    flags
}

fn flag(setting: &'static Setting, operation: Operation) -> Arg {
    let heading = match setting.scope {
        Some(Scope::Textbook | Scope::Informed | Scope::Weighted) => Some("Textbook searches"),
        Some(Scope::Every | Scope::Searches | Scope::Solvers | Scope::Lengths) => None,
        Some(_) => Some("Chains"),
        None => setting.is_of_machine.then_some("Machine"),
    };
    let mut flag = Arg::new(setting.name).long(setting.name.replace('_', "-")).help_heading(heading);
    flag = match setting.usage(operation) {
        Some(usage) if setting.form == Form::Flag => flag.help(usage.help),
        Some(usage) => flag.help(format!("{} [default: {}]", usage.help, usage.default)),
        None => flag.hide(true),
    };
    let (Form::One(value_name) | Form::Numbers(value_name)) = setting.form else {
        return flag.action(ArgAction::SetTrue);
    };
    flag = flag.value_name(value_name).action(ArgAction::Append);
    if setting.scope.is_some() && matches!(setting.form, Form::One(_)) {
        flag = flag.value_delimiter(',');
    }
    // A setting that takes numbers has more values than those with names.
    if !setting.choices.is_empty() && matches!(setting.form, Form::One(_)) {
        // The help of `method` explains each choice that the operation has.
        let is_explained = setting.scope == Some(Scope::Every) && operation != Operation::Experiment;
        let choices = PossibleValuesParser::new(&setting.choices);
        flag = flag.value_parser(choices).ignore_case(true).hide_possible_values(is_explained);
    }
    flag
}

/// The settings among the program's arguments.
pub fn read(program: &ArgMatches) -> Result<Options, Error> {
    let mut options = Options::reading_from("");
    let Some((name, mut matches)) = program.subcommand() else { return Ok(options) };
    let Some(operation) = operation_of(name) else { return Ok(options) };
    if let Some((_, inner)) = matches.subcommand() {
        matches = inner;
    }
    let is_on = |id: &str| matches!(matches.try_get_one::<bool>(id), Ok(Some(true)));
    for setting in settings::all() {
        // A command's own flag may have the name of another operation's setting, as `solve --steps` has.
        if setting.usage(operation).is_none() && setting.scope.is_none() {
            continue;
        }
        if setting.form == Form::Flag && is_on(setting.name) {
            options.set(setting.name, ["on"])?;
        } else if let Ok(Some(values)) = matches.try_get_many::<String>(setting.name) {
            options.set(setting.name, values)?;
        }
    }
    if is_on(NO_HASTINGS) {
        options = options.hastings(false);
    }
    Ok(options)
}
