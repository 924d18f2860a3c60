//! The host's current program.
//!
//! One that the host has deleted lives only until it stops being current. A program pipeline is the one other
//! thing that can hold it, so where there are none it is lost, and the host is left with no program.

use super::setting::name;
use crate::gl::Gpu;
use glow::HasContext;

pub struct HostProgram {
    program: Option<glow::Program>,
    /// The pipeline that keeps a deleted program alive.
    holder: Option<u32>,
}

impl HostProgram {
    pub fn take(gpu: &Gpu) -> Self {
        // SAFETY: the query writes one value.
        let current = name(unsafe { gpu.gl().get_parameter_i32(glow::CURRENT_PROGRAM) });
        let holder = current.filter(|id| is_deleted(gpu, id.get())).and_then(|id| hold(gpu, id.get()));
        Self { program: current.map(glow::NativeProgram), holder }
    }

    pub fn put_back(&self, gpu: &Gpu) {
        let gl = gpu.gl();
        // SAFETY: the program is alive or none, and the pipeline is ours.
        unsafe {
            gl.use_program(self.program.filter(|&program| gl.is_program(program)));
            if let Some((holder, delete)) = self.holder.zip(gpu.calls().delete_pipelines) {
                delete(1, &holder);
            }
        }
    }
}

fn is_deleted(gpu: &Gpu, program: u32) -> bool {
    let mut deleted = 0;
    // SAFETY: a current program is alive, and the query writes one value.
    unsafe { (gpu.calls().get_program)(program, glow::DELETE_STATUS, &mut deleted) };
    deleted != 0
}

fn hold(gpu: &Gpu, program: u32) -> Option<u32> {
    let generate = gpu.calls().gen_pipelines?;
    let set_active = gpu.calls().active_program?;
    let mut pipeline = 0;
    // SAFETY: one name is asked for, and the program is alive.
    unsafe {
        generate(1, &mut pipeline);
        set_active(pipeline, program);
    }
    Some(pipeline)
}
