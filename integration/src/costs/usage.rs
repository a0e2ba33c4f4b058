//! A process's processor time and memory, as Linux counts them.

use std::{fs, thread, time::Duration};

/// The milliseconds a second that all of a process's threads run for, over the coming `span`.
pub(super) fn cpu_ms_per_second(process: u32, span: Duration) -> f64 {
    let nanoseconds = || -> f64 {
        let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
        let stats = threads.flatten().map(|it| fs::read_to_string(it.path().join("schedstat")));
        stats.flatten().map(|it| it.split(' ').next().unwrap().parse::<f64>().unwrap()).sum()
    };
    let before = nanoseconds();
    thread::sleep(span);
    (nanoseconds() - before) / 1e6 / span.as_secs_f64()
}

/// All that is resident, and the part of it that is the process's own rather than its files'.
pub(super) fn resident_mib(process: u32) -> [f64; 2] {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    ["VmRSS:", "RssAnon:"].map(|name| {
        let kib = status.split_whitespace().skip_while(|&word| word != name).nth(1);
        kib.unwrap().parse::<f64>().unwrap() / 1024.0
    })
}
