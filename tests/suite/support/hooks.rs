//! Standing between the library and the driver, to watch its calls or to play another driver.

use super::gl::Gl;
use crate::Gpu;
use crate::gl::Feature;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};

/// A function's name, and what to call in its place.
pub type Hook = (&'static CStr, *const c_void);

/// Gives the text that the driver gets in place of a shader's.
type Editor = Box<dyn Fn(&str) -> String>;

thread_local! {
    static EDITOR: RefCell<Option<Editor>> = RefCell::default();
    static REAL: RefCell<HashMap<&'static CStr, *const c_void>> = RefCell::default();
    static POSE: Cell<[&'static CStr; 2]> = const { Cell::new([c""; 2]) };
}

/// The driver's own version of a hooked function.
///
/// # Safety
/// `F` must be its type.
pub unsafe fn real<F>(name: &CStr) -> F {
    // SAFETY: the caller vouches for the type.
    REAL.with_borrow(|real| unsafe { std::mem::transmute_copy(&real[name]) })
}

extern "system" fn get_string(name: u32) -> *const c_char {
    let [renderer, version] = POSE.get();
    match name {
        glow::RENDERER => renderer.as_ptr(),
        glow::VERSION if !version.is_empty() => version.as_ptr(),
        // SAFETY: this is its type.
        _ => unsafe { real::<extern "system" fn(u32) -> *const c_char>(c"glGetString")(name) },
    }
}

/// A hook that gives the renderer another name, and another version string unless that is empty.
pub fn posing_as(renderer: &'static CStr, version: &'static CStr) -> Hook {
    POSE.set([renderer, version]);
    (c"glGetString", get_string as _)
}

extern "system" fn shader_source(shader: u32, _: i32, text: &*const u8, length: &i32) {
    // SAFETY: glow passes one string and its length.
    let text = String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(*text, *length as usize) });
    let text = EDITOR.with_borrow(|edit| edit.as_ref().unwrap()(&text));
    // SAFETY: this is its type.
    let call = unsafe { real::<extern "system" fn(u32, i32, &*const c_char, &i32)>(c"glShaderSource") };
    call(shader, 1, &text.as_ptr().cast(), &(text.len() as i32));
}

/// A hook that passes each shader's text through `edit`. It replaces the thread's last such hook.
pub fn editing_shaders(edit: impl Fn(&str) -> String + 'static) -> Hook {
    EDITOR.set(Some(Box::new(edit)));
    (c"glShaderSource", shader_source as _)
}

extern "system" fn ignore_parameter(_: u32, _: u32, _: f32) {}

impl Gl {
    /// The context as a GPU with anisotropic filtering. That is too slow in software, so it is left trilinear.
    pub fn as_trilinear_gpu(&self) -> Gpu {
        let hooks = [posing_as(c"A GPU", c""), (c"glTexParameterf", ignore_parameter as _)];
        // SAFETY: the hooks have the signatures of their functions.
        let gpu = unsafe { self.hooked(&hooks, &[]) };
        assert!(gpu.caps().has(Feature::Anisotropy));
        gpu
    }

    /// The context with `hooks` in place, and only `without` unused.
    ///
    /// # Safety
    /// Each hook must have the signature of the function that it stands for.
    pub unsafe fn hooked(&self, hooks: &[Hook], without: &[Feature]) -> Gpu {
        REAL.with_borrow_mut(|real| real.extend(hooks.iter().map(|&(name, _)| (name, self.load(name)))));
        let load = |name: &CStr| match hooks.iter().find(|(hooked, _)| *hooked == name) {
            Some(&(_, hook)) => hook,
            None => self.load(name),
        };
        // SAFETY: the context is current for as long as the test runs, and the caller vouches for the hooks.
        unsafe { Gpu::from_loader_without(load, without) }.unwrap()
    }
}

extern "system" fn get_integer(name: u32, value: *mut i32) {
    // SAFETY: this is its type, and the caller has room for the value.
    unsafe {
        real::<extern "system" fn(u32, *mut i32)>(c"glGetIntegerv")(name, value);
        if name == glow::MAX_TEXTURE_SIZE {
            *value = 4096;
        }
    }
}

impl Gl {
    /// The context with `hooks` in place, which the library takes for the paper's Radeon X1450. It has no
    /// multisampling, so that a sample is a pixel, and no anisotropy, which takes llvmpipe minutes.
    ///
    /// # Safety
    /// As for [`hooked`](Self::hooked).
    pub unsafe fn as_x1450(&self, hooks: &[Hook]) -> Gpu {
        let pose = [posing_as(c"ATI RV515", c""), (c"glGetIntegerv", get_integer as _)];
        // SAFETY: ours have their functions' signatures, and the caller vouches for the rest.
        unsafe {
            self.hooked(
                &[&pose, hooks].concat(),
                &[Feature::Seamless, Feature::AnySize, Feature::Multisampling, Feature::Anisotropy],
            )
        }
    }
}
