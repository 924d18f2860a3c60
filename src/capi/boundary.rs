//! What keeps faults on this side: errors and panics become a value and a message.

use std::cell::RefCell;
use std::error::Error;
use std::ffi::{CStr, CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last call on this thread that failed did so, as one line. It is never NULL, and lasts until the next
/// failure.
#[unsafe(no_mangle)]
pub extern "C" fn skycube_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The result of `work`, or `failed`.
pub(super) fn guarded<T>(failed: T, work: impl FnOnce() -> Outcome<T>) -> T {
    let message = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => return value,
        Ok(Err(error)) => error.to_string(),
        Err(panic) => {
            let text =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("a fault in skycube itself: {}", text.unwrap_or("it has no message"))
        }
    };
    let line = CString::new(message.replace(['\0', '\n'], " ")).unwrap_or_default();
    // While a thread is ending there is nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(line));
    failed
}

/// 0 if `work` succeeds, and otherwise −1.
pub(super) fn status(work: impl FnOnce() -> Outcome<()>) -> c_int {
    guarded(-1, || work().map(|()| 0))
}

/// # Safety
/// `pointer` must be null or valid.
pub(super) unsafe fn read<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    // SAFETY: the conditions are the same.
    unsafe { pointer.as_ref() }.ok_or_else(|| format!("{name} is NULL").into())
}

/// # Safety
/// `pointer` must be null or valid, and not in use elsewhere.
pub(super) unsafe fn edit<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    // SAFETY: the conditions are the same.
    unsafe { pointer.as_mut() }.ok_or_else(|| format!("{name} is NULL").into())
}

/// # Safety
/// `pointer` must be null or a terminated string.
pub(super) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    // SAFETY: the conditions are the same.
    let text = unsafe { read(pointer, name).map(|_| CStr::from_ptr(pointer)) }?;
    text.to_str().map_err(|_| format!("{name} is not UTF-8").into())
}

/// The one of `values` that the enumerator `number` stands for.
pub(super) fn chosen<T: Copy>(number: c_int, values: &[T], name: &str) -> Outcome<T> {
    let value = usize::try_from(number).ok().and_then(|index| values.get(index));
    value
        .copied()
        .ok_or_else(|| format!("{name} must be from 0 to {}, not {number}", values.len() - 1).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(status(|| panic!("out of {}\nbounds", 1)), -1);
        // SAFETY: it is a terminated string.
        let message = unsafe { CStr::from_ptr(skycube_last_error()) };
        assert_eq!(message, c"a fault in skycube itself: out of 1 bounds");
    }
}
