//! The names by which titles, labels, keys and columns tell a start from a goal.

use std::sync::LazyLock;

/// What a name says that its board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// The goal only if another board of the text is called the start. `Final` may be the last level, and `End` a
    /// closing line.
    LikelyGoal,
}

/// What one word of a name adds to its role.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Start,
    Goal,
    End,
    Solved,
    State,
    Filler,
    /// With one of these, the goal is only mentioned: `Two moves from the goal`.
    Remoteness,
    Unknown,
}

/// Of two words that begin alike, the longer is first.
const VOCABULARY: [(Meaning, &str); 7] = [
    (Meaning::Start, "starting start initial init scrambled"),
    (Meaning::Goal, "goal target desired"),
    (Meaning::End, "final finish ending end"),
    (Meaning::Solved, "solved"),
    (Meaning::State, "state configuration config arrangement"),
    (
        Meaning::Filler,
        "board grid puzzle problem tiles position layout matrix node the is of for enter your my \
         int const let var auto static private public new np numpy array list tuple std vector vec self",
    ),
    (Meaning::Remoteness, "from away moves move steps distance reached"),
];

/// The role in a name such as `Goal state`, `initialBoard` or `int target[N][N]`. Every word outside brackets must be
/// a known one, so that `end_time` has none.
pub(crate) fn role_of(name: &str) -> Option<Role> {
    let meanings: Vec<Meaning> = meanings(name).collect();
    if meanings.contains(&Meaning::Unknown) { None } else { role_among(&meanings) }
}

/// The same for a title or a label in plain text, which may be a sentence. With unknown words it is less sure.
pub(crate) fn role_of_title(title: &str) -> Option<Role> {
    let meanings: Vec<Meaning> = meanings(title).collect();
    let is_sure = !meanings.contains(&Meaning::Unknown) || meanings.ends_with(&[Meaning::Goal, Meaning::State]);
    match role_among(&meanings)? {
        role if is_sure => Some(role),
        Role::Start => Some(Role::Start),
        _ if meanings.contains(&Meaning::Goal) => Some(Role::LikelyGoal),
        _ => None,
    }
}

fn role_among(meanings: &[Meaning]) -> Option<Role> {
    let has = |meaning: Meaning| meanings.contains(&meaning);
    if has(Meaning::Remoteness) || (has(Meaning::Start) && has(Meaning::Goal)) {
        None
    } else if has(Meaning::Start) {
        // Words for an end do not count beside it: Java's `final int start` is a start.
        Some(Role::Start)
    } else if has(Meaning::Goal) || (has(Meaning::State) && (has(Meaning::End) || has(Meaning::Solved))) {
        Some(Role::Goal)
    } else if has(Meaning::End) {
        Some(Role::LikelyGoal)
    } else {
        None
    }
}

/// The meaning of each word outside brackets. Known words may run together, as in `goalState`.
fn meanings(name: &str) -> impl Iterator<Item = Meaning> {
    let outside = name.split([')', ']']).map(|piece| piece.split(['(', '[']).next().unwrap_or_default());
    outside.flat_map(|piece| piece.split(|c: char| !c.is_alphabetic())).flat_map(|mut rest| {
        // A known word at the start of an unknown one, as in `targeted`, means nothing.
        let mut found = Vec::new();
        while !rest.is_empty() {
            let Some((meaning, length)) = word_at(rest) else { return vec![Meaning::Unknown] };
            found.push(meaning);
            rest = &rest[length..];
        }
        found
    })
}

/// The meaning and length of the known word that a text begins with.
fn word_at(text: &str) -> Option<(Meaning, usize)> {
    static WORDS: LazyLock<Vec<(Meaning, &str)>> = LazyLock::new(|| {
        VOCABULARY.iter().flat_map(|&(meaning, words)| words.split(' ').map(move |word| (meaning, word))).collect()
    });
    let first = text.as_bytes()[0].to_ascii_lowercase();
    let begins_text = |word: &str| {
        word.as_bytes()[0] == first && text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    WORDS.iter().find(|(_, word)| begins_text(word)).map(|&(meaning, word)| (meaning, word.len()))
}

/// Whether a key or a column may hold a goal.
pub(crate) fn names_goal(name: &str) -> bool {
    matches!(role_of(name), Some(Role::Goal | Role::LikelyGoal))
}

/// Whether two names of fields are the same but for case and what lies between their words.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    // The first letter tells most names apart, and comparing it first keeps a large batch quick.
    letters(one).next() == letters(other).next() && letters(one).eq(letters(other))
}
