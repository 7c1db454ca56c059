//! One thread's buffers, and the trip that its lanes make through them.

use std::time::Duration;

use wgpu::BufferUsages;

use super::context::Context;
use super::lane::Lane;
use super::launch::{HEADER_BYTES, Header, Launch, bytes_for};
use super::submission::Member;
use super::tables::KernelData;

pub(super) struct Launcher<'a> {
    context: &'a Context,
    member: Member<'a>,
    launch: Launch,
}

impl<'a> Launcher<'a> {
    pub fn new(context: &'a Context, data: &KernelData, most_lanes: usize) -> Self {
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
        let rules = buffer(BufferUsages::STORAGE | BufferUsages::COPY_DST, size_of_val(&data.words[..]) as u64);
        context.queue.write_buffer(&rules, 0, bytemuck::cast_slice(&data.words));

        let kernel = context.kernel(data.variant);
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

        // 1. Write the lanes.
        let header: Header = [rounds, lanes.len() as u32, 0, 0];
        let mut view = launch.upload.get_mapped_range_mut(used).inspect_err(lose).ok()?;
        view.slice(..HEADER_BYTES).copy_from_slice(bytemuck::bytes_of(&header));
        view.slice(HEADER_BYTES..).copy_from_slice(bytemuck::cast_slice(lanes));
        drop(view);
        launch.upload.unmap();

        // 2. Run them, together with those of other threads.
        let time = self.member.run(launch, |launches| self.context.submit(launches));
        if self.context.is_lost() {
            return None;
        }

        // 3. Read them back.
        let view = self.launch.download.get_mapped_range(used).inspect_err(lose).ok()?;
        bytemuck::cast_slice_mut(lanes).copy_from_slice(&view[HEADER_BYTES..]);
        drop(view);
        self.launch.download.unmap();
        Some(time)
    }
}
