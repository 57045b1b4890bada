mod coverage;
mod figure;
mod interval;
mod learnt;
mod paired;
