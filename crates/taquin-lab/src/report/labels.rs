//! Arms named by what differs. A name that options make is a method and some settings: `metropolis beta=1.2 size=4x4`.

/// A name as the words before its first setting, and then its settings.
pub(super) struct Parts<'a> {
    pub stem: &'a str,
    pub settings: Vec<(&'a str, &'a str)>,
}

impl<'a> Parts<'a> {
    pub fn of(name: &'a str) -> Self {
        let mut stem = name;
        let mut settings = Vec::new();
        while let Some((before, word)) = stem.rsplit_once(' ')
            && let Some(setting) = word.split_once('=')
        {
            settings.insert(0, setting);
            stem = before;
        }
        Self { stem, settings }
    }
}

pub(super) struct Labels {
    /// For each arm, what not all the others have. An arm alone keeps its whole name.
    pub each: Vec<String>,
    /// What they all have, if there are several.
    pub shared: String,
}

impl Labels {
    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self::of_parts(&names.map(Parts::of).collect::<Vec<_>>())
    }

    pub fn of_parts(names: &[Parts<'_>]) -> Self {
        let words: Vec<Vec<String>> = names.iter().map(in_words).collect();
        let is_shared = |word: &String| words.len() > 1 && words.iter().all(|others| others.contains(word));
        let label = |all: &Vec<String>| match joined(all, |word| !is_shared(word)) {
            own if own.is_empty() => all[0].clone(),
            own => own,
        };
        let shared = words.first().map(|all| joined(all, is_shared)).unwrap_or_default();
        Self { each: words.iter().map(label).collect(), shared }
    }
}

/// Those of a name's words that are chosen, as a phrase. The first word is its stem.
fn joined(words: &[String], is_chosen: impl Fn(&String) -> bool) -> String {
    let settings: Vec<&str> = words[1..].iter().filter(|word| is_chosen(word)).map(String::as_str).collect();
    match settings[..] {
        _ if !is_chosen(&words[0]) => settings.join(" and "),
        [] => words[0].clone(),
        [size] if size.starts_with(char::is_numeric) => format!("{} on {size}", words[0]),
        _ => format!("{} with {}", words[0], settings.join(" and ")),
    }
}

fn in_words(Parts { stem, settings }: &Parts<'_>) -> Vec<String> {
    let setting = |&(key, value): &(&str, &str)| match (key, value) {
        ("history", "0") => "no history".to_owned(),
        ("size", _) => value.to_owned(),
        _ => format!("{key} {value}"),
    };
    let stem = if stem.trim().is_empty() { "the unnamed arm" } else { stem };
    [stem.to_owned()].into_iter().chain(settings.iter().map(setting)).collect()
}

/// Each item once, in the order in which it first comes. It is for short lists.
pub(crate) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

/// The text as it begins a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    // A name such as `pH` has the case that its user wants.
    if text.split(' ').next().is_some_and(|word| word.contains(char::is_uppercase)) {
        return text.to_owned();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_keep_what_differs() {
        let labels = Labels::of(["walk history=0 when-stuck=forget", "walk history=3 when-stuck=forget"].into_iter());
        assert_eq!(
            (labels.each, &labels.shared[..]),
            (vec!["no history".into(), "history 3".into()], "walk with when-stuck forget")
        );
        assert_eq!(Labels::of(["my arm size=3x3", "my arm size=4x4"].into_iter()).each, ["3x3", "4x4"]);
        assert_eq!(Labels::of(["walk", "metropolis beta=2"].into_iter()).each, ["walk", "metropolis with beta 2"]);
        assert_eq!(Labels::of(["metropolis", "metropolis beta=2"].into_iter()).each, ["metropolis", "beta 2"]);
        assert_eq!(Labels::of(["metropolis beta=2"].into_iter()).each, ["metropolis with beta 2"]);
    }
}
