//! The functions that a host's loader may lack. `wglGetProcAddress` has none of those of OpenGL 1.1.

use libloading::Library;
use std::ffi::{CStr, c_char, c_void};
use std::sync::LazyLock;

/// The system's OpenGL library, which exports them.
const SYSTEM_LIBRARY: &str = if cfg!(windows) {
    "opengl32.dll"
} else if cfg!(target_os = "macos") {
    "/System/Library/Frameworks/OpenGL.framework/OpenGL"
} else {
    "libGL.so.1"
};

/// Some Windows drivers give these in place of null.
const NOT_ADDRESSES: [isize; 5] = [0, 1, 2, 3, -1];

// SAFETY: a host that has a context has loaded it already, or may.
static SYSTEM: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new(SYSTEM_LIBRARY) }.ok());

/// # Safety
/// `loader` must take any name.
pub(super) unsafe fn load(
    loader: unsafe extern "C" fn(*const c_char) -> *mut c_void,
    name: &CStr,
) -> *const c_void {
    // SAFETY: the conditions are the same.
    let address = unsafe { loader(name.as_ptr()) };
    if !NOT_ADDRESSES.contains(&(address as isize)) {
        return address;
    }
    // SAFETY: the symbol is taken only as an address, and the library is never closed.
    let symbol = SYSTEM.as_ref().and_then(|library| unsafe { library.get(name.to_bytes_with_nul()) }.ok());
    symbol.map_or(std::ptr::null(), |symbol: libloading::Symbol<*const c_void>| *symbol)
}
