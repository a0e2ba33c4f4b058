//! A process's processor time and memory, as Linux counts them.

use std::{fs, thread, time::Duration};

use nix::{time::clock_getcpuclockid, unistd::Pid};

/// The milliseconds a second that all of a process's threads run for, over the coming `span`.
pub(super) fn cpu_ms_per_second(process: u32, span: Duration) -> f64 {
    // This clock keeps the time of threads that have ended, which a sum over the live ones loses.
    let clock = clock_getcpuclockid(Pid::from_raw(process as i32)).unwrap();
    let used = || Duration::from(clock.now().unwrap());
    let before = used();
    thread::sleep(span);
    1e3 * (used() - before).div_duration_f64(span)
}

/// All that is resident, and the part of it that is the process's own rather than its files'.
pub(super) fn resident_mib(process: u32) -> [f64; 2] {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    ["VmRSS:", "RssAnon:"].map(|name| {
        let kib = status.split_whitespace().skip_while(|&word| word != name).nth(1);
        kib.unwrap().parse::<f64>().unwrap() / 1024.0
    })
}
