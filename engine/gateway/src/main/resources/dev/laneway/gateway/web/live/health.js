import { h } from 'preact';
import { useContext } from 'preact/hooks';
import { badge } from '../ui/badge.js';
import { count, duration, moment } from '../ui/format.js';
import { conditionBadge } from '../ui/state.js';
import { Configuration } from './configuration.js';
import { Situation } from './listing.js';
import { columns, facts, note, Panel, row, rows, SessionLink } from './parts.js';

const DIAGNOSES_LISTED = 50;
const RECOVERIES = { aborted: 'The run was aborted', released: 'The lane was released and the queue drained' };
const NODE_TONES = { up: 'healthy', unreachable: 'failed' };

export function Health() {
  const { status, now } = useContext(Situation);
  return columns(
    [findingsPanel(status, now), status.nodes && nodesPanel(status), channelsPanel(status)],
    [h(Configuration), pluginsPanel(status)],
  );
}

function findingsPanel({ storeTrouble, outages, findings, recoveries }, now) {
  const outageRow = ({ runtime, since, reason }) =>
    row(
      { name: runtime, end: [note(`for ${duration(now - since)}`), badge('failed', 'out of service')] },
      reason,
      'Its messages wait, and one at a time tries it again.',
    );
  const diagnosisRow = (diagnosis) => {
    const { sessionKey, activity, ageMs, silentMs, queueDepth, recovery, at } = diagnosis;
    return row(
      { name: h(SessionLink, { sessionKey }), end: [note(moment(at)), conditionBadge(diagnosis)] },
      facts(`${activity} for ${duration(ageMs)}`, `silent for ${duration(silentMs)}`, `${queueDepth} waiting`),
      recovery in RECOVERIES && h('p', { class: 'detail recovery' }, RECOVERIES[recovery]),
    );
  };
  const open = findings.filter(({ recovery }) => recovery === 'none');
  const items = [
    ...(storeTrouble ? [['store', row({ name: 'The store', end: badge('failed', 'cannot write') }, storeTrouble)]] : []),
    ...outages.map((outage) => [`outage ${outage.runtime}`, outageRow(outage)]),
    ...open.slice(0, DIAGNOSES_LISTED).map((found) => [`finding ${found.sessionKey}`, diagnosisRow(found)]),
    ...recoveries.slice(0, DIAGNOSES_LISTED).map((found) => [`recovery ${found.at} ${found.sessionKey}`, diagnosisRow(found)]),
  ];
  const aside = open.length > DIAGNOSES_LISTED && note(`${DIAGNOSES_LISTED} of ${count(open.length, 'session')}`);
  return h(
    Panel,
    { id: 'diagnoses', title: 'Findings', aside },
    rows({
      items,
      keyOf: ([key]) => key,
      row: ([, drawn]) => drawn,
      empty: 'No session is slow, stalled or stuck, and no agent is out of service.',
    }),
  );
}

function nodesPanel({ nodes, shards: total }) {
  const nodeRow = ({ address, self, state, version, shards, accounts, differences }) =>
    row(
      { name: address, end: [self && note('serves this page'), badge(NODE_TONES[state] ?? 'waiting', state)] },
      version && `Laneway ${version}`,
      version
        ? facts(`Shards: ${shards.join(', ') || 'none'}`, `Accounts: ${accounts.join(', ') || 'none'}`)
        : 'It has not answered, so its shards and accounts are not known.',
      differences?.map((difference) => h('p', { class: 'detail problem' }, difference)),
    );
  const held = new Set(nodes.flatMap(({ shards }) => shards)).size;
  return h(
    Panel,
    { id: 'nodes', title: 'Nodes', aside: note(`${held} of ${count(total, 'shard')} accounted for`) },
    rows({ items: nodes, keyOf: ({ id }) => id, row: nodeRow, empty: 'This node is outside its cluster, and tries to join it.' }),
  );
}

function channelsPanel({ channels, inbox }) {
  const channelRow = ({ id, health, detail }) => {
    const { waiting, setAside } = inbox.find(({ channel }) => channel === id) ?? {};
    return row(
      { name: id, end: badge(health) },
      detail,
      facts(
        waiting > 0 && `${count(waiting, 'event')} to be read`,
        setAside > 0 && `${count(setAside, 'event')} set aside: see laneway inbox list`,
      ),
    );
  };
  return h(
    Panel,
    { id: 'channels', title: 'Channels' },
    rows({ items: channels, keyOf: ({ id }) => id, row: channelRow, empty: 'No chat service is configured.' }),
  );
}

function pluginsPanel({ plugins, version: own }) {
  const pluginRow = ({ id, version, description, problem }) =>
    row({ name: h('span', { title: description }, id), end: [note(version), badge(problem ? 'broken' : 'loaded')] }, problem);
  return h(
    Panel,
    { id: 'plugins', title: 'Plugins', aside: note(`Laneway ${own}`) },
    rows({
      items: plugins.toSorted((a, b) => !a.problem - !b.problem),
      keyOf: ({ id, jar }) => `${id} ${jar}`,
      row: pluginRow,
      empty: 'No plugin is installed.',
    }),
  );
}
