//! Each rule, through orders and the journal. A test's name starts with the id of its rule.

mod checks;
mod complications;
mod corruption;
mod harm;
mod magic;
mod party;
mod sites;
mod stamina;
mod traps;
mod travel;
mod worked_cases;
