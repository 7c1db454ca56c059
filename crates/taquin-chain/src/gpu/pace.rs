//! How many lanes a thread launches, and for how many rounds.
//!
//! Devices differ ten-thousandfold in speed, and do not report it. So the work of a launch, its lanes times
//! its rounds, starts small and follows the clock.

use std::time::Duration;

/// Long beside the copying and waiting round a launch, and short beside a desktop's watchdog, which allows 2 s.
const LAUNCH_TIME: Duration = Duration::from_millis(25);

/// Lanes are added once a launch has so many rounds. More than a device needs would only make each try slower.
const AMPLE_ROUNDS: u64 = 1 << 11;

const FEWEST_ROUNDS: u64 = 16;

/// Each job that ends makes room for so many more lanes. The tries of a solve beyond its winner are wasted, and this
/// keeps them in proportion.
const LANES_PER_ENDED_JOB: usize = 4;

/// The bounds for one kind of device. Lanes and work are those of all threads together.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    first_lanes: usize,
    most_lanes: usize,
    first_work: u64,
    most_rounds: u64,
}

impl Scale {
    /// The largest GPUs hold some 270,000 lanes at once.
    pub const HARDWARE: Self =
        Self { first_lanes: 1 << 15, most_lanes: 1 << 19, first_work: 1 << 22, most_rounds: 1 << 14 };

    /// Mesa's software device cuts an invocation's loops off after 65,535 turns in all, and a round can take 105.
    pub const SOFTWARE: Self =
        Self { first_lanes: 1 << 10, most_lanes: 1 << 13, first_work: 1 << 16, most_rounds: 1 << 9 };
}

pub(super) struct Pace {
    scale: Scale,
    work: u64,
    ended_jobs: usize,
}

impl Pace {
    /// The pace of one of so many threads, which is to have no more than `most_lanes`.
    pub fn new(scale: Scale, threads: usize, most_lanes: usize) -> Self {
        let most_lanes = most_lanes.min(scale.most_lanes.div_ceil(threads));
        let first_lanes = most_lanes.min(scale.first_lanes.div_ceil(threads));
        Self {
            scale: Scale { first_lanes, most_lanes, ..scale },
            work: scale.first_work / threads as u64,
            ended_jobs: 0,
        }
    }

    pub fn most_lanes(&self) -> usize {
        self.scale.most_lanes
    }

    /// The lanes to fill for the next launch.
    pub fn lanes(&self) -> usize {
        let earned = self.scale.first_lanes.saturating_add(self.ended_jobs.saturating_mul(LANES_PER_ENDED_JOB));
        ((self.work / AMPLE_ROUNDS) as usize).min(earned).clamp(self.scale.first_lanes, self.scale.most_lanes)
    }

    /// The rounds for a launch of so many lanes.
    pub fn rounds(&self, lanes: usize) -> u32 {
        (self.work / lanes as u64).clamp(FEWEST_ROUNDS, self.scale.most_rounds) as u32
    }

    /// Learns from a launch of so many lanes. Lanes that stop early make it look cheap, so work at most doubles.
    pub fn record(&mut self, lanes: usize, time: Duration, ended_jobs: usize) {
        let work = lanes as f64 * f64::from(self.rounds(lanes));
        self.work = (work * LAUNCH_TIME.div_duration_f64(time).min(2.0)) as u64;
        self.ended_jobs = self.ended_jobs.saturating_add(ended_jobs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn launches_come_to_the_aimed_time_and_never_near_a_watchdog() {
        for rounds_a_second in [1e7, 1e9, 2e11] {
            let mut pace = Pace::new(Scale::HARDWARE, 1, usize::MAX);
            let mut time = Duration::ZERO;
            for _ in 0..40 {
                let lanes = pace.lanes();
                time = Duration::from_secs_f64(lanes as f64 * f64::from(pace.rounds(lanes)) / rounds_a_second);
                assert!(time < Duration::from_millis(500), "{time:?} at {rounds_a_second}");
                pace.record(lanes, time, lanes / 8);
            }
            assert!(time > LAUNCH_TIME / 2 && time < LAUNCH_TIME * 3, "{time:?} at {rounds_a_second}");
        }
    }
}
