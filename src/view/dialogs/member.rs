//! One member's sheet and orders, and the care that anyone needs.

use bevy_egui::egui::{Grid, Key, Ui, vec2};

use super::{Dialog, frame, scrolled};
use crate::{
    art,
    content::{Aspect, Good, Passive, Talent, Task},
    rules::{
        Known, Order,
        party::{Member, MemberId},
        stamina::Pay,
    },
    view::{
        Request, Requests,
        play::{conditions, traits},
        theme::{CREAM, RED},
        widgets::{
            bound, caption, card, glossed, gold, heading, lockable, muted, order_button, order_card, picture,
            pressed, text,
        },
    },
};

fn is_care(order: &Order) -> bool {
    matches!(
        order,
        Order::Help(_) | Order::Treat(..) | Order::Doctor(..) | Order::Rest(_) | Order::Meditate(_)
    )
}

/// The orders about a member that are worth showing: those that would be taken, and any treatment that is due.
fn orders(known: &Known, who: &Member) -> Vec<Order> {
    let mut orders = known.orders_about(who);
    orders.retain(|order| {
        !matches!(order, Order::Task(..))
            && (known.allows(order).is_ok() || matches!(order, Order::Treat(..)))
    });
    orders
}

/// The orders that would help up whoever is down, treat the injured, and rest whoever is under half Health and can
/// spare what it costs.
pub fn first_aid(known: &Known) -> Vec<Order> {
    let names = || known.members.iter().map(|who| who.handle.clone());
    let aid = names().map(Order::Help).chain(names().map(|name| Order::Treat(name, None)));
    let spare =
        |pay: Pay| known.member(pay.who).is_some_and(|who| !known.overspends(who, pay.reserve, pay.amount));
    let low = || {
        known.members.iter().filter(|who| who.health.now * 2 < who.most.health).map(|who| who.handle.clone())
    };
    let drinks = known.supplies.of(Good::Water).checked_div(known.water_for_rest()).unwrap_or(i32::MAX);
    let rests = low()
        .filter(|name| known.short_rest(name).is_ok_and(spare))
        .zip(0..drinks)
        .map(|(name, _)| Order::Rest(name));
    let meditation = low().find(|name| known.meditation(name).is_ok_and(spare)).map(Order::Meditate);
    aid.chain(rests).chain(meditation).filter(|order| known.allows(order).is_ok()).collect()
}

/// Whether there is first aid to give, or work for a doctor.
pub fn needs_care(known: &Known) -> bool {
    let doctor = |who: &Member| known.allows(&Order::Doctor(who.handle.clone(), None)).is_ok();
    !first_aid(known).is_empty() || known.members.iter().any(doctor)
}

pub fn care(ui: &Ui, known: &Known, requests: &mut Requests) {
    frame(ui, "Treat and rest", 460.0, requests, |ui, requests| {
        let aid = first_aid(known);
        let label = if aid.is_empty() { "Done" } else { "See to everyone" };
        if gold(ui, label, "Space", vec2(ui.available_width(), 50.0)).clicked() || pressed(ui, Key::Space) {
            requests.extend(aid.is_empty().then_some(Request::Show(Dialog::None)));
            requests.extend(aid.into_iter().map(Request::Give));
        }
        scrolled(ui, |ui| {
            let (mut anyone, mut numbers) = (false, 0..);
            for who in &known.members {
                let care: Vec<_> = orders(known, who).into_iter().filter(is_care).collect();
                let told = conditions(known, who);
                if care.is_empty() && who.injuries.is_empty() {
                    continue;
                }
                anyone = true;
                ui.horizontal(|ui| {
                    picture(ui, &art::portrait(&who.sheet, who.beast), 30.0);
                    ui.label(heading(&*who.name, 15.0));
                    ui.label(muted(format!("Health {} of {}", who.health.now, who.most.health)));
                });
                for (words, colour) in told {
                    ui.label(text(words, 12.0, colour));
                }
                for order in care {
                    order_card(ui, known, order, numbers.next(), requests);
                }
            }
            if !anyone {
                ui.label("Nobody needs anything that can be given now.");
            }
        });
    });
}

pub fn sheet(ui: &Ui, known: &Known, id: MemberId, requests: &mut Requests) {
    let Some(who) = known.member(id) else { return requests.show(Dialog::None) };
    frame(ui, &who.name, 780.0, requests, |ui, requests| {
        scrolled(ui, |ui| {
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| scores(ui, known, who));
                right.vertical(|ui| duties(ui, known, who, requests));
            });
        });
    });
}

fn scores(ui: &mut Ui, known: &Known, who: &Member) {
    let sheet = &who.sheet;
    ui.set_width(ui.available_width() - 14.0);
    ui.horizontal_top(|ui| {
        picture(ui, &art::portrait(sheet, who.beast), 96.0);
        ui.vertical(|ui| {
            ui.label(text(&*sheet.about, 13.0, CREAM));
            let gifts =
                sheet.traits.iter().map(|one| one.title()).chain(sheet.spells.iter().map(|one| one.title()));
            let keeper = who.duty.keeper.and_then(|keeper| known.member(keeper));
            let keeper = keeper.map(|keeper| format!("Keeper: {}", keeper.name));
            glossed(ui, muted(gifts.chain(keeper).collect::<Vec<_>>().join(" · ")));
        });
    });
    for (words, colour) in conditions(known, who).into_iter().chain(traits(who)) {
        glossed(ui, text(words, 12.5, colour));
    }
    let row = |name: String, score: i32| (name, score.to_string());
    let talent = |&talent: &Talent| match who.injuries.count(talent) {
        0 => row(talent.title(), sheet.talent(talent)),
        injuries => (talent.title(), format!("{} −{injuries}", sheet.talent(talent))),
    };
    let body = [
        ("Health".into(), format!("{}/{}", who.health.now, who.most.health)),
        ("LETHAL".into(), format!("{}/{}", who.health.lethal, who.most.lethal)),
        row("Speed".into(), known.speed_of(who)),
        ("Gear, lb".into(), format!("{}/{}", sheet.gear, known.capacity(who))),
    ];
    let groups: [(_, Vec<_>); 5] = [
        ("Talents", Talent::ALL.iter().map(talent).collect()),
        ("Skills", sheet.skills.iter().map(|(skill, rank)| row(skill.title(), **rank)).collect()),
        (
            "Aspects",
            Aspect::ALL.iter().map(|&aspect| row(aspect.title(), known.aspect(who, aspect))).collect(),
        ),
        (
            "Passive stats",
            Passive::ALL.iter().map(|&stat| row(stat.title(), known.passive(who, stat))).collect(),
        ),
        ("Body", body.into()),
    ];
    for (title, rows) in groups {
        caption(ui, title);
        card().inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            Grid::new(title).min_col_width(50.0).spacing([4.0, 0.0]).show(ui, |ui| {
                for pair in rows.chunks(2) {
                    for ((name, score), width) in pair.iter().zip([130.0, 100.0]) {
                        ui.scope(|ui| (ui.set_width(width), glossed(ui, muted(name))));
                        ui.label(heading(score, 12.5).color(if score.contains('−') { RED } else { CREAM }));
                    }
                    ui.end_row();
                }
            });
        });
    }
}

fn duties(ui: &mut Ui, known: &Known, who: &Member, requests: &mut Requests) {
    if !who.beast {
        caption(ui, &format!("On the march ({} for the next)", bound(ui, Key::T).name()));
        if pressed(ui, Key::T) {
            // Only one can navigate, so passing through that task would take it from them.
            let tasks = Task::ALL.iter().cycle().skip(who.duty.task as usize + 1);
            let order = tasks
                .copied()
                .find(|&task| task != Task::Navigate)
                .map(|task| Order::Task(who.handle.clone(), task));
            requests.extend(order.filter(|order| known.allows(order).is_ok()).map(Request::Give));
        }
        ui.horizontal_wrapped(|ui| {
            for &task in Task::ALL {
                let order = Order::Task(who.handle.clone(), task);
                let button = lockable(
                    &known.preview(&order).label,
                    task == who.duty.task,
                    known.allows(&order).is_err(),
                );
                order_button(ui, known, order, button, requests);
            }
        });
        ui.label(muted(known.preview(&Order::Task(who.handle.clone(), who.duty.task)).lines.join(" ")));
    }
    caption(ui, "Orders");
    if known.question.is_some() {
        ui.label(muted("There is a question to answer first."));
    }
    let armed = ui.id().with(who.id);
    let mut numbers = 0..;
    for order in orders(known, who) {
        // What cannot be undone takes a second click.
        let is_final = matches!(order, Order::Dismiss(_) | Order::Sell(..));
        if is_final && ui.data(|data| data.get_temp(armed)) != Some(known.clock.now.0) {
            if ui.button(format!("{}…", known.preview(&order).label)).clicked() {
                ui.data_mut(|data| data.insert_temp(armed, known.clock.now.0));
            }
            continue;
        }
        let number = (!is_final).then(|| numbers.next()).flatten();
        order_card(ui, known, order, number, requests);
    }
}
