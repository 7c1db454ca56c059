//! One thread's buffers, and the trip that its lanes make through them.

use std::time::Duration;

use wgpu::BufferUsages;

use super::context::{Context, Kernel};
use super::lane::Lane;
use super::submission::Member;
use super::tables::Tables;

/// The kernel's `Launch` begins with its rounds and its count of lanes, padded to a lane's alignment.
type Header = [u32; 4];

const HEADER_BYTES: usize = size_of::<Header>();

/// All that the device needs to run some lanes. Clones share the buffers.
#[derive(Clone)]
pub(super) struct Launch {
    kernel: Kernel,
    bindings: wgpu::BindGroup,
    upload: wgpu::Buffer,
    storage: wgpu::Buffer,
    download: wgpu::Buffer,
    lanes: usize,
}

fn bytes_for(lanes: usize) -> u64 {
    (HEADER_BYTES + lanes * size_of::<Lane>()) as u64
}

impl Launch {
    pub fn copy_in(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.upload, 0, &self.storage, 0, bytes_for(self.lanes));
    }

    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>) {
        pass.set_pipeline(&self.kernel.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(self.lanes.div_ceil(self.kernel.workgroup_lanes) as u32, 1, 1);
    }

    /// A buffer that fails to be mapped says so when it is next read or written.
    pub fn copy_out(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.storage, 0, &self.download, 0, bytes_for(self.lanes));
        encoder.map_buffer_on_submit(&self.download, wgpu::MapMode::Read, .., drop);
        encoder.map_buffer_on_submit(&self.upload, wgpu::MapMode::Write, .., drop);
    }
}

pub(super) struct Launcher<'a> {
    context: &'a Context,
    member: Member<'a>,
    launch: Launch,
}

impl<'a> Launcher<'a> {
    pub fn new(context: &'a Context, tables: &Tables, most_lanes: usize) -> Self {
        let device = &context.device;
        let buffer = |usage: BufferUsages, size: u64| {
            let mapped_at_creation = usage.contains(BufferUsages::MAP_WRITE);
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation })
        };
        let bytes = bytes_for(most_lanes);
        let upload = buffer(BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC, bytes);
        let storage = buffer(BufferUsages::STORAGE | BufferUsages::COPY_DST | BufferUsages::COPY_SRC, bytes);
        let download = buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST, bytes);
        // The library's helper for a buffer with content panics on a lost device.
        let rules = buffer(BufferUsages::STORAGE | BufferUsages::COPY_DST, size_of_val(&tables.words[..]) as u64);
        context.queue.write_buffer(&rules, 0, bytemuck::cast_slice(&tables.words));

        let kernel = context.kernel(tables.variant);
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &kernel.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: storage.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: rules.as_entire_binding() },
            ],
        });
        let launch = Launch { kernel, bindings, upload, storage, download, lanes: 0 };
        Self { context, member: context.submissions.join(), launch }
    }

    /// Takes the lanes through so many rounds, and returns the time that the device took. If it is lost, the lanes
    /// stay as they were.
    pub fn run(&self, lanes: &mut [Lane], rounds: u32) -> Option<Duration> {
        let launch = Launch { lanes: lanes.len(), ..self.launch.clone() };
        let used = ..bytes_for(lanes.len());
        let lose = |error: &wgpu::MapRangeError| self.context.lose(error);

        let header: Header = [rounds, lanes.len() as u32, 0, 0];
        let mut view = launch.upload.get_mapped_range_mut(used).inspect_err(lose).ok()?;
        view.slice(..HEADER_BYTES).copy_from_slice(bytemuck::bytes_of(&header));
        view.slice(HEADER_BYTES..).copy_from_slice(bytemuck::cast_slice(lanes));
        drop(view);
        launch.upload.unmap();

        let time = self.member.run(self.context, launch)?;

        let view = self.launch.download.get_mapped_range(used).inspect_err(lose).ok()?;
        bytemuck::cast_slice_mut(lanes).copy_from_slice(&view[HEADER_BYTES..]);
        drop(view);
        self.launch.download.unmap();
        Some(time)
    }
}
