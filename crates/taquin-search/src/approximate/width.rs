//! Sets a beam's width as it goes, and counts the boards that it expands.
//!
//! With no time to keep to, the width is constant. With one, the controller measures the boards expanded each second,
//! estimates the layers left, and sets the width at which those would end just in time.

use taquin_core::clock::Instant;

/// However late a beam is, it is not made narrower than this, or than a quarter of its planned width if that is less.
const NARROW: usize = 16;

/// The speed is trusted once one part in so many of the time has passed.
const WARM_UP_PARTS: f64 = 25.0;

pub(crate) struct WidthController {
    pub planned_width: usize,
    max_width: usize,
    /// The seconds that the beam is to take, if the clock decides.
    time: Option<f64>,
    began: Instant,
    expected_depth: usize,
    start_taxicab: usize,
    /// The depth and the width at the last call.
    last_depth: usize,
    last_width: usize,
    /// About how many boards have been expanded.
    pub boards: usize,
}

impl WidthController {
    pub fn new(
        planned_width: usize,
        max_width: usize,
        time: Option<f64>,
        expected_depth: usize,
        start_taxicab: usize,
    ) -> Self {
        let began = Instant::now();
        Self {
            planned_width,
            max_width,
            time,
            began,
            expected_depth,
            start_taxicab,
            last_depth: 0,
            last_width: 0,
            boards: 0,
        }
    }

    pub fn constant(width: usize) -> Self {
        Self::new(width, width, None, 0, 0)
    }

    /// The width from this depth on, with so much taxicab distance left.
    pub fn width(&mut self, depth: usize, taxicab: usize) -> usize {
        // The first layers are not full: they about double.
        let layer_size = self.last_width.min(1 << depth.min(30));
        self.boards += depth.saturating_sub(self.last_depth) * layer_size;

        let mut width = self.planned_width;
        let elapsed = self.began.elapsed().as_secs_f64();
        if let Some(time) = self.time
            && elapsed > time / WARM_UP_PARTS
        {
            let time_per_layer = (time - elapsed) / self.layers_left(depth, taxicab) as f64;
            let in_time = (time_per_layer * self.boards as f64 / elapsed) as usize;
            let narrowest = self.planned_width.div_ceil(4).min(NARROW);
            width = in_time.clamp(narrowest, self.planned_width * 2).min(self.max_width);
        }
        self.last_depth = depth;
        self.last_width = width;
        width
    }

    /// What is left of the expected depth, held to between one and two times what the distance left suggests.
    fn layers_left(&self, depth: usize, taxicab: usize) -> usize {
        let by_distance = taxicab * self.expected_depth / self.start_taxicab + 10;
        let by_depth = self.expected_depth.saturating_sub(depth);
        by_depth.clamp(by_distance, 2 * by_distance)
    }
}
