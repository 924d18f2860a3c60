//! Ending cleanly when asked to.

use crate::files::abandon_writes;

/// The status with which a shell reports a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Makes Ctrl-C, a request to end and a closed terminal delete any unfinished file before the program ends.
pub fn handle() {
    let hang_up_was_ignored = ignore_hang_up();
    let installed = ctrlc::set_handler(|| {
        let _no_more_writes = abandon_writes();
        std::process::exit(INTERRUPTED)
    });
    if let Err(error) = installed {
        log::warn!("Ctrl-C may leave a temporary file: {error}");
    }
    // That is how `nohup` asks for a program to outlive its terminal.
    if hang_up_was_ignored {
        ignore_hang_up();
    }
}

/// Returns whether it was ignored already.
#[cfg(unix)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_up() -> bool {
    false
}
