//! Entity inputs and outputs.
