//! Puts a core in order that is longer than a square, with the help of its first ear.
//!
//! The two make a *theta*: three paths between two cells. With the blank in one of those cells, each *lap* out along
//! one path and back along another permutes the tiles. Some sequence of laps is a 3-cycle. Laps can also bring any
//! three tiles to its three cells, and be undone afterwards, so any three tiles can be cycled. That reaches every even
//! permutation.

use taquin_core::Budget;

use super::ears::Ear;
use super::mover::Mover;
use crate::approximate::Shortfall;

/// A lap is its number among six. `lap ^ 1` goes the other way round.
type Word = Vec<u8>;

struct Theta {
    /// Its cells but the blank's. A *place* is an index into these.
    cells: Vec<usize>,
    /// For each lap, the blank's path, and the place that the tile in each place goes to.
    paths: Vec<Vec<usize>>,
    images: Vec<Vec<usize>>,
}

/// Brings each cell of the core its tile. The blank is in the core's first cell, where the ear begins.
pub(super) fn sort(
    core: &[usize],
    ear: &Ear,
    tile_for: &[Option<u32>],
    mover: &mut Mover<'_>,
    memory: usize,
    budget: &Budget,
) -> Result<(), Shortfall> {
    let theta = Theta::new(core, ear);
    let count = theta.cells.len();
    if (count as u64).pow(3) * 5 > memory as u64 {
        return Err(Shortfall::OutOfMemory);
    }
    let (three_cycle, base) = theta.three_cycle();
    let toward_base = theta.laps_toward(base);
    loop {
        if let Some(halt) = budget.halt() {
            return Err(Shortfall::Halted(halt));
        }
        let tile_in = |place: usize| Some(mover.tile_in(theta.cells[place]));
        let mut wrong = (0..count).filter(|&place| tile_in(place) != tile_for[theta.cells[place]]);
        let Some(home) = wrong.next() else { return Ok(()) };
        let source =
            (0..count).find(|&place| tile_in(place) == tile_for[theta.cells[home]]).expect("it is in the theta");
        let third = wrong.find(|&place| place != source).expect("an even permutation is no single exchange");

        let mut places = [source, home, third];
        let mut setup = Word::new();
        while places != base {
            let lap = toward_base[theta.index(places)];
            places = places.map(|place| theta.images[usize::from(lap)][place]);
            setup.push(lap);
        }
        for lap in conjugate(&three_cycle, &setup) {
            mover.follow(&theta.paths[usize::from(lap)]);
        }
    }
}

fn inverse(word: &[u8]) -> Word {
    word.iter().rev().map(|lap| lap ^ 1).collect()
}

fn conjugate(word: &[u8], setup: &[u8]) -> Word {
    [setup, word, &inverse(setup)].concat()
}

fn commutator(one: &[u8], other: &[u8]) -> Word {
    [conjugate(other, one), inverse(other)].concat()
}

impl Theta {
    fn new(core: &[usize], ear: &Ear) -> Self {
        let far_end = core.iter().position(|&cell| cell == ear.ends[1]).expect("the ear ends in the core");
        let backwards = |cells: &[usize]| cells.iter().rev().copied().collect::<Vec<_>>();
        let ways = [core[1..far_end].to_vec(), backwards(&core[far_end + 1..]), ear.cells.clone()];
        let cells = [&core[1..], &ear.cells].concat();
        let lap =
            |[out, back]: [usize; 2]| [&ways[out][..], &ear.ends[1..], &backwards(&ways[back]), &core[..1]].concat();
        let paths: Vec<Vec<usize>> = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]].map(lap).into();
        // The tiles of a lap each go back one cell, and the first ends up last.
        let images_of = |path: &Vec<usize>| {
            let place = |cell: usize| cells.iter().position(|&other| other == cell).expect("it is in the theta");
            let turned: Vec<usize> = path[..path.len() - 1].iter().map(|&cell| place(cell)).collect();
            let mut images: Vec<usize> = (0..cells.len()).collect();
            (0..turned.len()).for_each(|at| images[turned[(at + 1) % turned.len()]] = turned[at]);
            images
        };
        let images = paths.iter().map(images_of).collect();
        Self { cells, paths, images }
    }

    fn image(&self, word: &[u8], place: usize) -> usize {
        word.iter().fold(place, |place, &lap| self.images[usize::from(lap)][place])
    }

    /// A word that is a 3-cycle, and the places that it takes each to the next.
    ///
    /// The commutator of two laps moves only four tiles. If a conjugate of it moves just one of those, the commutator
    /// of the two is a 3-cycle. Setups are tried in order of length.
    fn three_cycle(&self) -> (Word, [usize; 3]) {
        let small = commutator(&[0], &[2]);
        let setups =
            (1_u64..).map(|number| (0..number.ilog2()).map(|bit| (number >> bit & 1) as u8 * 2).collect::<Word>());
        let as_three_cycle = |word: Word| {
            let mut moved = (0..self.cells.len()).filter(|&place| self.image(&word, place) != place);
            let first = moved.next().filter(|_| moved.count() == 2)?;
            let second = self.image(&word, first);
            let places = [first, second, self.image(&word, second)];
            Some((word, places))
        };
        setups
            .map(|setup| commutator(&small, &conjugate(&small, &setup)))
            .find_map(as_three_cycle)
            .expect("laps reach any")
    }

    fn index(&self, places: [usize; 3]) -> usize {
        places.iter().fold(0, |index, place| index * self.cells.len() + place)
    }

    /// For any three places, the first lap of a shortest word that takes their tiles to `base`.
    fn laps_toward(&self, base: [usize; 3]) -> Vec<u8> {
        const UNSEEN: u8 = u8::MAX;
        let count = self.cells.len();
        let mut laps = vec![UNSEEN; count.pow(3)];
        let mut queue = std::collections::VecDeque::from([base.map(|place| place as u16)]);
        while let Some(places) = queue.pop_front() {
            for (lap, images) in (0..).zip(&self.images) {
                let next = places.map(|place| images[usize::from(place)]);
                if laps[self.index(next)] == UNSEEN {
                    laps[self.index(next)] = lap ^ 1;
                    queue.push_back(next.map(|place| place as u16));
                }
            }
        }
        laps
    }
}
