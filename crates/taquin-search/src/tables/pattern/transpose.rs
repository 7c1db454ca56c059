//! Turns a matrix of bits on its side.

use std::sync::Mutex;

use taquin_core::{Budget, on_threads};

use crate::memory::{Pages, Scratch};

/// A thread takes so many bytes of every row at a time: a cache line.
const COLUMNS_PER_TASK: usize = 64;

/// It works on so many rows together, which fill a cache line of each row that it writes.
const ROWS_PER_BLOCK: usize = 512;

/// Eight bytes as the rows of a matrix, transposed by exchanging ever larger blocks.
#[inline(always)]
fn transposed_square(square: [u8; 8]) -> [u8; 8] {
    let exchange = |word: u64, (distance, mask): (u32, u64)| {
        let change = (word ^ word >> distance) & mask;
        word ^ change ^ change << distance
    };
    let stages = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
    stages.into_iter().fold(u64::from_le_bytes(square), exchange).to_le_bytes()
}

/// The matrix whose columns are the rows of `matrix`, in the order of `numbers`, which has each row's number once. Its
/// rows are padded to whole bytes. `None` if the budget halts the work, or the system refuses the memory.
pub(super) fn transposed(matrix: &[u8], numbers: &[u32], budget: &Budget) -> Option<Pages> {
    let (old_width, new_width) = (matrix.len() / numbers.len(), numbers.len().div_ceil(8));
    let mut result = Scratch::zeroed(8 * old_width * new_width).ok()?;
    let tasks = Mutex::new(result.bytes().chunks_mut(8 * COLUMNS_PER_TASK * new_width).enumerate());
    on_threads(budget.threads().min(old_width.div_ceil(COLUMNS_PER_TASK)), || {
        let next_task = || tasks.lock().expect("no worker panicked").next().filter(|_| budget.halt().is_none());
        let mut block = vec![[[0; COLUMNS_PER_TASK]; 8]; ROWS_PER_BLOCK / 8];
        while let Some((task, rows)) = next_task() {
            let columns = rows.len() / new_width / 8;
            for (first, numbers) in (0..).step_by(ROWS_PER_BLOCK / 8).zip(numbers.chunks(ROWS_PER_BLOCK)) {
                for (line, &number) in block.as_flattened_mut().iter_mut().zip(numbers) {
                    let start = number as usize * old_width + task * COLUMNS_PER_TASK;
                    line[..columns].copy_from_slice(&matrix[start..start + columns]);
                }
                block.as_flattened_mut()[numbers.len()..numbers.len().next_multiple_of(8)].fill([0; _]);
                for (column, rows) in rows.chunks_mut(8 * new_width).enumerate() {
                    for (place, lines) in (first..).zip(&block[..numbers.len().div_ceil(8)]) {
                        let square = transposed_square(lines.each_ref().map(|line| line[column % COLUMNS_PER_TASK]));
                        (0..8).for_each(|row| rows[row * new_width + place] = square[row]);
                    }
                }
            }
        }
    });
    budget.halt().is_none().then(|| result.finish().ok())?
}
