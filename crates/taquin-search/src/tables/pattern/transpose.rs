//! Transposes a matrix of bits, in blocks that suit the cache.

use taquin_core::{Budget, on_threads};

use crate::memory::{Pages, Scratch};
use crate::tasks::TaskQueue;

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
    // The widths and the columns are counted in bytes, so a column becomes eight rows.
    let old_width = matrix.len() / numbers.len();
    let new_width = numbers.len().div_ceil(8);
    let mut result = Scratch::zeroed(8 * old_width * new_width).ok()?;
    let tasks = TaskQueue::new(result.bytes().chunks_mut(8 * COLUMNS_PER_TASK * new_width).enumerate());
    let threads = budget.threads().min(old_width.div_ceil(COLUMNS_PER_TASK));
    on_threads(threads, || {
        let mut block = vec![[[0; COLUMNS_PER_TASK]; 8]; ROWS_PER_BLOCK / 8];
        while let Some((task, new_rows)) = tasks.next_unless_halted(budget) {
            let columns = new_rows.len() / new_width / 8;
            for (first_byte, numbers) in (0..).step_by(ROWS_PER_BLOCK / 8).zip(numbers.chunks(ROWS_PER_BLOCK)) {
                // 1. Copy the task's columns of some rows into the block, padded with zeros to a multiple of eight.
                for (line, &number) in block.as_flattened_mut().iter_mut().zip(numbers) {
                    let start = number as usize * old_width + task * COLUMNS_PER_TASK;
                    line[..columns].copy_from_slice(&matrix[start..start + columns]);
                }
                block.as_flattened_mut()[numbers.len()..numbers.len().next_multiple_of(8)].fill([0; _]);

                // 2. Transpose it, eight bits by eight at a time.
                for (column, eight_rows) in new_rows.chunks_mut(8 * new_width).enumerate() {
                    for (byte, lines) in (first_byte..).zip(&block[..numbers.len().div_ceil(8)]) {
                        let square = transposed_square(lines.each_ref().map(|line| line[column % COLUMNS_PER_TASK]));
                        for (row, bits) in square.into_iter().enumerate() {
                            eight_rows[row * new_width + byte] = bits;
                        }
                    }
                }
            }
        }
    });
    if budget.halt().is_some() {
        return None;
    }
    result.finish().ok()
}
