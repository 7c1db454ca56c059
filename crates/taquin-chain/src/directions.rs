//! How four random bits, a *nibble*, choose uniformly among the directions that are allowed.
//!
//! A *direction* is a [`taquin_core::Move`]'s number, and a set of directions is a mask of four bits. The nibble picks
//! one of four *slots*, and the allowed directions are spread evenly over the slots.

/// The set of all four directions.
pub(crate) const ALL_DIRECTIONS: u8 = 0b1111;

/// The direction of a draw that must be made again. It is not a step.
pub(crate) const REDRAW: u8 = 4;

/// Which of four slots a nibble picks when 1, 2 or 4 directions are allowed, and when 3 are. Sixteen is not a
/// multiple of three, so one nibble picks the fourth slot, which then holds [`REDRAW`].
pub(crate) const fn slot(nibble: u8, among_three: bool) -> u8 {
    match (among_three, nibble) {
        (false, _) => nibble % 4,
        (true, 15) => 3,
        (true, _) => nibble % 3,
    }
}

/// The direction in a slot: the allowed directions in order, repeated to fill four slots evenly.
pub(crate) const fn direction_in_slot(allowed: u8, slot: u8) -> u8 {
    let count = allowed.count_ones() as u8;
    if count == 0 || (count == 3 && slot == 3) {
        return REDRAW;
    }
    let mut rest = allowed;
    let mut skip = slot % count;
    while skip > 0 {
        // Clears the lowest bit that is set.
        rest &= rest - 1;
        skip -= 1;
    }
    rest.trailing_zeros() as u8
}

/// The direction chosen by a nibble, at `allowed << 4 | nibble`.
pub(crate) const DIRECTION: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let allowed = (index >> 4) as u8;
        let nibble = (index & 15) as u8;
        table[index] = direction_in_slot(allowed, slot(nibble, allowed.count_ones() == 3));
        index += 1;
    }
    table
};

/// The directions that do not undo this one.
pub(crate) const fn onward(direction: u8) -> u8 {
    ALL_DIRECTIONS & !(1 << (direction ^ 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_allowed_direction_has_the_same_number_of_nibbles() {
        for allowed in 1..16_u8 {
            let nibbles = &DIRECTION[usize::from(allowed) << 4..][..16];
            for direction in 0..4 {
                let expected = usize::from(allowed >> direction & 1) * (16 / allowed.count_ones() as usize);
                assert_eq!(nibbles.iter().filter(|&&chosen| chosen == direction).count(), expected);
            }
        }
    }
}
