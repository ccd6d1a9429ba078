//! A batch: which zones each call goes to, and joining what they answer.

use std::sync::Arc;

use denizen_calls::{Given, Item, Sort};
use serde_json::{Map, Value as Json, json};

use super::router::{Answer, Awaited, Router};
use crate::ids::{FIRST_INSTANCE, ZoneId};
use crate::protocol::{Request, Route, read_call};
use crate::random_number;
use crate::worker::Worker;
use crate::zone::{Refusal, ZoneCall};

pub enum Pending {
    Done(Answer),
    One(Awaited),
    Many(Vec<Awaited>, Sort),
}

impl Pending {
    async fn answer(self) -> Answer {
        match self {
            Self::Done(answer) => answer,
            Self::One(awaited) => awaited.answer().await,
            Self::Many(all, sort) => {
                join(futures_util::future::join_all(all.into_iter().map(Awaited::answer)).await, sort)
            }
        }
    }
}

/// Queues the calls in order. One that opens or closes an instance waits for those before it, and those after for it.
pub async fn begin(
    router: &Arc<Router>,
    instance: Option<&str>,
    calls: Vec<Map<String, Json>>,
) -> Vec<Pending> {
    let (worker, mut pending) = (&router.worker, Vec::with_capacity(calls.len()));
    let mut world = find_instance(worker, instance).await;
    for call in calls {
        let own = world.as_ref().ok().copied().flatten();
        let request = read_call(call, &|origin| worker.frame_of(origin.or(own).unwrap_or(0)));
        if request.as_ref().is_ok_and(|request| request.row.route == Route::Gateway) {
            router.dispatch();
            for earlier in std::mem::take(&mut pending) {
                pending.push(Pending::Done(Pending::answer(earlier).await));
            }
        }
        pending.push(match request {
            Ok(request) if request.row.route == Route::Gateway => {
                let answer = manage_instances(worker, &request).await.map_err(Refusal::from);
                world = find_instance(worker, instance).await;
                Pending::Done(answer)
            }
            Ok(request) => {
                send(router, request, &world).await.unwrap_or_else(|refusal| Pending::Done(Err(refusal)))
            }
            Err(error) => Pending::Done(Err(error.into())),
        });
    }
    router.dispatch();
    pending
}

/// Another worker may only just have opened it.
async fn find_instance(worker: &Worker, name: Option<&str>) -> Result<Option<ZoneId>, Refusal> {
    let Some(name) = name else { return Ok(None) };
    if worker.register.now().instance_named(name).is_err() {
        worker.register.refresh().await?;
    }
    Ok(Some(worker.register.now().instance_named(name)?))
}

async fn send(
    router: &Arc<Router>,
    request: Request,
    world: &Result<Option<ZoneId>, Refusal>,
) -> Result<Pending, Refusal> {
    let (worker, Request { row, call, origin, size }) = (&router.worker, request);
    let zone = match (origin, row.route) {
        (Some(zone), _) => {
            if zone >= FIRST_INSTANCE && !worker.register.now().has(zone) {
                worker.register.refresh().await?;
            }
            zone
        }
        (None, route) => match (world.clone()?, route) {
            (Some(instance), _) => instance,
            (None, Route::Everywhere) => {
                let all = (0..worker.atlas.zones()).map(|zone| router.queue(zone, call.clone(), size));
                return Ok(Pending::Many(all.collect(), row.answer));
            }
            (None, _)
                if row.name == "add_spawns"
                    && let Some(keeper) = keeper_of(router, &call, size).await? =>
            {
                keeper
            }
            (None, _) => worker.atlas.zone_for(&call.arguments),
        },
    };
    worker.register.now().check_project(&worker.atlas, zone)?;
    Ok(Pending::One(router.queue(zone, call, size)))
}

/// The zone that keeps the pools and the points which new spawns would join.
async fn keeper_of(router: &Arc<Router>, call: &ZoneCall, size: usize) -> Result<Option<ZoneId>, Refusal> {
    let question = ZoneCall { name: "spawn_keepers".into(), ..call.clone() };
    let asked: Vec<Awaited> =
        (0..router.worker.atlas.zones()).map(|zone| router.queue(zone, question.clone(), size)).collect();
    router.dispatch();
    let mut keeper = None;
    for (zone, awaited) in (0..).zip(asked) {
        if awaited.answer().await? == "1" && keeper.replace(zone).is_some() {
            return Err(Refusal::new(
                "invalid",
                "they join pools, points or keys that two zones keep; add them in separate calls",
            ));
        }
    }
    Ok(keeper)
}

async fn manage_instances(worker: &Worker, request: &Request) -> denizen::Result<String> {
    let given = Given(&request.call.arguments);
    match request.row.name {
        "open_instance" => {
            let (name, of) = (given.at(0).text()?, given.at(1).given().map(Item::text).transpose()?);
            let seed = given.at(2).given().map_or_else(random_number, Item::handle)?;
            worker.atlas.project(of)?;
            worker.register.change(|realm| realm.open_instance(name, of, seed)).await?;
        }
        "close_instance" => worker.register.change(|realm| realm.close_instance(given.at(0).text()?)).await?,
        _ => {
            worker.register.refresh().await?;
            let realm = worker.register.now();
            let all = realm
                .instances
                .iter()
                .map(|(zone, open)| json!({ "name": open.name, "of": open.of, "zone": zone }));
            return Ok(all.collect::<Json>().to_string());
        }
    }
    Ok("null".to_owned())
}

fn join(answers: Vec<Answer>, sort: Sort) -> Answer {
    let is_unheard = |refusal: &&Refusal| ["unavailable", "unknown"].contains(&&*refusal.code);
    if let Some(refusal) = answers.iter().filter_map(|answer| answer.as_ref().err()).find(is_unheard) {
        let is_partial = answers.iter().any(Result::is_ok);
        return Err(Refusal {
            code: if is_partial { "unknown".into() } else { refusal.code.clone() },
            ..refusal.clone()
        });
    }
    // A list that lacks one zone's part must not pass for the whole.
    let mut refusals = answers.iter().filter_map(|answer| answer.as_ref().err());
    if let Some(refusal) = refusals.find(|refusal| &*refusal.code == "limit") {
        return Err(refusal.clone());
    }
    let parts = answers.iter().flatten().filter_map(|json| serde_json::from_str::<Json>(json).ok());
    let joined = parts.reduce(|sum, part| match (sum, part) {
        (Json::Array(mut sum), Json::Array(part)) if sort == Sort::Description => {
            // Several zones may know one word or one id.
            let known: std::collections::BTreeSet<String> =
                sum.iter().filter(|item| !item.is_object()).map(Json::to_string).collect();
            let is_new = |item: &Json| item.is_object() || !known.contains(&item.to_string());
            let new: Vec<Json> = part.into_iter().filter(is_new).collect();
            sum.extend(new);
            sum.into()
        }
        (sum, part) if sort == Sort::Whole => json!(sum.as_u64().unwrap_or(0) + part.as_u64().unwrap_or(0)),
        (sum, _) => sum,
    });
    let refusals = answers.into_iter().filter_map(Result::err);
    let refusal = refusals
        .min_by_key(|refusal| (&*refusal.code == "unknown_name", !refusal.message.contains("did you mean")));
    joined
        .map(|json| json.to_string())
        .ok_or_else(|| refusal.unwrap_or_else(|| Refusal::new("unavailable", "there is no zone")))
}

pub async fn answers(id: &Json, pending: Vec<Pending>) -> String {
    let mut text = format!(r#"{{"type":"answers","id":{id},"answers":["#);
    for (index, pending) in pending.into_iter().enumerate() {
        let answer = pending.answer().await;
        if index > 0 {
            text.push(',');
        }
        match answer {
            Ok(json) => text.extend([r#"{"ok":"#, &json, "}"]),
            Err(refusal) => text.push_str(&json!({ "error": refusal }).to_string()),
        }
    }
    text + "]}"
}
