//! Riding in a fight.

use crate::support::{Ground, HIT, MISS, Trial, arena, is};

fn stable() -> Ground {
    arena("post").beasts("pony")
}

/// Ash has ridden up to a post that goes for the mount or the rider with this maneuver, and has held.
fn jolted(maneuver: &str, tactics: &str, rule: &'static str, card: &str) -> Trial {
    let ground = stable()
        .set(&format!("opponents.post.maneuvers=['{maneuver}']"))
        .set(&format!("opponents.post.tactics={tactics}"));
    let mut game = ground.begin();
    game.attacks(&[HIT]).cards(rule, card).give("ride ash pony; visit fight; move 0504; hold");
    game
}

#[test]
fn mount_climb_takes_a_combat_move_and_a_willing_adjacent_creature() {
    let mut game = arena("post").beasts("pony glimmoth").begin();
    game.give("visit fight; hold")
        .refuses("mount pony", "not adjacent")
        .refuses("mount glimmoth", "will not bear")
        .refuses("mount post", "will not bear");
    game.give("move 1104; hold; mount pony");
    is!(
        (
            game.wrote("mount.climb", "mount"),
            game.space("ash") == game.space("pony"),
            game.fighter("ash").phase
        ),
        [["Pony"], true, 14]
    );
    game.give("hold").refuses("alight 0101", "adjacent").give("alight 1104");
    is!((game.space("ash"), game.fighter("ash").mount), ["1104", null]);
}

#[test]
fn mount_control_shares_the_clock_and_leaves_the_rider_free_to_strike() {
    let mut game = stable().begin();
    game.give("visit fight; move 1104; mount pony");
    is!(["ash", "pony"].map(|who| game.fighter(who).phase), [14, 14]);
    // The pony goes at its own Speed, which is twice Ash's.
    game.give("move 0504");
    is!((game.turn(), game.space("ash"), game.wrote("mount.control", "mount")), ["ash 14", "0504", ["Pony"]]);
    game.refuses("move 0604", "has moved already").refuses("charge post", "too close");
    game.dice("combat.actions", &[1; 9]).give("attack post");
    is!((game.pools("combat.actions")[0], game.turn(), game.fighter("pony").phase), [5, "ash 19", 19]);
    assert!(!game.give("reins").fighter("ash").reins);
}

#[test]
fn mount_control_needs_training_and_is_never_had_over_the_very_intelligent() {
    for (mount, intellect, controlled) in [("pony", 3, true), ("pony", 4, false), ("mule", 1, false)] {
        let mut game = arena("post")
            .beasts(mount)
            .set(&format!("creatures.{mount}.talents.intellect={intellect}"))
            .begin();
        game.give(&format!("visit fight; move 1104; mount {mount}"));
        assert_eq!(game.fighter("ash").reins, controlled);
        if !controlled {
            game.refuses("reins", "cannot be controlled").refuses("move 0904", "does not control");
        }
    }
}

#[test]
fn mount_independent_keeps_its_own_turn_and_will() {
    let mut game =
        stable().set("creatures.pony.talents.intellect=5").set("creatures.pony.tactics=brute").begin();
    game.dice("combat.actions", &[1; 9]).give("ride ash pony; visit fight; hold");
    is!(
        (game.wrote("mount.independent", "rider"), game.wrote("combat.actions", "who")),
        [["Ash"], ["Ash", "Pony", "Post"]]
    );
    is!(game.fighter("ash").distance(game.fighter("post")), 1);
}

#[test]
fn mount_forced_calls_for_ride_12() {
    for (card, seat) in [("JS", "kept"), ("10S", "thrown")] {
        let game = jolted("shove", "unhorser", "mount.forced", card);
        is!([game.wrote("mount.forced", "check.dtn"), game.wrote("mount.forced", "seat")], [[12], [seat]]);
        let (ash, pony) = (game.fighter("ash"), game.fighter("pony"));
        is!(
            (pony.distance(game.fighter("post")), ash.distance(pony), ash.prone),
            [2, i32::from(seat == "thrown"), seat == "thrown"]
        );
    }
}

#[test]
fn mount_knocked_down_calls_for_acrobatics_15_and_the_player_picks_the_space() {
    let mut game = jolted("trip", "unhorser", "mount.knocked_down", "AS");
    is!(game.wrote("mount.knocked_down", "check.dtn"), [15]);
    let answer = game
        .known()
        .question
        .as_ref()
        .unwrap()
        .answers
        .iter()
        .position(|answer| answer.label().ends_with("0503"));
    game.give(&format!("choose {}", answer.unwrap() + 1));
    is!((game.space("ash"), game.fighter("ash").prone, game.fighter("ash").mount), ["0503", false, null]);

    let game = jolted("trip", "unhorser", "mount.knocked_down", "KS");
    is!((game.fighter("ash").prone, game.fighter("ash").distance(game.fighter("pony"))), [true, 1]);
}

#[test]
fn mount_knocked_down_holds_for_a_mount_that_is_killed_under_its_rider() {
    let mut game = stable()
        .set("opponents.post.tactics=unhorser")
        .set("opponents.post.attack.cards=1")
        .set("harm.damage.lethal_per_heart=20")
        .begin();
    game.attacks(&[HIT])
        .cards("harm.damage", "2H")
        .cards("mount.knocked_down", "2S")
        .give("ride ash pony; visit fight; move 0504; hold");
    is!(
        (game.wrote("mount.knocked_down", "seat"), game.fighter("ash").mount, game.known().members.len()),
        [["thrown"], null, 1]
    );
}

#[test]
fn mount_rider_prone_calls_for_ride_16() {
    for (card, seat) in [("AS", "kept"), ("KS", "thrown")] {
        let ground = stable()
            .set("opponents.post.maneuvers=['trip']")
            .set("opponents.post.tactics=pack")
            .set("characters.ash.aspects.soft_strength=2");
        let mut game = ground.begin();
        game.attacks(&[HIT])
            .cards("mount.rider_prone", card)
            .give("ride ash pony; visit fight; move 0504; hold");
        is!(
            [game.wrote("mount.rider_prone", "check.dtn"), game.wrote("mount.rider_prone", "seat")],
            [[16], [seat]]
        );
        is!((game.fighter("ash").prone, game.fighter("pony").prone), [seat == "thrown", false]);
    }
}

#[test]
fn mount_opportunity_strikes_the_mount_or_the_rider() {
    for (setting, target) in [
        ("opponents.post.tactics=brute", "Ash"),
        ("opponents.post.tactics=unhorser", "Pony"),
        ("characters.ash.skills.reflexes=1", "Pony"),
    ] {
        let mut game = stable().set(setting).begin();
        game.attacks(&[MISS; 2]).give("ride ash pony; visit fight; move 0504; hold; move 0904");
        is!(game.wrote("mount.opportunity", "target"), [target]);
    }
}
