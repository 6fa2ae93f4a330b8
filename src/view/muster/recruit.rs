//! Making a character: Talent points, six Skills, a weapon and a face.

use bevy_egui::egui::{Button, Color32, ComboBox, Grid, Id, Modal, Sense, Stroke, TextEdit, Ui, vec2};
use serde_json::json;

use crate::{
    art,
    content::{Attack, Content, Sheet, Skill, Talent},
    rules::{Rule, lint::NEW_SKILLS, party::Stats},
    view::{
        theme::GOLD,
        widgets::{caption, floating, glossed, gold, heading, muted, paint_picture},
    },
};

/// A character being made.
pub struct Recruit {
    name: String,
    talents: [i32; 4],
    /// In the order of [`NEW_SKILLS`].
    skills: [Skill; 6],
    /// Whose weapon they copy, and whose face, among the roster.
    weapon: usize,
    face: Option<usize>,
}

impl Default for Recruit {
    fn default() -> Self {
        use Skill::{Athletics, Discipline, Healing, Observation, Reflexes, Survival};
        Self {
            name: String::new(),
            talents: [3; 4],
            skills: [Survival, Athletics, Observation, Discipline, Reflexes, Healing],
            weapon: 0,
            face: None,
        }
    }
}

/// Shows the form while there is a recruit, and returns their sheet when it is done.
pub fn show(ui: &Ui, making: &mut Option<Recruit>, content: &Content) -> Option<Sheet> {
    let recruit = making.as_mut()?;
    let modal = Modal::new(Id::new("recruit")).frame(floating().inner_margin(18));
    let shown = modal.show(ui.ctx(), |ui| form(ui, recruit, content));
    if shown.should_close() || shown.inner.is_some() {
        *making = None;
    }
    shown.inner
}

fn form(ui: &mut Ui, recruit: &mut Recruit, content: &Content) -> Option<Sheet> {
    ui.set_width(560.0);
    ui.horizontal(|ui| {
        ui.label(heading("Someone of your own", 20.0));
        if ui.small_button("Cancel (Esc)").clicked() {
            ui.close();
        }
    });
    ui.add(TextEdit::singleline(&mut recruit.name).hint_text("A name").char_limit(20).margin(6));
    let faces: Vec<_> = content.characters.values().collect();
    ui.horizontal_wrapped(|ui| {
        for face in [None].into_iter().chain((0..faces.len()).map(Some)) {
            let (rect, response) = ui.allocate_exact_size(vec2(40.0, 40.0), Sense::click());
            paint_picture(
                ui.painter(),
                &face.map_or("portraits/stranger".into(), |face| art::portrait(faces[face], false)),
                rect,
                Color32::WHITE,
            );
            recruit.face = if response.clicked() { face } else { recruit.face };
            (recruit.face == face || response.has_focus())
                .then(|| ui.painter().circle_stroke(rect.center(), 21.0, Stroke::new(2.5, GOLD)));
        }
    });
    let left = Stats::from_content(content).talent_points - recruit.talents.iter().sum::<i32>();
    ui.columns_const(|[talents, skills]| {
        caption(talents, &format!("Talents: {left} points left"));
        Grid::new("talents").min_col_width(16.0).show(talents, |ui| {
            for (talent, score) in Talent::ALL.iter().zip(&mut recruit.talents) {
                glossed(ui, muted(talent.title()).size(13.0));
                *score -= i32::from(ui.add_enabled(*score > 1, Button::new("−")).clicked());
                ui.label(heading(score.to_string(), 14.0));
                *score += i32::from(ui.add_enabled(*score < 5 && left > 0, Button::new("+")).clicked());
                ui.end_row();
            }
        });
        caption(skills, "Skills");
        for (index, rank) in NEW_SKILLS.iter().enumerate() {
            let (before, mut now) = (recruit.skills[index], recruit.skills[index]);
            ComboBox::new(("skill", index), format!("rank {rank}"))
                .width(150.0)
                .height(400.0)
                .selected_text(now.title())
                .show_ui(skills, |ui| {
                    for &skill in Skill::ALL {
                        ui.selectable_value(&mut now, skill, skill.title());
                    }
                });
            recruit.skills.iter_mut().filter(|skill| **skill == now).for_each(|skill| *skill = before);
            recruit.skills[index] = now;
        }
    });
    caption(ui, "Fights with");
    let weapons: Vec<_> = faces.iter().filter_map(|sheet| sheet.attack.as_ref()).collect();
    ComboBox::from_id_salt("weapon").width(480.0).height(300.0).show_index(
        ui,
        &mut recruit.weapon,
        weapons.len(),
        |index| {
            weapons.get(index).map_or(String::new(), |attack| {
                let (talent, skill) = Attack::roll(Some(attack));
                let (talent, skill) = (talent.title(), skill.title());
                format!("{}: {talent} + {skill}, {} STUN, range {}", attack.with, attack.stun, attack.range)
            })
        },
    );
    ui.add_space(6.0);
    let ready = recruit.name.contains(char::is_alphabetic) && left >= 0;
    let hint = if ready {
        ""
    } else if left < 0 {
        "too many points"
    } else {
        "give a name"
    };
    let done =
        ui.add_enabled_ui(ready, |ui| gold(ui, "Take them on", hint, vec2(190.0, 46.0))).inner.clicked();
    let sheet = || {
        let talents: serde_json::Map<_, _> = Talent::ALL
            .iter()
            .zip(recruit.talents)
            .map(|(talent, score)| (talent.to_string(), score.into()))
            .collect();
        let skills: serde_json::Map<_, _> = recruit
            .skills
            .iter()
            .zip(NEW_SKILLS)
            .map(|(skill, rank)| (skill.to_string(), rank.into()))
            .collect();
        let (portrait, attack) =
            (recruit.face.and_then(|face| faces[face].portrait.as_ref()), weapons.get(recruit.weapon));
        json!({ "name": recruit.name.trim(), "portrait": portrait, "talents": talents, "skills": skills, "attack": attack, "gear": 20 })
    };
    done.then(|| serde_json::from_value(sheet()).ok())?
}
