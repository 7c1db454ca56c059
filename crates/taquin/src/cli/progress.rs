//! The words of the progress line.

use std::time::{Duration, Instant};

use crate::Progress;
use crate::words::grouped;

/// Quick work shows no progress at all.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// A rate is measured over so long.
const RATE_TIME: Duration = Duration::from_millis(500);

const BAR_WIDTH: u64 = 30;

pub struct ProgressLine {
    began: Instant,
    /// The node count that the next rate is measured from, and the last rate.
    mark: (Instant, u64),
    rate: Option<f64>,
}

impl ProgressLine {
    pub fn new() -> Self {
        Self { began: Instant::now(), mark: (Instant::now(), 0), rate: None }
    }

    pub fn describe(&mut self, progress: Progress) -> Option<String> {
        let message = match progress {
            Progress::Steps { steps } => format!("{} steps", grouped(steps)),
            Progress::Trials { done, total, steps } => {
                format!("{} {} of {} trials, {} steps", bar(done, total), grouped(done), grouped(total), grouped(steps))
            }
            Progress::Tuning { done, mean_steps } => {
                format!("{} about {} steps", bar(done, 1000), grouped(mean_steps))
            }
            Progress::Table { done, total } => {
                format!("{} building a table of {} entries", bar(done, total), grouped(total))
            }
            Progress::Search { bound, nodes } => {
                let rate = self.rate(nodes).map(|rate| format!(", {:.0} million a second", rate / 1e6));
                format!("at least {bound} moves; {} nodes{}", grouped(nodes), rate.unwrap_or_default())
            }
            Progress::Expanding { f, nodes } => format!("f = {f}; {} nodes", grouped(nodes)),
            Progress::Moves { made } => format!("{} moves made", grouped(made)),
            Progress::Improving { length } => format!("best so far: {} moves", grouped(length)),
            _ => return None,
        };
        (self.began.elapsed() > QUIET_TIME).then_some(message)
    }

    fn rate(&mut self, nodes: u64) -> Option<f64> {
        let (since, before) = self.mark;
        // A count that falls is another board's.
        if nodes < before || since.elapsed() > RATE_TIME {
            self.rate =
                nodes.checked_sub(before).map(|nodes| nodes as f64 / since.elapsed().as_secs_f64()).or(self.rate);
            self.mark = (Instant::now(), nodes);
        }
        self.rate
    }
}

fn bar(done: u64, total: u64) -> String {
    let filled = (done.min(total) * BAR_WIDTH / total.max(1)) as usize;
    format!("[{:<1$}]", "=".repeat(filled), BAR_WIDTH as usize)
}
