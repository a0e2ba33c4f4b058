//! Whether anyone reads standard error, and the console that Windows gives a program.
//!
//! The binary is a console program, so that a shell waits for it and gets its exit code. From
//! Windows 11 24H2 on, its manifest keeps a console from opening unasked.

#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;

#[cfg(unix)]
mod unix {
    use std::{
        fs::File,
        io::{IsTerminal, stderr},
        os::{fd::AsFd, unix::fs::FileTypeExt},
    };

    /// A desktop's launcher gives it a socket, a file or nothing.
    pub fn has_reader() -> bool {
        let kind = stderr().as_fd().try_clone_to_owned().and_then(|it| File::from(it).metadata());
        stderr().is_terminal() || kind.is_ok_and(|it| it.file_type().is_fifo())
    }

    pub fn close_if_own() {}

    pub fn open_if_missing() {}
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows' own functions")]
mod windows {
    use std::{
        io::{IsTerminal, stderr, stdout},
        os::windows::io::AsRawHandle,
        ptr::null_mut,
    };

    use windows_sys::Win32::System::Console::{
        AllocConsole, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };

    pub fn has_reader() -> bool {
        !stderr().as_raw_handle().is_null()
    }

    /// Closes a console that was opened for this process alone.
    pub fn close_if_own() {
        let mut processes = [0; 2];
        // SAFETY: the length is the array's.
        if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } != 1 {
            return;
        }
        let streams = [
            (STD_OUTPUT_HANDLE, stdout().is_terminal()),
            (STD_ERROR_HANDLE, stderr().is_terminal()),
        ];
        // SAFETY: the standard library asks for these handles at each write, and copes with none.
        unsafe {
            for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
                // The old number would soon be some other file's.
                SetStdHandle(stream, null_mut());
            }
            FreeConsole();
        }
    }

    /// A shortcut to `host --headless` must not start a host that cannot be seen or stopped.
    pub fn open_if_missing() {
        if !has_reader() && stdout().as_raw_handle().is_null() {
            // SAFETY: it takes nothing.
            unsafe { AllocConsole() };
        }
    }
}
