//! `taquin experiment`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::input::BoardOptions;
use crate::cli::output::{FormatOption, print_report};
use crate::cli::reports::ReportFiles;
use crate::files::Output;
use crate::lab::{BuiltIn, Journal, Report, Results, Shard, Study};
use crate::settings::{Operation, Settings};
use crate::words::counted;
use crate::{Budget, Device, Error, Options, Tables};

#[derive(Args)]
#[command(
    mut_arg("input", |input| input.value_name("STUDY").help(
        "A built-in study (history, metropolis, heuristics), a study file (.toml), or the boards to start from [default: random boards]"
    )),
    mut_arg("size", |size| size.help("The boards' size, such as 3x3, or a comma list of sizes").value_delimiter(',')),
    after_help = "A comma list, such as --history 0,1,2, makes one arm for each value. For --tile-weights and --ladder, repeat the flag."
)]
pub struct Arguments {
    #[command(flatten)]
    boards: BoardOptions,
    /// A board or a file of boards to start from, in turn
    #[arg(long = "input", value_name = "INPUT")]
    named_input: Option<OsString>,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    files: Files,
}

#[derive(Args)]
#[command(next_help_heading = "Files")]
struct Files {
    #[command(flatten)]
    reports: ReportFiles,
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
    /// What the command is to do, and with which settings.
    fn work(&mut self, options: &Options) -> anyhow::Result<(Work, Settings)> {
        let input = &mut self.boards.input;
        let built_in = input.first().and_then(|name| BuiltIn::named(name.to_str()?));
        let file = input.pop_if(|name| built_in.is_some() || is_study_file(name));
        ensure!(
            input.is_empty() || (file.is_none() && self.named_input.is_none()),
            "give one study, or one input of boards"
        );
        input.extend(self.named_input.take());
        let has_boards = !input.is_empty() || self.boards.shape.is_given();

        if !self.files.merge.is_empty() {
            let has_design = has_boards || file.is_some() || options.given().any(|(setting, _)| !setting.is_of_machine);
            ensure!(!has_design, "--merge takes the whole experiment from its files");
            let settings = options.resolve(Operation::Experiment)?;
            ensure!(settings.device == Device::Cpu, "--merge runs nothing, and so takes no --device");
            return Ok((Work::Merge, settings));
        }
        if let Some(study) = built_in {
            ensure!(
                !has_boards && self.files.results.is_none(),
                "a built-in study has its own design, and takes only --seed and --trials; it is too short for --results"
            );
            return Ok((Work::BuiltIn(study), BuiltIn::settings(options)?));
        }
        let mut study = file.map_or(Ok(Study::default()), |file| Study::read(file.as_ref()))?;
        let settings = study.amend(options)?;
        self.set_boards(&mut study)?;
        Ok((Work::Study(Box::new(study)), settings))
    }

    /// Puts any size, goal and boards of the command in place of the study's own.
    fn set_boards(&self, study: &mut Study) -> anyhow::Result<()> {
        if !self.boards.input.is_empty() {
            study.set_sizes(self.boards.shape.size.clone());
            let boards = self.boards.read().map_err(|error| self.with_hint(error))?;
            return Ok(study.set_starts(boards.tasks().collect::<Result<_, _>>().map_err(Error::from)?)?);
        }
        let (size, goal) = self.boards.shape.size_and_goal()?;
        if self.boards.shape.has_goal() {
            study.goal = goal;
        }
        if let Some(size) = size {
            ensure!(study.starts.iter().all(|board| board.size() == size), "--size is not that of the study's boards");
            study.set_sizes(self.boards.shape.size.clone());
            study.size = Some(size);
        }
        Ok(())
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

    fn run_study(&self, study: &Study, console: &Console, tables: &Tables, budget: &Budget) -> anyhow::Result<Report> {
        let shard = self.files.shard.unwrap_or(Shard::WHOLE);
        let Some(path) = &self.files.results else { return Ok(study.experiment(None)?.run(tables, budget)?) };
        ensure!(shard == Shard::WHOLE || study.seed.is_some(), "shards must share a seed; give --seed");
        let (mut journal, mut results) =
            Journal::open(path, self.files.start_over, |seed| study.experiment_on(seed, budget.device()))?;
        if results.ended() > 0 {
            console
                .note(format_args!("Resuming, with {} already in {path:?}.", counted(results.ended() as u64, "trial")));
        }
        results.run(shard, Some(&mut journal), tables, budget)?;
        Ok(Report::new(results, shard))
    }

    fn merge(&self) -> anyhow::Result<Report> {
        let output =
            self.files.results.as_deref().map(|path| Output::new(path, self.files.reports.overwrite)).transpose()?;
        let results = Results::merge(&self.files.merge)?;
        if let Some(output) = output {
            output.write(results.to_bytes())?;
        }
        Ok(Report::new(results, Shard::WHOLE))
    }
}

pub fn run(mut arguments: Arguments, options: &Options) -> anyhow::Result<Exit> {
    let (work, settings) = arguments.work(options)?;
    let files = &arguments.files;
    let outputs = files.reports.check(files.results.as_slice(), &files.merge)?;
    Console::run(settings.budget()?, |console, budget| {
        let tables = settings.tables();
        let report = match &work {
            Work::BuiltIn(study) => study.run(settings.seed, settings.trials, &tables, &budget)?,
            Work::Study(study) => arguments.run_study(study, console, &tables, &budget)?,
            Work::Merge => arguments.merge()?,
        };
        // Files come before the screen, where a closed pipe would end the program.
        let will_resume = report.is_cut_short() && arguments.files.results.is_some();
        let is_unfinished_study = report.is_cut_short() && matches!(work, Work::BuiltIn(_));
        let is_due = !will_resume && !is_unfinished_study;
        let saved = if is_due { outputs.write(|| report.document(), |kind| report.to_bytes(kind)) } else { Ok(()) };
        print_report(&report, arguments.output.format, &mut console.out())?;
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
