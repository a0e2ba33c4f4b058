//! Asks the system for timers that can keep a room's 60 ticks a second, even behind other windows.

/// Windows wakes a sleeper only every 15.6 ms unless it is asked for better.
#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows' own functions")]
pub(crate) fn make_precise() {
    use windows_sys::Win32::{Media::timeBeginPeriod, System::Threading::*};

    // Windows 11 would ignore the request while the window is covered or minimized.
    let unthrottled = PROCESS_POWER_THROTTLING_STATE {
        Version: PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        ControlMask: PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
        StateMask: 0,
    };
    let (state, size) = ((&raw const unthrottled).cast(), size_of_val(&unthrottled) as u32);
    // SAFETY: the size is the state's. Both requests end with the process.
    unsafe {
        timeBeginPeriod(1);
        SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, state, size);
    }
}

/// App Nap delays the timers of an app whose window is hidden, by seconds.
#[cfg(target_os = "macos")]
pub(crate) fn make_precise() {
    use objc2_foundation::{NSActivityOptions, NSProcessInfo, NSString};

    let options = NSActivityOptions::UserInitiatedAllowingIdleSystemSleep
        | NSActivityOptions::LatencyCritical;
    let reason = NSString::from_str("running a match");
    // The activity lasts for as long as what stands for it.
    std::mem::forget(
        NSProcessInfo::processInfo().beginActivityWithOptions_reason(options, &reason),
    );
}

#[cfg(not(any(windows, target_os = "macos")))]
pub(crate) fn make_precise() {}
