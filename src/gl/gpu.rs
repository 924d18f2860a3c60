//! The handle to a context that every GL object keeps.

use super::calls::Calls;
use super::host_state::Inventory;
use super::program::Program;
use super::{Caps, Feature, GlError, Shader, Texture, Uniforms, loader, probe};
use glow::HasContext;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::{CStr, c_void};
use std::rc::{Rc, Weak};

/// An OpenGL context as skycube uses it. Clones share one context and its compiled shaders.
#[derive(Clone)]
pub struct Gpu(Rc<Shared>);

struct Shared {
    gl: glow::Context,
    caps: Caps,
    calls: Calls,
    inventory: Inventory,
    vertex_array: Option<glow::VertexArray>,
    programs: RefCell<HashMap<&'static str, Rc<Program>>>,
    textures: RefCell<HashMap<u64, Weak<Texture>>>,
    usage: Cell<Usage>,
    /// The most bytes of target and textures that one draw is known to manage.
    known_to_fit: Cell<usize>,
    /// An error that spoilt a read-back, until [`Gpu::check`] reports it.
    unreported: Cell<Option<u32>>,
    watcher: Cell<Option<Watcher>>,
    /// What must outlive every use of the context. Declared last, so that it goes last.
    kept_alive: RefCell<Vec<Box<dyn Any>>>,
}

/// Is told what part of a slow drawing is done.
type Watcher = Box<dyn Fn(f64)>;

/// The textures, buffers and framebuffers that skycube holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usage {
    /// How many there are.
    pub objects: usize,
    /// Their storage, before any padding by the driver.
    pub bytes: usize,
}

impl Gpu {
    /// Takes the current context, with `load` as its `GetProcAddress`.
    ///
    /// # Safety
    /// `load` must return null or the named function. The context must be current on this thread whenever
    /// this value, or anything made from it, is used or dropped.
    pub unsafe fn from_loader(load: impl FnMut(&CStr) -> *const c_void) -> Result<Self, GlError> {
        // SAFETY: the conditions are the same.
        unsafe { Self::from_loader_without(load, &[]) }
    }

    /// As [`from_loader`](Self::from_loader), but takes the fallback for each feature in `without`.
    ///
    /// # Safety
    /// As for [`from_loader`](Self::from_loader).
    pub unsafe fn from_loader_without(
        load: impl FnMut(&CStr) -> *const c_void,
        without: &[Feature],
    ) -> Result<Self, GlError> {
        // SAFETY: the caller vouches for the loader and the context.
        let (gl, caps, calls) = unsafe { loader::load(load, without) }?;
        // SAFETY: the feature says that the function exists.
        let vertex_array = caps.has(Feature::VertexArrays).then(|| unsafe { gl.create_vertex_array() });
        let vertex_array = vertex_array
            .transpose()
            .map_err(|cause| GlError::Allocation { what: "a vertex array", cause })?;
        Ok(Self(Rc::new(Shared {
            inventory: Inventory::of(&caps, &calls),
            gl,
            caps,
            calls,
            vertex_array,
            programs: RefCell::default(),
            textures: RefCell::default(),
            usage: Cell::default(),
            known_to_fit: Cell::new(probe::ALWAYS_FITS),
            unreported: Cell::default(),
            watcher: Cell::new(None),
            kept_alive: RefCell::default(),
        })))
    }

    /// Keeps `value` until this, its clones and everything made from them are gone.
    pub(crate) fn keep_alive(&self, value: impl Any) {
        self.0.kept_alive.borrow_mut().push(Box::new(value));
    }

    /// The context's limits and the features in use.
    pub fn caps(&self) -> &Caps {
        &self.0.caps
    }

    /// The bindings.
    pub(crate) fn gl(&self) -> &glow::Context {
        &self.0.gl
    }

    /// What skycube holds on the GPU now.
    pub(crate) fn usage(&self) -> Usage {
        self.0.usage.get()
    }

    /// Sends the commands so far to the GPU, without waiting for it.
    pub(crate) fn flush(&self) {
        // SAFETY: no arguments.
        unsafe { self.gl().flush() }
    }

    /// Waits until the GPU has drawn everything.
    pub(crate) fn finish(&self) {
        // SAFETY: no arguments.
        unsafe { self.gl().finish() }
    }

    /// Empties OpenGL's error queue. Reports the error that spoilt a read-back since the last check, if one did,
    /// or else the first in the queue.
    pub(crate) fn check(&self) -> Result<(), GlError> {
        let queued = self.take_error();
        self.0.unreported.take().or(queued).map_or(Ok(()), |code| Err(GlError::Reported(code)))
    }

    /// Keeps any error in the queue for [`check`](Self::check), where a later allocation would only log it.
    pub(super) fn keep_error(&self) {
        let queued = self.take_error();
        self.0.unreported.update(|earlier| earlier.or(queued));
    }

    /// Empties the error queue, and returns the first code in it.
    fn take_error(&self) -> Option<u32> {
        // SAFETY: no arguments. The bound is there because a lost context may report errors for ever.
        let errors =
            (0..16).map(|_| unsafe { self.gl().get_error() }).take_while(|&code| code != glow::NO_ERROR);
        errors.reduce(|first, _| first)
    }

    pub(super) fn calls(&self) -> &Calls {
        &self.0.calls
    }

    pub(super) fn inventory(&self) -> &Inventory {
        &self.0.inventory
    }

    pub(super) fn known_to_fit(&self) -> &Cell<usize> {
        &self.0.known_to_fit
    }

    pub(super) fn vertex_array(&self) -> Option<glow::VertexArray> {
        self.0.vertex_array
    }

    /// The compiled form of `shader`, which is made on first use.
    pub(super) fn program<U: Uniforms>(&self, shader: &Shader<U>) -> Result<Rc<Program>, GlError> {
        if let Some(program) = self.0.programs.borrow().get(shader.source.name) {
            return Ok(program.clone());
        }
        let program = Rc::new(Program::new(self.gl(), self.caps(), shader)?);
        self.0.programs.borrow_mut().insert(shader.source.name, program.clone());
        Ok(program)
    }

    /// Has `watcher` told how far slow drawings have come.
    pub(crate) fn watch(&self, watcher: Watcher) {
        self.0.watcher.set(Some(watcher));
    }

    /// Tells any watcher, once the GPU has caught up, that this part of a slow drawing is done.
    pub(crate) fn report_progress(&self, done: f64) {
        if let Some(watcher) = self.0.watcher.take() {
            self.finish();
            watcher(done);
            self.watch(watcher);
        }
    }

    /// Links `shader` now, so that its first draw need not.
    pub(crate) fn prepare<U: Uniforms>(&self, shader: &Shader<U>) -> Result<(), GlError> {
        self.program(shader).map(drop)
    }

    /// The texture known as `key` if anything still holds it, and otherwise a new one from `make`.
    pub(crate) fn shared_texture(
        &self,
        key: u64,
        make: impl FnOnce() -> Result<Texture, GlError>,
    ) -> Result<Rc<Texture>, GlError> {
        let mut textures = self.0.textures.borrow_mut();
        if let Some(texture) = textures.get(&key).and_then(Weak::upgrade) {
            return Ok(texture);
        }
        let texture = Rc::new(make()?);
        textures.retain(|_, held| held.strong_count() > 0);
        textures.insert(key, Rc::downgrade(&texture));
        Ok(texture)
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // SAFETY: these objects are ours, and nothing that could use them is left.
        unsafe {
            for program in self.programs.get_mut().values() {
                self.gl.delete_program(program.id);
            }
            if let Some(vertex_array) = self.vertex_array {
                self.gl.delete_vertex_array(vertex_array);
            }
        }
    }
}

/// The name of one GL object, which it deletes when dropped, and its line in the [`Usage`].
pub(super) struct Owned<Id: Copy> {
    pub gpu: Gpu,
    pub id: Id,
    what: &'static str,
    pub bytes: usize,
    delete: unsafe fn(&glow::Context, Id),
}

impl<Id: Copy> Owned<Id> {
    /// `create` and `delete` are the pair of glow's functions for one kind of object.
    pub fn new(
        gpu: &Gpu,
        what: &'static str,
        create: unsafe fn(&glow::Context) -> Result<Id, String>,
        delete: unsafe fn(&glow::Context, Id),
    ) -> Result<Self, GlError> {
        // SAFETY: generating a name takes no arguments.
        let id = unsafe { create(gpu.gl()) }.map_err(|cause| GlError::Allocation { what, cause })?;
        gpu.0.usage.update(|usage| Usage { objects: usage.objects + 1, ..usage });
        Ok(Self { gpu: gpu.clone(), id, what, bytes: 0, delete })
    }

    /// Runs `calls`, which give the object `bytes` of storage, and reports whether the driver managed it.
    pub fn allocate(&mut self, bytes: usize, calls: impl FnOnce(&glow::Context, Id)) -> Result<(), GlError> {
        if let Some(earlier) = self.gpu.take_error().map(GlError::Reported) {
            log::warn!("{earlier} before skycube allocated {}", self.what);
        }
        calls(self.gpu.gl(), self.id);
        let before = std::mem::replace(&mut self.bytes, bytes);
        self.gpu.0.usage.update(|usage| Usage { bytes: usage.bytes + bytes - before, ..usage });
        let cause = match self.gpu.take_error() {
            None => return Ok(()),
            Some(glow::OUT_OF_MEMORY) => "out of memory".into(),
            Some(code) => GlError::Reported(code).to_string(),
        };
        Err(GlError::Allocation { what: self.what, cause })
    }
}

impl<Id: Copy> Drop for Owned<Id> {
    fn drop(&mut self) {
        // SAFETY: the name is ours, and `delete` is the function for its kind.
        unsafe { (self.delete)(self.gpu.gl(), self.id) };
        self.gpu
            .0
            .usage
            .update(|usage| Usage { objects: usage.objects - 1, bytes: usage.bytes - self.bytes });
    }
}
