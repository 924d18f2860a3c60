//! Vertices and indices on the GPU.

use super::gpu::Owned;
use super::program::ATTRIBUTES;
use super::{GlError, Gpu};
use bytemuck::Pod;
use glow::HasContext;
use std::ops::Range;

/// The type of one vertex attribute.
#[derive(Clone, Copy)]
pub(crate) enum Attribute {
    Floats(i32),
    /// Four normalised bytes.
    Colour,
}

pub(crate) struct Geometry {
    vertices: Owned<glow::Buffer>,
    /// Absent where indices cannot have 32 bits; vertices are then repeated instead.
    indices: Option<Owned<glow::Buffer>>,
    layout: &'static [Attribute],
    stride: usize,
    count: usize,
}

impl Geometry {
    /// `layout` lists the fields of `V`, which take the shader's attribute locations in order.
    pub fn new<V: Pod>(
        gpu: &Gpu,
        layout: &'static [Attribute],
        vertices: &[V],
        indices: &[u32],
    ) -> Result<Self, GlError> {
        let buffer = || Owned::new(gpu, "a mesh", glow::Context::create_buffer, glow::Context::delete_buffer);
        let wide_indices = gpu.caps().beyond_es2() || gpu.caps().has_extension("GL_OES_element_index_uint");
        let mut geometry = Self {
            vertices: buffer()?,
            indices: wide_indices.then(buffer).transpose()?,
            layout,
            stride: 0,
            count: 0,
        };
        geometry.replace(vertices, indices)?;
        Ok(geometry)
    }

    /// One triangle that covers clip space. It has no diagonal, along which pixels would be shaded twice.
    pub fn whole_viewport(gpu: &Gpu) -> Result<Self, GlError> {
        let corners: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        Self::new(gpu, &[Attribute::Floats(2)], &corners, &[0, 1, 2])
    }

    /// The triangles between vertices that stand row by row, this many across and down.
    pub fn grid_indices([columns, rows]: [u32; 2]) -> Vec<u32> {
        let cells = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
        cells
            .flat_map(|first| [0, 1, columns + 1, 0, columns + 1, columns].map(|step| first + step))
            .collect()
    }

    /// Replaces the contents, in new storage.
    pub fn replace<V: Pod>(&mut self, vertices: &[V], indices: &[u32]) -> Result<(), GlError> {
        self.store(vertices, indices, false)
    }

    /// Replaces the contents, in the same storage if they are of the same size.
    pub fn overwrite<V: Pod>(&mut self, vertices: &[V], indices: &[u32]) -> Result<(), GlError> {
        self.store(vertices, indices, true)
    }

    fn store<V: Pod>(&mut self, vertices: &[V], indices: &[u32], in_place: bool) -> Result<(), GlError> {
        assert!(
            indices.iter().all(|&index| (index as usize) < vertices.len()),
            "an index is past the vertices"
        );
        let fill = |buffer: &mut Owned<glow::Buffer>, target, bytes: &[u8]| {
            let fits = in_place && buffer.bytes == bytes.len();
            // SAFETY: the buffer is alive, and the driver copies the slice into as much storage.
            buffer.allocate(bytes.len(), |gl, id| unsafe {
                gl.bind_buffer(target, Some(id));
                if fits {
                    gl.buffer_sub_data_u8_slice(target, 0, bytes);
                } else {
                    gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
                }
            })
        };
        self.count = 0;
        if let Some(buffer) = &mut self.indices {
            fill(buffer, glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices))?;
            fill(&mut self.vertices, glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices))?;
        } else {
            let repeated: Vec<V> = indices.iter().map(|&index| vertices[index as usize]).collect();
            fill(&mut self.vertices, glow::ARRAY_BUFFER, bytemuck::cast_slice(&repeated))?;
        }
        self.stride = size_of::<V>();
        self.count = indices.len();
        Ok(())
    }

    /// Draws `part` of the indices, or all of them, as `primitive`s.
    pub(super) fn draw(&self, primitive: u32, part: Option<Range<usize>>) {
        let gl = self.vertices.gpu.gl();
        let part = part.unwrap_or(0..self.count);
        let first = part.start as i32;
        let count = part.end.min(self.count).saturating_sub(part.start) as i32;
        // SAFETY: the range is within the indices, and `replace` checked those against the vertices.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices.id));
            let mut offset = 0;
            for location in 0..ATTRIBUTES.len() as u32 {
                let (size, kind, bytes) = match self.layout.get(location as usize) {
                    Some(&Attribute::Floats(size)) => (size, glow::FLOAT, 4 * size),
                    Some(Attribute::Colour) => (4, glow::UNSIGNED_BYTE, 4),
                    None => {
                        gl.disable_vertex_attrib_array(location);
                        continue;
                    }
                };
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(
                    location,
                    size,
                    kind,
                    kind != glow::FLOAT,
                    self.stride as i32,
                    offset,
                );
                offset += bytes;
            }
            match &self.indices {
                Some(indices) => {
                    gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.id));
                    gl.draw_elements(primitive, count, glow::UNSIGNED_INT, 4 * first);
                }
                None => gl.draw_arrays(primitive, first, count),
            }
        }
    }
}
