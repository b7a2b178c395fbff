//! On Windows, ends every engine with this program, even if the Task Manager ends that.

#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::null;
use std::sync::LazyLock;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};

/// Only this program has the handle, and Windows closes it when the program ends in any way.
static JOB: LazyLock<Option<OwnedHandle>> = LazyLock::new(new_job);

/// Call it before the child runs, so that its own children are in the job too. If Windows
/// refuses, the engine is still ended on every exit that we see coming.
pub fn end_with_us(child: &Child) {
    if let Some(job) = &*JOB {
        // SAFETY: both handles are open.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
    }
}

fn new_job() -> Option<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    // SAFETY: both arguments may be null, a handle that is not null is ours alone, and the size is
    // that of `limits`.
    unsafe {
        let handle = CreateJobObjectW(null(), null());
        let job = (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))?;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        let is_set = SetInformationJobObject(handle, class, (&raw const limits).cast(), size) != 0;
        is_set.then_some(job)
    }
}
