//! Turns a host's loader function into bindings, after checking that the context will do.

use super::calls::Calls;
use super::{Caps, Feature, GlError, Version};
use std::ffi::{CStr, CString, c_char, c_void};

type GetString = unsafe extern "system" fn(u32) -> *const c_char;
type GetStringi = unsafe extern "system" fn(u32, u32) -> *const c_char;
type GetIntegerv = unsafe extern "system" fn(u32, *mut i32);

/// Loads the functions of the current context.
///
/// # Safety
/// `load` must return null or the named function of a context that is current.
pub(super) unsafe fn load(
    mut load: impl FnMut(&CStr) -> *const c_void,
    without: &[Feature],
) -> Result<(glow::Context, Caps, Calls), GlError> {
    // SAFETY: each function is given its signature in the OpenGL specification, and is called only where
    // the version says that it exists.
    unsafe {
        let text = |pointer: *const c_char| {
            (!pointer.is_null()).then(|| CStr::from_ptr(pointer).to_string_lossy().into_owned())
        };
        let get_string: GetString = function(load(c"glGetString"))?;
        let get_integer: GetIntegerv = function(load(c"glGetIntegerv"))?;
        let get = |name| {
            let mut value = 0;
            get_integer(name, &mut value);
            value.max(0) as u32
        };
        let version = text(get_string(glow::VERSION)).ok_or(GlError::NoContext)?;
        let extensions = if Version::parse(&version).is_some_and(|v| v.number.0 >= 3) {
            let get_indexed: GetStringi = function(load(c"glGetStringi"))?;
            (0..get(glow::NUM_EXTENSIONS)).filter_map(|i| text(get_indexed(glow::EXTENSIONS, i))).collect()
        } else {
            text(get_string(glow::EXTENSIONS)).unwrap_or_default().split(' ').map(String::from).collect()
        };
        let renderer = text(get_string(glow::RENDERER)).unwrap_or_default();
        let caps = Caps::decide(version, renderer, extensions, get, without)?;

        let calls = Calls::load(&mut load, &caps)?;
        let gl = glow::Context::from_loader_function_cstr(|name| {
            let plain = name.to_string_lossy();
            let framebuffer_call =
                ["Framebuffer", "Renderbuffer", "GenerateMipmap"].iter().any(|part| plain.contains(part));
            match CString::new(format!("{plain}EXT")) {
                Ok(renamed) if framebuffer_call && !caps.has(Feature::CoreFramebuffers) => load(&renamed),
                _ => load(name),
            }
        });
        Ok((gl, caps, calls))
    }
}

/// # Safety
/// `F` must be the function pointer type of what `address` points to.
pub(super) unsafe fn function<F>(address: *const c_void) -> Result<F, GlError> {
    if address.is_null() {
        return Err(GlError::NoContext);
    }
    // SAFETY: the caller vouches for the type, and the address is not null.
    Ok(unsafe { std::mem::transmute_copy(&address) })
}
