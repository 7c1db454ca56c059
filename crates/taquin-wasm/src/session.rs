//! What lasts from one question to the next.

use std::sync::Arc;
use std::time::Duration;

use taquin::Tables;

use crate::storage::HostStorage;
use crate::{heap, host};

/// A board that comes within this time of the last answer is taken for part of a batch. No person is so quick.
const BATCH_PAUSE: Duration = Duration::from_millis(100);

/// A batch of unknown length is expected to go on for so many times the boards so far. The guess is bold, since tables
/// are stored: one that is built in vain costs its time only once.
const BATCH_GROWTH: usize = 10;

#[derive(Default)]
pub struct Session {
    /// With the memory that they were allowed.
    tables: Option<(u64, Tables)>,
    last_answer: Duration,
    boards_in_batch: usize,
}

impl Session {
    /// The tables of earlier questions, unless this one allows another amount of memory.
    pub fn tables_within(&mut self, memory: u64) -> Tables {
        self.tables.take_if(|(allowed, _)| *allowed != memory);
        heap::allow(memory);
        let new_tables = || (memory, Tables::in_storage(Some(Arc::new(HostStorage)), Some(memory)));
        self.tables.get_or_insert_with(new_tables).1.clone()
    }

    /// Notes that a question has come, and guesses how many boards will follow it.
    pub fn begin_question(&mut self, is_board_to_solve: bool) -> usize {
        if host::time() - self.last_answer > BATCH_PAUSE {
            self.boards_in_batch = 0;
        }
        let boards_ahead = self.boards_in_batch.saturating_mul(BATCH_GROWTH);
        self.boards_in_batch = self.boards_in_batch.saturating_add(is_board_to_solve.into());
        boards_ahead
    }

    pub fn end_question(&mut self) {
        self.last_answer = host::time();
    }
}
