//! Faces drawn by pieces, against the same faces drawn whole.
