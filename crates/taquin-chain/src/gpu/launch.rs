//! One launch as the device sees it: a compiled kernel, its buffers, and the commands that run it.

use super::lane::Lane;

#[derive(Clone)]
pub(super) struct Kernel {
    pub pipeline: wgpu::ComputePipeline,
    pub workgroup_lanes: usize,
}

/// The kernel's `Launch` begins with its rounds and its count of lanes, padded to a lane's alignment.
pub(super) type Header = [u32; 4];

pub(super) const HEADER_BYTES: usize = size_of::<Header>();

/// All that the device needs to run some lanes. Clones share the buffers.
#[derive(Clone)]
pub(super) struct Launch {
    pub kernel: Kernel,
    pub bindings: wgpu::BindGroup,
    /// The lanes go from `upload`, which the host writes, through `storage` to `download`, which it reads.
    pub upload: wgpu::Buffer,
    pub storage: wgpu::Buffer,
    pub download: wgpu::Buffer,
    pub lanes: usize,
}

pub(super) fn bytes_for(lanes: usize) -> u64 {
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
