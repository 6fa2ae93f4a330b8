//! What `run --orders -` tells someone who is about to type an order.

use std::collections::BTreeMap;

use crate::{
    content::{Good, Side},
    rules::{
        Known, Order, Question, Topic,
        combat::{Gait, Team, Turn},
        journal::words,
        travel::Forecast,
    },
};

/// The party's state, and every legal answer.
pub fn decision(known: &Known) -> String {
    if let Some(turn) = known.turn() {
        return format!("\n{}\n{}", board(turn), legal_orders(known));
    }
    if let Some(question) = &known.question {
        return format!("\n{}\n{}", question.title, answers(known, question));
    }
    let stores: Vec<_> = Good::ALL
        .iter()
        .filter(|&&good| good != Good::Wagon)
        .map(|&good| format!("{good} {}", known.supplies.of(good)))
        .collect();
    let now = known.clock.now;
    let mut lines = vec![format!(
        "\nDay {}, {}, at {}, {} pace; {}",
        now.day(),
        now.time_of_day(),
        known.place_name(known.hex),
        known.march.pace,
        stores.join(", ")
    )];
    lines.extend(known.members.iter().map(|who| {
        let (most, injuries) = (who.most, who.injuries.total());
        format!(
            "  {:<10} Health {}/{}  Stamina {}/{}  Mana {}/{}  injuries {injuries}",
            who.handle, who.health.now, most.health, who.stamina.now, most.stamina, who.mana.0, most.mana
        )
    }));
    let sites: Vec<_> = known.atlas.sites().map(|site| format!("{} {}", site.name, site.hex)).collect();
    lines.extend((!sites.is_empty()).then(|| format!("Known: {}", sites.join(", "))));
    let around = Side::ALL.iter().map(|&side| known.atlas.grid().step(known.hex, side));
    let around: Vec<_> = around.filter_map(|hex| Some(format!("{hex} {}", known.biome(hex)?.0))).collect();
    lines.push(format!("Around: {}", around.join(", ")));
    lines.push(
        "Legal orders (`march` takes farther hexes too; `? ORDER` previews one; `help`; `quit`):".into(),
    );
    lines.push(legal_orders(known));
    lines.join("\n")
}

fn legal_orders(known: &Known) -> String {
    let mut by_verb = BTreeMap::<_, Vec<_>>::new();
    for order in known.orders().iter().map(Order::to_string) {
        by_verb.entry(order.split(' ').next().unwrap_or_default().to_owned()).or_default().push(order);
    }
    let wrapping = textwrap::Options::new(110).initial_indent("  ").subsequent_indent("    ");
    let lines = by_verb.iter().map(|(verb, orders)| {
        if verb.parse::<Gait>().is_ok() {
            return textwrap::fill(
                &format!("{verb} {}", orders.join(" ").replace(&format!("{verb} "), "")),
                &wrapping,
            );
        }
        // An order is never split between lines.
        let unbroken: Vec<_> = orders.iter().map(|order| order.replace(' ', "\u{a0}")).collect();
        textwrap::fill(&unbroken.join(" | "), &wrapping).replace('\u{a0}', " ")
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Everyone in a fight, and the ground.
fn board(turn: Turn) -> String {
    let heading = format!(
        "Round {}: {}'s turn (`choose 1` has the party fight it out)",
        turn.field.round, turn.who.body.name
    );
    let fighters = turn.everyone().map(|who| {
        let (side, body) = (if who.team == Team::Party { "ally" } else { "foe" }, who.body);
        let notes = turn.postures(who).join(", ");
        format!(
            "  {:<12} {side:<4} at {}  Health {}/{}  phase {}  {notes}",
            body.handle, who.space, body.health.now, body.most.health, who.phase
        )
    });
    let [cover, rocks] = [turn.field.cover, turn.field.rocks].map(|spaces| words::spaced(&Vec::from(spaces)));
    let ground = format!("Cover: {cover}\nRocks: {rocks}\nLegal orders (`? ORDER` previews one):");
    [heading]
        .into_iter()
        .chain(fighters.map(|line| line.trim_end().to_owned()))
        .chain([ground])
        .collect::<Vec<_>>()
        .join("\n")
}

/// A question's answers, each with its stakes.
pub fn answers(known: &Known, question: &Question) -> String {
    let lines = (1..).zip(&question.answers).flat_map(|(number, answer)| {
        let stakes = known.stakes(&answer.scene, &answer.who);
        let details = match (known.may_take(&answer.scene), known.forecast_ahead()) {
            (Err(refusal), _) => vec![words::sentence(&refusal.to_string())],
            (_, Some(ahead)) if question.topic == Topic::GoOn && number == 1 => forecast(known, &ahead),
            _ => stakes.lines().into_iter().chain(stakes.warning()).collect(),
        };
        [format!("choose {number}: {}", answer.label())]
            .into_iter()
            .chain(details.into_iter().map(|line| format!("    {line}")))
    });
    known.meeting_outlook().into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

/// The cost and odds of the order after a `?`, if the line starts with one.
pub fn preview(known: &Known, line: &str) -> Option<String> {
    let order = line.trim().strip_prefix('?')?.parse::<Order>();
    let told = order.and_then(|order| {
        known.allows(&order).map_err(|refusal| refusal.to_string())?;
        Ok(match &order {
            Order::March { via, gallop } => {
                let route = known.march_route(via, *gallop).unwrap_or_default();
                let strays: Vec<_> =
                    known.strayings(&route).iter().map(|(hex, chance)| format!("{hex} {chance}")).collect();
                let strays =
                    (!strays.is_empty()).then(|| format!("A failure may end at {}.", strays.join(", ")));
                forecast(known, &known.forecast(&route, known.march.pace, *gallop))
                    .into_iter()
                    .chain(strays)
                    .collect()
            }
            order => {
                let preview = known.preview(order);
                preview.lines.into_iter().chain(preview.warnings).collect::<Vec<_>>()
            }
        })
    });
    Some(told.map_or_else(|cause| cause, |lines| textwrap::fill(&lines.join("\n"), 110)))
}

fn forecast(known: &Known, forecast: &Forecast) -> Vec<String> {
    let hexes = forecast.hexes();
    let stamina: Vec<_> = forecast
        .tolls
        .iter()
        .filter_map(|toll| Some(format!("{} {}", known.member(toll.who)?.name, toll.stamina)))
        .collect();
    let Forecast { miles, density, speed, holds, complication, .. } = forecast;
    let preview = known.march_notes(forecast);
    let lines = [
        format!(
            "{}: {miles} miles, {}, Density {density} of {speed}.",
            words::spaced(&hexes),
            forecast.time.span()
        ),
        format!(
            "Stays on course {holds}; complication {complication}. Stamina after: {}.",
            stamina.join(", ")
        ),
    ];
    lines.into_iter().chain(preview.lines).chain(preview.warnings).collect()
}
