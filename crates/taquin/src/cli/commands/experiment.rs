//! `taquin experiment`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::files::Output;
use crate::lab::{BuiltIn, Journal, Report, Results, Shard, Study};
use crate::values::{self, counted};
use crate::{Budget, Device, Limit, Options, defaults};
use anyhow::ensure;
use clap::Args;

use crate::cli::Exit;
use crate::cli::chain_options::ChainOptions;
use crate::cli::console::Console;
use crate::cli::input::BoardOptions;
use crate::cli::options::{CommonOptions, DeviceOption, MemoryOption, MethodName};
use crate::cli::search_options::SearchOptions;

#[derive(Args)]
#[command(
    mut_arg("input", |input| input.value_name("STUDY").help(
        "A built-in study (history, metropolis, heuristics), a study file (.toml), or the boards to start from [default: random boards]"
    )),
    mut_arg("size", |size| size.help("The boards' size, such as 3x3")),
    after_help = "A comma list, such as --history 0,1,2, makes one arm for each value."
)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// A board or a file of boards to start from, in turn
    #[arg(long = "input", value_name = "INPUT")]
    named_input: Option<OsString>,
    /// The methods to run [default: those whose options are given, or metropolis]
    #[arg(long, value_delimiter = ',')]
    method: Vec<MethodName>,
    #[arg(long, value_name = "N", value_parser = values::count, help = format!("Trials in each arm [default: {}]", defaults::TRIALS))]
    trials: Option<u64>,
    /// Run the arms in N interleaved batches, and compare their CPU times [default: 1]
    #[arg(long, value_name = "N", value_parser = values::count)]
    batches: Option<u64>,
    /// The same seed gives the same trials [default: drawn, and reported]
    #[arg(long)]
    seed: Option<u64>,
    #[arg(long, value_name = "DURATION", value_parser = values::time_limit, help = format!(
        "The time for each arm, or none [default: {}s, unless --max-steps is given]",
        defaults::ARM_TIME.as_secs()
    ))]
    time_limit: Option<Limit<Duration>>,
    /// A search's time for each board, as --time-limit is for solve
    #[arg(long, value_name = "DURATION", value_delimiter = ',')]
    trial_time: Vec<String>,
    /// What a search counts as one move [default: single]
    #[arg(long, value_delimiter = ',', value_parser = ["single", "multi"])]
    metric: Vec<String>,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    common: CommonOptions,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    chain: ChainOptions,
    #[arg(long, value_name = "N", value_delimiter = ',', help = format!(
        "The steps for each trial, in all its tries, or none [default: {:e}]",
        defaults::TRIAL_STEPS
    ))]
    max_steps: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Files")]
struct Files {
    /// Also write a page (.html), the plots (.svg, .png), the trials (.csv) or the summary (.json); may be repeated
    #[arg(long, value_name = "FILE", visible_alias = "plot")]
    report: Vec<PathBuf>,
    /// Save trials here as they end; the same command then resumes
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Run only the Ith of every N trials
    #[arg(long, value_name = "I/N", requires = "results")]
    shard: Option<Shard>,
    /// Run nothing, and report on the trials in these results files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    merge: Vec<PathBuf>,
    /// Discard the trials that the --results file has
    #[arg(long, requires = "results", conflicts_with = "merge")]
    start_over: bool,
    /// Replace a --report, or the --results of a merge, if it exists
    #[arg(long)]
    overwrite: bool,
}

enum Work {
    BuiltIn(BuiltIn),
    Study(Box<Study>),
    Merge,
}

fn is_study_file(argument: &OsString) -> bool {
    Path::new(argument).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

impl Arguments {
    fn options(&self) -> anyhow::Result<Options> {
        let mut options = self.chain.options(&self.method)?;
        self.search.add_to(&mut options)?;
        options.set("trial-time", &self.trial_time)?;
        options.set("metric", &self.metric)?;
        options.set("max-steps", if self.max_steps.len() > 1 { &self.max_steps[..] } else { &[] })?;
        Ok(options)
    }

    fn work(&mut self) -> anyhow::Result<Work> {
        let (options, input) = (self.options()?, &mut self.boards.input);
        let built_in = input.first().and_then(|name| BuiltIn::named(name.to_str()?));
        let file = input.pop_if(|name| built_in.is_some() || is_study_file(name));
        ensure!(
            input.is_empty() || (file.is_none() && self.named_input.is_none()),
            "give one study, or one input of boards"
        );
        input.extend(self.named_input.take());
        let has_design = !(options.is_empty() && input.is_empty() && self.max_steps.is_empty())
            || self.boards.shape.is_given()
            || self.batches.is_some()
            || self.time_limit.is_some();
        if !self.files.merge.is_empty() {
            ensure!(
                !has_design && file.is_none() && self.seed.or(self.trials).is_none(),
                "--merge takes the whole experiment from its files"
            );
            ensure!(self.device.device == Device::Cpu, "--merge runs nothing, and so takes no --device");
            return Ok(Work::Merge);
        }
        if let Some(study) = built_in {
            ensure!(
                !has_design && self.files.results.is_none(),
                "a built-in study has its own design, and takes only --seed and --trials; it is too short for --results"
            );
            return Ok(Work::BuiltIn(study));
        }
        let study = file.map_or(Ok(Study::default()), |file| Study::read(file.as_ref()))?;
        Ok(Work::Study(Box::new(self.amended(study, &options)?)))
    }

    /// A study with the flags in place of its own settings.
    fn amended(&self, mut study: Study, options: &Options) -> anyhow::Result<Study> {
        if !options.is_empty() {
            study.set_arms(options)?;
        }
        let size = if self.boards.input.is_empty() {
            let (size, goal) = self.boards.shape.size_and_goal()?;
            if self.boards.shape.has_goal() {
                study.goal = goal;
            }
            size
        } else {
            let boards = self.boards.read().map_err(|error| self.with_hint(error))?;
            study.set_starts(boards.tasks().collect::<Result<_, _>>()?)?;
            None
        };
        ensure!(
            size.is_none_or(|size| study.starts.iter().all(|board| board.size() == size)),
            "--size is not that of the study's boards"
        );
        if let [steps] = &self.max_steps[..] {
            study.limit_steps(
                values::count_limit(steps).map_err(|expected| anyhow::anyhow!("--max-steps {steps:?}: {expected}"))?,
            );
        }
        (study.size, study.trials) = (size.or(study.size), self.trials.or(study.trials));
        (study.batches, study.seed) = (self.batches.or(study.batches), self.seed.or(study.seed));
        study.time_limit = self.time_limit.unwrap_or(study.time_limit);
        Ok(study)
    }

    /// Text that is no board may be a slip for a study.
    fn with_hint(&self, error: anyhow::Error) -> anyhow::Error {
        match &self.boards.input[..] {
            [word] if word.to_string_lossy().chars().all(char::is_alphabetic) && !Path::new(word).is_file() => {
                let names = BuiltIn::ALL.map(|(name, _)| name).join(", ");
                anyhow::anyhow!("{word:?} is not a board, a file ending in .toml, or a built-in study ({names})")
            }
            _ => error,
        }
    }

    fn run_study(&self, study: &Study, console: &Console, budget: &Budget) -> anyhow::Result<Report> {
        let (tables, shard) = (self.memory.tables(), self.files.shard.unwrap_or(Shard::WHOLE));
        let Some(path) = &self.files.results else { return Ok(study.experiment(None)?.run(&tables, budget)?) };
        ensure!(shard == Shard::WHOLE || study.seed.is_some(), "shards must share a seed; give --seed");
        let (mut journal, mut results) =
            Journal::open(path, self.files.start_over, |seed| study.experiment_on(seed, budget.device()))?;
        if results.ended() > 0 {
            console
                .note(format_args!("Resuming, with {} already in {path:?}.", counted(results.ended() as u64, "trial")));
        }
        results.run(shard, Some(&mut journal), &tables, budget)?;
        Ok(Report::new(results, shard))
    }

    fn merge(&self) -> anyhow::Result<Report> {
        let output = self.files.results.as_deref().map(|path| Output::new(path, self.files.overwrite)).transpose()?;
        let results = Results::merge(&self.files.merge)?;
        output.map(|output| output.write(results.to_bytes())).transpose()?;
        Ok(Report::new(results, Shard::WHOLE))
    }
}

pub fn run(mut arguments: Arguments) -> anyhow::Result<Exit> {
    let work = arguments.work()?;
    let Files { report: paths, results, merge, overwrite, .. } = &arguments.files;
    let outputs: Vec<Output<'_>> = paths.iter().map(|path| Output::new(path, *overwrite)).collect::<Result<_, _>>()?;
    outputs.iter().try_for_each(|output| output.kind(&Report::KINDS).map(drop))?;
    let named: Vec<PathBuf> =
        paths.iter().chain(results).chain(merge).map(std::path::absolute).collect::<Result<_, _>>()?;
    for (index, path) in named.iter().enumerate().take(paths.len() + results.iter().len()) {
        ensure!(!named[index + 1..].contains(path), "{path:?} is named twice, and would be written over");
    }
    Console::run(arguments.common.budget()?.with_device(arguments.device.device), |console, budget| {
        let report = match &work {
            Work::BuiltIn(study) => study.run(arguments.seed, arguments.trials, &arguments.memory.tables(), &budget)?,
            Work::Study(study) => arguments.run_study(study, console, &budget)?,
            Work::Merge => arguments.merge()?,
        };
        // Files come before the screen, where a closed pipe would end the program.
        let will_resume = report.is_cut_short() && results.is_some();
        let is_unfinished_study = report.is_cut_short() && matches!(work, Work::BuiltIn(_));
        let due = if will_resume || is_unfinished_study { &[] } else { &outputs[..] };
        let saved = due.iter().try_for_each(|&output| report.save(output));
        super::print_report(&report, arguments.common.format, &mut console.out())?;
        if will_resume {
            console.note("Some trials were cut short. The same command, without any --start-over, goes on from here, and writes any --report once all have ended.");
        } else if is_unfinished_study {
            console.note("The study was interrupted, and no --report is written.");
        } else if report.is_cut_short() {
            console.note("The clock or an interrupt cut some trials short, so another run may differ.");
        }
        Ok(saved.map(|()| Exit::Done)?)
    })
}
