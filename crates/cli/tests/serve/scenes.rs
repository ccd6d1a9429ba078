//! What is played out both on one process and on several.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::Client;

pub fn chase(client: &mut Client) {
    let (player, wolf) = (client.player(-38.0, 1e6), client.nth_spawned("wolf", 0));
    client.call(json!({ "call": "set_feed", "id": player, "radius": 20 }));
    for (round, x) in (-37..=38).step_by(5).enumerate() {
        client.call(json!({ "call": "move_actor", "id": player, "to": [x, 0, 0], "yaw": 0 }));
        while client.call(json!({ "call": "someone", "id": wolf }))["position"][0].as_f64().unwrap()
            < f64::from(x - 6)
        {}
        if round % 3 == 0 {
            assert_eq!(client.spawned("rare").len().max(1), round / 3 + 1, "a rare came while another lived");
            let rare = client.nth_spawned("rare", round / 3);
            client.call(json!({ "call": "set_health", "id": rare, "health": 0 }));
            client.nth_spawned("rare", round / 3 + 1);
        }
    }
    client.call(json!({ "call": "set_health", "id": player, "health": 1 }));
    let is_slain = |event: &Value| event["id"] == player && event["by"] == wolf && event["stream"] == "3";
    client.until("the wolf kills", |client| client.told("died").any(is_slain));
    assert_eq!((client.spawned("wolf").len(), client.spawned("rare").len()), (1, 7));

    let mut in_view = BTreeSet::new();
    for feed in &client.feeds {
        feed["left"].as_array().unwrap().iter().for_each(|id| assert!(in_view.remove(&id.to_string())));
        for figure in feed["figures"].as_array().unwrap() {
            assert!(!in_view.insert(figure["id"].to_string()) || figure["faction"].is_string(), "{figure}");
        }
    }
    assert!(
        in_view.contains(&wolf.to_string())
            && client.feeds.iter().filter(|feed| feed["whole"] == true).count() == 1
    );
}

/// A fight in the first zone, and in each zone a dummy that counts the blows that it is dealt.
pub struct Fight {
    dummies: Vec<Value>,
    acknowledged: f64,
    unanswered: f64,
}

const FULL: f64 = 100_000.0;

impl Fight {
    pub fn begin(client: &mut Client) -> Self {
        let player = client.player(-42.0, 1e6);
        client.until("the fight is on", |client| client.told("damaged").any(|event| event["id"] == player));
        let dummy = |x: i32| json!({ "at": [x, 0, -18], "health": FULL, "faction": "alien_passive" });
        let dummies =
            [-35, -12, 12, 35].map(|x| client.call(json!({ "call": "add_actor", "actor": dummy(x) })));
        Self { dummies: dummies.into(), acknowledged: 0.0, unanswered: 0.0 }
    }

    fn blows(&self) -> Value {
        self.dummies.iter().map(|id| json!({ "call": "damage", "target": id, "amount": 1 })).collect()
    }

    #[track_caller]
    pub fn strike(&mut self, client: &mut Client, times: u32) {
        for _ in 0..times {
            assert_eq!(client.batch(None, self.blows()), json!(vec![json!({ "ok": null }); 4]));
            self.acknowledged += 1.0;
        }
    }

    /// For just before the client's own worker dies.
    pub fn strike_blindly(&mut self, client: &mut Client) {
        client.begin(None, self.blows());
        self.unanswered += 1.0;
    }

    /// No blow that was acknowledged is lost or dealt twice, and the client has heard of each exactly once.
    #[track_caller]
    pub fn check(&self, client: &mut Client) {
        for id in &self.dummies {
            let health = client.call(json!({ "call": "someone", "id": id }))["health"].as_f64().unwrap();
            assert!(
                (0.0..=self.unanswered).contains(&(FULL - health - self.acknowledged)),
                "{health} {}",
                self.acknowledged
            );
            let heard = |client: &Client| -> Vec<f64> {
                client
                    .told("damaged")
                    .filter(|event| event["id"] == *id)
                    .map(|event| event["health"].as_f64().unwrap())
                    .collect()
            };
            client.until("the last blow is told", |client| heard(client).last() == Some(&health));
            assert_eq!(heard(client), (health as u32..FULL as u32).rev().map(f64::from).collect::<Vec<_>>());
        }
        let distinct: BTreeSet<String> =
            client.events.iter().filter(|event| event["type"] != "damaged").map(Value::to_string).collect();
        assert_eq!(
            distinct.len() + client.told("damaged").count(),
            client.events.len(),
            "an event was told twice"
        );
        let (wolf, blows) = (client.nth_spawned("wolf", 0), |client: &Client| client.told("damaged").count());
        let before = blows(client);
        client.until("the fight goes on", |client| {
            client.told("damaged").skip(before).any(|event| event["by"] == wolf)
        });
    }
}
