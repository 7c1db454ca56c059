//! The plot that answers a sweep: mean steps against a setting that was given a list of numbers, or against the size.

use taquin_solve::settings::{self, Value};

use super::arm::ArmReport;
use super::figures::ARMS_PER_FIGURE;
use super::labels::{Labels, Parts, capitalised, distinct};
use super::summary::Report;
use crate::document::{Figure, Series, Stroke};
use crate::statistics::Moments;

/// An axis is logarithmic if its greatest value is so many times its least.
const WIDE_RANGE: f64 = 20.0;

/// A figure for each setting that has several numbers. Arms that differ in nothing else make one line.
pub(super) fn figures(report: &Report) -> Vec<Figure> {
    let mut figures = Vec::new();
    for are_chains in [true, false] {
        let arms = report.arms_that(are_chains);
        let keys = distinct(arms.iter().flat_map(|arm| Parts::of(&arm.name).settings).map(|(key, _)| key));
        let measure = if are_chains { "mean steps" } else { "mean nodes" };
        figures.extend(keys.into_iter().flat_map(|key| against(key, measure, &arms)));
    }
    figures
}

fn against(key: &str, measure: &'static str, arms: &[&ArmReport]) -> Vec<Figure> {
    let axis = match settings::find(key) {
        Ok(setting) => setting.name,
        Err(_) if key == "size" => "cells",
        Err(_) => return Vec::new(),
    };
    // 1. Group the arms by the rest of their names.
    let mut rests: Vec<Parts<'_>> = Vec::new();
    let mut groups: Vec<Vec<(f64, &ArmReport)>> = Vec::new();
    for &arm in arms {
        let mut rest = Parts::of(&arm.name);
        let value = rest.settings.extract_if(.., |&mut (other, _)| other == key).last();
        let number = |(_, text): (&str, &str)| match key {
            "size" => Some(arm.size.cells() as f64),
            _ => Value::Text(text.to_owned()).read().ok(),
        };
        let Some(number) = value.and_then(number) else { continue };
        let group = rests.iter().position(|other| (other.stem, &other.settings) == (rest.stem, &rest.settings));
        match group {
            Some(group) => groups[group].push((number, arm)),
            None => {
                rests.push(rest);
                groups.push(vec![(number, arm)]);
            }
        }
    }
    // 2. Draw a line through each group of several.
    let labels = Labels::of_parts(&rests).each;
    let mut lines = Vec::new();
    for (mut group, label) in groups.into_iter().zip(labels).filter(|(group, _)| group.len() > 1) {
        group.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        // Boards of unlike shapes, such as 6x6 and 12x3, lie on no one curve.
        let grows = |[(_, a), (_, b)]: &[(f64, &ArmReport); 2]| {
            a.size.width() <= b.size.width() && a.size.height() <= b.size.height()
        };
        if group.array_windows().all(grows) {
            lines.push(line(&label, group.into_iter()));
        } else {
            lines.extend(group.into_iter().map(|point @ (_, arm)| line(&arm.label, [point].into_iter())));
        }
    }
    let figure = |lines: &[Series]| {
        let points = || lines.iter().flat_map(|line| line.points.iter().chain(&line.limits));
        let is_wide = |value: fn(&(f64, f64)) -> f64| {
            let least = points().map(value).fold(f64::INFINITY, f64::min);
            least > 0.0 && points().map(value).any(|other| other > WIDE_RANGE * least)
        };
        let mut caption = format!("The {measure} to the goal, with 95% intervals. Lower is better.");
        if lines.iter().any(|line| !line.limits.is_empty()) {
            caption += " A cross is an arm with unsolved trials, whose true mean is higher than shown.";
        }
        let title = format!("{} against {}", capitalised(measure), if key == "size" { key } else { axis });
        let logarithmic = [is_wide(|point| point.0), is_wide(|point| point.1)];
        Figure { logarithmic, in_text: true, ..Figure::new(title, [axis, measure], caption, lines.to_vec()) }
    };
    lines.chunks(ARMS_PER_FIGURE).map(figure).collect()
}

/// The arms' mean steps with their intervals, each at its own place. One that met a limit has only a lower bound, and
/// one that stuck or was cut short has none.
pub(crate) fn line<'a>(name: &str, arms: impl Iterator<Item = (f64, &'a ArmReport)>) -> Series {
    let mut series = Series::of_all(name, Stroke::DotsOnLine, Vec::new());
    for (place, arm) in arms {
        series.points.extend(arm.mean_steps.map(|mean| (place, mean)));
        series.intervals.extend(arm.moments.and_then(Moments::interval).map(|ends| (place, ends)));
        if arm.limit > 0 && arm.stuck + arm.cut_short == 0 {
            series.limits.push((place, arm.total_steps as f64 / arm.trials as f64));
        }
    }
    series
}
