//! Each rule, through orders and the journal. A test's name starts with the id of its rule.

mod checks;
mod combat;
mod complications;
mod corruption;
mod encounters;
mod harm;
mod magic;
mod mounts;
mod party;
mod sites;
mod stamina;
mod traps;
mod travel;
mod worked_cases;
