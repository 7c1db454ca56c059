//! One piece of work, described once for all interfaces.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{scratch, taquin, timed};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Feature {
    Scramble,
    Check,
    /// Checking a solution.
    Replay,
    Solve,
    Shorten,
    Experiment,
    Analyze,
    Tune,
    /// A PNG file.
    Picture,
    /// A GIF of a solution.
    Animation,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub feature: Feature,
    /// The first of the boards' sizes.
    pub size: String,
    pub count: usize,
    /// By the names of their flags. A feature that draws random numbers has a fresh `seed` here.
    pub options: BTreeMap<String, String>,
    /// The files that hold fresh boards and a constructed solution of the first, if the feature takes them.
    pub boards: Option<PathBuf>,
    pub solution: Option<PathBuf>,
}

fn saved(name: &str, text: &str) -> PathBuf {
    fs::write(scratch(name), text).expect("the scratch folder is writable");
    scratch(name)
}

/// So many boards, of each size in turn.
fn mixed_scrambles(sizes: &[&str], goal: &str, count: usize) -> String {
    let of_size = |size| timed(&mut taquin(&format!("scramble --size {size} --goal {goal} --count {count}"))).0;
    let texts: Vec<String> = sizes.iter().map(of_size).collect();
    let mut lines: Vec<_> = texts.iter().map(|text| text.split_inclusive('\n')).collect();
    (0..count).filter_map(|index| lines[index % sizes.len()].next()).collect()
}

impl Job {
    pub fn new(feature: Feature, sizes: &str, options: &str, count: usize) -> Self {
        use Feature::*;
        let sizes: Vec<&str> = sizes.split(' ').collect();
        let pairs = options.split_whitespace().filter_map(|option| option.split_once('='));
        let mut options: BTreeMap<String, String> = pairs.map(|(name, value)| (name.into(), value.into())).collect();
        let is_chain = options.get("method").is_some_and(|method| method == "walk" || method == "metropolis");
        if is_chain || matches!(feature, Scramble | Tune) {
            options.insert("seed".into(), taquin::fresh_seed().to_string());
        }
        let goal = options.get("goal").map_or("last", String::as_str);
        let boards = (!matches!(feature, Scramble | Experiment | Analyze | Tune))
            .then(|| saved("boards.txt", &mixed_scrambles(&sizes, goal, count)));
        let solution = matches!(feature, Replay | Shorten | Animation).then(|| {
            saved("solution.txt", &timed(taquin(&format!("solve --method construct --goal {goal}")).args(&boards)).0)
        });
        Self { feature, size: sizes[0].to_owned(), count, options, boards, solution }
    }

    /// Whether a first run may build tables, which the runs that are timed then find in the cache.
    pub fn needs_tables(&self) -> bool {
        self.feature == Feature::Solve && !self.options.contains_key("method") || self.options.contains_key("distance")
    }

    /// Its command line.
    pub fn arguments(&self) -> Vec<String> {
        let size = &self.size;
        let count = self.count;
        let (command, output) = match self.feature {
            Feature::Scramble => (format!("scramble --size {size} --count {count}"), None),
            Feature::Check | Feature::Replay => ("check".into(), None),
            Feature::Solve => ("solve".into(), None),
            Feature::Shorten => ("shorten".into(), None),
            Feature::Experiment => (format!("experiment --size {size} --trials {count}"), None),
            Feature::Analyze => (format!("analyze --size {size}"), None),
            Feature::Tune => (format!("tune --size {size}"), None),
            Feature::Picture => ("render --overwrite".into(), Some(scratch("picture.png"))),
            Feature::Animation => ("render --overwrite".into(), Some(scratch("picture.gif"))),
        };
        let files = [("", &self.boards), ("--solution=", &self.solution), ("--output=", &output)];
        let files = files.into_iter().filter_map(|(flag, path)| Some(format!("{flag}{}", path.as_ref()?.display())));
        let flags = self.options.iter().map(|(name, value)| format!("--{name}={value}"));
        command.split(' ').map(str::to_owned).chain(files).chain(flags).collect()
    }
}
