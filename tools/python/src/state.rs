//! What changes inside a Python object. Every class is frozen, and keeps it in one of these.
//!
//! Any Python code may hand the GIL to another thread, which may use the same object, or fork. Even
//! an allocation may run such code, through the garbage collector. So none runs under a lock.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::arguments::value_error;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A value that is read or changed in short steps, by a thread that has the GIL.
pub struct Guarded<T>(Mutex<T>);

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// `Send` keeps the token for Python, and every object bound to it, out of `step`.
    pub fn with<R>(&self, step: impl FnOnce(&mut T) -> R + Send) -> R {
        step(&mut lock(&self.0))
    }

    /// The old value is dropped after the lock is let go, since that may run Python code.
    pub fn set(&self, value: T) {
        let old = std::mem::replace(&mut *lock(&self.0), value);
        drop(old);
    }
}

/// A value whose use runs Python code. It is taken out meanwhile, so that nobody waits for it.
pub struct Lent<T>(Guarded<Option<T>>);

impl<T> Lent<T> {
    pub fn new(value: T) -> Self {
        Self(Guarded::new(Some(value)))
    }

    /// As with a generator, a second use during the first is an error.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> PyResult<R>) -> PyResult<R> {
        let Some(mut value) = self.0.with(Option::take) else {
            return Err(value_error("another call is still reading from this"));
        };
        let outcome = work(&mut value);
        self.0.set(Some(value));
        outcome
    }
}
