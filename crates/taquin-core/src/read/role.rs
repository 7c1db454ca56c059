//! The names by which titles, labels, keys and columns tell a start from a goal.

/// What a name says that its board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
    /// `Final` or `End`. In plain text these may also number or close the boards, unless another is called the start.
    Ending,
}

const ROLE_WORDS: [(&str, Role); 10] = [
    ("starting", Role::Start),
    ("start", Role::Start),
    ("initial", Role::Start),
    ("init", Role::Start),
    ("goal", Role::Goal),
    ("target", Role::Goal),
    ("desired", Role::Goal),
    ("final", Role::Ending),
    ("ending", Role::Ending),
    ("end", Role::Ending),
];

/// With one of these, an ending is a goal.
const STATE_WORDS: [&str; 4] = ["state", "configuration", "config", "arrangement"];

/// Other words that a name may have, in prose or in a program's declaration.
const FILLERS: [&str; 28] = [
    "board", "grid", "puzzle", "tiles", "position", "layout", "matrix", "node", "the", "is", "of", "for", "enter",
    "your", "int", "const", "let", "var", "static", "new", "np", "numpy", "array", "list", "tuple", "vec", "self",
    "my",
];

/// The role in a name such as `Goal state`, `initialBoard` or `int target`. Every word must be a known one, so that
/// `Moves to goal` and `end_time` have none.
pub(super) fn role_of(name: &str) -> Option<Role> {
    role_of_words(std::iter::once(name))
}

/// The same for a name in pieces.
pub(super) fn role_of_words<'a>(pieces: impl Iterator<Item = &'a str>) -> Option<Role> {
    let (mut roles, mut names_state) = (Vec::new(), false);
    for mut rest in pieces.flat_map(|piece| piece.split(|c: char| !c.is_alphabetic())) {
        while !rest.is_empty() {
            let begins_rest =
                |word: &&str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
            let word = if let Some((word, role)) = ROLE_WORDS.into_iter().find(|(word, _)| begins_rest(word)) {
                roles.push(role);
                word
            } else if let Some(word) = STATE_WORDS.into_iter().find(begins_rest) {
                names_state = true;
                word
            } else {
                FILLERS.into_iter().find(begins_rest)?
            };
            rest = &rest[word.len()..];
        }
    }
    // Java's `final int start` has two.
    match [Role::Start, Role::Goal, Role::Ending].map(|role| roles.contains(&role)) {
        [true, false, _] => Some(Role::Start),
        [false, true, _] => Some(Role::Goal),
        [false, false, true] => Some(if names_state { Role::Goal } else { Role::Ending }),
        _ => None,
    }
}

/// Whether a key or a column may hold a goal.
pub(super) fn names_goal(name: &str) -> bool {
    matches!(role_of(name), Some(Role::Goal | Role::Ending))
}

/// Whether two names of fields are the same but for case and what lies between their words.
pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
