//! What an experiment found, in a sentence or two.

use taquin_solve::Method;

use super::arm::ArmReport;
use super::comparison::Comparison;
use super::labels::{Labels, Parts, capitalised, distinct};
use super::summary::Report;
use crate::document::numbers::{grouped, measured, with_digits};

/// An arm among those that it is set against.
#[derive(Clone, Copy)]
struct Entry<'a> {
    arm: &'a ArmReport,
    method: &'a Method,
    label: &'a str,
}

/// Some arms of one kind, chains or searches.
struct Contest<'a> {
    report: &'a Report,
    entries: Vec<Entry<'a>>,
    /// The measure as comparisons name it, and as a reader would.
    measure: &'static str,
    noun: &'static str,
}

pub(super) fn in_words(report: &Report) -> String {
    // An arm that never had its turn would look the worst.
    if report.arms.iter().all(|arm| arm.mean_steps.is_none()) && report.is_cut_short() {
        return "A time limit or an interrupt cut this experiment short, before it had an answer.".to_owned();
    }
    let mut sentences = Vec::new();
    for are_chains in [true, false] {
        let methods = report.experiment.arms.iter().map(|arm| &arm.request.method);
        let arms: Vec<_> = report.arms.iter().zip(methods).filter(|(arm, _)| arm.is_chain == are_chains).collect();
        let sizes = distinct(arms.iter().map(|(arm, _)| arm.size));
        // A smaller board would always win, so where several settings share each size, each size has its own answer.
        if 1 < sizes.len() && sizes.len() < arms.len() {
            for size in sizes {
                let of_size: Vec<_> = arms.iter().copied().filter(|(arm, _)| arm.size == size).collect();
                sentences.push(format!("On {size}: {}", judge(report, &of_size)));
            }
        } else if let Some(growth) = growth(&arms).filter(|_| sizes.len() > 1) {
            sentences.push(growth);
        } else if !arms.is_empty() {
            sentences.push(judge(report, &arms));
        }
    }
    sentences.join(" ")
}

/// For a sweep of sizes alone in which every trial was solved.
fn growth(arms: &[(&ArmReport, &Method)]) -> Option<String> {
    let mut means: Vec<(f64, &ArmReport)> =
        arms.iter().map(|&(arm, _)| Some((arm.mean_steps?, arm))).collect::<Option<_>>()?;
    means.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let [least, most] =
        [means.first()?, means.last()?].map(|(mean, arm)| format!("{} on {}", measured(*mean), arm.size));
    Some(format!("The mean {} grow from {least} to {most}.", if arms[0].0.is_chain { "steps" } else { "nodes" }))
}

fn judge(report: &Report, arms: &[(&ArmReport, &Method)]) -> String {
    let labels = Labels::of_parts(&arms.iter().map(|(arm, _)| Parts::of(&arm.name)).collect::<Vec<_>>()).each;
    let entries: Vec<Entry<'_>> =
        arms.iter().zip(&labels).map(|(&(arm, method), label)| Entry { arm, method, label }).collect();
    let (measure, noun) = match entries[0].arm.is_chain {
        true if entries.iter().all(|entry| matches!(entry.method, Method::Walk(_))) => ("steps", "moves"),
        true => ("steps", "steps"),
        false => ("nodes", "nodes"),
    };
    let contest = Contest { report, entries, measure, noun };
    let sentences = [Some(contest.outcome()), contest.unfinished(), contest.tempering(), contest.lengths()];
    sentences.into_iter().flatten().map(|sentence| capitalised(&sentence)).collect::<Vec<_>>().join(" ")
}

impl Entry<'_> {
    fn mean(&self) -> f64 {
        self.arm.mean_steps.unwrap_or(f64::INFINITY)
    }
}

/// A ratio above 1, to as many digits as show that it is.
fn times(ratio: f64) -> String {
    with_digits(ratio, if ratio < 1.1 { 3 } else { 2 })
}

fn listed(entries: &[Entry<'_>]) -> String {
    match entries {
        [one] => one.label.to_owned(),
        [one, other] => format!("{} and {}", one.label, other.label),
        _ => format!("{} arms", entries.len()),
    }
}

impl<'a> Contest<'a> {
    fn between(&self, measure: &str, one: Entry<'_>, other: Entry<'_>) -> Option<&Comparison> {
        let names = [&one.arm.name, &other.arm.name];
        let is_it = |each: &&Comparison| {
            each.measure == measure && each.a != each.b && names.contains(&&each.a) && names.contains(&&each.b)
        };
        self.report.comparisons.iter().find(is_it)
    }

    fn beats(&self, one: Entry<'_>, other: Entry<'_>) -> bool {
        self.between(self.measure, one, other).is_some_and(|each| each.better.as_ref() == Some(&one.arm.name))
    }

    fn equals(&self, one: Entry<'_>, other: Entry<'_>) -> bool {
        self.between(self.measure, one, other).is_some_and(|each| each.equal)
    }

    /// Those of these entries that solved every trial, the best first.
    fn ranked(&self, is_chosen: impl Fn(&Method) -> bool) -> Vec<Entry<'a>> {
        let mut ranked: Vec<Entry<'a>> =
            self.entries.iter().copied().filter(|entry| entry.mean().is_finite() && is_chosen(entry.method)).collect();
        ranked.sort_by(|a, b| a.mean().total_cmp(&b.mean()));
        ranked
    }

    fn outcome(&self) -> String {
        let noun = self.noun;
        let mut others = self.ranked(|_| true);
        let Some(&least) = others.first() else {
            let most = self.entries.iter().rev().max_by_key(|entry| entry.arm.solved).expect("a contest has arms");
            let counts = format!("{} of {} trials", grouped(most.arm.solved), grouped(most.arm.trials));
            return match self.entries.len() {
                1 => format!("{} solved {counts}.", most.label),
                _ if most.arm.solved == 0 => "no arm solved any trial.".to_owned(),
                _ => format!("no arm solved every trial; {} solved the most, {counts}.", most.label),
            };
        };
        // Of arms that are equal, the first is named, whichever was the luckier.
        let is_as_good = |entry: &Entry<'_>| entry.mean().is_finite() && self.equals(*entry, least);
        let best = self
            .entries
            .iter()
            .copied()
            .find(|entry| entry.arm.name == least.arm.name || is_as_good(entry))
            .unwrap_or(least);
        others.retain(|entry| entry.arm.name != best.arm.name);
        let equal: Vec<Entry<'_>> = others.extract_if(.., |entry| self.equals(best, *entry)).collect();
        let near: Vec<Entry<'_>> = others.extract_if(.., |entry| !self.beats(best, *entry)).collect();

        let fewer_than = |entry: &Entry<'_>| (times(entry.mean() / best.mean()), entry.label.to_owned());
        let mut text = match &others[..] {
            [] => format!("{} needs {} {noun} on average.", best.label, measured(best.mean())),
            [nearest, rest @ ..] => {
                let (ratio, label) = fewer_than(nearest);
                let worst =
                    rest.last().map(fewer_than).map(|(ratio, label)| format!(", and {ratio} times fewer than {label}"));
                format!("{} needs {ratio} times fewer {noun} than {label}{}.", best.label, worst.unwrap_or_default())
            }
        };
        if self.entries.iter().any(|entry| entry.mean().is_infinite()) {
            text = format!("of the arms that solved every trial, {text}");
        }
        if !equal.is_empty() {
            text += &format!(" It is equal to {}.", listed(&equal));
        }
        if !near.is_empty() {
            text += &format!(" These trials do not tell it from {}.", listed(&near));
        }
        text
    }

    fn unfinished(&self) -> Option<String> {
        let unfinished: Vec<Entry<'_>> =
            self.entries.iter().copied().filter(|entry| entry.mean().is_infinite()).collect();
        (1..self.entries.len())
            .contains(&unfinished.len())
            .then(|| format!("{} met a limit or stuck in some trials.", listed(&unfinished)))
    }

    fn tempering(&self) -> Option<String> {
        let tempered = *self.ranked(|method| matches!(method, Method::Tempering(_))).first()?;
        let singles = self.ranked(|method| matches!(method, Method::Metropolis(_)));
        let Some(&single) = singles.first() else {
            return Some(
                "to set tempering against a single beta, add arms of Metropolis that solve every trial.".to_owned(),
            );
        };
        let betas = distinct(self.entries.iter().filter_map(|entry| match entry.method {
            Method::Metropolis(settings) => Some(settings.beta),
            _ => None,
        }));
        let rival = if betas.len() > 1 { "the best single beta that was tried" } else { "the one beta that was tried" };
        Some(if self.beats(tempered, single) {
            format!("tempering beats {rival}, with {} times fewer steps.", times(single.mean() / tempered.mean()))
        } else if self.beats(single, tempered) {
            format!(
                "tempering does not beat {rival}: it needs {} times as many steps.",
                times(tempered.mean() / single.mean())
            )
        } else {
            format!("tempering is not shown to beat {rival}, nor to lose to it.")
        })
    }

    fn lengths(&self) -> Option<String> {
        let length = |entry: &&Entry<'_>| entry.arm.mean_length.unwrap_or(f64::NAN);
        let finished = || self.entries.iter().filter(|entry| entry.arm.mean_length.is_some());
        let shortest = finished().min_by(|a, b| length(a).total_cmp(&length(b)))?;
        let longest = finished().max_by(|a, b| length(a).total_cmp(&length(b)))?;
        let comparison = self.between("length", *shortest, *longest)?;
        let [least, most] = [shortest, longest].map(|entry| measured(length(&entry)));
        Some(match comparison.equal {
            true => format!("their solutions are equally long, at {least} moves on average."),
            false => format!(
                "solutions average from {least} moves, for {}, to {most}, for {}.",
                shortest.label, longest.label
            ),
        })
    }
}
