//! The C interface, as C and C++ programs meet it once it is installed.

#![cfg(target_os = "linux")]

mod abi;
mod examples;
mod header;
mod lines;
mod programs;
mod same_as_rust;
mod studies;
mod tools;
