mod feats;
mod kernel;
mod names;
