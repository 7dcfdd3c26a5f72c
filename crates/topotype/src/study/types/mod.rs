//! Airoldi and Carley's study of types.
