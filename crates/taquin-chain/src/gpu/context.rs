//! The process's one GPU: opening it, compiling and submitting to it, and knowing when it is lost.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::launch::{Kernel, Launch};
use super::pace::Scale;
use super::submission::Submissions;
use super::tables::{CELL_SHIFT, EDGE_SHIFT, STATE_MASK, STEP_SHIFT, Variant};
use crate::{GpuError, GpuInfo};

/// The most invocations in a workgroup. Every device allows so many.
const WORKGROUP_LANES: usize = 256;

/// A launch that takes this long has hung.
const TIMEOUT: Duration = Duration::from_secs(20);

pub(crate) struct Context {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) submissions: Submissions,
    adapter: wgpu::AdapterInfo,
    kernels: Mutex<Vec<(Variant, Kernel)>>,
    /// The first failure. After one, nothing more is asked of the device.
    loss: Arc<OnceLock<String>>,
}

impl Context {
    /// Opening a device takes some tenths of a second, so it is done once.
    pub fn shared() -> Result<&'static Self, GpuError> {
        static OPENER: OnceLock<u32> = OnceLock::new();
        static SHARED: OnceLock<Result<Context, GpuError>> = OnceLock::new();
        // A driver's threads do not survive a fork, and the child would wait for them for ever.
        if *OPENER.get_or_init(std::process::id) != std::process::id() {
            return Err(GpuError::Forked);
        }
        SHARED.get_or_init(|| pollster::block_on(Self::open())).as_ref().map_err(GpuError::clone)
    }

    pub(super) async fn open() -> Result<Self, GpuError> {
        // The default flags would turn the driver's validation layers on in a debug build.
        let flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let adapter = wgpu::Instance::new(instance.with_env())
            .request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() })
            .await
            .map_err(|_| GpuError::NotFound)?;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() })
            .await
            .map_err(|cause| GpuError::Unusable { name: adapter.get_info().name, cause: cause.to_string() })?;

        let loss = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&loss);
        let on_loss = Arc::clone(&loss);
        device.on_uncaptured_error(Arc::new(move |error| record_loss(&on_error, error)));
        device.set_device_lost_callback(move |_, cause| record_loss(&on_loss, cause));
        let submissions = Submissions::default();
        Ok(Self { device, queue, submissions, adapter: adapter.get_info(), kernels: Mutex::default(), loss })
    }

    pub fn info(&self) -> GpuInfo {
        GpuInfo {
            name: self.adapter.name.clone(),
            backend: format!("{:?}", self.adapter.backend),
            is_software: self.is_software(),
            loss: self.loss.get().cloned(),
        }
    }

    fn is_software(&self) -> bool {
        self.adapter.device_type == wgpu::DeviceType::Cpu
    }

    pub(super) fn scale(&self) -> Scale {
        if self.is_software() { Scale::SOFTWARE } else { Scale::HARDWARE }
    }

    pub(super) fn is_lost(&self) -> bool {
        self.loss.get().is_some()
    }

    pub(super) fn lose(&self, cause: impl Display) {
        record_loss(&self.loss, cause);
    }

    /// Runs the launches as one submission, and returns the time that they took.
    pub(super) fn submit(&self, launches: &[Launch]) -> Duration {
        let began = Instant::now();
        let run = || {
            let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
            launches.iter().for_each(|launch| launch.copy_in(&mut encoder));
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
            launches.iter().for_each(|launch| launch.dispatch(&mut pass));
            drop(pass);
            launches.iter().for_each(|launch| launch.copy_out(&mut encoder));
            self.queue.submit([encoder.finish()]);
            self.device.poll(wgpu::PollType::Wait { submission_index: None, timeout: Some(TIMEOUT) })
        };
        if !self.is_lost() {
            // `poll` panics if the device is lost while it waits.
            match catch_unwind(AssertUnwindSafe(run)) {
                Ok(Ok(_)) => {}
                Ok(Err(error)) => self.lose(error),
                Err(_) => self.lose("the driver failed"),
            }
        }
        began.elapsed()
    }

    /// The kernel of a variant, which is compiled the first time that it is asked for.
    pub(super) fn kernel(&self, variant: Variant) -> Kernel {
        let mut kernels = self.kernels.lock().expect("no worker panicked");
        if let Some((_, kernel)) = kernels.iter().find(|(compiled, _)| *compiled == variant) {
            return kernel.clone();
        }
        let kernel = self.compile(variant);
        kernels.push((variant, kernel.clone()));
        kernel
    }

    fn compile(&self, variant: Variant) -> Kernel {
        // A workgroup's memory holds the transitions, and a board for each lane.
        let words = self.device.limits().max_compute_workgroup_storage_size as usize / size_of::<u32>();
        let boards = (words - 16 * variant.states) / variant.size.cells();
        let workgroup_lanes = WORKGROUP_LANES.min(1 << boards.ilog2());

        let source = wgpu::ShaderSource::Wgsl(source(variant, workgroup_lanes).into());
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                // The kernel writes all that it reads, and some back ends would clear it on a single lane.
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        Kernel { pipeline, workgroup_lanes }
    }
}

/// Keeps the first cause, with a driver's message of several lines put on one.
fn record_loss(loss: &OnceLock<String>, cause: impl Display) {
    loss.get_or_init(|| cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
}

/// The kernel, with its constants in front.
fn source(variant: Variant, workgroup_lanes: usize) -> String {
    let Variant { size, blank_home, is_metropolis, counts_reversals, has_strain, states, edges, thresholds } = variant;
    format!(
        "const WIDTH = {}u; const HEIGHT = {}u; const BLANK_HOME = {blank_home}u; \
         const METROPOLIS = {is_metropolis}; const COUNTS_REVERSALS = {counts_reversals}; \
         const HAS_STRAIN = {has_strain}; \
         const STATES = {states}u; const EDGES = {edges}u; const THRESHOLDS = {thresholds}u; \
         const STATE_MASK = {STATE_MASK}u; const STEP_SHIFT = {STEP_SHIFT}u; \
         const EDGE_SHIFT = {EDGE_SHIFT}u; const CELL_SHIFT = {CELL_SHIFT}u; \
         const LANES = {workgroup_lanes}u; {}",
        size.width(),
        size.height(),
        include_str!("kernel.wgsl")
    )
}
