//! Connections across an instance's edge, written `instance:NAME;INPUT`, made into ordinary ones.

use std::collections::BTreeMap;

use denizen_core::internal::Connection;

use super::names::FixUp;
use crate::report::excerpt;
use crate::vmf::document::Piece;

/// The ways into the instances of one file, by their names in lower case.
#[derive(Default)]
pub struct Ports(BTreeMap<String, Vec<Port>>);

struct Port {
    fix_up: FixUp,
    /// What its proxy passes on, by target and input in lower case.
    relays: BTreeMap<(String, String), Connection>,
}

impl Ports {
    /// Fixes up the names inside, and hands the instance's outputs to the entities that fire them.
    /// Returns what is wrong with those that it cannot hand on.
    pub fn join(&mut self, instance: &Piece, inside: &mut Vec<Piece>, fix_up: FixUp) -> Vec<String> {
        let is_proxy = |piece: &mut Piece| piece.keys.class() == "func_instance_io_proxy";
        let proxies: Vec<Piece> = inside.extract_if(.., is_proxy).collect();
        let is_relayed = |connection: &mut Connection| connection.input.eq_ignore_ascii_case("ProxyRelay");
        // By name: each entity's index, and its connections to the proxy.
        let mut senders: BTreeMap<String, Vec<(usize, Vec<Connection>)>> = BTreeMap::new();
        for (index, piece) in inside.iter_mut().enumerate() {
            let relayed = piece.connections.extract_if(.., is_relayed).collect();
            senders.entry(piece.name().to_lowercase()).or_default().push((index, relayed));
        }
        fix_up.apply(inside);

        let (mut flaws, mut added) = (Vec::new(), 0);
        for outer in &instance.connections {
            let found = split(&outer.output)
                .and_then(|(name, output)| Some((senders.get(&name.to_lowercase())?, output)));
            let Some((senders, output)) = found else {
                flaws.push(format!("has the output `{}`, which nothing in it fires", excerpt(&outer.output)));
                continue;
            };
            for (index, relayed) in senders {
                added += weight(outer);
                if added > MOST_ADDED {
                    flaws.push("has too many outputs; the rest are left out".to_owned());
                    return flaws;
                }
                let onward = Connection { output: output.to_owned(), ..outer.clone() };
                let first = relayed.iter().find(|first| first.output.eq_ignore_ascii_case(output));
                inside[*index]
                    .connections
                    .push(first.map_or(onward.clone(), |first| chained(first, &onward)));
            }
        }

        let relays = proxies.into_iter().flat_map(|proxy| proxy.connections);
        let relays =
            relays.map(|relay| ((relay.target.to_lowercase(), relay.input.to_lowercase()), relay)).collect();
        self.0.entry(instance.name().to_lowercase()).or_default().push(Port { fix_up, relays });
        flaws
    }

    /// Points the connections that name an instance at the entities inside it. Returns the bytes
    /// that this adds, and stops once they pass `allowance`.
    pub fn redirect(&self, pieces: &mut [Piece], allowance: usize) -> usize {
        let mut added = 0;
        for piece in pieces {
            for outer in std::mem::take(&mut piece.connections) {
                let ports = split(&outer.input)
                    .and_then(|way| Some((self.0.get(&outer.target.to_lowercase())?, way)));
                let Some((ports, (name, input))) = ports else {
                    piece.connections.push(outer);
                    continue;
                };
                for port in ports {
                    let direct = port.lead_in(&outer, name, input);
                    added += weight(&direct);
                    if added > allowance {
                        return added;
                    }
                    piece.connections.push(direct);
                }
            }
        }
        added
    }
}

impl Port {
    fn lead_in(&self, outer: &Connection, name: &str, input: &str) -> Connection {
        let relay = self.relays.get(&(name.to_lowercase(), input.to_lowercase()));
        let joined = relay.map_or(outer.clone(), |relay| chained(outer, relay));
        Connection { target: self.fix_up.name(name), input: input.to_owned(), ..joined }
    }
}

/// The bytes of connections that one instance's outputs may come to.
const MOST_ADDED: usize = 16 << 20;

/// Roughly its bytes.
pub fn weight(connection: &Connection) -> usize {
    let Connection { output, target, input, parameter, .. } = connection;
    128 + output.len() + target.len() + input.len() + parameter.len()
}

/// The entity's name, and its input or output.
fn split(text: &str) -> Option<(&str, &str)> {
    let (marker, rest) = text.split_once(':')?;
    marker.eq_ignore_ascii_case("instance").then(|| rest.split_once(';'))?
}

/// One connection that does what two in a row would.
fn chained(first: &Connection, second: &Connection) -> Connection {
    Connection {
        output: first.output.clone(),
        target: second.target.clone(),
        input: second.input.clone(),
        parameter: if second.parameter.is_empty() { &first.parameter } else { &second.parameter }.clone(),
        delay: first.delay + second.delay,
        times: first.times.into_iter().chain(second.times).min(),
        line: first.line,
    }
}
